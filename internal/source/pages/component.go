package pages

import (
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

// componentsIn returns the live components of a file that have to do with the screen: the
// main one, and those that hold a clue or share a layer's name.
func (s search) componentsIn(file string) (targets []render.Target) {
	if !isScript(file) {
		if s.Uses(file) == 0 {
			return nil
		}
		return []render.Target{{File: file}}
	}
	m := s.module(file)
	for i, component := range m.components() {
		words := summary.Words([]byte(m.declared[component.local].Text()))
		concerns := func(c *clue) bool {
			return c.isName && c.text == compact(component.local) || !c.isName && c.holders[file] == 1 && c.in(words)
		}
		if (i == 0 || slices.ContainsFunc(s.clues, concerns)) && s.uses(file, component) > 0 {
			targets = append(targets, render.Target{File: file, Export: component.name})
		}
	}
	return targets
}

// Uses counts the tags in live files that call the components of a file.
func (x *Index) Uses(file string) (count int) {
	if !isScript(file) {
		return x.uses(file, export{name: defaultExport})
	}
	for _, component := range x.module(file).components() {
		count += x.uses(file, component)
	}
	return count
}

func (x *Index) uses(file string, component export) (count int) {
	if !x.isLive(file) {
		return 0
	}
	throughBarrels := func(_, imported string) bool { return imported == file || x.isBarrel(imported) }
	for user := range x.climb(file, throughBarrels) {
		if !x.markup[user] {
			continue
		}
		names := []string{component.name}
		switch {
		case user == file:
			names = []string{component.local}
		case component.name == defaultExport:
			names = append(automaticTags(file), component.local, nameOf(file))
		}
		tags := countTags(x.read(user), names)
		if component.name == defaultExport && slices.Contains(x.imports[user], file) {
			tags = max(tags, 1) // an importer may call it anything
		}
		count += tags
	}
	return count
}

// countTags counts the opening tags of components with any of the names, in any case style.
func countTags(text []byte, names []string) (count int) {
	for _, rest := range strings.Split(string(text), "<")[1:] {
		tag := rest[:max(0, strings.IndexAny(rest, " \t\r\n/>"))]
		isComponent := tag != "" && (tag[0] < 'a' || strings.Contains(tag, "-"))
		if isComponent && slices.ContainsFunc(names, func(name string) bool { return compact(name) == compact(tag) }) {
			count++
		}
	}
	return count
}
