package styling

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// Sometimes returns the values that a property takes under each class or rule that a run-time
// condition decides on, such as the arms of a ternary.
func (s *Styler) Sometimes(view *render.View, e *element.Element, property element.Property) (values []element.Value) {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p, tag := s.resume(view), e
	if e.Kind == element.KindText {
		tag = e.Parent
	}
	all := p.cascadeOf(tag)
	for i, g := range all {
		if !g.maybe || g.byPlace || g.facets&style.FacetsOf(property) == 0 {
			continue
		}
		state := slices.Clone(all)
		state[i].maybe, state[i].important = false, true
		l := p.resolve(p.lookOf(tag.Parent), state, tagOf(tag, view.Traces[tag]))
		if value, ok := l.box[property]; ok && tag == e {
			values = append(values, value)
		} else if value, ok := l.text[property]; ok {
			values = append(values, value)
		}
	}
	return values
}
