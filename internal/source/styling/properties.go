package styling

import (
	"cmp"
	"maps"
	"slices"

	"s2c/internal/element"
	"s2c/internal/style"
)

const (
	horizontal = "horizontal"
	vertical   = "vertical"
)

type properties = map[element.Property]element.Value

func withoutAbsent(props properties) properties {
	maps.DeleteFunc(props, func(_ element.Property, value element.Value) bool { return value.Absent() })
	return props
}

func (l *look) textProperties() properties {
	leading := l.get(style.LineHeight)
	if size := l.number(style.FontSize); leading.Type == element.TypeNumber && !l.settings[style.LineHeight.Index()].Relative {
		if size != 0 {
			size = 1 / size
		}
		leading = scaled(leading, size)
	}
	return withoutAbsent(properties{
		element.TextColor: l.get(style.Color), element.FontFamily: l.get(style.FontFamily), element.FontSize: l.get(style.FontSize),
		element.FontWeight: l.get(style.FontWeight), element.LineHeight: leading, element.LetterSpacing: l.get(style.LetterSpacing),
		element.TextAlign: l.get(style.TextAlign), element.TextTransform: l.get(style.TextTransform),
	})
}

func (l *look) boxProperties(tag string, legacy bool) properties {
	props := properties{
		element.Fill: cmp.Or(l.get(style.Backdrop), l.paint(style.Background)), element.Radius: l.sides(style.Corners),
		element.Padding: l.sides(style.Paddings), element.Opacity: l.get(style.Opacity), element.Shadow: l.get(style.BoxShadow),
		element.Width: l.get(l.widthFacet()), element.Height: l.get(style.Height), element.Direction: l.direction(tag),
	}
	for _, facet := range []style.Facets{style.Shown, style.Visibility} {
		if shown := l.get(facet); !shown.Absent() && shown.Text != "true" {
			props[element.Visible] = shown
		}
	}
	if l.arranges() {
		props[element.Justify], props[element.Align] = l.get(style.Justify), l.get(style.Align)
	}
	colorFacets, widthFacets := l.strokeFacets()
	color := l.strokeColor(colorFacets, legacy)
	if width := l.sides(widthFacets); !color.Absent() && !width.Absent() && width.Text != "0" {
		props[element.Stroke], props[element.StrokeWidth] = color, width
	}
	return withoutAbsent(props)
}

// strokeColor reads the one colour of some sides.
func (l *look) strokeColor(facets style.Facets, legacy bool) (color element.Value) {
	for i, facet := range facets.All() {
		side := l.paint(facet)
		switch {
		case l.has(facet):
		case !legacy:
			side = l.currentColor()
		case facet == style.RingColor:
			side = element.Color(element.RGBA{0x3B, 0x82, 0xF6, 0x80})
		default:
			side = element.Color(element.RGBA{0xE5, 0xE7, 0xEB, 0xFF})
		}
		if i > 0 && !side.Equal(color) {
			return element.Opaque("its sides differ")
		}
		color = side
	}
	return color
}

// paint reads a colour, of which a transparent one is none.
func (l *look) paint(facet style.Facets) element.Value {
	switch color := l.get(facet); {
	case color.Text == style.Inherit:
		return l.currentColor()
	case color.Type == element.TypeColor && color.RGBA()[3] == 0:
		return element.Value{}
	default:
		return color
	}
}

func (l *look) currentColor() element.Value {
	return cmp.Or(l.get(style.Color), element.Color(element.RGBA{3: 0xFF}))
}

// sides reads four facets, or one, as one value.
func (l *look) sides(facets style.Facets) element.Value {
	first := l.get(facets)
	var sides [4]float64
	alike := true
	for i, facet := range facets.All() {
		side := l.get(facet)
		if !side.Absent() && side.Type != element.TypeNumber {
			return element.Opaque(side.Text)
		}
		sides[i], alike = side.Float(), alike && side == first
	}
	if alike {
		return first
	}
	return element.Sides(sides)
}

// strokeFacets returns what draws the outline: the border with the colours of the sides that it has, or else a ring.
func (l *look) strokeFacets() (color, width style.Facets) {
	if l.number(style.RingWidth) > 0 && l.sides(style.Borders).Sides() == [4]float64{} {
		return style.RingColor, style.RingWidth
	}
	for i, side := range style.Borders.All() {
		if width := l.get(side); !width.Absent() && width.Text != "0" {
			color |= style.TopColor << i
		}
	}
	return cmp.Or(color, style.BorderColor), style.Borders
}

// widthFacet returns MaxWidth where a design would draw that limit as the width.
func (l *look) widthFacet() style.Facets {
	if width := l.get(style.Width); l.get(style.MaxWidth).Type == element.TypeNumber && (width.Absent() || width.Text == style.FillContainer) {
		return style.MaxWidth
	}
	return style.Width
}

// arranges reports whether the tag is a flex or grid container.
func (l *look) arranges() bool { return l.isFlex() || l.get(style.Display).Text == "grid" }

func (l *look) isFlex() bool { return l.get(style.Display).Text == "flex" }

func (l *look) direction(tag string) element.Value {
	switch display := l.get(style.Display); {
	case display.Type == element.TypeOpaque:
		return display
	case l.isFlex():
		return cmp.Or(l.get(style.Direction), element.Text(horizontal))
	case display.Text == "grid" && l.number(style.Columns) > 1,
		display.Text != "grid" && l.has(style.SpaceX),
		!l.has(style.SpaceY) && display.Text == "inline",
		!l.has(style.SpaceY) && display.Absent() && slices.Contains([]string{"tr", "span", "a", "button", "label"}, tag):
		return element.Text(horizontal)
	default:
		return element.Text(vertical)
	}
}

// axis holds the facets that act along a direction.
type axis struct {
	gap, space, before, after style.Facets
	size                      element.Property
}

func (l *look) axis() axis {
	if l.box[element.Direction].Text == horizontal {
		return axis{style.ColumnGap, style.SpaceX, style.MarginLeft, style.MarginRight, element.Width}
	}
	return axis{style.RowGap, style.SpaceY, style.MarginTop, style.MarginBottom, element.Height}
}

// gapFacet returns the facet of the tag's own that parts its children, or 0.
func (l *look) gapFacet() style.Facets {
	switch along := l.axis(); {
	case l.arranges() && l.has(along.gap):
		return along.gap
	case l.has(along.space):
		return along.space
	default:
		return 0
	}
}

// inFlow reports whether the tag takes up room among its siblings.
func (l *look) inFlow() bool {
	return l.get(style.Shown).Text != "false" && l.get(style.Position).Text != "absolute"
}

// marginGap returns the gap that children's margins make. A nil child is a run of text.
func (l *look) marginGap(children []*look) (gap element.Value) {
	along := l.axis()
	margin := func(child *look, facet style.Facets) float64 {
		if child == nil {
			return 0
		}
		return child.number(facet)
	}
	var first float64
	for i := 1; i < len(children); i++ {
		a, b := margin(children[i-1], along.after), margin(children[i], along.before)
		between := a + b
		if !l.arranges() && along.size == element.Height && min(a, b) > 0 {
			between = max(a, b) // they collapse
		}
		if i == 1 {
			first = between
		} else if between != first {
			return element.Opaque("uneven margins")
		}
	}
	if first != 0 {
		gap = element.Number(first)
	}
	return gap
}
