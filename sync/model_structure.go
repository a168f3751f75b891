package sync

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/mirror"
	"s2c/prompts"
	"s2c/state"
)

func (t *trial) readDeletion(_ state.Pending, node *element.Element) reading {
	c := t.compare(node.Root())
	l := c.was.Certain(node.ID)
	if l == nil || l.Source.Source == nil {
		for _, track := range c.edited {
			if slices.ContainsFunc(track.Removed(), func(gone *element.Element) bool { return mirror.Words(gone) == mirror.Words(node) }) {
				return reading{holds: mirror.Words(node) != ""}
			}
		}
		return reading{}
	}
	track := c.tracks[l.View]
	t.deleted[l.Source] = true
	for e := range node.All() {
		inner := c.was.Certain(e.ID)
		if inner == nil || inner.View != l.View || e != node && t.now.design.Element(e.ID) != nil {
			continue // what was moved out of it stays
		}
		switch left := track.Of(inner.Source); {
		case left == nil || left.Source == nil || isHidden(left):
		case mirror.Words(left) == element.Hole && mirror.Words(inner.Source) != element.Hole:
			return reading{} // only the running code can tell whether anything is left
		default:
			return missing("the code still shows %s, at %s:%d", prompts.Quote(e.Label()), left.Source.File, left.Source.Line)
		}
	}
	return reading{holds: true}
}

func isHidden(e *element.Element) bool {
	return e != nil && (e.Get(element.Visible).Text == "false" || isHidden(e.Parent))
}

func (t *trial) readMove(change state.Pending, node *element.Element) reading {
	screen := t.link(node.Root(), t.codeNow())
	l := screen.Certain(node.ID)
	switch {
	case l == nil:
		return reading{}
	case change.Property == element.Parent && screen.Certain(node.Parent.ID) == nil:
		return reading{}
	case change.Property == element.Parent:
		return holdsIf(screen.IsPlaced(node) && screen.IsInOrder(node.Parent), "the code does not have it in its place in %s", prompts.Quote(node.Parent.Label()))
	case slices.ContainsFunc(node.Children, func(child *element.Element) bool { return screen.Anchor(child, l.View) == nil }):
		return reading{}
	default:
		return holdsIf(screen.IsInOrder(node), "the code has its children in another order")
	}
}

// readInsertion finds a new node or a whole screen in the code, and compares all that is linked in it.
func (t *trial) readInsertion(change state.Pending, node *element.Element) reading {
	t.learnWithin(node)
	screen := t.link(node.Root(), t.codeNow())
	if node.Parent == nil && !screen.Links.Built() {
		return missing("no page that the app reaches shows this screen")
	}
	l := screen.Certain(node.ID)
	r := reading{holds: l != nil || node.Parent == nil, misses: t.unshown(change, node, screen)}
	if l != nil && node.Parent != nil && t.compare(node.Root()).isMisplaced(l) {
		r.misses = append(r.misses, "the code does not have it in its place in "+prompts.Quote(node.Parent.Label()))
	}
	inside := element.Index([]*element.Element{node})
	for _, d := range screen.Drift(t.variableOf) {
		if inside[d.Node] != nil {
			r.misses = append(r.misses, missing("the %s of %s reads %s at %s:%d, not %s",
				d.Property, prompts.Quote(d.Subject), prompts.Quote(shown(d.Key, d.From)), d.File, d.Line, prompts.Quote(shown(d.Key, d.To))).misses...)
		}
	}
	return r
}

// unshown lists the texts and icons of a new node that the edit does not bring. Words that the
// screen had before do not count, or any edit would pass for the copy of a card.
func (t *trial) unshown(change state.Pending, root *element.Element, screen *mirror.Screen) (misses []string) {
	c, before := t.compare(root.Root()), t.was.design
	if past, err := t.designBefore(change); err == nil {
		before = past
	}
	for e := range root.All() {
		words := mirror.Words(e)
		if e.Kind == element.KindBox || words == "" || isHidden(e) {
			continue
		}
		l := screen.Certain(e.ID)
		if l != nil {
			words = mirror.Words(l.Source) // where they differ, that shows as drift
		}
		isShown := false
		if root.Parent == nil || before.Element(e.ID) != nil {
			for _, view := range screen.LinkedViews() {
				isShown = isShown || timesSaid(view.Root, words) > 0
			}
		}
		for i, track := range c.edited {
			isShown = isShown || timesSaid(track.View.Root, words) > timesSaid(c.was.Views[i].Root, words)
		}
		if !isShown && (l == nil || words != "") {
			misses = append(misses, "the edit does not add "+prompts.Quote(e.Get(element.Content).Text+e.Get(element.Icon).Text))
		}
	}
	return misses
}

func timesSaid(root *element.Element, words string) int {
	apart := func(words string) string { return " " + strings.ReplaceAll(words, " ", "  ") + " " }
	return strings.Count(apart(mirror.Words(root)), apart(words))
}

// isMisplaced reports whether a new node's source lies outside its parent's, or on the wrong side of a neighbour's.
// It goes by the links from before the edit, as a misplaced element can bend those after it.
func (c *comparison) isMisplaced(l *link.Link) bool {
	view := slices.IndexFunc(c.tracks, func(track *mirror.Track) bool { return track.View.Root == l.Source.Root() })
	if view < 0 {
		return false
	}
	track, parent := c.tracks[view], l.Design.Parent
	if outer := c.was.Certain(parent.ID); outer != nil && outer.View == view && !mirror.Holds(track.Of(outer.Source), l.Source) {
		return true
	}
	positions, at := mirror.Positions(track.View.Root), slices.Index(parent.Children, l.Design)
	for i, sibling := range parent.Children {
		near := c.was.Anchor(sibling, view)
		if i == at || near == nil || track.Of(near.Source) == nil || track.Of(near.Source) == l.Source {
			continue
		}
		source := track.Of(near.Source)
		isNext := (i == at-1 || i == at+1) && parent.Get(element.Direction).Text != "none"
		isTwin := mirror.Words(sibling) == mirror.Words(l.Design) // either may be taken for the new one
		if near.Design == sibling && mirror.Holds(source, l.Source) || isNext && !isTwin && i < at != (positions[source] < positions[l.Source]) {
			return true
		}
	}
	return false
}
