<script setup lang="ts">
defineProps<{ name: string; summary: string }>();
</script>

<template>
  <article class="card">
    <h3 class="name">{{ name }}</h3>
    <p class="summary">{{ summary }}</p>
  </article>
</template>

<style scoped>
.card {
  display: flex;
  flex-direction: column;
  gap: 8px;
  width: 256px;
  padding: 24px;
  border-radius: 12px;
  border: 1px solid var(--border);
  background: var(--card);
}

.name {
  color: var(--foreground);
  font-size: 18px;
  font-weight: 600;
}

.summary {
  color: var(--muted);
  font-size: 14px;
}
</style>
