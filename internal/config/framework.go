package config

import "strings"

// frameworkSigns lists each framework before those that it builds on or embeds.
var frameworkSigns = []struct {
	framework string
	packages  []string
	configs   []string // without the extension
}{
	{"nextjs", []string{"next"}, []string{"next.config"}},
	{"astro", []string{"astro"}, []string{"astro.config"}},
	{"svelte", []string{"svelte", "@sveltejs/kit"}, []string{"svelte.config"}},
	{"vue", []string{"vue", "nuxt"}, []string{"nuxt.config", "vue.config"}},
	{"react", []string{"react", "preact"}, nil},
}

// detectFramework asks each folder from codeDir up to root, as a monorepo may
// declare its dependencies at the top.
func detectFramework(root, codeDir string) string {
	for dir := range upTo(codeDir, root) {
		if framework := frameworkOf(dir, readManifest(dir)); framework != unknown {
			return framework
		}
	}
	return unknown
}

func frameworkOf(dir string, pkg manifest) string {
	for _, sign := range frameworkSigns {
		if pkg.dependsOn(sign.packages...) {
			return sign.framework
		}
	}
	for _, sign := range frameworkSigns {
		for _, config := range sign.configs {
			if holds(dir, scriptNames(config)...) {
				return sign.framework
			}
		}
	}
	return unknown
}

// scriptNames returns the names that a tool's configuration script may have.
func scriptNames(stem string) []string {
	return []string{stem + ".js", stem + ".cjs", stem + ".mjs", stem + ".ts"}
}

// defaultGlobs selects a framework's sources. The top of a package also holds
// lock files and tool settings, so there only the JSON in locale folders counts.
func defaultGlobs(framework string, atPackageTop bool) []string {
	var extensions []string
	switch framework {
	case "vue", "svelte":
		extensions = []string{framework}
	case "astro", unknown:
		extensions = []string{"astro", "vue", "svelte"}
	}
	extensions = append(extensions, "tsx", "ts", "jsx", "js", "css", "scss", "html")
	sources := "**/*.{" + strings.Join(extensions, ",")
	if atPackageTop {
		return []string{sources + "}", "**/{i18n,lang,locale,locales,messages,translations}/**/*.json"}
	}
	return []string{sources + ",json}"}
}
