package verify

import (
	"strings"
	"testing"

	"s2c/internal/edit"
)

func reached(t *testing.T, writes ...edit.Write) string {
	root := project(t, map[string]string{
		"package.json": `{"dependencies": {"@ui/icons": "1"}}`, "node_modules/@ui/icons/index.js": "", "node_modules/execa/index.js": "",
	})
	return strings.ReplaceAll(strings.Join(Reach(root, writes).Findings, "\n"), " does more than a design calls for; do without it", "")
}

func TestReachFinds(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.ts", `import "node:fs"`, `"node:fs"`},
		{"a.ts", `export * from "fs/promises"`, `"fs/promises"`},
		{"src/a.ts", `import { execa } from "execa"`, `"execa"`},
		{"a.ts", `import a from "../.env?raw"`, `"../.env?raw"`},
		{"a.ts", `import(name)`, `name`},
		{"a.ts", `import a = require("fs")`, `"fs"`},
		{"a.js", `require("os")`, `require("os")`},
		{"a.tsx", `const a = <p>{process.env.KEY}</p>`, `process.env.KEY`},
		{"a.ts", `f(import.meta.env.KEY)`, `import.meta.env.KEY`},
		{"a.ts", `f["constructor"]("a")()`, `constructor`},
		{"a.ts", `"use server"`, `use server`},
		{"a.tsx", `const a = <p dangerouslySetInnerHTML={b} />`, `dangerouslySetInnerHTML`},
		{"a.tsx", `const a = <Script src="/a.js"></Script>`, `<Script src="/a.js"`},
		{"a.tsx", `const a = <a href="javascript:f()" />`, `"javascript:f()"`},
		{"a.vue", `<template><p @click="fetch('/a')" /></template>`, `fetch('/a')`},
		{"a.vue", `<template><p v-html="a"></p></template>`, `v-html="a"`},
		{"a.svelte", `{@html a}`, `{@html a`},
		{"a.svelte", `<svelte:head><script src="/a.js"></script></svelte:head>`, `<script src="/a.js"`},
		{"a.astro", `<p>{eval(a)}</p>`, `eval(a)`},
		{"a.html", `<img onerror="f()">`, `onerror="f()"`},
		{"a.html", `<script>f()</script>`, `<script`},
		{"a.mdx", `Hello {f()}`, `{f()`},
	} {
		t.Run(c.text, func(t *testing.T) { expect(t, reached(t, change(c.file, "", c.text)), c.file+":1: `"+c.want+"`") })
	}
}

func TestReachLeavesDrawingAlone(t *testing.T) {
	for file, text := range map[string]string{
		"src/a.tsx": `import { A } from "@ui/icons/a"; import B from "@/b"; import C from "parts/c"; import "../d.module.css"
			const a = <p title="<script>" onClick={() => b.fetch}>Our process: fetch the document</p>`,
		"a.vue":    "<script setup lang=\"ts\">\nconst a = 1\n</script>\n<template><p>eval</p></template>",
		"a.svelte": "<script>let a</script><p onclick={a}>window</p>",
		"a.css":    ".window { color: red }",
	} {
		t.Run(file, func(t *testing.T) { expect(t, reached(t, change(file, "", text)), "") })
	}
}

func TestReachCountsOnlyWhatIsAdded(t *testing.T) {
	const old = "import 'fs'\nf(process.env.TITLE)\n"
	expect(t, reached(t, change("a.ts", old, "f()"), change("b.ts", "", "g()\r\n"+old)), "")
	expect(t, reached(t, change("a.ts", old, strings.Replace(old, "TITLE", "KEY", 1))), "a.ts:2: `process.env.KEY`")
}
