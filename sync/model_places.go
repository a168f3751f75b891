package sync

import (
	"cmp"
	"fmt"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/render"
	"s2c/prompts"
	"s2c/state"
)

// How many nodes an outline lists: for one call, and for an agent.
const fewNodes, manyNodes = 80, 1500

// briefing gathers what there is to say about one change.
type briefing struct {
	*job
	prompts.Change
	sources *prompts.Sources
}

// brief describes a change, and adds its source. suffices is false when one call could not do with that.
func (j *job) brief(change state.Pending, sources *prompts.Sources) (_ prompts.Change, suffices bool) {
	b := &briefing{j, prompts.Change{Subject: change.Subject, What: prompts.Describe(change.Change), Refusal: change.Refusal}, sources}
	node := j.now.design.Element(placeOf(change))
	switch {
	case change.Token != "":
		b.showToken(change)
	case change.Requested && node != nil:
		b.Outline, _ = prompts.Outline(node, node, manyNodes)
		b.Refusal = ""
		return b.Change, false
	case change.Side == state.Code && node != nil:
		b.Outline, _ = prompts.Outline(node, nil, fewNodes)
		b.showAddition(change, node)
	case change.Op() == element.Delete:
		if before, err := j.designBefore(change); err == nil && before.Element(change.Node) != nil {
			b.Outline, _ = prompts.Outline(before.Element(change.Node), nil, fewNodes)
			b.Outline = "deleted: " + b.Outline
			b.showNode(before.Element(change.Node))
		}
	case node != nil && node.Parent != nil && (change.Op() == element.Insert || change.Property == element.Parent):
		return b.Change, b.showArrival(change, node)
	case node != nil:
		b.Outline, _ = prompts.Outline(node, nil, fewNodes)
		if before, err := j.designBefore(change); err == nil && before.Element(node.ID) != nil && j.likeliest(node) == nil {
			node = before.Element(node.ID) // it was more like its source then
		}
		b.showNode(node)
	}
	return b.Change, len(b.Places) > 0
}

// showArrival shows a node's new place and its neighbours, and where it comes from.
func (b *briefing) showArrival(change state.Pending, node *element.Element) (suffices bool) {
	outline, whole := prompts.Outline(node.Parent, node, fewNodes)
	if b.Outline = outline; !whole {
		b.Outline, _ = prompts.Outline(node.Parent, node, manyNodes)
	}
	siblings := node.Parent.Children
	at := slices.Index(siblings, node)
	for _, near := range append([]*element.Element{node.Parent}, siblings[max(0, at-1):min(len(siblings), at+2)]...) {
		if near != node || change.Property == element.Parent {
			b.showNode(near)
		}
	}
	return whole && len(b.Places) > 0
}

// likeliest returns the best link of a node or of an instance of it, certain or not.
func (j *job) likeliest(node *element.Element) *binding {
	for _, e := range append([]*element.Element{node}, j.now.design.Instances(node)...) {
		screen := j.link(e.Root(), j.codeNow())
		if l := screen.Of(e.ID); l != nil && l.Source.Source != nil {
			return &binding{screen, l}
		}
	}
	return nil
}

// showNode shows a node's source, or failing that, the nearest around it.
func (b *briefing) showNode(node *element.Element) {
	for ; node != nil; node = node.Parent {
		if found := b.likeliest(node); found != nil {
			b.showElement(found.view(), found.Source)
			for _, property := range []element.Property{element.Fill, element.Gap, element.Padding} {
				b.sources.AddElement(found.view(), mirror.Carrier(found.Link, property))
			}
			return
		}
	}
}

func (b *briefing) showElement(view *render.View, e *element.Element) {
	if place := fmt.Sprintf("%s:%d", e.Source.File, e.Source.Line); !slices.Contains(b.Places, place) {
		b.Places = append(b.Places, place)
	}
	b.sources.AddElement(view, e)
}

// showAddition shows what the code added, or else the source of the node that it changed.
func (b *briefing) showAddition(change state.Pending, node *element.Element) {
	if change.Insertion == nil || change.Op() != element.Insert {
		b.showNode(node)
		return
	}
	b.What += fmt.Sprintf(" It goes after %s.", prompts.Quote(change.Insertion.After))
	if found := b.likeliest(node); found != nil {
		for e := range found.Source.All() {
			if e != found.Source && mirror.Words(e) == change.Insertion.Words && len(found.screen.Shows(e)) == 0 {
				b.showElement(found.view(), e)
				return
			}
		}
	}
	b.showNode(node)
}

func (b *briefing) showToken(change state.Pending) {
	name := b.tokenLinks.CodeName(change.Token)
	b.What += fmt.Sprintf(" In the code it is %s, in the theme %s.", prompts.Quote("--"+name), prompts.Quote(cmp.Or(change.Theme, "default")))
	in, _ := b.tokenLinks.CodeTheme(change.Theme)
	file, line := b.now.tokens.Where(name, in)
	if file == "" && len(b.next.TokenFiles) > 0 {
		file, line = b.next.TokenFiles[0], 1
	}
	if text, err := b.current(file); err == nil {
		b.Places = append(b.Places, fmt.Sprintf("%s:%d", file, line))
		b.sources.Add(file, edit.Span{End: len(text)})
		b.sources.AddLine(file, line)
	}
}
