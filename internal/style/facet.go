package style

import (
	"iter"
	"math/bits"

	"s2c/internal/element"
)

// Facets is a set of the smallest things that a class or a declaration can set. The cascade
// is settled facet by facet, and a design property is then read from one or several.
type Facets uint64

// The facets. Sides run clockwise from the top, and corners from the top left.
const (
	Background Facets = 1 << iota
	Backdrop          // a gradient or image that covers the background
	BorderTop
	BorderRight
	BorderBottom
	BorderLeft
	TopColor
	RightColor
	BottomColor
	LeftColor
	RingColor
	RingWidth
	TopLeft
	TopRight
	BottomRight
	BottomLeft
	PaddingTop
	PaddingRight
	PaddingBottom
	PaddingLeft
	MarginTop
	MarginRight
	MarginBottom
	MarginLeft
	Opacity
	BoxShadow
	RowGap
	ColumnGap
	SpaceX
	SpaceY
	Display // how children are laid out, which `display: none` leaves as it is
	Shown
	Visibility
	Position
	Direction
	Columns
	Justify
	Align
	Grow
	Basis
	Width
	Height
	MinWidth
	MinHeight
	MaxWidth
	MaxHeight
	Color
	FontFamily
	FontSize
	FontWeight
	LineHeight
	LetterSpacing
	TextAlign
	TextTransform

	// FacetCount is the number of facets.
	FacetCount = iota
)

// Facets that go together.
const (
	Borders     = BorderTop | BorderRight | BorderBottom | BorderLeft
	BorderColor = TopColor | RightColor | BottomColor | LeftColor
	Corners     = TopLeft | TopRight | BottomRight | BottomLeft
	Paddings    = PaddingTop | PaddingRight | PaddingBottom | PaddingLeft
	Margins     = MarginTop | MarginRight | MarginBottom | MarginLeft
	Gaps        = RowGap | ColumnGap
	Inherited   = Color | FontFamily | FontSize | FontWeight | LineHeight | LetterSpacing | TextAlign | TextTransform
)

// Index numbers the first facet of the set, from 0.
func (f Facets) Index() int { return bits.TrailingZeros64(uint64(f)) }

// Count returns the number of facets in the set.
func (f Facets) Count() int { return bits.OnesCount64(uint64(f)) }

// Holds reports whether every facet of other is in f.
func (f Facets) Holds(other Facets) bool { return other&^f == 0 }

// All yields each facet with its place in the set.
func (f Facets) All() iter.Seq2[int, Facets] {
	return func(yield func(int, Facets) bool) {
		for i, rest := 0, f; rest != 0 && yield(i, rest&-rest); i++ {
			rest &= rest - 1
		}
	}
}

// Setting is the value that a class or a declaration gives to some facets.
type Setting struct {
	Facets Facets
	Value  element.Value
	// Relative is true when the value is a multiple of the font size.
	Relative bool
	// Start and End are the word of a declaration's value that says so; both are 0 when it is implied.
	Start, End int
}

// Values that have a meaning of their own.
const (
	Inherit       = "inherit" // also `currentColor`
	FillContainer = "fill_container"
	Round         = 9999 // the radius of a pill or circle
)

// Binding ties a design property to the facets that usually carry it.
type Binding struct {
	Property element.Property
	Facets   Facets
}

// Bindings lists the style properties in the order that classes are usually written.
var Bindings = []Binding{
	{element.Visible, Shown},
	{element.Direction, Direction},
	{element.Height, Height},
	{element.Width, Width},
	{element.Align, Align},
	{element.Justify, Justify},
	{element.Gap, Gaps},
	{element.Radius, Corners},
	{element.StrokeWidth, Borders},
	{element.Stroke, BorderColor},
	{element.Fill, Background},
	{element.Padding, Paddings},
	{element.TextAlign, TextAlign},
	{element.FontFamily, FontFamily},
	{element.FontSize, FontSize},
	{element.LineHeight, LineHeight},
	{element.FontWeight, FontWeight},
	{element.LetterSpacing, LetterSpacing},
	{element.TextColor, Color},
	{element.Opacity, Opacity},
	{element.Shadow, BoxShadow},
}

// FacetsOf returns the facets that usually carry a property; none if it is not a style.
func FacetsOf(property element.Property) Facets {
	for _, binding := range Bindings {
		if binding.Property == property {
			return binding.Facets
		}
	}
	return 0
}

// Family returns the facets that one class or declaration can set together with a facet.
func Family(facet Facets) Facets {
	for _, family := range []Facets{Borders, BorderColor, Corners, Paddings, Margins, Gaps, Width | Height} {
		if family.Holds(facet) {
			return family
		}
	}
	return facet
}
