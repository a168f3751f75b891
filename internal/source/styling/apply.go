package styling

import (
	"maps"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// Apply gives every element of an unstyled view the style properties that it has in a viewport. Text
// properties go to runs of text, and to icons their colour. What only the running code can
// tell is opaque. The view's root keeps the viewport, as its width and theme.
// Elements that look alike share one map of properties, which must not be changed.
func (s *Styler) Apply(view *render.View, viewport Viewport) {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p := s.begin(view, viewport)
	p.apply(view.Root, p.outside)
	p.set(view.Root, element.Width, element.Number(p.Width))
}

// apply styles a subtree, and returns the look of its tag; nil for a run of text.
func (p *pass) apply(e *element.Element, parent *look) *look {
	l := p.lookIn(parent, e)
	e.Theme = p.Theme
	if e.Kind == element.KindText {
		p.dress(e, l.text)
		return nil
	}
	p.dress(e, l.box)
	if e.Kind == element.KindIcon {
		p.set(e, element.Direction, element.Value{})
		p.set(e, element.TextColor, l.text[element.TextColor])
	}
	if parent.isFlex() && l.number(style.Grow) > 0 {
		p.set(e, parent.axis().size, element.Text(style.FillContainer))
	}
	var room [8]*look
	flow := room[:0]
	for _, child := range e.Children {
		if inner := p.apply(child, l); inner == nil || inner.inFlow() {
			flow = append(flow, inner)
		}
	}
	if len(flow) > 1 && l.gapFacet() == 0 {
		p.set(e, element.Gap, l.marginGap(flow))
	}
	return l
}

// dress gives e the properties of a look, besides what rendering gave it.
func (m *memo) dress(e *element.Element, props properties) {
	own := e.Props
	e.Props = props
	for property, value := range own {
		m.set(e, property, value)
	}
}

// alteration is one change to the properties of a look, or to those that another has made.
type alteration struct {
	of       uintptr
	property element.Property
	value    element.Value
}

// set changes a property of e alone. Elements that are altered alike go on sharing their properties.
func (m *memo) set(e *element.Element, property element.Property, value element.Value) {
	if e.Props[property] == value {
		return
	}
	key := alteration{e.PropsID(), property, value}
	props := m.altered[key]
	if props == nil {
		props = maps.Clone(e.Props)
		props[property] = value
		m.altered[key] = withoutAbsent(props)
		m.looks++
	}
	e.Props = props
}
