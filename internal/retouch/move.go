package retouch

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/source/codemod"
	"s2c/internal/source/render"
)

// move works out the new order on the version that the page showed, so that the edits of a multi-selection agree on it.
func (t *task) move() error {
	if t.Place == page.Up || t.Place == page.Down {
		return t.step()
	}
	switch {
	case !slices.Contains([]page.Place{page.Before, page.After, page.Into, page.Swap}, t.Place):
		return element.Refuse("%q is no place; use before, after, into, swap, up or down", t.Place)
	case t.other == nil:
		return element.Refuse("the move names no other element; pick one")
	case t.other == t.e && mirror.IsSample(t.e):
		return errRuntimeOrder
	case mirror.Holds(t.e, t.other):
		return element.Refuse("an element cannot move into itself; pick another place")
	}
	e, other := t.e, t.other
	if a, b := itemOf(e), itemOf(other); t.Place != page.Into && e.Parent != other.Parent && a.Parent == b.Parent {
		e, other = a, b
	}
	if t.Place == page.Swap {
		return t.swap(e, other)
	}
	parent, moved := other.Parent, t.selection(e)
	if t.Place == page.Into {
		parent = other
	}
	order := without(parent.Children, moved...)
	at := len(order)
	if t.Place != page.Into {
		if at = slices.Index(order, other); at < 0 {
			return element.Refuse("the place of the move is among what is moved; pick another")
		} else if t.Place == page.After {
			at++
		}
	}
	return t.arrange(e, parent, slices.Insert(order, at, moved...))
}

const errRuntimeOrder = element.Refusal("this list is only known at run time; change the order where its data comes from")

// itemOf returns an element together with the wrappers that hold nothing else.
func itemOf(e *element.Element) *element.Element {
	for isOnlyChild(e) {
		e = e.Parent
	}
	return e
}

// selection returns the siblings of e that are to move with it, and e, in order.
func (t *task) selection(e *element.Element) []*element.Element {
	fellows := t.fellows()
	return slices.DeleteFunc(slices.Clone(e.Parent.Children), func(sibling *element.Element) bool {
		return !slices.ContainsFunc(fellows, func(f *task) bool { return f.e == sibling || itemOf(f.e) == sibling })
	})
}

// step moves past the next sibling that shows.
func (t *task) step() error {
	e := itemOf(t.e)
	moved, order, end := t.selection(e), slices.Clone(e.Parent.Children), "first"
	if t.Place == page.Down {
		slices.Reverse(order)
		slices.Reverse(moved)
		end = "last"
	}
	for _, m := range moved {
		from := slices.Index(order, m)
		to := from - 1
		for to >= 0 && order[to].Get(element.Visible).Text == "false" {
			to--
		}
		switch {
		case m.Source.Repeated:
			return errRuntimeOrder
		case to < 0:
			return element.Refuse("it is the %s in its parent already; move the element around it", end)
		case order[to].Source.Optional || order[to].Source.Repeated:
			return element.Refuse("what shows next to it is decided at run time, at %s; drag it to its place", where(order[to]))
		}
		order = slices.Insert(slices.Delete(order, from, from+1), to, m)
	}
	if t.Place == page.Down {
		slices.Reverse(order)
	}
	return t.arrange(e, e.Parent, order)
}

func (t *task) swap(a, b *element.Element) error {
	if mirror.Holds(b, a) {
		return element.Refuse("an element cannot swap places with one around it; pick another")
	}
	swapped := func(parent *element.Element) []*element.Element {
		order := slices.Clone(parent.Children)
		for i, child := range order {
			switch child {
			case a:
				order[i] = b
			case b:
				order[i] = a
			}
		}
		return order
	}
	if err := t.arrange(a, b.Parent, swapped(b.Parent)); err != nil || a.Parent == b.Parent {
		return err
	}
	return t.arrange(b, a.Parent, swapped(a.Parent))
}

// arrange gives e its place in an order of a parent's children. All are of the version that the page showed.
func (t *task) arrange(e, parent *element.Element, order []*element.Element) error {
	track := t.track()
	if e, parent = track.Of(e), track.Of(parent); e == nil || parent == nil {
		return element.Refuse("another edit of this request deletes the place of the move; leave one of the two out")
	}
	var wanted []*element.Element
	for _, old := range order {
		if child := track.Of(old); child != nil && (child == e || child.Parent == parent) {
			wanted = append(wanted, child)
		}
	}
	if e.Parent == parent {
		return t.reorder(e, wanted)
	}
	var after *element.Element
	if at := slices.Index(wanted, e); at > 0 {
		after = wanted[at-1]
	}
	patch, err := codemod.Move(track.View, e, parent, after)
	if err != nil {
		return err
	}
	if err := t.ensureMayTake(parent, e, patch); err != nil {
		return err
	}
	return t.try(t.placing(e, parent, slices.Insert(slices.Clone(parent.Children), slices.Index(parent.Children, after)+1, e)), way{patch: patch})
}

// ensureMayTake refuses a move that would show an element in more places than before.
func (t *task) ensureMayTake(parent, e *element.Element, patch edit.Patch) error {
	view, arrival := t.track().View, edit.Patch{}
	for file, splices := range patch {
		arrival.Add(file, slices.DeleteFunc(slices.Clone(splices), func(s edit.Splice) bool { return s.Text == "" })...)
	}
	isRepeated := mirror.IsSample(parent) && !mirror.IsSample(e) || len(view.Traces[parent].Entries) > len(view.Traces[e].Entries)
	own := usesOf(t.project.Code(), view, e)
	for level, use := range usesOf(t.project.Code(), view, parent) {
		isRepeated = isRepeated || use.count > 1 && !slices.Contains(own, use) && !mirror.EditsOutside(arrival, view.Traces[parent], level)
	}
	if isRepeated {
		return element.Refuse("the markup at %s shows in several places, and each would get a copy; move it by hand", where(parent))
	}
	return nil
}

func (t *task) reorder(e *element.Element, wanted []*element.Element) error {
	order, current := slices.Clone(e.Parent.Children), []*element.Element(nil)
	for i, child := range order {
		if slices.Contains(wanted, child) {
			order[i], current = wanted[len(current)], append(current, child)
		}
	}
	for len(wanted) > 0 && wanted[0] == current[0] {
		wanted, current = wanted[1:], current[1:]
	}
	for last := len(wanted) - 1; last >= 0 && wanted[last] == current[last]; last-- {
		wanted = wanted[:last]
	}
	if len(wanted) == 0 {
		return nil
	}
	patch, err := codemod.Reorder(t.track().View, wanted)
	if err != nil {
		return err
	}
	return t.try(t.placing(e, e.Parent, order), way{patch: patch})
}

// placing returns the trial of an edit that gives a parent its children in an order, with e among them.
func (t *task) placing(e, parent *element.Element, order []*element.Element) trial {
	children := func(of *element.Element) []*element.Element {
		if of == parent {
			return order
		}
		return without(of.Children, e)
	}
	isAsMeant := func(after *mirror.Track, of *element.Element) bool {
		return after.Of(of) != nil && slices.EqualFunc(children(of), after.Of(of).Children, func(old, now *element.Element) bool { return after.Of(old) == now })
	}
	return trial{
		subject: e, children: children,
		readsBack: func(after *mirror.Track) error {
			if !after.KeepsElements() || !isAsMeant(after, parent) {
				return mirror.ErrNoReadBack
			}
			return nil
		},
		stray: func(before *render.View, after *mirror.Track) *element.Element {
			for other := range before.Root.All() {
				if !isAsMeant(after, other) {
					return other
				}
			}
			return nil
		},
	}
}
