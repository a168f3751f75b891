package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/state"
)

// dropResolved leaves out the pending changes to nodes on which the sides have come to agree,
// because someone made them by hand or took them back.
func (j *job) dropResolved(changes []state.Pending) []state.Pending {
	if j.hints != nil {
		return changes // linking their screens can wait for a quiet moment
	}
	return slices.DeleteFunc(changes, func(change state.Pending) bool {
		// A node that only got a new id is linked all along, and goes together with its old self.
		paired := change.Op() == element.Insert && slices.ContainsFunc(j.earlier, func(other state.Pending) bool {
			return other.Side == change.Side && other.Op() != element.Insert && other.Reason == change.Reason
		})
		resolved := change.Outcome != "" && change.Token == "" && !paired && j.ctx.Err() == nil && j.isResolved(change)
		j.dirty, j.next.Counted = j.dirty || resolved, j.next.Counted && !resolved
		return resolved
	})
}

func (j *job) isResolved(change state.Pending) bool {
	node := j.now.design.Element(placeOf(change))
	if node == nil {
		return j.isGoneFromCodeToo(change)
	}
	screen := j.link(node.Root(), j.codeAsSaved())
	l := screen.Certain(node.ID)
	switch {
	case change.Op() == element.Insert && change.Insertion != nil:
		return !screen.HasUndrawn(change.Insertion.Words)
	case change.Op() == element.Delete:
		return change.Side == state.Code && (node.Parent == nil && screen.Links.Built() || node.Parent != nil && l != nil && !mirror.IsBlank(l.Source) && saysSomeOf(screen, node))
	case l == nil:
		return false
	case change.Op() == element.Insert:
		return mirror.Words(l.Source) == mirror.Words(node)
	case change.Property == element.Parent:
		return screen.IsPlaced(node)
	case change.Property == element.Order:
		return screen.IsInOrder(node) && !slices.ContainsFunc(node.Children, func(child *element.Element) bool { return screen.Anchor(child, l.View) == nil })
	case !slices.Contains(mirror.Properties(node.Kind), change.Property):
		return false
	default:
		code := mirror.Variables(j.variableOf).Read(mirror.Carrier(l, change.Property), change.Property)
		return node.Get(change.Property).Equal(code) || code.Ref != "" && code.Ref == node.Get(change.Property).Ref
	}
}

// saysSomeOf tells a node's own source from another element that has taken its place.
func saysSomeOf(screen *mirror.Screen, node *element.Element) bool {
	for inner := range node.All() {
		if l := screen.Certain(inner.ID); l != nil && inner.Kind == element.KindText && mirror.Words(l.Source) == mirror.Words(inner) {
			return true
		}
	}
	return !slices.ContainsFunc(slices.Collect(node.All()), func(e *element.Element) bool { return e.Kind == element.KindText })
}

// isGoneFromCodeToo is for a deletion that was taken for a stale save. With no node left to link,
// deleting its source is no change of the code, so nothing else would end that conflict.
func (j *job) isGoneFromCodeToo(change state.Pending) bool {
	isStale := slices.ContainsFunc(j.next.Guards, func(g state.Guard) bool { return undoes(change.Change, g) })
	if !isStale || change.Side != state.Design || change.Op() != element.Delete {
		return false
	}
	before, err := j.designBefore(change)
	if err != nil || before.Element(change.Node) == nil {
		return false
	}
	old := before.Element(change.Node)
	parent := j.now.design.Element(idOf(old.Parent))
	if parent == nil || mirror.Words(old) == "" {
		return false
	}
	screen := j.link(parent.Root(), j.codeAsSaved())
	holder := screen.Certain(parent.ID)
	if holder == nil || screen.HasUndrawn(mirror.Words(old)) {
		return false
	}
	isUndrawn := func(e *element.Element) bool { return e.Kind == element.KindText && len(screen.Shows(e)) == 0 }
	return !slices.ContainsFunc(slices.Collect(holder.Source.All()), isUndrawn) // it may only have been reworded
}
