package repair

import (
	"image"
	"slices"
	"testing"

	"s2c/internal/preview"
)

func TestPagesThatAreLeftOutAreNamed(t *testing.T) {
	pattern, pictured := preview.Page{Route: "/item/:id", HasParameters: true}, preview.Page{Design: image.Black}
	first := slices.Repeat([]preview.Page{{Route: "/a"}}, mostPages)
	pages, leftOut := choosePages(slices.Concat([]preview.Page{pattern}, first, []preview.Page{{Route: "/z", Width: 390}, pictured}))
	equal(t, "pages", pages, append(first, pictured))
	equal(t, "notes", leftOut[0].Findings, []string{
		"only 8 pages are loaded, and 1 more were not: /z at 390 px", "routes with parameters were not loaded: /item/:id",
	})
	pages, _ = choosePages([]preview.Page{pattern})
	equal(t, "with no address", pages, []preview.Page{{}})
}
