package pages

import (
	"slices"
	"strings"

	"s2c/internal/source/render"
)

// Serving returns the pages whose route fits a URL's path most closely.
func (x *Index) Serving(path string) (targets []render.Target) {
	best := 0
	for _, p := range x.pages {
		if p.Route == "" {
			continue
		}
		fit := routeFit(segments(p.Route), segments(path))
		if fit > best {
			best, targets = fit, nil
		}
		if fit == best && fit > 0 {
			targets = append(targets, x.complete(p))
		}
	}
	return targets
}

func segments(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// routeFit is 0 for a route that does not serve a path, and greater the more of it is spelt out.
func routeFit(route, path []string) int {
	const rest, parameter, literal = 1, 2, 4
	if len(route) == 0 {
		if len(path) == 0 {
			return parameter
		}
		return 0
	}
	step, fit := route[0], 0
	if strings.Contains(step, "...") || strings.Contains(step, "*") || step == "$" {
		return rest
	}
	if strings.HasPrefix(step, "(") || strings.HasPrefix(step, "[[") || strings.HasSuffix(step, "?") {
		fit = routeFit(route[1:], path)
	}
	if len(path) == 0 {
		return fit
	}
	switch following := routeFit(route[1:], path[1:]); {
	case following > 0 && strings.EqualFold(step, path[0]):
		return following + literal
	case following > 0 && strings.ContainsAny(step, ":[$"):
		return max(fit, following+parameter)
	default:
		return fit
	}
}

// Reaching returns the pages that may show a file or be styled by it.
func (x *Index) Reaching(file string) (targets []render.Target) {
	above := x.climb(file, nil)
	isAbove := func(top string) bool { _, ok := above[top]; return ok }
	// A global sheet or a locale file is loaded once, for all pages.
	everywhere := isGlobalSheet(file) || x.locales[file]
	for _, p := range x.pages {
		if everywhere || slices.ContainsFunc(p.own, isAbove) || slices.ContainsFunc(p.around, isAbove) {
			targets = append(targets, x.complete(p))
		}
	}
	return targets
}

// Components returns the components that a file exports.
func (x *Index) Components(file string) (targets []render.Target) {
	if !isScript(file) {
		return []render.Target{{File: file}}
	}
	for _, component := range x.module(file).components() {
		targets = append(targets, render.Target{File: file, Export: component.name})
	}
	return targets
}
