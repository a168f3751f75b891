package render

import (
	"slices"
	"testing"
)

const nuxt = `
-- app/pages/index.vue --
<script setup lang="ts">
const { links } = useLinks()
const title = ref('Home')
const query = ref('all')
const isOpen = ref(false)
const shout = computed(() => title.value + '!')
</script>
<template>
  <base-card class="wide" :class="{ open: isOpen }" sub-title="Sub">
    <template #head="{ mark }">{{ mark }} {{ shout }}</template>
    <a v-for="link in links" :key="link">{{ link }}</a>
    <p v-if="isOpen">{{ $t('hello') }}</p>
    <p v-else>{{ query }}</p>
    <input v-model="query">
    <UButton icon="i-lucide-plus" label="Add" />
  </base-card>
</template>
-- app/components/base/Card.vue --
<script setup lang="ts">
interface Props { subTitle?: string; note?: string; badge?: string }
const props = withDefaults(defineProps<Props>(), { note: 'Note' })
</script>
<template>
  <section class="card">
    <h1><slot name="head" mark="#" /></h1><h2>{{ subTitle }} {{ props.note }}</h2>
    <b v-if="badge" /><i v-if="$slots.foot" />
    <slot /><slot name="foot">End</slot>
  </section>
</template>
-- app/composables/links.ts --
export const useLinks = () => ({ links: computed(() => ['One', 'Two']) })
-- i18n/locales/en.json --
{"hello": "Hello"}
`

func TestVue(t *testing.T) {
	expectOutline(t, nuxt, `section(h1("# Home!") h2("Sub Note") a("One") a("Two") p?("Hello") p?("_") input UButton(icon:plus "Add") "End")`)
	_, view := renderArchive(nuxt)
	if _, trace := find(t, view, "section"); spell(trace.Classes) != "card | wide^1 | open?^1" || !trace.Calls[0].TakesClass {
		t.Errorf("the root has %s, and its call is %+v", spell(trace.Classes), trace.Calls[0])
	}
	expectOutline(t, `
-- Old.vue --
<script>export default { props: { a: { default: 'A' } }, data() { return { rows: ['x'] } } }</script>
<template><p v-for="(row, i) in rows">{{ a }}{{ row }}{{ i }}</p><b v-for="n in 2">{{ n }}</b></template>
`, `p("Ax0") b("1") b("2")`)
}

func TestSvelte(t *testing.T) {
	expectOutline(t, `
-- src/routes/+page.svelte --
<script>
  import Card from '$lib/Card.svelte'
  import Old from '$lib/Old.svelte'
  let count = $state(0), name = 'Ann'
  const rows = ['a', 'b']
</script>
<Card title="Hi {name}">
  {#snippet foot(mark)}<i>{mark}</i>{/snippet}
  {#each rows as row}{@const big = row + '!'}<li>{big}</li>{/each}
  <button onclick={() => count++}>{count}</button>
</Card>
<Old size="L"><b slot="end" /></Old>
-- src/lib/Card.svelte --
<script>let { title, foot, head, children } = $props()</script>
<div><h1>{title}</h1>{@render head?.()}{@render children()}{#if foot}{@render foot('*')}{/if}</div>
-- src/lib/Old.svelte --
<script>
  export let size; export let tone = 'red'
  $: label = size + tone
</script>
<p>{label}<slot name="end" /></p>
`, `div(h1("Hi Ann") li("a!") li("b!") button("_") i("*")) p("Lred" b)`)
}

func TestAstro(t *testing.T) {
	expectOutline(t, `
-- src/pages/index.astro --
---
import Shell from '../Shell.astro'
const rows = ['a']
---
<Shell title="Home"><b slot="side" />{rows.map(row => <li class:list={['x', { y: true }]}>{row}</li>)}</Shell>
-- src/Shell.astro --
---
const { title, note = 'Note' } = Astro.props
---
<html><head><title>{title}</title></head><body><h1>{title} {note}</h1>{Astro.slots.has('side') && <slot name="side" />}<slot /></body></html>
`, `body(h1("Home Note") b li("a"))`)
}

func TestHTML(t *testing.T) {
	const site = `
-- site/index.html --
<html><head><link rel="stylesheet" href="css/a.css?v=2"></head><body><P>Hi <b>you</b></P></body></html>
-- site/css/a.css --
p {}
`
	expectOutline(t, site, `body(p("Hi" b("you")))`)
	if _, view := renderArchive(site); !slices.Equal(view.Sheets, []string{"site/css/a.css"}) {
		t.Errorf("sheets are %v", view.Sheets)
	}
}
