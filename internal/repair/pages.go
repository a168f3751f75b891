package repair

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/preview"
	"s2c/internal/verify"
)

// mostPages bounds the pages that one check loads, besides those that have a design image.
const mostPages = 8

// choosePages returns the first pages that can be loaded, and a check that tells of the rest.
func choosePages(wanted []preview.Page) (pages []preview.Page, leftOut []verify.Check) {
	var patterns, surplus []string
	room := mostPages
	for _, page := range wanted {
		switch {
		case page.Design != nil:
			pages = append(pages, page)
		case page.HasParameters:
			patterns = append(patterns, page.Route)
		case room == 0:
			surplus = append(surplus, page.Name())
		default:
			pages, room = append(pages, page), room-1
		}
	}
	if len(pages) == 0 && len(wanted) > 0 {
		pages = []preview.Page{{}}
	}
	var notes []string
	if len(surplus) > 0 {
		notes = append(notes, fmt.Sprintf("only %d pages are loaded, and %d more were not: %s", mostPages, len(surplus), strings.Join(surplus, ", ")))
	}
	if slices.Sort(patterns); len(patterns) > 0 {
		notes = append(notes, "routes with parameters were not loaded: "+strings.Join(slices.Compact(patterns), ", "))
	}
	return pages, verify.Uncovered(notes...)
}
