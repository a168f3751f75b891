package render

import (
	"maps"
	"path"
	"slices"
	"strings"

	"s2c/internal/source/summary"
)

// LocaleOf returns the language of a locale file, such as "zh-CN", or "" for any other file.
func LocaleOf(file string) string {
	inside := false
	for part := range strings.SplitSeq(strings.TrimSuffix(file, path.Ext(file)), "/") {
		if inside && IsLanguage(part) && MayBeLocale(file) {
			return part
		}
		inside = inside || isLocaleFolder(part)
	}
	return ""
}

func isLocaleFolder(name string) bool {
	switch name {
	case "locales", "locale", "i18n", "lang", "langs", "languages", "messages", "translations", "dictionaries":
		return true
	}
	return false
}

// MayBeLocale reports whether a file lies where translations are kept.
func MayBeLocale(file string) bool {
	switch summary.Extension(file) {
	case ".json", ".ts", ".js", ".mjs":
		for part := range strings.SplitSeq(strings.TrimSuffix(file, path.Ext(file)), "/") {
			if isLocaleFolder(part) {
				return true
			}
		}
	}
	return false
}

// IsLanguage reports whether a name looks like a language tag.
func IsLanguage(name string) bool {
	language := baseLanguage(name)
	return len(language) == 2 && language != "ui" && language == strings.ToLower(language) && len(name) <= len("zh-Hans-CN")
}

func baseLanguage(name string) string {
	language, _, _ := strings.Cut(strings.ReplaceAll(name, "_", "-"), "-")
	return language
}

// preferred picks a language: the one asked for, or else English, or else the first.
func (r *renderer) preferred(languages []string) string {
	for _, wanted := range []string{r.locale, baseLanguage(r.locale), "en"} {
		if i := slices.Index(languages, wanted); i >= 0 {
			return wanted
		}
		if i := slices.IndexFunc(languages, func(language string) bool { return baseLanguage(language) == wanted }); i >= 0 {
			return languages[i]
		}
	}
	return languages[0]
}

// inLanguage returns the preferred member of an object that holds the same for several languages.
func (r *renderer) inLanguage(o *object) (value, bool) {
	var languages []string
	for _, m := range o.members {
		if !IsLanguage(m.key) {
			return nil, false
		}
		languages = append(languages, m.key)
	}
	// Sizes such as sm and md look like languages too.
	if !slices.ContainsFunc(languages, func(language string) bool { return slices.Contains([]string{"en", "zh", "ja"}, baseLanguage(language)) }) {
		return nil, false
	}
	return o.own(r.preferred(languages)), true
}

// catalog holds the messages of one language.
type catalog []bundle

// bundle is one locale file, which may be a namespace.
type bundle struct {
	name string
	*lazy
}

func (r *renderer) messages() catalog {
	if r.catalog != nil {
		return r.catalog
	}
	r.catalog = catalog{}
	locales := r.paths().locales
	languages := slices.DeleteFunc(slices.Sorted(maps.Keys(locales)), func(language string) bool { return language == "" })
	if len(languages) > 0 {
		for _, file := range locales[r.preferred(languages)] {
			r.catalog = append(r.catalog, bundle{stemOf(file), later(func() value { return r.exportedObject(file, false) })})
		}
		return r.catalog
	}
	for _, file := range locales[""] {
		r.catalog = append(r.catalog, bundle{"", later(func() value { return r.exportedObject(file, true) })})
	}
	return r.catalog
}

// exportedObject returns the messages in a file, which may hold them by language.
func (r *renderer) exportedObject(file string, byLanguage bool) value {
	m := r.load(file)
	var candidates []value
	if v, ok := r.export(m, "default"); ok {
		candidates = append(candidates, v)
	}
	languages := &object{} // as in `const en = {…}, de = {…}`
	for _, name := range slices.Sorted(maps.Keys(m.declared)) {
		declared := r.lookup(name, 0, r.top(m))
		if candidates = append(candidates, declared); IsLanguage(name) {
			languages.set(name, known(declared))
		}
	}
	candidates = append(candidates, languages)
	for _, candidate := range candidates {
		o, ok := candidate.(*object)
		if ok && !byLanguage {
			return o
		}
		if ok {
			if translated, _ := r.inLanguage(o); len(objectOf(translated).members) > 0 {
				return translated
			}
		}
	}
	return nil
}
