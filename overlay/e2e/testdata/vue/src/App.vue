<script setup lang="ts">
import { ref } from "vue";
import TrailCard from "./components/TrailCard.vue";
import { trails } from "./trails";

const walks = ref(0);
</script>

<template>
  <nav class="nav">
    <strong class="brand">Fernway</strong>
    <a href="/" class="link">Trails</a>
    <a href="/about" class="link">About</a>
  </nav>
  <main class="page">
    <section id="hero" class="hero">
      <h1 class="title">Find your next trail</h1>
      <p id="lead" class="lead">Quiet walks near you, mapped by people who know them.</p>
      <div id="actions" class="actions">
        <button id="plan" class="button" :data-walks="walks" @click="walks++">Plan a walk</button>
        <button id="join" class="button">Join the club</button>
      </div>
    </section>
    <section id="cards" class="cards">
      <TrailCard v-for="trail in trails" :key="trail.name" :name="trail.name" :summary="trail.summary" />
    </section>
  </main>
</template>
