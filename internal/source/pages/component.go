package pages

import (
	"maps"
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

const (
	// leastGain is about one short word of a file's own.
	leastGain = 0.3
	// componentShare puts a page before a component that shows nearly as much.
	componentShare = 0.7
	// mostNamesakes is how many more candidates a specimen sheet gets.
	mostNamesakes = 20
)

// widestComponents picks, one after another, the file that shows most of what those before it do not.
func (s search) widestComponents() (picked []string) {
	files := slices.DeleteFunc(slices.Sorted(maps.Keys(s.shows)), func(file string) bool { return !s.markup[file] || s.routers[file] })
	covered, titles := make(evidence, len(s.clues)), map[string]float64{}
	for _, file := range files {
		titles[file] = s.titleScore(nameOf(file))
	}
	for len(picked) < mostCandidates-mostPages {
		best, most := "", leastGain
		for _, file := range files {
			if worth := s.gain(s.shows[file], covered) + titles[file]; worth > most {
				best, most = file, worth
			}
		}
		if best == "" {
			break
		}
		picked, titles[best] = append(picked, best), 0
		covered.raise(s.shows[best], 1)
	}
	return picked
}

// isSpecimenSheet reports whether a screen seems to show components side by side: it says so, or no page has most of it.
func (s search) isSpecimenSheet(onPage evidence) bool {
	anywhere := make(evidence, len(s.clues))
	for _, shown := range s.shows {
		anywhere.raise(shown, 1)
	}
	saysSo := likeness(s.title, []string{"component", "system", "kit", "library", "styleguide", "guide", "variant", "state", "ui"}) > 0
	return saysSo || s.gain(anywhere, onPage) > s.gain(anywhere, nil)/3
}

// namesakes returns the files that layers are named after.
func (s search) namesakes() (files []string) {
	for _, c := range s.clues {
		if c.isName {
			files = append(files, s.named[c.text]...)
		}
	}
	return files[:min(len(files), mostNamesakes)]
}

// withComponents adds the components of files to the pages, apart from those that are such a page.
func (s search) withComponents(found []candidate, files []string) []candidate {
	var parts []candidate // such as CardHeader, which yield to the main components of other files
	for i, file := range files {
		isPage := slices.ContainsFunc(found, func(c candidate) bool { return len(c.own) > 0 && c.own[len(c.own)-1] == file })
		if isPage && !s.adopted[file] || slices.Contains(files[:i], file) {
			continue
		}
		score := componentShare * (s.gain(s.shows[file], nil) + s.titleScore(nameOf(file)))
		if targets := s.componentsIn(file); len(targets) > 0 {
			if !isPage {
				found = append(found, candidate{Target: targets[0], score: score})
			}
			for _, target := range targets[1:] {
				parts = append(parts, candidate{Target: target, score: score})
			}
		}
	}
	return append(found, parts[:min(len(parts), max(0, mostCandidates-len(found)))]...)
}

// componentsIn returns the live components of a file that have to do with the screen: the
// main one, and those that hold a clue or share a layer's name.
func (s search) componentsIn(file string) (targets []render.Target) {
	if !isScript(file) {
		if !s.adopted[file] && s.Uses(file, "") == 0 {
			return nil
		}
		return []render.Target{{File: file}}
	}
	m := s.module(file)
	for i, component := range m.components() {
		words := summary.Words([]byte(m.declared[component.local].Text()))
		holds := func(c *clue) bool { return !c.isName && c.holders[file] == 1 && c.in(words) }
		if (i == 0 || s.layers[compact(component.local)] > 0 || slices.ContainsFunc(s.clues, holds)) && (s.adopted[file] || s.uses(file, component) > 0) {
			targets = append(targets, render.Target{File: file, Export: component.name})
		}
	}
	return targets
}

// Uses counts the tags in live files that call the components of a file; given the tag of
// one such call, only those that call the same component.
func (x *Index) Uses(file, tag string) (count int) {
	if !isScript(file) {
		return x.uses(file, export{name: defaultExport})
	}
	components := x.module(file).components()
	if i := slices.IndexFunc(components, func(c export) bool { return c.name == tag || c.local == tag }); i >= 0 {
		components = components[i : i+1]
	} else if local := countTags(x.read(file), []string{tag}); local > 0 {
		return local // not exported
	}
	for _, component := range components {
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
		isComponent := compact(tag) != "" && tag[0] >= 'A' && (tag[0] < 'a' || strings.Contains(tag, "-")) // and not Props<"button">
		if isComponent && slices.ContainsFunc(names, func(name string) bool { return compact(name) == compact(tag) }) {
			count++
		}
	}
	return count
}
