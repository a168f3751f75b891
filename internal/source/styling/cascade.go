package styling

import (
	"cmp"
	"strings"

	"s2c/internal/source/render"
	"s2c/internal/style"
)

// tier is a level of the cascade above specificity.
type tier int

const (
	tierAttribute tier = iota // an icon's `size`
	tierLayer
	tierUtility
	tierSheet
	tierInline
)

// rank is a place in the cascade.
type rank struct {
	important   bool
	tier        tier
	specificity int
	sheet, at   int
	variants    int
}

// given is a class or a declaration that applies to an element.
type given struct {
	settings []style.Setting
	facets   style.Facets
	rank
	// maybe is true when a run-time condition decides whether it applies.
	maybe bool
	// rarely is true when that condition is a variant or a place among siblings, which leaves the resting value known.
	rarely bool
	// byPlace is true for the latter, which is no state: a browser can tell.
	byPlace bool
	// shared is true when it is a default for many unlike elements, and so is not to be edited for one.
	shared bool

	// A class is the word-th word of a piece.
	class *style.Class
	piece *render.Piece
	word  int

	declaration *declaration
}

// cascade is all that an element is given, in the order written.
type cascade []given

func (c *cascade) add(g given) {
	for _, s := range g.settings {
		g.facets |= s.Facets
	}
	if g.facets != 0 {
		*c = append(*c, g)
	}
}

// winner returns what gives a facet its value while no condition holds, or nil.
func (c cascade) winner(facet style.Facets) (best *given) {
	for i := range c {
		if g := &c[i]; g.facets&facet != 0 && !g.maybe && (best == nil || g.compare(best) >= 0) {
			best = g
		}
	}
	return best
}

func (c cascade) count(is func(*given) bool) (n int) {
	for i := range c {
		if is(&c[i]) {
			n++
		}
	}
	return n
}

func (g *given) setting(facet style.Facets) *style.Setting {
	for i := range g.settings {
		if g.settings[i].Facets&facet != 0 {
			return &g.settings[i]
		}
	}
	return nil
}

func (g *given) compare(other *given) int {
	if g.important != other.important {
		if g.important {
			return 1
		}
		return -1
	}
	order := cmp.Or(int(g.tier-other.tier), g.specificity-other.specificity, g.sheet-other.sheet, g.at-other.at, g.variants-other.variants)
	if order != 0 || g.class == nil || other.class == nil {
		return order
	}
	return g.class.Compare(other.class)
}

func isNumeral(text string) bool { return text != "" && strings.Trim(text, "0123456789.") == "" }

// replaces reports whether tailwind-merge drops an earlier class for g.
func (g *given) replaces(earlier *given) bool {
	facets := g.facets
	if facets&style.FontSize != 0 {
		facets |= style.LineHeight
	}
	return !g.maybe && g.class.Row != nil && earlier.class.Row != nil && facets.Holds(earlier.facets) && g.class.Lead == earlier.class.Lead && g.class.Tail == earlier.class.Tail
}
