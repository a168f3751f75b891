package verify

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"s2c/internal/edit"
)

func tidied(writes ...edit.Write) []edit.Write {
	files := strings.Fields(`src/ui/Button.tsx src/ui/Card/index.tsx src/ui/Icon.tsx src/shop/Icon.tsx src/lib/price.ts
		src/assets/logo.svg src/pages/types.d.ts src/lib/types.ts src/routes/home.tsx src/lib/index.ts`)
	return TidyImports(writes, func(path string) bool { return slices.Contains(files, path) }, slices.Values(files))
}

func cut(text, pattern string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, "") }

// In each case the edit cuts what is in «», and tidying cuts what is in ‹›.
func TestTidyImportsRemovesWhatTheEditLeftUnused(t *testing.T) {
	for _, c := range []struct{ file, text string }{
		{"a.tsx", "import { A, ‹B, ›Old } from 'x'\n‹import C from 'c'\n›import 'a.css'\nf(<A>B«<B /><C />»</A>)"},
		{"a.tsx", edit.BOM + "‹import * as A from 'a'\r\n›import {\r\n  B,\r\n‹  type C,\r\n›} from 'b'\r\nf(B«, A.a as C»)\r\n"},
		{"a.ts", "import type { A } from 'a'\nlet a: A«, b: A»"},
		{"a.ts", "import { A } from 'a'\n«f(A)\n»export { A }"},
		{"a.js", "import { A } from 'a'\n/** @param {A} a */\nfunction f(a) {«A»}"},
		{"a.tsx", "import React‹, { useState }› from 'react'\nf(<p />«, React.memo, useState»)"},
		{"a.ts", "‹import React from 'react'\n›f(«React.memo»)"},
		{"a.jsx", "/* @jsx jsx */\nimport { jsx } from 'a'\nf(<p />«, jsx»)"},
		{"a.vue", "<script setup>\nimport { BuyNow, ‹Star, ›vFocus, ink } from 'a'\n«f(BuyNow, vFocus, ink)»</script>\n" +
			"<template><buy-now v-focus />Star«<Star />»</template><style>p { color: v-bind(ink) }</style>"},
		{"a.vue", "<script setup>\n‹import Button from 'a'\n›f()</script>\n<template><button />«<Button />»</template>"},
		{"a.vue", "<script setup>\nimport BuyNow from 'a'\nf(«BuyNow»)</script>\n<template lang=\"pug\">buy-now</template>"},
		{"a.svelte", "<script>\n  import { cart, fade‹, Tag› } from 'a'\n  f(«cart, fade»)\n</script>\n<p transition:fade>{$cart}«<Tag />»</p>"},
		{"a.astro", "---\nimport { A‹, B› } from 'a'\n---\n{list.map(a => <A />)}«<A /><B />»"},
	} {
		t.Run(c.text, func(t *testing.T) {
			write := change(c.file, cut(c.text, `[«»‹›]`), cut(c.text, `«[^»]*»|[‹›]`))
			expect(t, string(tidied(write)[0].After), cut(c.text, `«[^»]*»|‹[^›]*›`))
		})
	}
}

func TestTidyImportsRemovesWhatTheEditAddedInVain(t *testing.T) {
	expect(t, len(tidied(change("a.tsx", "f(<p />)", "import React from 'react'\nimport A from 'a'\nf(<p />)"))), 0)
	for _, kept := range []edit.Write{
		change("new.tsx", "", "import React from 'react'\nf(<p />)"),
		change("broken.tsx", "f()", "import A from 'a'\nf("),
	} {
		expect(t, tidied(kept), []edit.Write{kept})
	}
}

func TestTidyImportsCorrectsRelativePaths(t *testing.T) {
	for given, want := range map[string]string{
		"../../ui/Button":       "../ui/Button",
		"./components/Button":   "../ui/Button",
		"./Card":                "../ui/Card",
		"./shop/Icon":           "../shop/Icon",
		"./lib/price.js":        "../lib/price.js",
		"./assets/logo.svg?url": "../assets/logo.svg?url",
		"../Fresh":              "./parts/Fresh",
		"../ui/Icon":            "../ui/Icon",
		"./Icon":                "./Icon",
		"./Missing":             "./Missing",
		"./types":               "./types",
		"./index":               "./index",
		"./+types/home":         "./+types/home",
		"../Page":               "../Page",
		"ui/Button":             "ui/Button",
	} {
		t.Run(given, func(t *testing.T) {
			const page = "import A from 'PATH'\nexport * from \"PATH\"\nf(A, import('PATH'))"
			writes := tidied(change("src/pages/Page.tsx", "f()", strings.ReplaceAll(page, "PATH", given)), change("src/pages/parts/Fresh.tsx", "", "f()"))
			expect(t, string(writes[0].After), strings.ReplaceAll(page, "PATH", want))
		})
	}
	old := change("src/a.ts", "import './Button'", "import './Button'\nf()")
	expect(t, tidied(old), []edit.Write{old})
}
