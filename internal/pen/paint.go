package pen

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/element"
)

// FilledWith returns the elements whose `fill` is a literal colour.
func (d *Document) FilledWith(color element.Value) (filled []*element.Element) {
	// Only screens that spell the colour somehow are worth building.
	hex := color.Text
	spellings := []string{hex, strings.ToLower(hex), `"rgb`}
	if hex[1] == hex[2] && hex[3] == hex[4] && hex[5] == hex[6] {
		short := string([]byte{'#', hex[1], hex[3], hex[5]})
		spellings = append(spellings, short, strings.ToLower(short))
	}
	for _, s := range d.all {
		if slices.ContainsFunc(spellings, func(spelling string) bool { return bytes.Contains(s.node.Raw(), []byte(spelling)) }) {
			for e := range s.element().All() {
				if e.Props[paintProperty(e.Kind)] == color {
					filled = append(filled, e)
				}
			}
		}
	}
	return filled
}
