package style

import (
	"slices"
	"strings"

	"s2c/internal/element"
)

// Truth is whether variants hold while nothing is hovered or focused.
type Truth int

// The truths, of which several variants have the least.
const (
	Never Truth = iota
	// Undecided is for what only the running page knows: a tag's state, its siblings or the size of its container.
	Undecided
	Always
)

// Holds tells whether a class's variants hold at a width. Of two classes that hold, Tailwind
// puts the one of greater order last.
func (d *Dialect) Holds(variants []string, width float64) (order int, truth Truth) {
	truth = Always
	for _, variant := range variants {
		place, holds := d.variant(variant, width)
		order, truth = max(order, place), min(truth, holds)
	}
	return order<<2 + min(len(variants), 3), truth
}

func (d *Dialect) variant(variant string, width float64) (order int, truth Truth) {
	const band = 1 << 16
	name, below := strings.CutPrefix(variant, "max-")
	limit, unit := d.breakpoint(strings.TrimPrefix(name, "min-"))
	switch {
	case limit > 0 && below != (width < limit):
		return 0, Never
	case limit > 0 && below:
		return 2*band - int(limit), Always
	case limit > 0 && (unit == "px" || d.Legacy): // version 4 orders by unit first
		return 2*band + int(limit), Always
	case limit > 0:
		return 3*band + int(limit), Always
	case d.Theme.Has(variant):
		return 4 * band, Always
	case hasAnyPrefix(variant, "motion-safe supports-"):
		return 1, Always
	case Descends(variant), isUnseen(variant):
		return 0, Never
	default:
		return 1, Undecided
	}
}

// breakpoint returns 0 pixels for a name that is none.
func (d *Dialect) breakpoint(name string) (pixels float64, unit string) {
	text, isArbitrary := bracketed(name)
	if token := "breakpoint-" + name; !isArbitrary && d.themed(token) {
		text = d.Raw(token, d.Theme)
	} else if !isArbitrary && !d.isReset(token) {
		text = d.defaults().values[token]
	}
	if pixels, unit, _ = SplitUnit(text); strings.HasSuffix(unit, "em") {
		return pixels * RootFontSize, unit // whatever the page's own root size
	}
	if limit := d.read(kindSpace, text, 0).Value; limit.Type == element.TypeNumber {
		return limit.Float(), unit
	}
	return 0, ""
}

// Descends reports whether a variant aims a class at tags inside its own.
func Descends(variant string) bool {
	return hasAnyPrefix(variant, "* [&_ [&> prose-")
}

// isUnseen reports whether a variant is for a passing state, another medium or theme, or a pseudo-element.
func isUnseen(variant string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(variant, "group-"), "peer-"), "/")
	return hasAnyPrefix(name, "hover focus first-l") || strings.Contains(name, "::") || slices.Contains(strings.Fields(
		"active visited dark light print rtl motion-reduce starting before after placeholder file marker selection backdrop"), name)
}
