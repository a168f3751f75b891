package styling

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/style"
)

// want is a new value for one facet.
type want struct {
	facet style.Facets
	value element.Value
	// drop is true when taking away what sets the facet gives that value.
	drop bool
}

func facetsOf(wants []want) (facets style.Facets) {
	for _, w := range wants {
		facets |= w.facet
	}
	return facets
}

func wantAll(facets style.Facets, value element.Value) (wants []want) {
	for _, facet := range facets.All() {
		wants = append(wants, want{facet: facet, value: value})
	}
	return wants
}

// wantSides gives each facet its side of a value.
func wantSides(facets style.Facets, value element.Value) []want {
	wants := wantAll(facets, value)
	for i := 0; i < len(wants) && value.Type == element.TypeSides; i++ {
		wants[i].value = element.Number(value.Sides()[i])
	}
	return wants
}

// plan turns a change of a property into the facets that must change on this tag.
func (t *target) plan(c change) ([]want, error) {
	wants, err := t.wants(c)
	for i, w := range wants {
		isNothing := w.value.Absent() && w.facet&style.Inherited == 0 || w.facet&(style.Borders|style.RingWidth) != 0 && w.value.Text == "0"
		wants[i].drop = w.drop || isNothing && t.cascade.count(func(g *given) bool { return g.facets&w.facet != 0 }) == 1
	}
	return wants, err
}

func (t *target) wants(c change) ([]want, error) {
	l, facets := t.look, style.FacetsOf(c.property)
	if err := t.ensurePaintsItself(c); err != nil {
		return nil, err
	}
	switch c.property {
	case element.Padding:
		wants := t.changedSides(facets, c)
		return wants, t.ensurePadsItself(wants, c.from)
	case element.Radius:
		return t.changedSides(facets, c), nil
	case element.Stroke, element.StrokeWidth:
		return t.strokeWants(c)
	case element.Width, element.Height:
		return t.sizeWants(c)
	case element.Gap:
		if facet := l.gapFacet(); facet != 0 {
			facets = l.settings[facet.Index()].Facets
		} else if !l.arranges() {
			return nil, element.Refuse("its tag is no flex or grid container, so it cannot take a gap; make it one in the code")
		} else if l.has(style.RowGap) || l.has(style.ColumnGap) {
			facets = l.axis().gap
		}
	case element.Direction, element.Justify, element.Align:
		if !l.isFlex() && (c.property != element.Align || !l.arranges()) {
			return nil, element.Refuse("its tag is no flex container, so it cannot take a %s; make it one in the code", c.property)
		}
	case element.Visible:
		if c.to.Text == "true" {
			hiding := append(wantAll(style.Shown, c.to), wantAll(style.Visibility, c.to)...)
			hiding[0].drop, hiding[1].drop = true, true
			return slices.DeleteFunc(hiding, func(w want) bool { return l.get(w.facet).Text != "false" }), nil
		}
	}
	return wantAll(facets, c.to), nil
}

// changedSides leaves out the sides that the design did not change, and those that are right already.
func (t *target) changedSides(facets style.Facets, c change) (wants []want) {
	from, to := c.from.Sides(), c.to.Sides()
	isToken := t.dialect.Tokens.Get(c.to.Ref) != nil
	for i, w := range wantSides(facets, c.to) {
		if isToken || (from[i] != to[i] || from == to) && t.look.number(w.facet) != to[i] {
			wants = append(wants, w)
		}
	}
	return wants
}

// soleChild returns the only child that takes up room, or nil.
func (p *pass) soleChild(e *element.Element) *element.Element {
	if flow := p.flowOf(e); len(flow) == 1 {
		return flow[0]
	}
	return nil
}

// flowOf returns the children that take up room.
func (p *pass) flowOf(e *element.Element) []*element.Element {
	return slices.DeleteFunc(slices.Clone(e.Children), func(child *element.Element) bool {
		return child.Kind != element.KindText && !p.lookOf(child).inFlow()
	})
}

func (t *target) strokeWants(c change) ([]want, error) {
	color, widths := t.look.strokeFacets()
	for _, side := range color.All() { // a colour for all sides stays one
		if g := t.cascade.winner(side); g != nil && !g.shared {
			color |= g.facets & style.BorderColor
		} else if side != style.RingColor {
			color = style.BorderColor
		}
	}
	drawn := t.look.sides(widths).Sides() != [4]float64{}
	switch {
	case c.property == element.StrokeWidth && widths == style.RingWidth && c.to.Type == element.TypeSides:
		return nil, element.Refuse("its outline is a ring, whose sides cannot differ; make it a border in the code")
	case c.property == element.StrokeWidth:
		if c.from.Text == "0" { // a new stroke, of which every side counts
			c.from = c.to
		}
		return t.changedSides(widths, c), nil
	case c.to.Absent():
		wants := t.changedSides(widths, change{from: element.Number(0), to: element.Number(0)})
		if g := t.cascade.winner(color); g != nil && !g.shared {
			for _, side := range (color & g.facets).All() {
				wants = append(wants, want{facet: side, drop: true})
			}
		}
		return wants, nil
	case !drawn:
		return append(wantAll(widths, element.Number(1)), wantAll(color, c.to)...), nil
	default:
		return wantAll(color, c.to), nil
	}
}

func (t *target) sizeWants(c change) ([]want, error) {
	facets, parent := style.FacetsOf(c.property), t.lookOf(t.e.Parent)
	if c.property == element.Width {
		facets = t.look.widthFacet()
	}
	alongFlex := parent.isFlex() && parent.axis().size == c.property
	switch setting := t.look.settings[facets.Index()]; {
	case t.trace == nil:
		return nil, element.Refuse("a screen's size is the browser's, not the code's")
	case alongFlex && t.look.number(style.Grow) > 0, facets == style.MaxWidth && c.to.Type != element.TypeNumber:
		return nil, element.Refuse("its %s comes from the layout around it; make the edit in the code", c.property)
	case alongFlex && !t.look.get(style.Basis).Absent(), t.look.limits(facets, c.to):
		return nil, element.Refuse("a minimum, a maximum or a flex basis decides its %s; make the edit in the code", c.property)
	case alongFlex && c.to.Text == style.FillContainer && setting == nil:
		return wantAll(style.Grow, element.Number(1)), nil
	case t.e.Kind == element.KindIcon && (setting == nil || setting.Facets == style.Width|style.Height):
		facets = style.Width | style.Height
	}
	return wantAll(facets, c.to), nil
}

// limits reports whether a minimum or a maximum may keep a new width or height from showing.
func (l *look) limits(facet style.Facets, size element.Value) bool {
	least, most := l.get(style.MinWidth), l.get(style.MaxWidth)
	switch facet {
	case style.Height:
		least, most = l.get(style.MinHeight), l.get(style.MaxHeight)
	case style.MaxWidth:
		most = element.Value{}
	}
	return size.Type == element.TypeNumber && (!least.Absent() && (least.Type != element.TypeNumber || least.Float() > size.Float()) ||
		most.Type == element.TypeOpaque || most.Type == element.TypeNumber && most.Float() < size.Float())
}
