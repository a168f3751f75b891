package verify

import (
	"iter"
	"path"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/codemod"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// TidyImports returns the writes without the imports that they leave unused, and with those that
// they add by a wrong relative path put right, where one file is clearly meant. exists and paths
// tell the project's files, with or without the writes. A write that comes to nothing is left out.
func TidyImports(writes []edit.Write, exists func(path string) bool, paths iter.Seq[string]) []edit.Write {
	project := tree{edit.Draft{}, exists, paths}
	for _, write := range writes {
		project.draft[write.Path] = write
	}
	tidied := slices.Clone(writes)
	for i, write := range tidied {
		if !write.Removes && markup.Handles(write.Path) && Parses(write.Path, write.After) == nil {
			tidied[i].After = project.withImportsResolved(withoutUnusedImports(write))
		}
	}
	return slices.DeleteFunc(tidied, edit.Write.Void)
}

func withoutUnusedImports(write edit.Write) edit.Write {
	before, after := partsOf(write.Path, write.Before).file, partsOf(write.Path, write.After).file
	if before != nil && after != nil {
		write.After = spliced(write.After, codemod.DropUnusedImports(before, after))
	}
	return write
}

// spliced leaves text alone if the splices clash: the checks then tell the model.
func spliced(text []byte, splices []edit.Splice) []byte {
	if result, err := edit.Apply(text, splices...); err == nil {
		return result
	}
	return text
}

// tree is the project's files as the writes leave them.
type tree struct {
	draft  edit.Draft
	exists func(path string) bool
	paths  iter.Seq[string]
}

func (t tree) has(file string) bool {
	if write, ok := t.draft[file]; ok {
		return !write.Removes
	}
	return t.exists(file)
}

func (t tree) files() []string {
	files := slices.Collect(t.paths)
	for file := range t.draft {
		files = append(files, file)
	}
	return files
}

func (t tree) withImportsResolved(write edit.Write) []byte {
	var splices []edit.Splice
	for _, literal := range added(specifiersIn(write.Path, write.Before), specifiersIn(write.Path, write.After), valueOf) {
		specifier, _, _ := strings.Cut(valueOf(literal), "?")
		if stem, ok := t.meantBy(write.Path, specifier); ok {
			corrected := codemod.Specifier(write.Path, stem) + valueOf(literal)[len(specifier):]
			splices = append(splices, edit.Replace(literal.Span, script.Quote(corrected, literal.Text()[0])))
		}
	}
	return spliced(write.After, splices)
}

func valueOf(literal *script.Node) string {
	value, _ := literal.Literal()
	return value
}

// specifiersIn returns the literals by which a file imports others by relative path.
func specifiersIn(file string, text []byte) (literals []*script.Node) {
	for _, node := range partsOf(file, text).code {
		literal := specifierOf(node)
		if value := valueOf(literal); strings.HasPrefix(value, "./") || strings.HasPrefix(value, "../") {
			literals = append(literals, literal)
		}
	}
	return literals
}

// specifierOf returns what a node imports or exports from, if anything.
func specifierOf(node *script.Node) *script.Node {
	if node.Get("function").Is("import") {
		return node.Get("arguments").First()
	}
	return node.Get("source")
}

// meantBy returns what a specifier that leads nowhere should lead to: the one file whose path
// ends most like it. The result leaves out what the specifier does, an extension or /index.
func (t tree) meantBy(from, specifier string) (stem string, ok bool) {
	given, name := path.Join(path.Dir(from), specifier), path.Base(specifier)
	_, resolves := render.Complete(given, t.has)
	isGenerated := strings.Contains(specifier, "/$types") || strings.Contains(specifier, "/+types")
	if resolves || isGenerated || strings.HasPrefix(name, ".") {
		return "", false
	}
	var stems []string
	for _, file := range t.files() {
		if strings.HasPrefix(file, given+".d.") || strings.HasPrefix(file, given+"/index.") {
			return "", false // it resolves, to a kind of file that s2c does not read
		}
		for _, folder := range []string{path.Dir(file), path.Dir(path.Dir(file))} {
			candidate := path.Join(folder, name)
			if strings.HasPrefix(file, strings.TrimSuffix(candidate, path.Ext(name))) && file != from && !slices.Contains(stems, candidate) {
				if found, _ := render.Complete(candidate, t.has); found == file {
					stems = append(stems, candidate)
				}
			}
		}
	}
	for tail := strings.TrimLeft(path.Clean(specifier), "./"); tail != "" && tail != "index"; _, tail, _ = strings.Cut(tail, "/") {
		alike := slices.DeleteFunc(slices.Clone(stems), func(stem string) bool { return !strings.HasSuffix("/"+stem, "/"+tail) })
		if len(alike) > 0 {
			return alike[0], len(alike) == 1
		}
	}
	return "", false
}
