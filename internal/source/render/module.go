package render

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"

	"s2c/internal/fault"
	"s2c/internal/jsontree"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
	"s2c/internal/source/summary"
)

// module is a parsed file and the names that cross its border. It never changes.
type module struct {
	path string
	text []byte
	err  error
	file *markup.File
	json *jsontree.Node
	// isBroken is true when err is a fault in its text.
	isBroken bool

	// declared holds what declares each top-level name.
	declared map[string]*script.Node
	imports  map[string]reference
	exports  map[string]reference
	// wildcards are the specifiers of `export * from`.
	wildcards []string
	// sheets are the specifiers of imported stylesheets.
	sheets []string
	// members holds the right side of each top-level `Card.Header = …`, by "Card.Header".
	members    map[string]*script.Node
	lineStarts []int
}

// reference is a name in the module that a specifier stands for, or else in this one.
type reference struct {
	specifier string
	// name is "*" for a whole module.
	name string
	// value is what `export default` is followed by.
	value *script.Node
}

func parseModule(file string, text []byte, versions []*module) *module {
	m := &module{path: file, text: text, err: fmt.Errorf("%s holds no markup or script", file)}
	if err := fault.Guard(func() error { return m.parse(versions) }); err != nil {
		return &module{path: file, text: text, err: err, isBroken: true}
	}
	return m
}

func (m *module) parse(versions []*module) error {
	if summary.Extension(m.path) == ".json" {
		tree, err := jsontree.Parse(m.text)
		if err == nil {
			m.json = tree.Whole()
		}
		return err
	}
	if !markup.Handles(m.path) {
		return nil
	}
	var earlier []*markup.File
	for _, version := range versions {
		earlier = append(earlier, version.file)
	}
	if m.file, m.err = markup.Parse(m.path, m.text, earlier...); m.err != nil {
		return m.err
	}
	m.declared, m.members = map[string]*script.Node{}, map[string]*script.Node{}
	m.imports, m.exports = map[string]reference{}, map[string]reference{}
	for _, program := range m.file.Scripts {
		for _, statement := range program.Children {
			m.readStatement(statement)
		}
	}
	if m.file.Template != nil {
		m.readLinks(m.file.Template)
	}
	for i, c := range m.text {
		if c == '\n' {
			m.lineStarts = append(m.lineStarts, i+1)
		}
	}
	return nil
}

// readLinks notes the stylesheets of <link> tags.
func (m *module) readLinks(node *markup.Node) {
	if href := node.Attr("href"); node.Tag == "link" && href != nil && len(href.Parts) == 1 {
		if url, _, _ := strings.Cut(href.Parts[0].Text, "?"); isSheet(url) && !strings.Contains(url, "//") {
			if url[0] != '/' {
				url = "./" + url
			}
			m.sheets = append(m.sheets, url)
		}
	}
	for _, child := range node.Children {
		m.readLinks(child)
	}
}

func (m *module) line(offset int) int { return 1 + sort.SearchInts(m.lineStarts, offset+1) }

func (m *module) readStatement(statement *script.Node) {
	switch statement.Kind {
	case "import_statement":
		m.readImport(statement)
	case "export_statement":
		m.readExport(statement)
	case "expression_statement":
		if assignment := statement.First(); assignment.Is("assignment_expression") {
			m.members[assignment.Get("left").Text()] = assignment.Get("right")
		}
	case "labeled_statement": // Svelte's $: total = …
		if assignment := statement.Get("body").First(); assignment.Is("assignment_expression") && m.declared[assignment.Get("left").Text()] == nil {
			m.declared[assignment.Get("left").Text()] = assignment
		}
	default:
		declare(statement, m.declared)
	}
}

func (m *module) readImport(statement *script.Node) {
	specifier, _ := statement.Get("source").Literal()
	if isSheet(specifier) {
		m.sheets = append(m.sheets, specifier)
	}
	for n := range statement.All() {
		switch {
		case n.Is("import_specifier"):
			m.imports[aliasOf(n)] = reference{specifier: specifier, name: n.Get("name").Text()}
		case n.Is("identifier") && n.Parent.Is("import_clause"):
			m.imports[n.Text()] = reference{specifier: specifier, name: "default"}
		case n.Is("namespace_import"):
			m.imports[n.First().Text()] = reference{specifier: specifier, name: "*"}
		}
	}
}

func (m *module) readExport(statement *script.Node) {
	specifier, _ := statement.Get("source").Literal()
	declaration, first := statement.Get("declaration"), statement.First()
	switch {
	case declaration != nil:
		names := map[string]*script.Node{}
		declare(declaration, names)
		isDefault := bytes.Contains(m.text[statement.Start:declaration.Start], []byte("default"))
		for name, node := range names {
			m.declared[name] = node
			if isDefault {
				m.exports["default"] = reference{name: name}
			} else {
				m.exports[name] = reference{name: name}
			}
		}
	case statement.Get("value") != nil:
		m.exports["default"] = reference{value: statement.Get("value")}
	case first.Is("export_clause"):
		for _, n := range first.Children {
			m.exports[aliasOf(n)] = reference{specifier: specifier, name: n.Get("name").Text()}
		}
	case first.Is("namespace_export"):
		m.exports[first.First().Text()] = reference{specifier: specifier, name: "*"}
	case specifier != "":
		m.wildcards = append(m.wildcards, specifier)
	}
}

func aliasOf(specifier *script.Node) string {
	if alias := specifier.Get("alias"); alias != nil {
		return alias.Text()
	}
	return specifier.Get("name").Text()
}

// declare records the node that declares each name that a statement introduces.
func declare(statement *script.Node, names map[string]*script.Node) {
	switch statement.Kind {
	case "function_declaration", "class_declaration", "enum_declaration":
		names[statement.Get("name").Text()] = statement
	case "lexical_declaration", "variable_declaration":
		for _, declarator := range statement.Children {
			eachName(declarator.Get("name"), func(name string) { names[name] = declarator })
		}
	}
}

// eachName visits the names that a pattern binds.
func eachName(pattern *script.Node, visit func(string)) {
	switch {
	case pattern == nil:
	case pattern.Is("identifier", "shorthand_property_identifier_pattern"):
		visit(pattern.Text())
	case pattern.Is("pair_pattern"):
		eachName(pattern.Get("value"), visit)
	case pattern.Is("assignment_pattern", "object_assignment_pattern"):
		eachName(pattern.Get("left"), visit)
	case pattern.Is("required_parameter", "optional_parameter"):
		eachName(pattern.Get("pattern"), visit)
	case pattern.Is("object_pattern", "array_pattern", "rest_pattern", "formal_parameters"):
		for _, child := range pattern.Children {
			eachName(child, visit)
		}
	}
}

func isSheet(specifier string) bool {
	return slices.Contains([]string{".css", ".scss", ".sass", ".less", ".pcss"}, summary.Extension(specifier))
}
