package config

import "testing"

func TestDeclaresTheme(t *testing.T) {
	for stylesheet, want := range map[string]bool{
		`:root{--a:red}`:                                            true,
		"\uFEFF" + `:root { --a : red }`:                            true,
		`@import "tailwindcss"; @theme inline { --a: red }`:         true,
		`@plugin "daisyui/theme" { name: "x"; --a: red }`:           true,
		`@layer base { .card {} .other, .dark { --a: red } }`:       true,
		`@media (prefers-color-scheme: dark) { html { --a: red } }`: true,
		`[data-theme="night"] { --a: red }`:                         true,
		"// it's SCSS\n:root { --a: #{$b} }":                        true,
		`:root { color: var(--a) }`:                                 false,
		`:root { color: red } .card { --a: red }`:                   false,
		`.dark .card { --a: red }`:                                  false,
		`/* :root { --a: red } */`:                                  false,
		`:root { content: "--a: red" }`:                             false,
		`}} --a: red`:                                               false,
	} {
		expectEqual(t, stylesheet, declaresTheme(stylesheet), want)
	}
}
