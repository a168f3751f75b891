package style

import (
	"math/bits"
	"slices"
)

// Utility is a row with a value.
type Utility struct {
	*Row
	Suffix string
}

// Cover returns the fewest utilities that give each facet its suffix and set no other facet,
// except spare ones. Of equally few, it takes those that override each other least.
func Cover(suffixes map[Facets]string, spare Facets) (cover []Utility) {
	var wanted Facets
	for facet := range suffixes {
		wanted |= facet
	}
	for wanted != 0 {
		family := Family(wanted & -wanted)
		cover = append(cover, coverFamily(suffixes, wanted&family, spare&family)...)
		wanted &^= family
	}
	return cover
}

// coverFamily tries every choice of rows, of which a family has nine at most.
func coverFamily(suffixes map[Facets]string, wanted, spare Facets) (best []Utility) {
	var choices []*Row
	for i := range rows {
		if row := &rows[i]; (wanted | spare).Holds(row.Facets) && RowOf(row.Facets) == row {
			choices = append(choices, row)
		}
	}
	lowest := 0
	for choice := uint(1); choice < 1<<len(choices); choice++ {
		var cover []Utility
		covered, cost := Facets(0), bits.OnesCount(choice)<<8
		for i, row := range slices.Backward(choices) { // narrow rows first, as they win
			if choice&(1<<i) == 0 {
				continue
			}
			own := row.Facets & wanted &^ covered
			clashes := slices.ContainsFunc(cover, func(u Utility) bool { return u.Facets&row.Facets != 0 && !row.Facets.Holds(u.Facets) })
			if own == 0 || clashes || !spelledAlike(suffixes, own) {
				covered = 0
				break
			}
			cover = append(cover, Utility{row, suffixes[own&-own]})
			covered, cost = covered|own, cost+row.Facets.Count()
		}
		if covered == wanted && (best == nil || cost < lowest) {
			best, lowest = cover, cost
		}
	}
	slices.Reverse(best)
	return best
}

func spelledAlike(suffixes map[Facets]string, facets Facets) bool {
	for _, facet := range facets.All() {
		if suffixes[facet] != suffixes[facets&-facets] {
			return false
		}
	}
	return true
}
