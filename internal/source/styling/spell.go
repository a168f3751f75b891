package styling

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// Spell returns the class or style attribute that makes a new tag look like the design's
// element e, or "" if it needs none. near is the parent or a sibling that it will have in an
// applied view. The references in e must name tokens of the code.
func (s *Styler) Spell(view *render.View, near, e *element.Element) (attrs string, err error) {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p := s.resume(view)
	trace := view.Traces[near]
	if trace == nil {
		return "", element.Refuse("there is no tag to put it beside")
	}
	wants, err := p.wantsOfNew(near, e)
	if err != nil || len(wants) == 0 {
		return "", err
	}
	t := &target{pass: p, look: &look{}}
	t.look.settings[style.FontSize.Index()] = &style.Setting{Value: e.Props[element.FontSize]}
	if !p.takesUtilities() {
		entries, err := t.entries(wants, "")
		return styleAttribute(trace.File, entries), err
	}
	var classes []string
	for len(wants) > 0 {
		family := style.Family(wants[0].facet)
		var own []want
		for len(wants) > 0 && family.Holds(wants[0].facet) {
			if w := wants[0]; w.value.Text != "0" || w.value.Ref != "" || family.Count() < 4 {
				own = append(own, w)
			}
			wants = wants[1:]
		}
		utilities, err := t.utilities(own, map[style.Facets]string{}, 0, nil)
		if err != nil {
			return "", err
		}
		classes = append(classes, utilities...)
	}
	return classAttribute(trace.File, strings.Join(classes, " ")), nil
}

// wantsOfNew lists what sets e apart from a bare tag.
func (p *pass) wantsOfNew(near, e *element.Element) (wants []want, err error) {
	if e.Props[element.Direction].Text == "none" && len(e.Children) > 0 || !e.Props["position"].Absent() {
		return nil, element.Refuse("%s is placed by coordinates; give it or its parent an auto layout", e.Label())
	}
	if len(e.Children) > 0 {
		wants = wantAll(style.Display, element.Text("flex"))
	}
	for _, binding := range style.Bindings {
		property, facets := binding.Property, binding.Facets
		value := e.Get(property)
		switch isLayout := facets&(style.Direction|style.Justify|style.Align|style.Gaps) != 0; {
		case value.Type == element.TypeOpaque:
			return nil, element.Refuse("the %s of %s has no plain counterpart in CSS", property, e.Label())
		case value.Absent(), isLayout && len(e.Children) == 0, facets == style.Direction && value.Text == horizontal:
		case facets&style.Inherited != 0:
			if e.Kind != element.KindBox && (e.Kind == element.KindText || facets == style.Color) && !p.isInherited(near, property, value) {
				wants = append(wants, want{facet: facets, value: value})
			}
		case value.Equal(element.Default(property)):
		case value.Text == style.FillContainer && e.Parent != nil && (facets == style.Width) == (e.Parent.Props[element.Direction].Text == horizontal):
			wants = append(wants, want{facet: style.Grow, value: element.Number(1)})
		case facets == style.Corners && value.Float() >= pillRadius:
			wants = append(wants, wantAll(facets, element.Number(style.Round))...)
		default:
			wants = append(wants, wantSides(facets, value)...)
		}
	}
	return wants, nil
}

// isInherited reports whether a new tag gets a value anyway, be near its parent or its sibling.
func (p *pass) isInherited(near *element.Element, property element.Property, value element.Value) bool {
	return !slices.ContainsFunc([]*element.Element{near, near.Parent}, func(e *element.Element) bool {
		inherited, isSet := p.lookOf(e).text[property]
		if property == element.FontFamily && !inherited.Known() { // loaded by a script, as next/font does
			return false
		}
		if !isSet {
			inherited = element.Default(property)
		}
		return !p.isMet(inherited, value)
	})
}
