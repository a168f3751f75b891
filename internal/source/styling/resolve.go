package styling

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// Value returns a property of an element of an applied view. A tag has the text properties that it hands down.
func (s *Styler) Value(view *render.View, e *element.Element, property element.Property) element.Value {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	return s.resume(view).valueOf(e, property)
}

func (p *pass) valueOf(e *element.Element, property element.Property) element.Value {
	if style.FacetsOf(property)&style.Inherited != 0 {
		return cmp.Or(p.lookOf(e).text[property], element.Default(property))
	}
	return e.Get(property)
}

// Origin returns the nearest tag around a run of text that sets one of its properties, or nil.
func (s *Styler) Origin(view *render.View, run *element.Element, property element.Property) *element.Element {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p, tag, facet := s.resume(view), run.Parent, style.FacetsOf(property).Index()
	for tag != nil && p.lookOf(tag).settings[facet] == p.lookOf(tag.Parent).settings[facet] {
		tag = tag.Parent
	}
	return tag
}

// MayBeSetBy reports whether classes that a tag only gets at run time may decide one of its properties.
func (s *Styler) MayBeSetBy(view *render.View, e *element.Element, property element.Property, classes []string) bool {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p, facets := s.resume(view), style.FacetsOf(property)
	var extra cascade
	if p.tailwind {
		p.addClasses(&extra, &render.Piece{Text: strings.Join(classes, " ")}, given{}, "")
	}
	for _, class := range classes {
		for _, r := range p.rules["."+class] {
			p.addBlock(&extra, block{r.Rule, r.sheet.path, r.sheet.text, 0}, given{})
		}
	}
	return extra.winner(facets) != nil ||
		len(classes) > 0 && p.cascadeOf(e).count(func(g *given) bool { return g.maybe && g.class == nil && g.facets&facets != 0 }) > 0
}

// Resolve reads what a person gave as a property's value: a token by its exact or bare name, a
// word of Tailwind's theme where that is in use, or CSS.
func (s *Styler) Resolve(view *render.View, property element.Property, text string) (element.Value, error) {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p, facets, words := s.resume(view), style.FacetsOf(property), style.Split(text, " \t\n")
	if len(words) == 1 && facets != 0 {
		if value, ok := p.resolveWord(facets, words[0]); ok {
			return value, nil
		}
	}
	if len(words) > 1 && len(words) <= 4 && (facets == style.Paddings || facets == style.Corners) {
		var sides [4]float64
		known := true
		for i, from := range [][4]int{{0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}}[len(words)-2] {
			value, ok := p.resolveWord(facets, words[from])
			sides[i], known = value.Float(), known && ok
		}
		if known {
			return element.Sides(sides), nil
		}
	}
	switch {
	case isPaint(facets):
		return element.Value{}, element.Refuse("%q is no colour that the project knows; give a token's name, or a CSS colour such as #0F766E", text)
	case facets == style.FontWeight:
		return element.Value{}, element.Refuse("%q is no font weight; give a number such as 600, or a word such as bold", text)
	default:
		return element.Value{}, element.Refuse("%q is no value for %s; give a token's name, or a length such as 16px or 1rem", text, property)
	}
}

func isPaint(facets style.Facets) bool {
	return facets&(style.Background|style.BorderColor|style.Color) != 0
}

func (p *pass) resolveWord(facets style.Facets, word string) (element.Value, bool) {
	wanted := element.TypeNumber
	if isPaint(facets) {
		wanted = element.TypeColor
	}
	readings := p.dialect.Named(style.RowOf(facets), word, p.tailwind)
	_, unit, isNumber := style.SplitUnit(word)
	if color, ok := style.ParseColor(word); ok {
		readings = append(readings, color)
	} else if weight, ok := style.ParseWeight(strings.ReplaceAll(word, "-", "")); ok && facets == style.FontWeight {
		return weight, weight.Float() >= 1 && weight.Float() <= 1000 && word[0] != '-'
	} else if isNumber && facets != style.FontWeight && slices.Contains([]string{"", "px", "rem"}, unit) {
		length, _ := style.ParseNumber(word, p.dialect.Rem)
		return length, wanted == element.TypeNumber && length.Float() >= 0
	}
	i := slices.IndexFunc(readings, func(value element.Value) bool { return value.Type == wanted })
	if i < 0 {
		return element.Value{}, false
	}
	return readings[i], true
}
