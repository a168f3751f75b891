package codemod

import (
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/lazy"
	"s2c/internal/source/markup"
)

var (
	docComment = lazy.Regexp(`(?s)/\*\*.*?\*/|@jsx\w*\s+\w+`)
	// vueName matches a tag or a directive, which Vue looks up in any spelling.
	vueName = lazy.Regexp(`<[\w-]+|\bv-[\w-]+`)
	// nativeTag matches the HTML tags that components are often named after. Vue looks none of them up.
	nativeTag = lazy.Regexp(`^<(button|dialog|footer|form|header|input|label|link|main|menu|nav|section|select|table|textarea)$`)
)

// DropUnusedImports returns the splices that remove from a file the imports that an edit
// from before has left unused. Those that were unused already stay.
func DropUnusedImports(before, after *markup.File) []edit.Splice {
	was, is, imports := usageIn(before), usageIn(after), importsIn(after)
	unused := slices.DeleteFunc(slices.Clone(imports), func(i imported) bool {
		_, isOld := importOf(before, i.name)
		// JSX that did without the import shows that the compiler brings its own.
		mayCompileJSX := (i.name == "React" || i.name == "h") && is.hasJSX && (isOld || !was.hasJSX)
		return mayCompileJSX || is.needs(i.name) || isOld && !was.needs(i.name)
	})
	return withoutImports(after, imports, unused)
}

// usage errs further towards too many uses than names does, as the edit may be any at all.
type usage struct {
	*names
	// words stand where no parser looks: in doc comments, and in a template anywhere but its text.
	words []string
	// vueNames are in lower case, without hyphens.
	vueNames         []string
	hasJSX, isUnsure bool
}

func usageIn(f *markup.File) usage {
	u := usage{names: namesIn(f)}
	rest := slices.Clone(f.Text)
	for _, program := range f.Scripts {
		for node := range program.All() {
			u.hasJSX = u.hasJSX || node.Is("jsx_element", "jsx_self_closing_element")
			u.isUnsure = u.isUnsure || node.Is("ERROR")
		}
		clear(program.Of(rest))
	}
	if f.Syntax == markup.Vue {
		u.isUnsure = u.isUnsure || strings.Contains(string(rest), "<template lang=")
		for _, name := range slices.DeleteFunc(vueName().FindAllString(string(rest), -1), nativeTag().MatchString) {
			u.vueNames = append(u.vueNames, strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "<"), "-", "")))
		}
	}
	clearText(f.Template, rest)
	unparsed := string(rest) + " " + strings.Join(docComment().FindAllString(string(f.Text), -1), " ")
	u.words = strings.FieldsFunc(unparsed, func(r rune) bool { return !isNameRune(r) })
	return u
}

func clearText(node *markup.Node, text []byte) {
	if node == nil {
		return
	}
	if node.Kind == markup.Text {
		clear(node.Of(text))
	}
	for _, child := range node.Children {
		clearText(child, text)
	}
}

func (u usage) needs(name string) bool {
	isVueName := slices.Contains(u.vueNames, strings.ToLower(name))
	return u.isUnsure || u.isUsed(name, nil) || isVueName || slices.Contains(u.words, name) || slices.Contains(u.words, "$"+name)
}
