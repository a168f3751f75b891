package sync

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	// isText is true for a change of words, which needs no styles.
	isText bool
}

// brief describes a change, and adds its source. suffices is false when one call could not do with that.
func (j *job) brief(change state.Pending, sources *prompts.Sources) (_ prompts.Change, suffices bool) {
	refusal, _, _ := strings.Cut(change.Refusal, "; ") // the rest is advice for a person
	b := &briefing{j, prompts.Change{Subject: change.Subject, What: prompts.Describe(change.Change), Refusal: refusal}, sources, change.Op() == element.SetText}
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
			b.showWords(before.Element(change.Node), firstText(before.Element(change.Node)))
		}
	case node != nil && node.Parent != nil && (change.Op() == element.Insert || change.Property == element.Parent):
		return b.Change, b.showArrival(change, node)
	case node != nil:
		b.Outline, _ = prompts.Outline(node, nil, fewNodes)
		if before, err := j.designBefore(change); err == nil && before.Element(node.ID) != nil && j.likeliest(node) == nil {
			node = before.Element(node.ID) // it was more like its source then
		}
		b.showNode(node)
		if b.isText {
			b.showWords(node, change.From.Text)
		} else {
			b.showWords(node, firstText(node))
		}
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

// showNode shows a node's source, or failing that, what lies in and around it.
func (b *briefing) showNode(node *element.Element) {
	if found := b.likeliest(node); found != nil {
		b.showElement(found.view(), found.Source)
		for _, property := range []element.Property{element.Fill, element.Gap, element.Padding} {
			b.show(found.view(), mirror.Carrier(found.Link, property))
		}
		b.showInherited(found.view(), found.Source)
		if found.Certain() {
			return
		}
		b.show(found.view(), found.Source.Parent)
	}
	b.showSurroundings(node)
}

// showInherited shows the tags that style a text from outside, or those that may make a box's gaps with their margins.
func (b *briefing) showInherited(view *render.View, e *element.Element) {
	const mostChildren, mostAncestors = 4, 3
	if b.isText {
		return
	}
	for _, child := range e.Children[:min(mostChildren, len(e.Children))] {
		b.sources.AddStyles(view, child)
	}
	for outer, i := e.Parent, 0; e.Kind != element.KindBox && outer != nil && i < mostAncestors; outer, i = outer.Parent, i+1 {
		b.sources.AddStyles(view, outer)
	}
}

// showSurroundings shows the source of the linked nodes nearest to one, and of what is drawn there with no link.
func (b *briefing) showSurroundings(node *element.Element) {
	const mostNear, mostUnlinked = 3, 12
	var near []*binding
	for around := node; around != nil && len(near) == 0; around = around.Parent {
		for e := range around.All() {
			if found := b.likeliest(e); found != nil && found.Certain() {
				near = append(near, found)
			}
		}
	}
	positions := mirror.Positions(node.Root())
	distance := func(found *binding) int {
		return max(positions[found.Design]-positions[node], positions[node]-positions[found.Design])
	}
	slices.SortStableFunc(near, func(x, y *binding) int { return distance(x) - distance(y) })
	for _, found := range near[:min(mostNear, len(near))] {
		b.show(found.view(), found.Source)
		b.show(found.view(), found.Source.Parent)
	}
	if len(near) == 0 {
		return
	}
	view, at := near[0].view(), near[0].Source
	b.sources.AddAround(at.Source.File, at.Source.Line)
	if len(b.Places) == 0 {
		b.Places, b.What = []string{fmt.Sprintf("%s:%d", at.Source.File, at.Source.Line)}, b.What+" Its own source is not known; what is named lies near it."
	}
	order := mirror.Positions(view.Root)
	for e := range view.Root.All() {
		if max(order[e]-order[at], order[at]-order[e]) <= mostUnlinked && e.Kind == node.Kind && len(near[0].screen.Shows(e)) == 0 {
			b.show(view, e)
		}
	}
}

// showWords shows where the files of a node's screen have some of its words, if it has no link to go by.
func (b *briefing) showWords(node *element.Element, words string) {
	if found := b.likeliest(node); words == "" || found != nil && found.Certain() {
		return
	}
	var files []string
	for _, place := range b.Places { // the nearest go first
		files = append(files, place[:strings.LastIndex(place, ":")])
	}
	left := 2
	for _, view := range b.link(node.Root(), b.codeNow()).Views {
		files = append(files, slices.DeleteFunc(slices.Clone(view.Files), func(file string) bool { return slices.Contains(files, file) })...)
		for e := range view.Root.All() {
			if left > 0 && strings.EqualFold(strings.TrimSpace(e.Get(element.Content).Text), words) {
				left--
				b.show(view, e)
				b.showInherited(view, e)
			}
		}
	}
	b.sources.AddMentions(files, words)
}

// firstText returns the first words that a subtree shows.
func firstText(root *element.Element) string {
	for e := range root.All() {
		if text := e.Get(element.Content).Text; text != "" {
			return text
		}
	}
	return ""
}

func (b *briefing) show(view *render.View, e *element.Element) {
	if b.isText {
		b.sources.AddMarkup(view, e)
	} else {
		b.sources.AddElement(view, e)
	}
}

func (b *briefing) showElement(view *render.View, e *element.Element) {
	if place := fmt.Sprintf("%s:%d", e.Source.File, e.Source.Line); !slices.Contains(b.Places, place) {
		b.Places = append(b.Places, place)
	}
	b.show(view, e)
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
