package mirror

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/source/styling"
)

// Effect is what an edit to the code means for one design node.
type Effect struct {
	// Change has the code's values, in the design's terms. For an insertion its Node is the parent.
	element.Change
	Link *link.Link
	// Agreed is true when the design said what the code said before the edit.
	Agreed bool
	// Source is the element that was edited, in the view before; for an insertion, the new one.
	Source *element.Element
	// After is the design node that an inserted or moved one follows; nil if it comes first.
	After *element.Element
}

// Effects returns what the last edit on a track did to the nodes that are linked into its view.
func (s *Screen) Effects(view int, t *Track, variables Variables) (effects []Effect) {
	p := projection{Screen: s, view: view, before: t.previous, after: t, variables: variables}
	if t.KeepsPlaces() {
		for _, l := range s.certain[view] {
			effects = append(effects, p.restyled(l)...)
		}
		return effects
	}
	p.was, p.now = Positions(p.before.View.Root), Positions(t.View.Root)
	removed := t.Removed()
	for _, l := range s.certain[view] {
		source := p.before.Of(l.Source)
		switch isRemoved := func(root *element.Element) bool { return Holds(root, source) }; {
		case source == nil:
		case t.Of(source) != nil:
			effects = slices.Concat(effects, p.restyled(l), p.reordered(l), p.moved(l))
		case slices.ContainsFunc(removed, isRemoved) && !p.goesWithParent(l):
			change := l.Design.Change(element.Presence, element.Text(string(l.Design.Kind)), element.Value{})
			effects = append(effects, Effect{Change: change, Link: l, Agreed: true, Source: source})
		}
	}
	for _, added := range t.Added() {
		effects = append(effects, p.inserted(added)...)
	}
	// What arrives in a parent is told in the order that it has there.
	arrival := func(e Effect) int {
		if e.Op() == element.Insert || e.Property == element.Parent {
			return p.now[t.Of(e.Source)]
		}
		return 0
	}
	slices.SortStableFunc(effects, func(a, b Effect) int { return arrival(a) - arrival(b) })
	return effects
}

type projection struct {
	*Screen
	view          int
	before, after *Track
	variables     Variables
	was, now      map[*element.Element]int
}

func (p projection) goesWithParent(l *link.Link) bool {
	for ancestor := l.Design.Parent; ancestor != nil; ancestor = ancestor.Parent {
		if outer := p.Certain(ancestor.ID); outer != nil && outer.View == p.view {
			source := p.before.Of(outer.Source)
			return slices.ContainsFunc(p.after.Removed(), func(root *element.Element) bool { return Holds(root, source) })
		}
	}
	return false
}

func (p projection) restyled(l *link.Link) (effects []Effect) {
	if l.Design.Kind == element.KindText && l.Source.Kind == element.KindBox {
		effects = p.reworded(l)
	}
	var carrier, before, after *element.Element
	differs := false
	for _, property := range Properties(l.Design.Kind) {
		if next := Carrier(l, property); next != carrier { // most properties have the same
			carrier, before = next, p.before.Of(next)
			after = p.after.Of(before)
			differs = after != nil && !sameProps(before, after)
		}
		before, after := before, after
		if !differs || element.SameProperty(before.Get(property), after.Get(property)) {
			if before, after = p.newCarrier(l, property); after == nil {
				continue
			}
		}
		from, to := p.variables.Read(before, property), p.variables.Read(after, property)
		follows := func(e Effect) bool { return e.Property == element.FontSize && styling.Follows(property, e.Property) }
		if !element.SameProperty(from, to) && !slices.ContainsFunc(effects, follows) {
			agreed := Agree(property, l.Design.Get(property), from)
			effects = append(effects, Effect{Change: l.Design.Change(property, from, to), Link: l, Agreed: agreed, Source: before})
		}
	}
	return effects
}

// newCarrier returns the box of a frame that an edit gave a property which none of them had, as it was and as it is.
func (p projection) newCarrier(l *link.Link, property element.Property) (before, after *element.Element) {
	if len(l.Wrappers()) < 2 || !slices.Contains([]element.Property{element.Fill, element.Stroke, element.StrokeWidth, element.Radius, element.Shadow, element.Padding}, property) {
		return nil, nil
	}
	for _, box := range l.Wrappers() {
		old := p.before.Of(box)
		if now := p.after.Of(old); now == nil || link.IsSet(old, property) {
			return nil, nil
		} else if link.IsSet(now, property) {
			before, after = old, now
		}
	}
	return before, after
}

// reworded follows a sentence that a link or an emphasis splits, run by run.
func (p projection) reworded(l *link.Link) []Effect {
	own := l.Design.Get(element.Content)
	sentence := own.Text
	for run := range p.before.Of(l.Source).All() {
		if after := p.after.Of(run); run.Kind == element.KindText && after != nil {
			if from := p.variables.Read(run, element.Content).Text; strings.Count(sentence, from) == 1 {
				sentence = strings.Replace(sentence, from, p.variables.Read(after, element.Content).Text, 1)
			}
		}
	}
	if sentence == own.Text {
		return nil
	}
	return []Effect{{Change: l.Design.Change(element.Content, own, element.Text(sentence)), Link: l, Agreed: true, Source: p.before.Of(l.Source)}}
}

// Anchor returns the link that tells where a design node lies in a view: its own, or else its first descendant's.
func (s *Screen) Anchor(e *element.Element, view int) *link.Link {
	for inner := range e.All() {
		if l := s.Certain(inner.ID); l != nil && l.View == view {
			return l
		}
	}
	return nil
}

// Spread returns the elements that make up a design node in a view: its own, or else those of its children.
func (s *Screen) Spread(e *element.Element, view int) (sources []*element.Element) {
	if l := s.Certain(e.ID); l != nil && l.View == view {
		return []*element.Element{l.Source}
	}
	for _, child := range e.Children {
		sources = append(sources, s.Spread(child, view)...)
	}
	return sources
}

// orderIn returns the IDs of those of a node's children that a view has, in the view's order.
func (s *Screen) orderIn(parent *element.Element, view int, position func(source *element.Element) (int, bool)) (ids []string) {
	positions := map[string]int{}
	for _, child := range parent.Children {
		if l := s.Anchor(child, view); l != nil {
			if at, ok := position(l.Source); ok {
				positions[child.ID], ids = at, append(ids, child.ID)
			}
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(positions[a], positions[b]) })
	return ids
}

// reordered looks at a linked node's children, and at its siblings if their parent has no link.
func (p projection) reordered(l *link.Link) (effects []Effect) {
	parents := []*element.Element{l.Design}
	for up := l.Design.Parent; up != nil && p.Anchor(up, p.view) == l; up = up.Parent {
		parents = append(parents, up)
	}
	for _, parent := range parents {
		if len(parent.Children) < 2 || parent.Get(element.Direction).Text == "none" {
			continue
		}
		stays := func(source *element.Element) bool { return p.after.Of(source) != nil && p.holder(source) == nil }
		from := p.orderIn(parent, p.view, func(source *element.Element) (int, bool) { return p.was[p.before.Of(source)], stays(source) })
		to := p.orderIn(parent, p.view, func(source *element.Element) (int, bool) { return p.now[p.after.Of(source)], stays(source) })
		if !slices.Equal(from, to) {
			change := parent.Change(element.Order, element.OrderOf(from), element.OrderOf(to))
			effects = append(effects, Effect{Change: change, Link: l, Agreed: element.SameOrder(from, parent.ChildIDs()), Source: p.before.Of(l.Source)})
		}
	}
	return effects
}

// linkedAbove returns the nearest element around one of a track's view that a frame is linked to, as the linked view has it.
func (p projection) linkedAbove(t *Track, e *element.Element) *element.Element {
	for e = e.Parent; e != nil; e = e.Parent {
		if original := t.Original(e); len(p.Shows(original)) > 0 && p.after.Of(original) != nil {
			return original
		}
	}
	return nil
}

// holder returns the linked element that one has been moved into; nil if it is where it was.
func (p projection) holder(source *element.Element) *element.Element {
	if now := p.linkedAbove(p.after, p.after.Of(source)); now != p.linkedAbove(p.before, p.before.Of(source)) {
		return now
	}
	return nil
}

func (p projection) moved(l *link.Link) []Effect {
	holder := p.holder(l.Source)
	if holder == nil || len(p.Shows(holder)) != 1 || l.Design.Parent == nil {
		return nil
	}
	parent := p.Shows(holder)[0].Design
	if parent == l.Design.Parent {
		return nil
	}
	change := l.Design.Change(element.Parent, element.Text(l.Design.Parent.ID), element.Text(parent.ID))
	return []Effect{{Change: change, Link: l, Agreed: true, Source: p.before.Of(l.Source), After: p.predecessor(parent, p.after.Of(l.Source))}}
}

// predecessor returns the last child of a design node that the code shows before an element.
func (p projection) predecessor(parent, e *element.Element) (last *element.Element) {
	nearest := -1
	for _, child := range parent.Children {
		if at, ok := p.positionOf(child); ok && nearest <= at && at < p.now[e] {
			last, nearest = child, at
		}
	}
	return last
}

// positionOf returns where the code now shows a design node, or else the first thing in it that was followed.
func (p projection) positionOf(node *element.Element) (at int, ok bool) {
	for inner := range node.All() {
		if l := p.Anchor(inner, p.view); l != nil {
			if at, ok = p.now[p.after.Of(l.Source)]; ok {
				return at, true
			}
		}
	}
	return 0, false
}

func (p projection) inserted(added *element.Element) (effects []Effect) {
	// A tag that was empty had no node. With its first content, it is new itself.
	for up := added.Parent; up.Source != nil && len(up.Children) == 1 && len(p.Shows(p.after.Original(up))) == 0 && IsBlank(p.after.back()[up]); up = up.Parent {
		added = up
	}
	for _, parent := range p.parentsOf(added) {
		effect := Insertion(parent, added)
		effect.Link, effect.After = p.Anchor(parent, p.view), p.predecessor(parent, added)
		effects = append(effects, effect)
	}
	return effects
}

// Insertion is the effect of a new element that comes first in a design node.
func Insertion(parent, added *element.Element) Effect {
	change := parent.Change(element.Presence, element.Value{}, element.Text(string(added.Kind)))
	change.Within, change.Subject = append(change.Within, parent.ID), parent.Root().Label()+" › "+Label(added)
	return Effect{Change: change, Agreed: true, Source: added}
}

// parentsOf returns the design nodes that stand for the place of a new element: the parents of its
// nearest linked sibling, or else what its own parent is linked to.
func (p projection) parentsOf(added *element.Element) (parents []*element.Element) {
	own := p.Shows(p.after.Original(added.Parent))
	if len(own) == 0 {
		for _, sibling := range added.Parent.Children {
			if links := p.Shows(p.after.Original(unwrap(sibling, func(e *element.Element) bool { return len(p.Shows(p.after.Original(e))) > 0 }))); len(links) > 0 {
				for _, l := range links {
					parents = append(parents, l.Design.Parent)
				}
				break
			}
		}
	}
	for _, l := range own {
		parents = append(parents, l.Design)
	}
	return slices.DeleteFunc(slices.Compact(parents), func(e *element.Element) bool { return e == nil || e.Kind != element.KindBox })
}

// unwrap goes down through only children until one passes a test.
func unwrap(e *element.Element, test func(*element.Element) bool) *element.Element {
	for !test(e) && len(e.Children) == 1 {
		e = e.Children[0]
	}
	return e
}

// Label is what a person would call a rendered element.
func Label(source *element.Element) string {
	for e := range source.All() {
		if text := strings.TrimSpace(strings.ReplaceAll(e.Props[element.Content].Text, element.Hole, "")); text != "" {
			return (&element.Element{Props: map[element.Property]element.Value{element.Content: element.Text(text)}}).Label()
		}
	}
	return cmp.Or(source.Props[element.Icon].Text, source.Source.Tag)
}
