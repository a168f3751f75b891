package sync

import (
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/codemod"
	"s2c/internal/source/render"
	"s2c/state"
)

// Things come back: by Ctrl+Z, cut and paste, or a line that was commented out. Building them anew would
// lose what only the other side knew, such as a link's target or a layer's name, so they are put back.

const (
	// mostRemovals bounds the versions of the design that are kept for deletions.
	mostRemovals = 20
	// mostRemovedNodes is higher, as one deletion in the code takes a node from each screen that shows it.
	mostRemovedNodes = 400
)

func (j *job) rememberRemoval(t *task) error {
	removal := state.Removal{Side: t.Side, Node: t.Node, Design: t.Before, Markup: t.Markup}
	for _, write := range t.writes {
		if isSource(write.Path) {
			kept, err := j.store.Keep(write)
			if err != nil {
				return err
			}
			removal.Writes = append(removal.Writes, kept)
		}
	}
	removals, versions := append(j.next.Removals, removal), map[state.Hash]bool{}
	for i, kept := range slices.Backward(removals) {
		if versions[kept.Design] = true; len(versions) > mostRemovals || len(removals)-i > mostRemovedNodes {
			removals = removals[i+1:]
			break
		}
	}
	j.next.Removals = removals
	return nil
}

// removalOf returns a side's latest deletion of a node that passes a test, and that node as it was.
func (j *job) removalOf(side state.Side, test func(removal state.Removal, old *element.Element) bool) (*state.Removal, *element.Element) {
	for _, removal := range slices.Backward(j.next.Removals) {
		if removal.Side != side {
			continue
		}
		if design, err := j.designBefore(state.Pending{Before: removal.Design}); err == nil {
			if old := design.Element(removal.Node); old != nil && old.Parent != nil && test(removal, old) {
				return &removal, old
			}
		}
	}
	return nil, nil
}

func (j *job) forgetRemoval(removal *state.Removal) {
	j.next.Removals = slices.DeleteFunc(slices.Clone(j.next.Removals), func(other state.Removal) bool { return other.Node == removal.Node })
}

// looksSame reports whether two subtrees of the design draw the same, whatever their ids.
func looksSame(a, b *element.Element) bool {
	same := true
	return mirror.Zip(a, b, func(a, b *element.Element) { same = same && len(differingProperties(a, b)) == 0 }) && same
}

// restoreInCode takes back the edit that deleted a node's source, and puts that where the node now is.
func (j *job) restoreInCode(e codeEdit, removal *state.Removal, holder, after *element.Element) error {
	writes, err := j.store.Writes(removal.Writes)
	if err != nil {
		return err
	}
	patch := edit.Patch{}
	for _, write := range writes {
		text, err := j.current(write.Path)
		var reverted []byte
		if err == nil {
			reverted, err = write.Revert(text)
		}
		if err != nil {
			return element.Refuse("its code was deleted from %s, which has changed there since; `s2c log` shows what to put back", write.Path)
		}
		patch.Add(write.Path, edit.Replace(edit.Span{End: len(text)}, string(reverted)))
	}
	before := j.track(e.view())
	if err := j.patch(patch, nil); err != nil {
		return err
	}
	track := j.track(e.view())
	if track == before || len(track.Added()) != 1 {
		return errNoReadBack
	}
	restored, holder, after := track.Added()[0], track.Of(holder), track.Of(after)
	if holder == nil {
		return errNoReadBack
	}
	if at := slices.Index(holder.Children, restored); at < 0 || at != slices.Index(holder.Children, after)+1 {
		err = j.patch(codemod.Move(track.View, restored, holder, after))
	}
	if err == nil {
		j.forgetRemoval(removal)
	}
	return err
}

// markupSum sums up the markup that came or went with an element: all around it that the other version
// of the view lacks, what that says, and what stands before it.
func markupSum(view *render.View, e *element.Element, inOther func(*element.Element) *element.Element) state.Hash {
	for inOther(e.Parent) == nil {
		e = e.Parent
	}
	markup, _, _ := spellings(view, e)
	place := tagText(view, e.Parent)
	if at := slices.Index(e.Parent.Children, e); at > 0 {
		place += mirror.Words(e.Parent.Children[at-1])
	}
	return state.Sum(withoutSpace(slices.Concat(markup, []byte(mirror.Words(e)+place))))
}

// removalBy returns the removal of a node that went with some markup, and is still gone. The node may say other words
// than the markup, and lie in a component, or a level above or below the parent that the markup would be given.
func (j *job) removalBy(markup state.Hash, parent *element.Element) *state.Removal {
	if markup == (state.Hash{}) || !slices.ContainsFunc(j.next.Removals, func(r state.Removal) bool { return r.Markup == markup }) {
		return nil
	}
	near := slices.Concat(parent.Ancestors(), parent.Origins, []string{parent.ID})
	removal, _ := j.removalOf(state.Code, func(removal state.Removal, old *element.Element) bool {
		isNear := slices.Contains(near, old.Parent.ID) || slices.Contains(old.Ancestors(), parent.ID)
		return removal.Markup == markup && isNear && j.now.design.Element(old.Parent.ID) != nil && j.now.design.Element(old.ID) == nil
	})
	return removal
}

// restoreSameMarkup puts back all the nodes that went with the markup that has now come back to its place.
func (j *job) restoreSameMarkup(t *task, parent *element.Element) (restored bool, err error) {
	for removal := j.removalBy(t.Markup, parent); removal != nil && err == nil; removal = j.removalBy(t.Markup, parent) {
		restored, t.created, err = true, removal.Node, j.restoreNode(removal)
	}
	return restored, err
}

// restoreNode gives the design back a node as it was, and forgets its removal.
func (j *job) restoreNode(removal *state.Removal) error {
	earlier, err := j.designBefore(state.Pending{Before: removal.Design})
	if err == nil {
		err = j.patch(j.now.design.Restore(earlier, removal.Node))
	}
	if err == nil {
		j.forgetRemoval(removal)
	}
	return err
}

// restoreInDesign puts back the node whose source had been deleted, if an insertion is that source
// again: in the same words, or retyped in the same place.
func (j *job) restoreInDesign(t *task, parent *element.Element) (restored bool, err error) {
	insertion := t.Insertion
	removal, old := j.removalOf(state.Code, func(_ state.Removal, old *element.Element) bool {
		retyped := old.Kind == element.KindText && insertion.Element != nil && insertion.Element.Kind == old.Kind && predecessorID(old) == insertion.After
		return old.Parent.ID == parent.ID && j.now.design.Element(old.ID) == nil && (mirror.Words(old) == insertion.Words || retyped)
	})
	if removal == nil {
		return false, nil
	}
	if j.riding != nil {
		return false, errLeftBehind // another insertion might bring back the same node
	}
	err = j.restoreNode(removal)
	if err == nil && predecessorID(j.now.design.Element(old.ID)) != insertion.After && j.now.design.Element(insertion.After) != nil {
		err = j.patch(j.now.design.Move(old.ID, parent.ID, insertion.After))
	}
	if old.Kind == element.KindText && insertion.Element != nil {
		for _, property := range differingProperties(old, insertion.Element) {
			if value := insertion.Element.Props[property]; err == nil && value.Known() {
				err = j.setInDesign(old.ID, property, value)
			}
		}
	}
	t.created = old.ID
	return true, err
}

// routeRedrawn pairs a node that left a screen with a new one there that says the same: the two ends of
// a cut and paste, of detaching an instance, or of making a component. At most that is a move.
func (j *job) routeRedrawn(tasks []*task) {
	for _, arrival := range tasks {
		node := j.now.design.Element(arrival.Node)
		if arrival.Side != state.Design || arrival.Op() != element.Insert || node == nil || node.Parent == nil {
			continue
		}
		for _, departure := range tasks {
			design, err := j.designBefore(departure.Pending)
			if arrival.done || departure.done || departure.Side != state.Design || err != nil || departure.Op() != element.Delete && departure.Property != element.Parent {
				continue
			}
			old, now := design.Element(departure.Node), j.now.design.Element(departure.Node)
			if old == nil || old.Root().ID != node.Root().ID || now != nil && now.Root() == node.Root() || !isRedrawing(old, node) {
				continue
			}
			arrival.Held, departure.Held = false, false
			j.attempt(CodemodRoute, []*task{arrival, departure}, func() error {
				if !looksSame(old, node) {
					return element.Refuse("%s was drawn anew and restyled at once; restyle the code by hand", node.Label())
				}
				if old.Parent.ID == node.Parent.ID && predecessorID(old) == predecessorID(node) {
					return nil
				}
				return j.moveInCode(departure, design, func(e codeEdit) *element.Element {
					return j.now.design.Element(strings.TrimSuffix(e.Design.ID, old.ID) + node.ID) // also inside an instance
				})
			})
			arrival.redrawn, departure.redrawn = true, true
		}
	}
}

func isRedrawing(old, node *element.Element) bool {
	return looksSame(old, node) || mirror.Words(old) != "" && mirror.Words(old) == mirror.Words(node)
}
