package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// tailwindPackages are Tailwind and the packages that bring it with them.
var tailwindPackages = []string{
	"tailwindcss", "@tailwindcss/vite", "@tailwindcss/postcss", "@astrojs/tailwind", "@nuxtjs/tailwindcss", "@nuxt/ui",
}

// stylesheetLister returns stylesheets in codeDir. How far it looks depends on
// how much time its caller has.
type stylesheetLister func(codeDir string) []string

func detectStyling(root string, m *Mapping, list stylesheetLister) string {
	for dir := range upTo(m.CodeDir, root) {
		switch pkg := readManifest(dir); {
		case pkg.dependsOn(tailwindPackages...):
			return "tailwind"
		case pkg.dependsOn("styled-components"):
			return "styled-components"
		}
	}
	if m.TailwindConfig != "" {
		return "tailwind"
	}
	switch sheets := slices.Concat(list(m.CodeDir), m.StyleFiles); {
	case slices.ContainsFunc(sheets, isCSSModule):
		return "css-modules"
	case slices.ContainsFunc(sheets, isStylesheet):
		return "css"
	default:
		return unknown
	}
}

func findTailwindConfig(root string, m *Mapping) string {
	names := scriptNames("tailwind.config")
	for _, file := range m.StyleFiles {
		if slices.Contains(names, filepath.Base(file)) {
			return file
		}
	}
	for dir := range upTo(m.CodeDir, root) {
		if path := firstIn(dir, names...); path != "" {
			return path
		}
	}
	return ""
}

// shallowStylesheets looks only where a project usually keeps its main stylesheets.
func shallowStylesheets(codeDir string) []string {
	var sheets []string
	for _, folder := range []string{".", "app", "styles"} {
		// Most of these folders do not exist, and so hold nothing.
		entries, _ := os.ReadDir(filepath.Join(codeDir, folder))
		for _, entry := range entries {
			if isStylesheet(entry.Name()) {
				sheets = append(sheets, filepath.Join(codeDir, folder, entry.Name()))
			}
		}
	}
	return sheets
}

func isStylesheet(path string) bool {
	path = strings.ToLower(path)
	return strings.HasSuffix(path, ".css") || strings.HasSuffix(path, ".scss")
}

func isCSSModule(path string) bool {
	path = strings.ToLower(path)
	return strings.HasSuffix(path, ".module.css") || strings.HasSuffix(path, ".module.scss")
}
