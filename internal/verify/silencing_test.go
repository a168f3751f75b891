package verify

import (
	"strings"
	"testing"

	"s2c/internal/edit"
)

func silenced(writes ...edit.Write) string {
	return strings.ReplaceAll(strings.Join(Silencing(writes).Findings, "\n"), " silences a checker; fix the cause instead", "")
}

func TestSilencingFinds(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.ts", "f()\r\n// @ts-ignore\r\nf()", "2: `@ts-ignore`"},
		{"a.ts", edit.BOM + "// @ts-nocheck", "1: `@ts-nocheck`"},
		{"a.ts", "/**\n * @ts-expect-error\n */", "2: `@ts-expect-error`"},
		{"a.tsx", "const a = <p>\n{/* @ts-expect-error */}</p>", "2: `@ts-expect-error`"},
		{"a.ts", "f('//') // eslint-disable-line no-undef -- fine", "1: `eslint-disable-line no-undef`"},
		{"a.js", "/* eslint no-undef: off */", "1: `eslint no-undef: off`"},
		{"a.js", "/*\n eslint\n no-undef: 0 */", "2: `eslint no-undef: 0`"},
		{"a.js", "/** @type {any} */ let a", "1: `@type {any}`"},
		{"a.ts", "// biome-ignore lint/a11y: no", "1: `biome-ignore lint/a11y: no`"},
		{"a.ts", "// oxlint-disable-next-line", "1: `oxlint-disable-next-line`"},
		{"a.scss", "/* stylelint-disable */", "1: `stylelint-disable`"},
		{"a.ts", "let a: Record<string, any[]>", "1: `any`"},
		{"a.ts", "f(<any>a)", "1: `any`"},
		{"a.tsx", "const a = <p id={`${b as any}`} />", "1: `any`"},
		{"a.ts", "f((a as unknown) as B)", "1: `as unknown as`"},
		{"a.ts", "f(a as never)", "1: `as never`"},
		{"a.vue", "<script setup lang=\"ts\">\ndefineProps<{ a: any }>()\n</script>", "2: `any`"},
		{"a.vue", `<template><p :id="a as any" /></template>`, "1: `any`"},
		{"a.vue", `<template><p @click="(e: any) => f(e)" /></template>`, "1: `any`"},
		{"a.vue", `<template><A #row="{ a }: any" /></template>`, "1: `any`"},
		{"a.vue", "<template><p>Hi\n<!-- @vue-ignore -->\nyou</p></template>", "2: `@vue-ignore`"},
		{"a.svelte", "<!-- svelte-ignore a11y_autofocus -->\n<input autofocus>", "1: `svelte-ignore a11y_autofocus`"},
		{"a.svelte", "{#each a as b}\n{(b as any).c}{/each}", "2: `any`"},
		{"a.astro", "---\nlet a: any\n---\n<p />", "2: `any`"},
		{"a.astro", "{a.map(b => <p>{b as any}</p>)}", "1: `any`"},
		{"a.astro", "<p />\n<script>(window as any).a = 1</script>", "2: `any`"},
	} {
		t.Run(c.text, func(t *testing.T) { expect(t, silenced(change(c.file, "", c.text)), c.file+":"+c.want) })
	}
}

func TestSilencingLeavesProseAlone(t *testing.T) {
	for file, text := range map[string]string{
		"a.tsx":    "// takes any value, with no eslint-disable\nconst any = <p title=\"as any\">Cancel: any time // @ts-ignore</p>",
		"b.ts":     "const tip = `\n// @ts-ignore\n`, a = b as unknown; Promise.any([])\n/* global styles */\n// eslint says: no",
		"a.vue":    `<template><p title="// @ts-ignore">Pick: any /* eslint-disable */</p></template>`,
		"a.svelte": "<p>as any</p>",
		"a.json":   `{"tip": "// @ts-ignore"}`,
	} {
		t.Run(file, func(t *testing.T) { expect(t, silenced(change(file, "", text)), "") })
	}
}

func TestSilencingCountsOnlyWhatIsAdded(t *testing.T) {
	const old = "// @ts-ignore\nf(a as any)\n"
	expect(t, silenced(change("a.ts", old, "if (b) {\r\n  // @ts-ignore\r\n  g(a as any)\r\n}")), "")
	expect(t, silenced(change("a.ts", old, "f()"), change("b.ts", "", old)), "")
	expect(t, silenced(change("a.ts", old, "// @ts-ignore\ng()\n"+old)), "a.ts:1: `@ts-ignore`")
	expect(t, silenced(change("a.ts", old, "// @ts-ignore\nf(a)\ng(b as any)")), "a.ts:3: `any`")
	expect(t, silenced(change("a.ts", "// eslint-disable-line a", "// eslint-disable-line a, b")), "a.ts:1: `eslint-disable-line a, b`")
	expect(t, silenced(change("a.ts", "// @ts-nocheck", "f()"), change("b.ts", "f()", "// @ts-nocheck")), "b.ts:1: `@ts-nocheck`")
}
