package render

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/markup"
)

// site is a piece of markup and the scope that it is shown in.
type site struct {
	node  *markup.Node
	scope *scope
}

func (at site) place() Place { return Place{at.scope.module.file, at.node} }

// siblings gathers the elements that a list of nodes shows as.
type siblings struct {
	elements []*element.Element
	// sites and parts make up the run of text that is not yet an element.
	sites []site
	parts []part
}

func (r *renderer) show(nodes []*markup.Node, s *scope) []*element.Element {
	var shown siblings
	r.gather(&shown, nodes, s)
	r.add(&shown, nil)
	return shown.elements
}

// add ends the run of text, and puts elements after it.
func (r *renderer) add(to *siblings, elements []*element.Element) {
	if len(to.sites) > 0 {
		to.elements = append(to.elements, r.showRun(to.parts, to.sites)...)
		to.sites, to.parts = nil, nil
	}
	to.elements = append(to.elements, elements...)
}

func (r *renderer) gather(into *siblings, nodes []*markup.Node, s *scope) {
	if !r.enter() {
		return
	}
	defer r.leave()
	s = r.withLocals(nodes, s)
	for i := 0; i < len(nodes); i++ {
		node := nodes[i]
		if r.isFull() {
			return
		}
		switch at := (site{node, s}); node.Kind {
		case markup.Text:
			lines := linesAt(nodes[i:])
			into.parts = append(into.parts, brokenText(lines, s))
			for _, line := range lines {
				into.sites = append(into.sites, site{line, s})
			}
			i += len(lines) - 1
		case markup.Expression:
			r.gatherValue(into, r.eval(node.Expr, s), at)
		case markup.Fragment:
			r.gather(into, node.Children, s)
		case markup.Choice:
			r.add(into, r.showChoice(node, s))
		case markup.Each:
			r.add(into, r.showEach(at))
		case markup.Element:
			if node.Tag == "slot" && s.module.file.Syntax != markup.JSX && s.frame != nil {
				r.gatherValue(into, r.slot(at), at)
			} else {
				r.add(into, r.showTag(at))
			}
		}
	}
}

func (r *renderer) gatherValue(into *siblings, v value, at site) {
	if content, ok := v.(fragment); ok {
		r.gather(into, content.nodes, content.scope)
	} else if !isTextual(v) {
		r.add(into, r.showValue(v, at))
	} else if parts := partsOf(v); len(parts) > 0 {
		into.sites, into.parts = append(into.sites, at), append(into.parts, parts...)
	}
}

// linesAt returns the text that nodes open with, and the text that only plain <br> tags part from it.
func linesAt(nodes []*markup.Node) []*markup.Node {
	end := 1
	for i := 1; i < len(nodes) && nodes[0].Start < nodes[0].End; i++ {
		if node := nodes[i]; node.Kind == markup.Text && node.Start < node.End && i > end {
			end = i + 1
		} else if node.Tag != "br" || len(node.Attrs) > 0 {
			break
		}
	}
	return nodes[:end]
}

// brokenText returns lines as one part, with a newline for each <br>.
func brokenText(lines []*markup.Node, s *scope) part {
	p := written(site{lines[0], s}, InMarkup, 0)
	for _, node := range lines[1:] {
		if p.End = node.End; node.Kind == markup.Text {
			p.Text += strings.TrimLeft(node.Text, " ")
		} else {
			p.Text = strings.TrimRight(p.Text, " ") + "\n"
		}
	}
	return p
}

// written returns the text of a Text node.
func written(at site, quoting Quoting, quote byte) part {
	piece := Piece{Path: at.scope.module.path, Span: at.node.Span, Quoting: quoting, Quote: quote, Text: at.node.Text}
	return part{Piece: piece, owner: at.scope.frame}
}

func isTextual(v value) bool {
	switch v := v.(type) {
	case nil, bool, text, number, unknown:
		return true
	case foreign:
		return !isComponentName(v.name)
	case either:
		return !slices.ContainsFunc(v, func(arm value) bool { return !isTextual(arm) })
	}
	return false
}

// showValue shows the value of the expression at a site.
func (r *renderer) showValue(v value, at site) (shown []*element.Element) {
	if !r.enter() {
		return nil
	}
	defer r.leave()
	if isTextual(v) {
		return r.showRun(partsOf(v), []site{at})
	}
	switch v := v.(type) {
	case fragment:
		return r.show(v.nodes, v.scope)
	case nested:
		return r.showNested(v)
	case created:
		return r.showAs(v.kind, v.props, v.at)
	case function: // a render prop, called by a component from a package
		return r.showValue(r.apply(v, arguments{unknown{}, unknown{}}, at.scope), at)
	case either:
		for _, arm := range v {
			shown = append(shown, optional(r.showValue(arm, at))...)
		}
	case list:
		for _, it := range v {
			shown = append(shown, r.showItem(it, at)...)
		}
	}
	return shown
}

func (r *renderer) showItem(it item, at site) []*element.Element {
	if r.isFull() {
		return nil
	}
	shown := r.showValue(it.get(), at)
	for _, top := range shown {
		top.Source.Optional = top.Source.Optional || it.isOptional
		top.Source.Repeated = top.Source.Repeated || it.isRepeated
		if it.entry == nil {
			continue
		}
		for e := range top.All() {
			trace := r.view.Traces[e]
			trace.Entries = append(trace.Entries, Entry{it.entry.File, it.entry.Item, e == top && len(shown) == 1})
		}
	}
	return shown
}

func optional(elements []*element.Element) []*element.Element {
	for _, e := range elements {
		e.Source.Optional = true
	}
	return elements
}

// showRun gives a text element for each wording that a run may have.
func (r *renderer) showRun(parts []part, sites []site) (shown []*element.Element) {
	all := wordings(parts)
	for _, wording := range all {
		var content strings.Builder
		for _, p := range wording {
			if content.WriteString(p.shown()); p.Runtime && !strings.HasSuffix(content.String(), element.Hole) {
				content.WriteString(element.Hole)
			}
		}
		words := strings.Trim(content.String(), markup.Space)
		if words == "" || sites[0].node == nil || words == element.Hole && slices.ContainsFunc(shown, isHole) {
			continue
		}
		e, trace := r.newElement(element.KindText, sites[0])
		give(e, element.Content, element.Text(words))
		e.Source.Tag, e.Source.Optional = "", len(all) > 1
		for _, at := range sites {
			if at.scope == sites[0].scope && at.node.Parent == sites[0].node.Parent && at.node.Kind != markup.Element {
				trace.Run, e.Source.End = append(trace.Run, at.node), at.node.End
			}
		}
		for _, p := range wording {
			trace.Text = append(trace.Text, p.seenFrom(sites[0].scope.frame))
			name([]*element.Element{e}, p.name)
			r.parent.Source.Open = r.parent.Source.Open || p.Runtime && strings.HasSuffix(p.name, "children")
		}
		shown = append(shown, e)
	}
	return shown
}

func isHole(e *element.Element) bool { return e.Props[element.Content].Text == element.Hole }

// wordings spells out the choices in a string. Those beyond a few become holes.
func wordings(parts []part) [][]part {
	if !slices.ContainsFunc(parts, func(p part) bool { return p.arms != nil || p.class != nil }) {
		return [][]part{parts}
	}
	all := [][]part{nil}
	for _, p := range parts {
		endings := [][]part{{p}}
		if p.arms != nil {
			endings = nil
			for _, arm := range p.arms {
				endings = append(endings, wordings(maybe(partsOf(arm)))...)
			}
		}
		if p.class != nil || len(all)*len(endings) > mostArms {
			endings = [][]part{partsOf(unknown{})}
		}
		var longer [][]part
		for _, start := range all {
			for _, ending := range endings {
				longer = append(longer, slices.Concat(start, ending))
			}
		}
		all = longer
	}
	return all
}

func maybe(parts []part) []part {
	parts = slices.Clone(parts)
	for i := range parts {
		parts[i].Maybe = true
	}
	return parts
}

// seenFrom returns the part as a piece of an element in a component.
func (p part) seenFrom(f *frame) Piece {
	p.Depth = max(0, f.distance(p.owner))
	if p.Path == "" {
		p.Quoting = InName // nothing may be written there
	}
	return p.Piece
}

func (r *renderer) newElement(kind element.Kind, at site) (*element.Element, *Trace) {
	m := at.scope.module
	made := &struct { // in one allocation
		element element.Element
		source  element.Source
		trace   Trace
	}{}
	made.element.Kind, made.element.Source = kind, &made.source
	made.source = element.Source{File: m.path, Start: at.node.Start, End: at.node.End, Line: m.line(at.node.Start), Tag: at.node.Tag}
	made.trace.Place, made.trace.Calls, made.trace.frame = at.place(), at.scope.frame.calls(), at.scope.frame
	r.view.Traces[&made.element] = &made.trace
	return &made.element, &made.trace
}

// longestName keeps whole statements from counting as names.
const longestName = 80

// name adds to what elements are called, where each may be all that shows.
func name(elements []*element.Element, called string) {
	certain := 0
	for _, e := range elements {
		if !e.Source.Optional {
			certain++
		}
	}
	for _, e := range elements {
		if called != "" && len(called) <= longestName && (certain == 0 || certain == 1 && !e.Source.Optional) && !slices.Contains(e.Source.Names, called) {
			e.Source.Names = append(e.Source.Names, called)
		}
	}
}
