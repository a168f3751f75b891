package vite

import (
	"io/fs"
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/source/script"
)

func TestPluginJoinsAnyConfig(t *testing.T) {
	// What the edit adds is «marked».
	for name, marked := range map[string]string{
		"one line":        "import a from 'a'«\nimport s2c from './vite.s2c.ts'»\n\nexport default defineConfig({ plugins: [«s2c(), »a()] })\n",
		"many lines":      "import a from \"a\"; // why«\nimport s2c from \"./vite.s2c.ts\";»\nexport default {\n  plugins: [«\n    s2c(),»\n    // first\n    a(),\n  ],\n};\n",
		"BOM and CRLF":    edit.BOM + "«import s2c from \"./vite.s2c.ts\";\r\n»export default {«\r\n\tplugins: [s2c()],»\r\n\tbase: '/',\r\n}\r\n",
		"empty list":      "@export default { plugins: [«s2c()»] }",
		"empty object":    "@export default defineConfig({« plugins: [s2c()] »})",
		"nested plugins":  "@export default { «plugins: [s2c()], »css: { postcss: { plugins: [a] } } }",
		"function":        "@export default defineConfig(async ({ mode }) => ({ plugins: [«s2c(), »a()] }))",
		"two returns":     "@export default function () { const f = () => { return 1 }; if (a) return { plugins: [«s2c()»] }; return { «plugins: [s2c()], »b } }",
		"named":           "@const config = { plugins: [«s2c(), »a] } satisfies UserConfig\nexport default config",
		"named twice":     "@const config = { plugins: [«s2c()»] }\nexport default () => (a ? config : config)",
		"shorthand":       "@export default { plugins«: [s2c(), plugins]», b }",
		"computed list":   "@export default { ...base, plugins: «[s2c(), »[a].filter(Boolean)«]», ...rest }",
		"merged":          "@export default mergeConfig(base, { «plugins: [s2c()], »b })",
		"CommonJS":        "const a = require('a')\n«const { default: s2c } = require(\"./vite.s2c.ts\");\n»module.exports = { plugins: [«s2c(), »a()] }",
		"astro.config.ts": "@export default defineConfig({ site, vite: { plugins: [«s2c(), »a()] } })",
		"nuxt.config.ts":  "@export default defineNuxtConfig({ «vite: { plugins: [s2c()] }, »plugins: ['~/a'] })",
	} {
		t.Run(name, func(t *testing.T) {
			file := "vite.config.ts"
			if strings.Contains(name, ".config.") {
				file = name
			}
			marked = strings.Replace(marked, "@", "«import s2c from \"./vite.s2c.ts\";\n»", 1)
			before, want := "", strings.NewReplacer("«", "", "»", "").Replace(marked)
			for part := range strings.SplitSeq(marked, "»") {
				kept, _, _ := strings.Cut(part, "«")
				before += kept
			}
			for _, text := range []string{before, want} {
				if got, err := withPlugin(file, []byte(text), "./vite.s2c.ts"); err != nil || string(got) != want {
					t.Errorf("got %q, %v\nwant %q", got, err, want)
				}
			}
		})
	}
}

func TestUncertainConfigIsRefused(t *testing.T) {
	for _, text := range []string{
		"export default { ...base }",
		"export default makeConfig({})",
		"import config from './a'\nexport default config",
		"const a = b; const b = a; export default a",
		"const s2c = 1; export default {}",
		"export default defineConfig()",
		"export default {",
	} {
		if got, err := withPlugin("vite.config.ts", []byte(text), "./vite.s2c.ts"); err == nil {
			t.Errorf("%s became %s", text, got)
		}
	}
}

type files map[string]string

func (f files) read(path string) ([]byte, error) {
	if text, ok := f[path]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (f files) wire(t *testing.T, config string) (changed int) {
	t.Helper()
	plugin, others, err := Wire(f.read, config)
	if err != nil {
		t.Fatal(err)
	}
	for _, write := range append(others, plugin) {
		if !write.Void() {
			f[write.Path] = string(write.After)
			changed++
		}
	}
	return changed
}

func TestWireSuitsTheProject(t *testing.T) {
	for _, c := range []struct{ config, types, plugin, specifier, typesAfter string }{
		{config: "web/vite.config.mjs", plugin: "web/vite.s2c.mjs", specifier: "./vite.s2c.mjs"},
		{config: "web/vite.config.cjs", plugin: "web/vite.s2c.mjs", specifier: "./vite.s2c.mjs"},
		{config: "web/vite.config.mts", types: `{ /* "allowImportingTsExtensions": true */ }`, plugin: "web/vite.s2c.mts", specifier: "./vite.s2c.mjs"},
		{config: "web/vite.config.ts", types: `{ "allowImportingTsExtensions": true }`, plugin: "web/vite.s2c.ts", specifier: "./vite.s2c.ts"},
		{"web/vite.config.ts", `{ "composite": true, "include": ["vite.config.ts"] }`, "web/vite.s2c.ts", "./vite.s2c.js", `["vite.config.ts", "vite.s2c.ts"]`},
	} {
		project := files{c.config: "export default {}", "web/tsconfig.node.json": c.types}
		project.wire(t, c.config)
		plugin := []byte(project[c.plugin])
		if err := script.Check(c.plugin, plugin, edit.Span{End: len(plugin)}); err != nil || !strings.Contains(string(plugin), "/__s2c/stamp") {
			t.Errorf("%s is no plugin: %v\n%s", c.plugin, err, plugin)
		}
		if !strings.Contains(project[c.config], `"`+c.specifier+`"`) || !strings.Contains(project["web/tsconfig.node.json"], c.typesAfter) {
			t.Errorf("%s: got %s and %s", c.config, project[c.config], project["web/tsconfig.node.json"])
		}
		project[c.plugin] = strings.ReplaceAll(project[c.plugin], "\n", "\r\n")
		if changed := project.wire(t, c.config); changed != 0 {
			t.Errorf("%s: a second time changed %d files", c.config, changed)
		}
	}
}

func TestWireReplacesOnlyItsOwnFile(t *testing.T) {
	project := files{"vite.config.js": "import s2c from './vite.s2c.js'", "vite.s2c.js": banner + "// an older one"}
	if changed := project.wire(t, "vite.config.js"); changed != 1 || strings.Contains(project["vite.s2c.js"], "an older one") {
		t.Errorf("changed %d files, and left %s", changed, project["vite.s2c.js"])
	}
	project["vite.s2c.js"] = "// mine"
	if _, _, err := Wire(project.read, "vite.config.js"); err == nil {
		t.Error("a file of the user's would be overwritten")
	}
}
