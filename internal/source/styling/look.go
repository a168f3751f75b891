package styling

import (
	"slices"
	"strconv"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// look is how the cascade comes out for a tag. Looks form a tree that mirrors the views, in
// which tags that are written alike under like ancestors share one, so a repeat costs a look-up.
type look struct {
	settings [style.FacetCount]*style.Setting
	// box and text are the properties of the tag, and of the text in it.
	box, text map[element.Property]element.Value
	children  map[string]*look
}

var runtimeSetting = style.Setting{Value: element.Value{Type: element.TypeOpaque, Text: "decided at run time"}}

func (l *look) get(facet style.Facets) element.Value {
	if s := l.settings[facet.Index()]; s != nil {
		return s.Value
	}
	return element.Value{}
}

// number returns 0 for anything but a number, without the cost of failing to parse it.
func (l *look) number(facet style.Facets) float64 {
	if value := l.get(facet); value.Type == element.TypeNumber {
		return value.Float()
	}
	return 0
}

func (l *look) has(facet style.Facets) bool { return l.settings[facet.Index()] != nil }

// lookOf returns the look of any element of the view.
func (p *pass) lookOf(e *element.Element) *look {
	if e == nil {
		return p.outside
	}
	return p.lookIn(p.lookOf(e.Parent), e)
}

func (p *pass) lookIn(parent *look, e *element.Element) *look {
	trace := p.view.Traces[e]
	if e.Kind == element.KindText && !isPlaceholder(e, trace) {
		return parent
	}
	p.key = p.appendKey(p.key[:0], e, trace)
	l := parent.children[string(p.key)]
	if l == nil {
		if parent.children == nil {
			parent.children = map[string]*look{}
		}
		l = p.resolve(parent, p.cascadeOf(e), tagOf(e, trace))
		parent.children[string(p.key)] = l
		p.looks++
	}
	return l
}

func isPlaceholder(e *element.Element, trace *render.Trace) bool {
	if tag := e.Parent.Source.Tag; trace == nil || !strings.EqualFold(tag, "input") && !strings.EqualFold(tag, "textarea") {
		return false
	}
	return trace.Markup.Attr("placeholder") != nil ||
		slices.ContainsFunc(trace.Calls, func(call render.Call) bool { return call.Markup.Attr("placeholder") != nil })
}

// appendKey spells everything of the element's own that its look depends on.
func (p *pass) appendKey(key []byte, e *element.Element, trace *render.Trace) []byte {
	add := func(text string, flag bool) {
		if key = append(append(key, text...), 0); flag {
			key = append(key, 1)
		}
	}
	add(string(e.Kind), p.tailwind)
	var room [8]matched
	for _, m := range p.matchingRules(room[:0], e, trace) {
		key = strconv.AppendInt(key, int64(m.id), 36)
		add("", m.maybe)
	}
	if trace == nil {
		return key
	}
	add("", holdsIcon(e))
	add(tagOf(e, trace), Merges(trace))
	for i := range trace.Classes {
		add(trace.Classes[i].Text, trace.Classes[i].Maybe)
	}
	for _, piece := range trace.CSS {
		add(piece.Text, piece.Maybe)
	}
	for _, member := range trace.Inline {
		add(member.Name, false)
		add(member.Value.Text(), false)
	}
	if e.Kind == element.KindIcon {
		for _, attr := range trace.Markup.Attrs {
			key = append(key, attr.Of(trace.File.Text)...)
		}
	}
	return key
}

func (p *pass) resolve(parent *look, c cascade, tag string) *look {
	l := &look{}
	var given style.Facets
	for i := range c {
		if !c[i].rarely {
			given |= c[i].facets
		}
	}
	for _, facet := range given.All() {
		l.settings[facet.Index()] = &runtimeSetting
		if g := c.winner(facet); g != nil {
			l.settings[facet.Index()] = g.setting(facet)
		}
	}
	l.applyBrowserDefaults(tag, p.tailwind)
	// A size of Tailwind's scale brings a line height. It is left out, as designs leave it out.
	if g := c.winner(style.FontSize); g != nil && g.class != nil && !l.has(style.LineHeight) && !strings.ContainsAny(g.class.Utility, "[(") {
		l.settings[style.LineHeight.Index()] = &style.Setting{}
	}
	l.inherit(parent)
	l.box, l.text = l.boxProperties(tag, p.dialect.Legacy), l.textProperties()
	if facet := l.gapFacet(); facet != 0 {
		if l.box[element.Gap] = l.get(facet); facet != l.axis().space && l.number(l.axis().space) != 0 {
			l.box[element.Gap] = element.Opaque("a gap and a space add up")
		}
	}
	return l
}

// applyBrowserDefaults sets what tags look like by themselves, unless Tailwind's reset undoes it.
func (l *look) applyBrowserDefaults(tag string, reset bool) {
	level := slices.Index([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, tag)
	isHeading := level >= 0 && !reset
	if !l.has(style.FontWeight) && (isHeading || tag == "b" || tag == "strong" || tag == "th") {
		l.settings[style.FontWeight.Index()] = &style.Setting{Value: element.Number(700)}
	}
	if !l.has(style.FontSize) && isHeading {
		l.settings[style.FontSize.Index()] = &style.Setting{Value: element.Number([]float64{2, 1.5, 1.17, 1, 0.83, 0.67}[level]), Relative: true}
	}
}

// inherit takes text facets from the parent, and turns ems into pixels.
func (l *look) inherit(parent *look) {
	for _, facet := range style.Inherited.All() {
		if !l.has(facet) || l.get(facet).Text == style.Inherit {
			l.settings[facet.Index()] = parent.settings[facet.Index()]
		}
	}
	toPixels := func(i int, em element.Value) {
		if s := l.settings[i]; s != nil && s.Relative && i != style.LineHeight.Index() {
			inPixels := *s
			inPixels.Relative, inPixels.Value = false, scaled(s.Value, em.Float())
			l.settings[i] = &inPixels
		}
	}
	toPixels(style.FontSize.Index(), parent.get(style.FontSize))
	for i := range l.settings {
		toPixels(i, l.get(style.FontSize))
	}
}

// scaled multiplies a number, and keeps its token. A factor of 0 is one that is not known.
func scaled(value element.Value, factor float64) element.Value {
	if factor == 0 {
		return element.Opaque("depends on a font size that is not known")
	}
	result := element.Number(value.Float() * factor)
	result.Ref = value.Ref
	return result
}
