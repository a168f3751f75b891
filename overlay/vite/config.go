package vite

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/script"
)

// withPlugin returns a config's text with the plugin imported, and first among its plugins.
func withPlugin(path string, text []byte, specifier string) ([]byte, error) {
	whole := edit.Span{End: len(text)}
	if err := script.Check(path, text, whole); err != nil {
		return nil, err
	}
	program := script.Parse(path, text, whole)
	var lastImport, exported *script.Node
	isCommonJS := false
	for _, statement := range program.Children {
		switch {
		case statement.Is("import_statement", "lexical_declaration") && strings.Contains(statement.Text(), "/"+pluginStem):
			return text, nil
		case statement.Is("expression_statement") && statement.First().Get("left").Text() == "module.exports":
			exported, isCommonJS = statement.First().Get("right"), true
		case statement.Is("import_statement"):
			lastImport = statement
		case statement.Is("export_statement") && strings.HasPrefix(statement.Text(), "export default"):
			exported = lastOf(statement)
		}
	}
	keys := []string{"vite", "plugins"}
	if strings.HasPrefix(filepath.Base(path), "vite.") {
		keys = keys[1:]
	}
	splices, isCertain := addTo(text, exported, keys, 0)
	byHand := fmt.Errorf("cannot tell where its plugins go; add `import s2c from %q` and `s2c()` to it yourself, and run init again", specifier)
	if !isCertain || usesName(program, "s2c") {
		return nil, byHand
	}
	slices.SortFunc(splices, func(a, b edit.Splice) int { return a.Start - b.Start })
	loading := importing(text, specifier, lastImport)
	if isCommonJS {
		statement := exported.Parent.Parent
		loading = edit.Insert(statement.Start, `const { default: s2c } = require("`+specifier+`");`+edit.Newline(text))
	}
	edited, err := edit.Apply(text, append(slices.Compact(splices), loading)...)
	if err != nil || script.Check(path, edited, edit.Span{End: len(edited)}) != nil {
		return nil, byHand
	}
	return edited, nil
}

func usesName(program *script.Node, name string) bool {
	for n := range program.All() {
		if n.Is("identifier") && n.Text() == name {
			return true
		}
	}
	return false
}

// importing follows the last import, in its quotes and with or without its semicolon.
func importing(text []byte, specifier string, last *script.Node) edit.Splice {
	if last == nil {
		return edit.Insert(len(text)-len(strings.TrimPrefix(string(text), edit.BOM)), `import s2c from "`+specifier+`";`+edit.Newline(text))
	}
	statement := "import s2c from " + script.Quote(specifier, text[last.Get("source").Start])
	if strings.HasSuffix(last.Text(), ";") {
		statement += ";"
	}
	if rest := strings.TrimSpace(string(text[last.End:edit.LineEnd(text, last.End)])); strings.HasPrefix(rest, "//") {
		return edit.Insert(last.End+strings.Index(string(text[last.End:]), rest)+len(rest), edit.Newline(text)+statement)
	}
	return edit.Insert(last.End, edit.Newline(text)+statement)
}

// deepest bounds the steps from the export to its object, as names may lead round in a circle.
const deepest = 20

// addTo adds the plugin, under a path of keys, to each object that an expression can give. It reports whether it could follow them all.
func addTo(text []byte, config *script.Node, keys []string, depth int) (splices []edit.Splice, isCertain bool) {
	var results []*script.Node
	switch {
	case depth > deepest:
	case config.Is("object"):
		return addToObject(text, config, keys, depth)
	case config.Is("parenthesized_expression", "satisfies_expression", "as_expression", "await_expression", "return_statement"):
		results = []*script.Node{config.First()}
	case config.Is("call_expression") && slices.Contains([]string{"defineConfig", "defineNuxtConfig", "mergeConfig"}, config.Get("function").Text()):
		results = []*script.Node{lastOf(config.Get("arguments"))}
	case config.Is("ternary_expression"):
		results = []*script.Node{config.Get("consequence"), config.Get("alternative")}
	case config.Is("arrow_function", "function_expression", "function_declaration"):
		results = []*script.Node{config.Get("body")}
	case config.Is("statement_block"):
		results = returnsIn(config)
	case config.Is("identifier"):
		results = []*script.Node{valueOf(config)}
	}
	for _, result := range results {
		more, isCertain := addTo(text, result, keys, depth+1)
		if !isCertain {
			return nil, false
		}
		splices = append(splices, more...)
	}
	return splices, len(splices) > 0
}

func lastOf(n *script.Node) *script.Node {
	if n == nil || len(n.Children) == 0 {
		return nil
	}
	return n.Children[len(n.Children)-1]
}

// returnsIn leaves out the return statements of inner functions.
func returnsIn(n *script.Node) (returns []*script.Node) {
	for _, child := range n.Children {
		if child.Is("return_statement") {
			returns = append(returns, child)
		} else if !child.Is("arrow_function", "function_expression", "function_declaration", "method_definition") {
			returns = append(returns, returnsIn(child)...)
		}
	}
	return returns
}

// valueOf returns what the nearest declaration of a name gives it, or nil.
func valueOf(name *script.Node) *script.Node {
	for scope := name.Parent; scope != nil; scope = scope.Parent {
		for _, statement := range scope.Children {
			if statement.Is("export_statement") {
				statement = lastOf(statement)
			}
			if statement.Is("lexical_declaration") && statement.First().Get("name").Text() == name.Text() {
				return statement.First().Get("value")
			}
		}
	}
	return nil
}

func addToObject(text []byte, object *script.Node, keys []string, depth int) (splices []edit.Splice, isCertain bool) {
	isWanted := func(property *script.Node) bool {
		key, _ := property.Key()
		return key == keys[0] || property.Text() == keys[0]
	}
	for _, property := range slices.Backward(object.Children) {
		switch value := property.Get("value"); {
		case property.Is("spread_element") && !slices.ContainsFunc(object.Children, isWanted):
			return nil, false // a new list would replace, or be replaced by, one that is spread in
		case !isWanted(property):
		case len(keys) > 1:
			return addTo(text, value, keys[1:], depth+1)
		case value == nil:
			return []edit.Splice{edit.Insert(property.End, ": [s2c(), plugins]")}, property.Text() == keys[0]
		case value.Is("array"):
			return []edit.Splice{prepend(text, value, "s2c()", "")}, true
		default: // Vite flattens its list
			return []edit.Splice{edit.Insert(value.Start, "[s2c(), "), edit.Insert(value.End, "]")}, true
		}
	}
	entry := "plugins: [s2c()]"
	if len(keys) > 1 {
		entry = keys[0] + ": { " + entry + " }"
	}
	return []edit.Splice{prepend(text, object, entry, " ")}, true
}

// prepend puts an item first in an array or an object, above any comment on the one that was first.
func prepend(text []byte, list *script.Node, item, padding string) edit.Splice {
	first := list.First()
	switch {
	case first == nil:
		return edit.Insert(list.Start+1, padding+item+padding)
	case edit.OpensLine(text, first.Start):
		return edit.Insert(list.Start+1, edit.Break(text, first.Start, "")+item+",")
	default:
		return edit.Insert(first.Start, item+", ")
	}
}
