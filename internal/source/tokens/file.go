package tokens

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/css"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
	"s2c/internal/style"
)

// file is a stylesheet, a template with <style> elements, or a Tailwind config.
type file struct {
	path         string
	text         []byte
	declarations []*declaration
	// root is its plain :root block, if any, where a first token can go.
	root *css.Rule
	// rem is the root font size that the file sets, or 0.
	rem float64
	// replaced are the namespaces whose defaults a config does away with.
	replaced []string
	setup
}

// declaration is one place where a token is given a value.
type declaration struct {
	file *file
	name string
	// raw is the value as CSS, and span is where it is written.
	raw  string
	span edit.Span
	// alias is the token that raw refers to, when that is all it does.
	alias  string
	themes []element.Theme
	// global is false in a block that may be a component's and not a theme's.
	global bool

	// One of these is set.
	property *css.Declaration
	pair     *script.Node
}

// IsConfig reports whether a file is a Tailwind config.
func IsConfig(file string) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(file)), "tailwind.config.")
}

// IsStylesheet reports whether a file is CSS or a dialect of it.
func IsStylesheet(file string) bool {
	return slices.Contains([]string{".css", ".scss", ".less", ".pcss", ".postcss"}, strings.ToLower(path.Ext(file)))
}

// MayDeclare reports, without parsing, whether a file could declare tokens.
func MayDeclare(file string, text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	switch {
	case IsStylesheet(file):
		themes := has("--") && slices.ContainsFunc([]string{":ROOT", "@theme", "@plugin", "html", "body", ":host", "dark", "light", "theme"}, has)
		return themes || has(":root") || has("tailwindcss") && has("@import") || sharesVariables(file, text) || has("html {") && has("font-size")
	case slices.Contains([]string{".vue", ".svelte", ".astro", ".html"}, strings.ToLower(path.Ext(file))):
		return has("<style") && has(":root") && has("--")
	default:
		return IsConfig(file)
	}
}

func parseFile(path string, text []byte) (*file, error) {
	f := &file{path: path, text: text}
	blocks := []markup.Style{{Span: edit.Span{End: len(text)}}}
	switch {
	case IsConfig(path):
		f.readConfig()
		return f, nil
	case !IsStylesheet(path):
		template, err := markup.Parse(path, text)
		if err != nil {
			return nil, err
		}
		blocks = template.Styles
	}
	for _, block := range blocks {
		sheet, err := css.Parse(text, block.Span)
		if err != nil {
			return nil, err
		}
		if sharesVariables(path, text) {
			f.readVariables(sheet)
		}
		for rule := range sheet.All() {
			f.readRule(rule)
			f.readDirectives(rule)
		}
	}
	return f, nil
}

func (f *file) readRule(rule *css.Rule) {
	if rule.Prelude == "html" || rule.Prelude == ":root" {
		f.readRootSize(rule)
	}
	if rule.Prelude == ":root" && slices.Equal(scopeOf(rule).themes, []element.Theme{""}) {
		f.root = rule
	}
	var at *scope
	for _, property := range rule.Declarations {
		if name, custom := strings.CutPrefix(property.Name, "--"); custom && !strings.Contains(name, "*") {
			if at == nil {
				at = scopeOf(rule)
			}
			if len(at.themes) > 0 {
				f.add(&declaration{name: name, raw: property.Value, span: property.ValueSpan, themes: at.themes, global: at.global, property: property})
			}
		}
	}
}

func (f *file) readRootSize(rule *css.Rule) {
	size, unit, ok := style.SplitUnit(style.FirstItem(strings.TrimPrefix(rule.Get("font-size"), "clamp("))) // a fluid size is at least that
	if !ok || strings.HasPrefix(rule.Parent.Prelude, "@media") {
		return
	}
	switch unit {
	case "%":
		f.rem = size / 100 * style.RootFontSize
	case "px":
		f.rem = size
	}
}

func (f *file) add(d *declaration) {
	d.file, d.alias = f, aliasIn(d.raw)
	f.declarations = append(f.declarations, d)
}

// aliasIn returns x for `var(--x)`, `var(--x, red)`, `hsl(var(--x))` and `rgb(var(--x) / <alpha-value>)`.
func aliasIn(raw string) string {
	raw = strings.Join(strings.Fields(raw), "")
	if _, name := style.SassVariable(raw); name != "" {
		return name
	}
	function, inner, _ := strings.Cut(strings.TrimSuffix(raw, ")"), "(")
	if isColorFunction(function) {
		return aliasIn(strings.TrimRight(strings.TrimSuffix(inner, "<alpha-value>"), "/,"))
	}
	name, ok := strings.CutPrefix(style.FirstItem(inner), "--")
	if function != "var" || !ok || !strings.HasSuffix(raw, ")") || style.FirstItem(raw) != raw || strings.ContainsAny(name, "()") {
		return ""
	}
	return name
}

func isColorFunction(name string) bool {
	return slices.Contains([]string{"rgb", "rgba", "hsl", "hsla", "oklch", "oklab"}, name)
}
