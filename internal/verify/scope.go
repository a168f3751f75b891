package verify

import (
	"io/fs"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/lazy"
	"s2c/internal/source/script"
	"s2c/internal/source/tokens"
)

// tooling matches the names, in lower case, of what decides how a project is checked or built.
// Tools are named one by one, since site.config.ts and its like hold a site's words.
var tooling = lazy.Regexp(`^(` + strings.Join([]string{
	`\..*`, `node_modules`,
	`package\.(json5?|yaml)`, `package-lock\.json`, `npm-shrinkwrap\.json`, `pnpm-.*\.yaml`, `(yarn|bun|deno)\.lockb?`, `bunfig\.toml`,
	`[tj]sconfig.*\.json`, `(biome|deno|turbo|nx|angular|tslint|eslint-suppressions|s2c\.links)\.jsonc?`,
	`(eslint|oxlint|stylelint|prettier|vite|vitest|next|nuxt|astro|svelte|vue|postcss|babel|webpack|rollup|rolldown|rspack|rsbuild|` +
		`tsup|craco|metro|remix|react-router|quasar|uno|panda|contentlayer|jest|playwright|s2c|pencil-sync)\.config\..*`,
	`gatsby-(config|node)\..*`,
}, "|") + `)$`)

// loadsCode matches the rules by which a stylesheet has Tailwind run a script.
var loadsCode = lazy.Regexp(`@(plugin|config)\s*["'][^"']*`)

// Scope checks that writes keep to the files that are allowed. Whatever is allowed, they may not
// change the tools that judge them; so do not run a [Step] on writes that fail this.
func Scope(writes []edit.Write, allows func(path string) bool) Check {
	var findings []string
	for _, write := range writes {
		if reason := trespass(write, allows); reason != "" {
			findings = append(findings, write.Path+": "+reason)
		}
	}
	return checkOf("scope", findings)
}

func trespass(write edit.Write, allows func(path string) bool) string {
	// Windows takes "package.json." for package.json.
	isTooling := func(name string) bool { return tooling().MatchString(strings.TrimRight(name, ". ")) }
	switch {
	case !fs.ValidPath(write.Path) || strings.ContainsAny(write.Path, `\:`):
		return "is not a path inside the project"
	case slices.ContainsFunc(strings.Split(strings.ToLower(write.Path), "/"), isTooling):
		return "belongs to the project's tools, and must stay as it is"
	case !allows(write.Path):
		return "is outside the mapping's codeGlobs"
	case tokens.IsConfig(write.Path) && !slices.Equal(logicOf(write.Path, write.Before), logicOf(write.Path, write.After)):
		return "is run by the build, so only its plain values may change"
	case len(added(scriptsLoadedBy(write.Before), scriptsLoadedBy(write.After), strings.TrimSpace)) > 0:
		return "may not gain a @plugin or @config, which the build would run"
	}
	return ""
}

func scriptsLoadedBy(text []byte) []string { return loadsCode().FindAllString(string(text), -1) }

// logicOf returns a script's nodes, less the members of objects that only hold values.
func logicOf(file string, text []byte) (logic []string) {
	var skipped edit.Span
	for node := range script.Parse(file, text, edit.Span{End: len(text)}).All() {
		switch {
		case node.Parent == nil || skipped.Holds(node.Span):
		case node.Is("pair") && isPlainValue(node):
			skipped = node.Span
		case len(node.Children) == 0 && !node.Is("object"):
			logic = append(logic, node.Text())
		default:
			logic = append(logic, node.Kind)
		}
	}
	return logic
}

// isPlainValue reports whether code calls nothing, and gives Tailwind nothing new to call.
func isPlainValue(code *script.Node) bool {
	for node := range code.All() {
		key, _ := node.Key()
		if key == "plugins" || key == "presets" || !node.Is("pair", "object", "array", "spread_element", "member_expression", "subscript_expression",
			"identifier", "property_identifier", "shorthand_property_identifier", "string", "template_string", "string_fragment",
			"escape_sequence", "number", "unary_expression", "true", "false", "null") {
			return false
		}
	}
	return true
}
