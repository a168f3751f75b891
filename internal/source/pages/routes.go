package pages

import (
	"slices"

	"s2c/internal/source/render"
)

// Routed returns the pages whose route is known. Given files, it keeps to those that show one of them.
func (x *Index) Routed(files ...string) (targets []render.Target) {
	above := map[string]bool{}
	for _, file := range files {
		for importer := range x.climb(file, nil) {
			above[importer] = true
		}
	}
	for _, p := range x.pages {
		shows := len(files) == 0 || slices.ContainsFunc(slices.Concat(p.own, p.around), func(file string) bool { return above[file] })
		if shows && p.Route != "" && !standsIn(p.File) {
			targets = append(targets, p.Target)
		}
	}
	return targets
}

// standsIn is true for a page that a framework shows in another's place, and so has no address of its own.
func standsIn(file string) bool {
	return slices.Contains([]string{"not-found", "error", "global-error", "+error", "loading", "default", "404", "500"}, stem(file))
}
