package preview

import (
	"strings"
	"testing"

	"s2c/internal/edit"
)

func TestProbesFollowAnEdit(t *testing.T) {
	const before = "<main>\n  <p class=\"a\">One</p>\n</main>\n"
	page := Page{Probes: []Probe{{File: "a.html", Line: 2, Start: strings.Index(before, "<p"), Tag: "p"}}}
	for after, want := range map[string][2]int{
		"<hr>\n" + before: {3, 14},
		before + "<hr>\n": {2, 9},
		"<main>\n  <p class=\"b\">One</p>\n</main>\n":               {2, 9},
		"<main>\n  <b>One</b>\n</main>\n":                           {2, -1},
		"<main>\n  <p>New</p>\n  <p class=\"b\">One</p>\n</main>\n": {2, -1},
	} {
		probe := page.After([]edit.Write{{Path: "a.html", Before: []byte(before), After: []byte(after)}}).Probes[0]
		expect(t, [2]int{probe.Line, probe.Start}, want)
	}
}
