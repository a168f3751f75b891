package pages

import (
	"maps"
	"path"
	"slices"
	"strings"

	"s2c/internal/lazy"
	"s2c/internal/source/summary"
)

// likeliestLanguage returns the language with the most weight; among equals the project's default, then English.
func (x *Index) likeliestLanguage(weights map[string]float64) string {
	if len(weights) == 0 {
		return x.DefaultLanguage()
	}
	most := slices.Max(slices.Collect(maps.Values(weights)))
	best := slices.DeleteFunc(slices.Sorted(maps.Keys(weights)), func(language string) bool { return weights[language] < most })
	if len(best) == 1 {
		return best[0]
	}
	configured := x.DefaultLanguage()
	if slices.Contains(best, configured) {
		return configured
	}
	for _, wanted := range []string{configured, "en"} {
		if i := slices.IndexFunc(best, func(language string) bool { return wanted != "" && language[:2] == wanted[:2] }); i >= 0 {
			return best[i]
		}
	}
	return best[0]
}

// languageSettings are the names under which a default language is set, the surest first.
const languageSettings = "defaultLocale default_locale defaultLanguage defaultLang baseLocale sourceLocale lng fallbackLocale fallbackLng"

var languageSetting = lazy.Regexp(`\b((?i:` + strings.ReplaceAll(languageSettings, " ", "|") + `))["']?(?::\s*\w+)?\s*[:=]\s*["']([a-z]{2}(?:[-_]\w+)*)["']`)

// DefaultLanguage returns the language that the project says it starts in, or "".
func (x *Index) DefaultLanguage() string {
	if len(x.locales) == 0 {
		return ""
	}
	if x.settings == nil {
		x.settings = map[string]string{}
		for _, file := range slices.Backward(x.languageConfigs()) {
			for _, setting := range languageSetting().FindAllSubmatch(x.read(file), -1) {
				x.settings[strings.ToLower(string(setting[1]))] = string(setting[2])
			}
		}
	}
	for name := range strings.FieldsSeq(strings.ToLower(languageSettings)) {
		if language := x.settings[name]; language != "" {
			return language
		}
	}
	return ""
}

// languageConfigs returns where a default language may be set: in a framework's
// configuration above the locale files, which is seldom a source, or in a script.
func (x *Index) languageConfigs() (files []string) {
	for folder := slices.Min(slices.Collect(maps.Keys(x.locales))); folder != path.Dir(folder) && path.Base(folder) != ".."; {
		folder = path.Dir(folder)
		for _, tool := range []string{"nuxt", "next", "next-i18next", "astro", "i18n"} {
			for _, extension := range []string{".ts", ".js", ".mjs"} {
				files = append(files, path.Join(folder, tool+".config"+extension))
			}
		}
	}
	var names [][]summary.Word
	for name := range strings.FieldsSeq(languageSettings) {
		names = append(names, summary.Words([]byte(name)))
	}
	for _, file := range x.setups {
		if slices.ContainsFunc(names, x.vocabulary(file).MayHold) {
			files = append(files, file)
		}
	}
	return files
}

// maySetLanguage reports whether a script is named as those are that set up translations.
func maySetLanguage(file string) bool {
	return strings.Contains(file, "i18n") || strings.Contains(file, "locale") || stem(file) == "main" || stem(file) == "middleware"
}
