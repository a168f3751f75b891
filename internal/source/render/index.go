package render

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// pathIndex holds the files that are found by where they lie, not by an import.
type pathIndex struct {
	// components are Vue files, by the names that Nuxt and its like give them.
	components  map[string]string
	composables []string
	// locales are locale files by language; under "", scripts that may hold several.
	locales map[string][]string
}

func (p *Project) paths() *pathIndex {
	if p.index != nil {
		return p.index
	}
	p.index = &pathIndex{components: map[string]string{}, locales: map[string][]string{}}
	var components []string
	for file := range p.files.All() {
		switch {
		case strings.HasSuffix(file, ".vue"):
			components = append(components, file)
		case isUnder(file, "composables") || isUnder(file, "utils"):
			p.index.composables = append(p.index.composables, file)
		case mayBeLocale(file):
			language := LocaleOf(file)
			p.index.locales[language] = append(p.index.locales[language], file)
		}
	}
	slices.Sort(p.index.composables)
	for files := range maps.Values(p.index.locales) {
		slices.Sort(files)
	}
	slices.Sort(components)
	for _, file := range slices.Backward(components) {
		p.index.components[pascal(stemOf(file))] = file
	}
	for _, file := range components { // a name with its folders wins over one without
		if _, inside, ok := strings.Cut("/"+file, "/components/"); ok {
			p.index.components[nuxtName(inside)] = file
		}
	}
	return p.index
}

func isUnder(file, folder string) bool {
	at := strings.Index(file, folder)
	return at >= 0 && (at == 0 || file[at-1] == '/') && strings.HasPrefix(file[at+len(folder):], "/")
}

// stemOf returns a file's name without its extensions.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem
}

// nuxtName returns the name of a file under components/: its folders and its own name, less what repeats.
func nuxtName(file string) string {
	own := pascal(stemOf(file))
	if own == "Index" {
		own = ""
	}
	folders := strings.Split(path.Dir(file), "/")
	for i := range folders {
		rest, ok := strings.CutPrefix(own, pascal(path.Join(folders[i:]...)))
		if ok && (rest == "" || isComponentName(rest)) {
			return pascal(path.Join(folders[:i]...)) + own
		}
	}
	return pascal(path.Dir(file)) + own
}

// automaticComponent returns the Vue component that a tag names without an import.
func (r *renderer) automaticComponent(tag string) value {
	for _, name := range []string{tag, strings.TrimPrefix(tag, "Lazy")} {
		if file, ok := r.paths().components[name]; ok {
			component, _ := r.export(r.load(file), "default")
			return component
		}
	}
	return foreign{name: tag}
}

// automaticImport returns what Nuxt imports under a name from composables/ or utils/.
func (r *renderer) automaticImport(name string) (value, bool) {
	for _, file := range r.paths().composables {
		if camel(stemOf(file)) == name || r.mentions(file, " "+name) {
			m := r.load(file)
			if found, ok := r.export(m, name); ok {
				return found, true
			}
			if camel(stemOf(file)) == name {
				return r.export(m, "default")
			}
		}
	}
	return nil, false
}
