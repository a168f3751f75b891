package pages

import (
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// module is the top level of a file's scripts.
type module struct {
	x    *Index
	path string
	// scripts is empty for a file that cannot be read, which then offers nothing.
	scripts  []*script.Node
	declared map[string]*script.Node
	imported map[string]binding
	// exports are in source order.
	exports []export
}

type binding struct{ specifier, export string }

// export is a name that a file offers, with the local name that it stands for.
type export struct{ name, local string }

// defaultExport is how a target names a default export.
const defaultExport = ""

func exportName(name string) string {
	if name == "default" {
		return defaultExport
	}
	return name
}

func (x *Index) module(file string) *module {
	if m := x.modules[file]; m != nil {
		return m
	}
	m := &module{x: x, path: file, declared: map[string]*script.Node{}, imported: map[string]binding{}}
	x.modules[file] = m
	if parsed, err := x.project.File(file); err == nil {
		m.scripts = parsed.Scripts
	}
	for _, program := range m.scripts {
		for _, statement := range program.Children {
			switch {
			case statement.Is("import_statement"):
				m.readImport(statement)
			case statement.Is("export_statement"):
				m.readExport(statement)
			default:
				m.declare(statement)
			}
		}
	}
	return m
}

func (m *module) readImport(statement *script.Node) {
	specifier, _ := statement.Get("source").Literal()
	for node := range statement.All() {
		switch {
		case node.Is("import_specifier"):
			m.imported[aliasOf(node)] = binding{specifier, exportName(node.Get("name").Text())}
		case node.Is("identifier") && node.Parent.Is("import_clause", "namespace_import"):
			m.imported[node.Text()] = binding{specifier, defaultExport}
		}
	}
}

func aliasOf(specifier *script.Node) string {
	if alias := specifier.Get("alias"); alias != nil {
		return alias.Text()
	}
	return specifier.Get("name").Text()
}

func (m *module) readExport(statement *script.Node) {
	names := m.declare(statement.Get("declaration"))
	if strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(statement.Text(), "export")), "default") {
		local := statement.Get("value").Text()
		if len(names) > 0 {
			local = names[0]
		}
		m.exports = append(m.exports, export{defaultExport, local})
		return
	}
	for _, name := range names {
		m.exports = append(m.exports, export{name, name})
	}
	for _, clause := range statement.Children {
		for _, specifier := range clause.Children {
			if specifier.Is("export_specifier") {
				m.exports = append(m.exports, export{exportName(aliasOf(specifier)), specifier.Get("name").Text()})
			}
		}
	}
}

func (m *module) declare(statement *script.Node) (names []string) {
	var declarations []*script.Node
	switch {
	case statement.Is("function_declaration", "class_declaration"):
		declarations = []*script.Node{statement}
	case statement.Is("lexical_declaration", "variable_declaration"):
		declarations = statement.Children
	}
	for _, declaration := range declarations {
		name := declaration.Get("name").Text()
		m.declared[name] = declaration
		names = append(names, name)
	}
	return names
}

// isComponentName is true of Card, and not of useCard or CARD_SIZES.
func isComponentName(name string) bool {
	return name != "" && name[0] >= 'A' && name[0] <= 'Z' && (len(name) <= len("FAQ") || name != strings.ToUpper(name))
}

// components returns the exports that may be components, the file's main one first.
func (m *module) components() []export {
	components := slices.DeleteFunc(slices.Clone(m.exports), func(e export) bool { return e.name != defaultExport && !isComponentName(e.name) })
	rank := func(e export) int {
		return slices.Index([]bool{e.name == defaultExport, compact(e.name) == compact(nameOf(m.path)), true}, true)
	}
	slices.SortStableFunc(components, func(a, b export) int { return rank(a) - rank(b) })
	return components
}

// origin returns the component that an expression names or loads.
func (m *module) origin(expression *script.Node) (render.Target, bool) {
	name := expression.Text()
	from, imported := m.imported[name]
	if declaration := m.declared[name]; declaration != nil {
		if from, imported = lazyImport(declaration); !imported || holdsJSX(declaration) {
			return render.Target{File: m.path, Export: name}, true
		}
	} else if holdsJSX(expression) {
		return render.Target{File: m.path, At: firstJSX(expression).Start}, true
	} else if !imported {
		from, _ = lazyImport(expression)
	}
	file, ok := m.x.project.Resolve(m.path, from.specifier)
	return render.Target{File: file, Export: from.export}, ok && from.specifier != ""
}

// lazyImport reads import("./Page"), perhaps followed by a .then that picks an export.
func lazyImport(expression *script.Node) (from binding, ok bool) {
	for node := range expression.All() {
		if arguments := node.Get("arguments"); node.Get("function").Is("import") && len(arguments.Children) > 0 {
			from.specifier, ok = arguments.Children[0].Literal()
		} else if picked := node.Get("property").Text(); isComponentName(picked) {
			from.export = picked
		}
	}
	return from, ok
}

func holdsJSX(node *script.Node) bool { return firstJSX(node) != nil }

func firstJSX(node *script.Node) *script.Node {
	for inner := range node.All() {
		if inner.Is("jsx_element", "jsx_self_closing_element") {
			return inner
		}
	}
	return nil
}

// drawsOn returns the module and the files that a piece of its code uses, apart from what its routes use.
func (m *module) drawsOn(code *script.Node) []string {
	files, seen := []string{m.path}, map[string]bool{}
	for queue := []*script.Node{code}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if node == nil || isRouteTag(node) {
			continue
		}
		queue = append(queue, node.Children...)
		if !node.Is("identifier") || seen[node.Text()] {
			continue
		}
		seen[node.Text()] = true
		if target, ok := m.origin(node); ok && target.File == m.path {
			queue = append(queue, m.declared[node.Text()])
		} else if ok {
			files = append(files, target.File)
		}
	}
	return files
}
