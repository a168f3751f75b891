package render

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"s2c/internal/edit"
	"s2c/internal/source/summary"
)

// pathIndex holds the files that are found by where they lie, not by an import.
type pathIndex struct {
	// components are Vue files, by the names that Nuxt and its like give them.
	components  map[string]string
	composables []string
	// exporters holds the composable that exports each name, once one is asked for.
	exporters map[string]string
	// locales are locale files by language; under "", scripts that may hold several.
	locales map[string][]string
	lowered *loweredPaths
}

// loweredPaths has the files with capitals in their paths by the lower case of those, once an import has missed.
type loweredPaths struct {
	once  sync.Once
	files map[string]string
}

// SharePaths lets the versions whose paths have the same digest look through them only once.
func (p *Project) SharePaths(digest uint64) {
	if p.cache.paths == nil || p.cache.digest != digest {
		p.cache.paths, p.cache.digest = p.paths(), digest
	}
	shared := *p.cache.paths
	shared.exporters = nil // they depend on the files' text
	p.index = &shared
}

func (p *Project) paths() *pathIndex {
	if p.index != nil {
		return p.index
	}
	p.index = &pathIndex{components: map[string]string{}, locales: map[string][]string{}, lowered: &loweredPaths{}}
	var components []string
	for file := range p.files.All() {
		switch {
		case summary.Extension(file) == ".vue":
			components = append(components, file)
		case isIn(file, "composables") || isIn(file, "utils"):
			p.index.composables = append(p.index.composables, file)
		case MayBeLocale(file):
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

// inAnyCase returns the source file whose path is the given one but for letter case, or "".
func (p *Project) inAnyCase(wanted string) string {
	lowered := p.paths().lowered
	lowered.once.Do(func() {
		lowered.files = map[string]string{}
		for file := range p.files.All() {
			if lower := strings.ToLower(file); lower != file {
				lowered.files[lower] = max(file, lowered.files[lower])
			}
		}
	})
	if wanted = strings.ToLower(wanted); p.files.Has(wanted) {
		return wanted
	}
	return lowered.files[wanted]
}

func isIn(file, folder string) bool {
	folders, _ := path.Split(file)
	return path.Base(folders) == folder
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
	index := r.paths()
	if index.exporters == nil {
		index.exporters = r.exportersAmong(index.composables)
	}
	file, ok := index.exporters[name]
	if !ok {
		return nil, false
	}
	if found, ok := r.export(r.load(file), name); ok {
		return found, true
	}
	return r.export(r.load(file), "default")
}

// exportersAmong returns the file that exports each name. It reads only lines, to parse no file in vain.
func (p *Project) exportersAmong(files []string) map[string]string {
	exporters := map[string]string{}
	for _, file := range files {
		source, _ := p.files.Read(file)
		for line := range strings.Lines(strings.TrimPrefix(string(source), edit.BOM)) {
			rest, ok := strings.CutPrefix(line, "export ")
			if !ok {
				continue
			}
			words := strings.FieldsFunc(strings.TrimPrefix(rest, "async"), func(c rune) bool { return !isNameByte(byte(c)) })
			if len(words) > 0 && words[0] == "default" {
				exporters[camel(stemOf(file))] = file
			} else if len(words) > 1 && (words[0] == "const" || words[0] == "function") {
				exporters[words[1]] = file
			}
		}
	}
	return exporters
}
