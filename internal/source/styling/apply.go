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
	set(view.Root, element.Width, element.Number(p.Width))
}

// apply styles a subtree, and returns the look of its tag; nil for a run of text.
func (p *pass) apply(e *element.Element, parent *look) *look {
	l := p.lookIn(parent, e)
	e.Theme = p.Theme
	if e.Kind == element.KindText {
		addProperties(e, l.text)
		return nil
	}
	addProperties(e, l.box)
	if e.Kind == element.KindIcon {
		set(e, element.Direction, element.Value{})
		set(e, element.TextColor, l.text[element.TextColor])
	}
	if parent.isFlex() && l.number(style.Grow) > 0 {
		set(e, parent.axis().size, element.Text(style.FillContainer))
	}
	var room [8]*look
	flow := room[:0]
	for _, child := range e.Children {
		if inner := p.apply(child, l); inner == nil || inner.inFlow() {
			flow = append(flow, inner)
		}
	}
	if len(flow) > 1 && l.gapFacet() == 0 {
		set(e, element.Gap, l.marginGap(flow))
	}
	return l
}

func addProperties(e *element.Element, props properties) {
	if len(e.Props) == 0 {
		e.Props = props
	} else {
		maps.Copy(e.Props, props)
	}
}

// set changes a property of e alone.
func set(e *element.Element, property element.Property, value element.Value) {
	if e.Props[property] != value {
		e.Props = maps.Clone(e.Props)
		e.Props[property] = value
		withoutAbsent(e.Props)
	}
}
