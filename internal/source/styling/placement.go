package styling

// Designs hold no offsets, so they are no facets, and have this small cascade of their own.

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// push is an inset or a translation along one axis, and where it is written.
type push struct {
	// value is opaque unless it is a fixed length.
	value element.Value

	// A class is the word-th word of a piece.
	class *style.Class
	piece *render.Piece
	word  int

	declaration *declaration
}

// placement holds a tag's pushes by the utility that sets each.
type placement map[string]*push

// axes names the pushes that move a tag to the right, and down.
var axes = [2]struct{ near, far, translate string }{{"left", "right", "translate-x"}, {"top", "bottom", "translate-y"}}

// pushShorthands set several pushes at once, or by another name.
var pushShorthands = map[string][]string{
	"inset": {"left", "right", "top", "bottom"}, "inset-x": {"left", "right"}, "inset-y": {"top", "bottom"},
	"inset-inline": {"left", "right"}, "inset-block": {"top", "bottom"}, "translate": {"translate-x", "translate-y"},
	"start": {"left", "right"}, "end": {"left", "right"}, "inset-inline-start": {"left", "right"}, "inset-inline-end": {"left", "right"},
}

var (
	pushUtility = lazy.Regexp(`^(-?)(left|right|top|bottom|start|end|inset-[xy]|inset|translate-[xy]|translate)-(\d.*|\[.*|\(.*|px|full|auto|)$`)
	translation = lazy.Regexp(`^translate\(([^(),]+)(?:,([^(),]+))?\)$`)
	notFixed    = element.Opaque("not one fixed length")
)

func (pl placement) pixels(name string) float64 {
	if pl[name] == nil {
		return 0
	}
	return pl[name].value.Float()
}

// placementOf goes through what styles a tag, from the weakest to the strongest.
func (p *pass) placementOf(e *element.Element) placement {
	pl, trace := placement{}, p.view.Traces[e]
	rules := p.matchingRules(nil, e, trace)
	slices.SortStableFunc(rules, func(a, b matched) int {
		return cmp.Or(a.selector.specificity()-b.selector.specificity(), slices.Index(p.sheets, a.sheet)-slices.Index(p.sheets, b.sheet), a.Body.Start-b.Body.Start)
	})
	addRules := func(layered bool) {
		for _, m := range rules {
			if m.layered == layered {
				p.addPushesOf(pl, block{m.Rule, m.sheet.path, m.sheet.text, 0}, m.maybe)
			}
		}
	}
	addRules(true)
	if p.tailwind {
		p.addPushClasses(pl, trace.Classes)
	}
	addRules(false)
	for _, b := range p.ownBlocks(trace) {
		p.addPushesOf(pl, b, false)
	}
	for _, member := range trace.Inline {
		p.addPush(pl, memberDeclaration(member), member.Value == nil)
	}
	return pl
}

func (p *pass) addPushesOf(pl placement, b block, maybe bool) {
	for _, d := range b.Declarations {
		if d.Name == "@apply" {
			p.addPushClasses(pl, []render.Piece{{Path: b.path, Span: d.ValueSpan, Text: d.Value, Maybe: maybe}})
		} else {
			p.addPush(pl, b.declaration(d), maybe)
		}
	}
}

func (p *pass) addPush(pl placement, d *declaration, maybe bool) {
	read := func(text string) *push {
		text = strings.TrimSpace(text)
		_, unit, _ := style.SplitUnit(text)
		if value, ok := style.ParseNumber(text, p.dialect.Rem); ok && !maybe && slices.Contains([]string{"", "px", "rem"}, unit) {
			return &push{value: value, declaration: d}
		}
		return &push{value: notFixed}
	}
	switch parts := translation().FindStringSubmatch(d.value); {
	case d.name == "transform" && parts != nil && read(parts[1]).value.Known() && read(cmp.Or(parts[2], "0")).value.Known():
		pl["translate-x"], pl["translate-y"] = read(parts[1]), read(cmp.Or(parts[2], "0"))
	case d.name == "transform" && p.dialect.Legacy: // it overrides the utilities
		pl["translate-x"], pl["translate-y"] = read(""), read("")
	case d.name == "translate":
		x, y, _ := strings.Cut(d.value, " ")
		if pl["translate-x"], pl["translate-y"] = read(x), read(cmp.Or(y, "0")); !read(x).value.Known() || !read(cmp.Or(y, "0")).value.Known() {
			pl["translate-x"], pl["translate-y"] = read(""), read("")
		}
	case !slices.Contains([]string{"left", "right", "top", "bottom"}, d.name):
		for _, name := range pushShorthands[d.name] {
			pl[name] = read("")
		}
	case d.value == "auto" && !maybe:
		delete(pl, d.name)
	default:
		pl[d.name] = read(d.value)
	}
}

func (p *pass) addPushClasses(pl placement, pieces []render.Piece) {
	orders := map[string]int{}
	for i := range pieces {
		for word, text := range strings.Fields(pieces[i].Text) {
			class := p.class(text)
			parts := pushUtility().FindStringSubmatch(class.Utility)
			order, holds := p.dialect.Holds(class.Variants, p.Width)
			if parts == nil || holds != style.Always {
				continue
			}
			names, isShorthand := pushShorthands[parts[2]]
			next := &push{value: notFixed, class: class, piece: &pieces[i], word: word}
			if order *= 2; !isShorthand {
				names, order = []string{parts[2]}, order+1
				if as := p.class(parts[1] + "m-" + parts[3]).Settings; as != nil && as[0].Value.Type == element.TypeNumber && !as[0].Relative && !pieces[i].Maybe {
					next.value = as[0].Value
				}
			}
			for _, name := range names {
				if order < orders[name] {
					continue
				}
				if pl[name], orders[name] = next, order; parts[3] == "auto" && !pieces[i].Maybe {
					delete(pl, name)
				}
			}
		}
	}
}
