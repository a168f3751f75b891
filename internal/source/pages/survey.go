package pages

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

// survey is what follows from the paths and aliases of a project alone. It outlasts an edit to imports.
type survey struct {
	// eligible are the files that may be entries, in no order: sorting thousands costs more than all the rest.
	eligible []string
	// conventional are those of them with a name or a place that frameworks give a meaning.
	conventional []string
	// translations are the locale files of one language each.
	translations []string
	// setups are the scripts, live or not, that may set the default language.
	setups []string
	// automatic lists Vue components by the compact tags that they go by.
	automatic map[string][]string
	resolved  map[string]resolution
}

// resolution is the files that an outline's imports stand for.
type resolution struct {
	outline []byte
	files   []string
}

func newSurvey(summaries map[string]summary.Summary) *survey {
	s := &survey{automatic: map[string][]string{}, resolved: map[string]resolution{}}
	for file := range summaries {
		switch {
		case render.LocaleOf(file) != "":
			s.translations = append(s.translations, file)
		case isCode(file) && !isScaffolding(file):
			s.admit(file)
		}
	}
	slices.Sort(s.setups)
	return s
}

func (s *survey) admit(file string) {
	s.eligible = append(s.eligible, file)
	if isConventional(file) {
		s.conventional = append(s.conventional, file)
	}
	if isScript(file) && maySetLanguage(file) {
		s.setups = append(s.setups, file)
	}
	for _, tag := range automaticTags(file) {
		s.automatic[tag] = append(s.automatic[tag], file)
	}
}

func isConventional(file string) bool {
	name := stem(file)
	return name == "main" || isEntryName(name) || summary.Extension(file) == ".html" ||
		slices.ContainsFunc([]string{"app/", "pages/", "routes/", "layouts/"}, func(folder string) bool { return strings.Contains(file, folder) })
}

// resolve returns, sorted, the files that a file imports.
func (g *grapher) resolve(file string) (imported []string) {
	of := g.summaries[file]
	if known, ok := g.resolved[file]; ok && bytes.Equal(known.outline, of.Outline()) {
		return known.files
	}
	for _, specifier := range of.Imports() {
		if summary.Extension(file) == ".html" && !strings.HasPrefix(specifier, "/") {
			specifier = "./" + specifier // a URL, not a package
		}
		if tag, ok := strings.CutPrefix(specifier, summary.TagMark); ok {
			imported = append(imported, g.automatic[compact(strings.TrimPrefix(tag, "Lazy"))]...)
		} else if found, ok := g.project.Resolve(file, specifier); ok {
			imported = append(imported, found)
		}
	}
	slices.Sort(imported)
	imported = slices.Compact(imported)
	g.resolved[file] = resolution{of.Outline(), imported}
	return imported
}

// automaticTags returns the names by which Nuxt and its like offer a component with no import.
func automaticTags(file string) (tags []string) {
	_, inside, ok := under(file, "components")
	if !ok || summary.Extension(file) != ".vue" {
		return nil
	}
	folders := strings.Split(path.Dir(inside), "/")
	tag := compact(strings.TrimSuffix(stem(file), "index"))
	for _, folder := range slices.Backward(folders) {
		tags = append(tags, tag)
		tag = compact(folder) + tag
	}
	return slices.Compact(append(tags, tag))
}
