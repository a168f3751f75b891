package style

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// The places of classes that Tailwind writes apart from the others for their facets.
const (
	beforeAll = math.MinInt32
	afterAll  = math.MaxInt32
)

// Compare orders two classes under the same variants as Tailwind's stylesheet does, where
// the later one wins. Their order in the markup does not matter.
func (c *Class) Compare(other *Class) int {
	order := cmp.Or(cmp.Compare(c.place, other.place), other.breadth(c)-c.breadth(other))
	if order == 0 && !c.legacy { // version 4 goes by the property, and then reads digits as numbers
		order = cmp.Or(c.property()-other.property(), compareNumbers(c.Suffix, other.Suffix))
	}
	return cmp.Or(order, strings.Compare(c.Utility, other.Utility))
}

// Yields reports whether an ordinary class that sets fewer facets beats this one.
func (c *Class) Yields(narrower *Class) bool {
	return c.place == beforeAll || c.place != afterAll && c.Facets != narrower.Facets && c.Facets.Holds(narrower.Facets) && c.Compare(narrower) < 0
}

// breadth counts what a class sets, as far as that orders it against a rival.
func (c *Class) breadth(rival *Class) int {
	switch {
	case c.Row == nil || rival.Row == nil || c.Row != rival.Row && c.Row.kind != kindKeyword:
		return c.Facets.Count()
	case !c.legacy && c.Row.kind == kindFontSize && (c.Facets != FontSize || !strings.ContainsAny(c.Suffix, "[(")):
		return 2 // with its line height
	default:
		return 1
	}
}

// property orders rows that are equally broad: logical sides come first and logical sizes last.
func (c *Class) property() int {
	switch {
	case c.Row == nil || c.Row.kind == kindKeyword || RowOf(c.Row.Facets) == c.Row:
		return slices.Index([]string{"rounded-l", "rounded-r", "rounded-b"}, cmp.Or(c.Row, &Row{}).Class)
	case c.Row.kind == kindSize:
		return afterAll
	default:
		return beforeAll
	}
}

func compareNumbers(a, b string) int {
	digits := func(text string) int {
		text = strings.TrimPrefix(text, "[")
		return len(text) - len(strings.TrimLeft(text, "0123456789"))
	}
	if digits(a) == 0 || digits(b) == 0 || (a[0] == '[') != (b[0] == '[') {
		return 0
	}
	return digits(a) - digits(b)
}
