package styling

import (
	"bytes"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// stateEdit changes a colour or weight that a condition decides, as for an active tab, in the
// one arm that has the design's old value. It returns nil if there is no such arm.
func (p *pass) stateEdit(e *element.Element, c change) edit.Patch {
	facet := style.FacetsOf(c.property)
	if !slices.Contains([]element.Property{element.Fill, element.TextColor, element.FontWeight}, c.property) || !c.to.Known() && c.to.Ref == "" {
		return nil
	}
	if c.property == element.Fill {
		facet = style.Background
	}
	t := p.target(e)
	for facet&style.Inherited != 0 && t.e.Parent != nil && t.cascade.count(func(g *given) bool { return g.facets&facet != 0 }) == 0 {
		t = p.target(t.e.Parent)
	}
	all := slices.DeleteFunc(slices.Clone(t.cascade), func(g given) bool { return g.facets&facet == 0 })
	old := slices.DeleteFunc(slices.Clone(all), func(g given) bool { return !p.isMet(g.setting(facet).Value, c.from) })
	wants := wantAll(facet, c.to)
	switch {
	case len(old) == 1 && old[0].maybe && old[0].isEditable(facet):
		old[0].maybe, t.cascade = false, old
		rewritten, _, err := t.rewrite(wants)
		if err == nil {
			return rewritten.Patch
		}
	case c.from.Absent() && len(all) == 1 && all[0].maybe && all[0].class != nil:
		utilities, err := t.utilities(wants, map[style.Facets]string{}, 0, nil)
		if other := t.otherArm(all[0].piece); err == nil && other != nil {
			patch, _ := t.extend(other, joinClasses(utilities, nil))
			return patch
		}
	}
	return nil
}

// otherArm returns the string across the colon of `on ? "a" : "b"`, or nil.
func (t *target) otherArm(arm *render.Piece) *render.Piece {
	text, _ := t.read(arm.Path)
	for i := range t.trace.Classes {
		other := &t.trace.Classes[i]
		from, to := min(arm.End, other.End), max(arm.Start, other.Start)
		if other.Maybe && other.Path == arm.Path && from < to && string(bytes.Trim(text[from:to], "'\"` \t\r\n")) == ":" {
			return other
		}
	}
	return nil
}
