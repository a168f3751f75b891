package pages

import (
	"slices"

	"s2c/internal/source/summary"
)

// constant is a declaration of a file that holds data.
type constant struct {
	name       string
	own, words []summary.Word
}

func (x *Index) constants(file string) []constant {
	w := x.wording(file)
	if w.constants == nil {
		m := x.module(file)
		for name, declaration := range m.declared {
			w.constants = append(w.constants, constant{name, summary.Words([]byte(name)), summary.Words([]byte(declaration.Text()))})
		}
	}
	return w.constants
}

// takersOf returns the files that a clue in a file speaks for. A module of constants may serve
// many pages, so there it is the importers that name its constant; elsewhere the file itself.
func (x *Index) takersOf(c *clue, file string) []string {
	const mostImporters = 32
	importers := x.importers[file]
	if x.markup[file] || !isScript(file) || len(importers) < 2 || len(importers) > mostImporters {
		return []string{file}
	}
	names := x.constantsWith(c, file)
	takers := only(importers, func(importer string) bool {
		return x.isBarrel(importer) || slices.ContainsFunc(names, func(name string) bool { return countName(x.read(importer), " \t\n{,.", name) > 0 })
	})
	if len(names) == 0 || len(takers) == 0 {
		return []string{file}
	}
	return takers
}

// constantsWith returns the names of the constants that hold a clue, or are built from one that does.
func (x *Index) constantsWith(c *clue, file string) (names []string) {
	for sought := [][]summary.Word{c.words}; len(sought) > 0; sought = sought[1:] {
		for _, k := range x.constants(file) {
			if len(k.own) > 0 && !slices.Contains(names, k.name) && inRow(sought[0], k.words) {
				names, sought = append(names, k.name), append(sought, k.own)
			}
		}
	}
	return names
}
