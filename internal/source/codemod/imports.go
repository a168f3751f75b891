package codemod

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// imported is one name that a file imports.
type imported struct {
	name, from string
	// node is the specifier, or the name of a default import, or `* as name`.
	node, statement *script.Node
}

func importsIn(f *markup.File) (imports []imported) {
	for _, program := range f.Scripts {
		for _, statement := range program.Children {
			if !statement.Is("import_statement") {
				continue
			}
			from, _ := statement.Get("source").Literal()
			for node := range statement.All() {
				if node.Is("import_specifier", "namespace_import") && len(node.Children) > 0 {
					imports = append(imports, imported{node.Children[len(node.Children)-1].Text(), from, node, statement})
				} else if node.Is("identifier") && node.Parent.Is("import_clause") {
					imports = append(imports, imported{node.Text(), from, node, statement})
				}
			}
		}
	}
	return imports
}

func importOf(f *markup.File, name string) (imported, bool) {
	imports := importsIn(f)
	if i := slices.IndexFunc(imports, func(i imported) bool { return i.name == name }); i >= 0 {
		return imports[i], true
	}
	return imported{}, false
}

// need is an import that new markup depends on.
type need struct {
	name, from string
	// clause is how it is imported: `Name`, `Other as Name` or `* as Name`.
	clause  string
	isNamed bool
}

// withImports returns a file's splices as a patch. It adds the imports that are needed, and
// removes those whose last use the splices cut.
func withImports(f *markup.File, splices []edit.Splice, needs ...need) (edit.Patch, error) {
	names, imports := namesIn(f), importsIn(f)
	unused := slices.DeleteFunc(slices.Clone(imports), func(i imported) bool {
		isNeeded := slices.ContainsFunc(needs, func(n need) bool { return n.name == i.name })
		return isNeeded || i.name == "React" || !names.isUsed(i.name, nil) || names.isUsed(i.name, splices)
	})
	patch := edit.Patch{f.Path: splices}
	var added []string
	for _, n := range needs {
		switch have, ok := importOf(f, n.name); {
		case slices.Contains(added, n.name), ok && have.from == n.from:
			continue
		case ok || names.isUsed(n.name, splices):
			return nil, element.Refuse("%s already has something else called %s; import it from %s under another name", f.Path, n.name, n.from)
		}
		added = append(added, n.name)
		if i := slices.IndexFunc(unused, n.canReplace); i >= 0 {
			patch.Add(f.Path, edit.Replace(unused[i].node.Span, n.clause))
			unused = slices.Delete(unused, i, i+1)
			continue
		}
		if i := slices.IndexFunc(unused, imported.isAlone); i >= 0 {
			patch.Add(f.Path, edit.Replace(unused[i].statement.Span, n.statement(unused[i].statement)))
			unused = slices.Delete(unused, i, i+1)
			continue
		}
		splice, err := n.addTo(f, imports)
		if err != nil {
			return nil, err
		}
		patch.Add(f.Path, splice)
	}
	patch.Add(f.Path, withoutImports(f, imports, unused)...)
	return patch, nil
}

// canReplace reports whether the need could stand in the same braces as an import.
func (n need) canReplace(i imported) bool {
	return n.isNamed && i.from == n.from && i.node.Is("import_specifier") && !strings.HasPrefix(i.statement.Text(), "import type")
}

func (n need) addTo(f *markup.File, imports []imported) (edit.Splice, error) {
	if i := slices.IndexFunc(imports, n.canReplace); i >= 0 {
		list := imports[i].node.Parent.Children
		byName := func(a, b *script.Node) int { return strings.Compare(a.Text(), b.Text()) }
		next := slices.IndexFunc(list, func(item *script.Node) bool { return item.Text() > n.clause })
		if next >= 0 && slices.IsSortedFunc(list, byName) {
			return addItem(f, list[next], n.clause, true), nil
		}
		return addItem(f, list[len(list)-1], n.clause, false), nil
	}
	newline := edit.Newline(f.Text)
	if len(imports) > 0 {
		last := imports[len(imports)-1].statement
		return edit.Insert(last.End, newline+edit.Indent(f.Text, last.Start)+n.statement(last)), nil
	}
	if len(f.Scripts) > 0 {
		for _, first := range f.Scripts[len(f.Scripts)-1].Children {
			if !strings.HasPrefix(strings.TrimLeft(first.Text(), `"'`), "use ") {
				return edit.Insert(first.Start, n.statement(nil)+newline+edit.Indent(f.Text, first.Start)), nil
			}
		}
	}
	return edit.Splice{}, element.Refuse("%s has no script in which to import %s; add the import", f.Path, n.name)
}

// statement spells the import with the quotes and the semicolon of another, if there is one.
func (n need) statement(like *script.Node) string {
	clause, end := n.clause, ";"
	if n.isNamed {
		clause = "{ " + clause + " }"
	}
	if like != nil && !strings.HasSuffix(like.Text(), ";") {
		end = ""
	}
	return "import " + clause + " from " + script.Quote(n.from, quoteIn(like)) + end
}

// isAlone reports whether its statement imports nothing else.
func (i imported) isAlone() bool {
	clause := i.statement.Children[0]
	return len(clause.Children) == 1 && len(i.node.Parent.Children) == 1
}

func withoutImports(f *markup.File, imports, unused []imported) (splices []edit.Splice) {
	isUnused := func(node *script.Node) bool {
		return !slices.ContainsFunc(imports, func(i imported) bool { return node.Holds(i.node.Span) && !slices.Contains(unused, i) })
	}
	for _, i := range unused {
		switch {
		case isUnused(i.statement):
			splices = append(splices, edit.Remove(f.Text, i.statement.Span))
		case isUnused(i.node.Parent):
			splices = append(splices, removeItems(f, i.node.Parent.Parent, isUnused)...)
		default:
			splices = append(splices, removeItems(f, i.node.Parent, isUnused)...)
		}
	}
	slices.SortFunc(splices, func(a, b edit.Splice) int { return a.Start - b.Start })
	return slices.Compact(splices)
}

// needIn returns the import as another file would write it.
func (i imported) needIn(from, to *markup.File) need {
	return need{name: i.name, from: rebased(i.from, from, to), clause: i.node.Text(), isNamed: i.node.Is("import_specifier")}
}

// rebased returns what one file's specifier is called in another.
func rebased(specifier string, from, to *markup.File) string {
	if !strings.HasPrefix(specifier, ".") || path.Dir(from.Path) == path.Dir(to.Path) {
		return specifier
	}
	return Specifier(to.Path, path.Join(path.Dir(from.Path), specifier))
}

// Specifier returns the relative path by which a file imports a target.
func Specifier(file, target string) string {
	// Rel fails only for a mix of absolute and relative paths.
	relative, _ := filepath.Rel(path.Dir("/"+file), path.Join("/", target))
	if relative = filepath.ToSlash(relative); strings.HasPrefix(relative, "..") {
		return relative
	}
	return "./" + relative
}
