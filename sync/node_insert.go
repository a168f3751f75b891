package sync

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/state"
)

// insertInCode builds a new node: as a changed copy of its neighbour where that has its shape, or else from scratch.
func (j *job) insertInCode(t *task, design *pen.Document) error {
	added := j.now.design.Element(t.Node)
	if added == nil || added.Parent == nil {
		return needless("the node is gone")
	}
	if err := j.ensureAllNew(t, added, design); err != nil {
		return err
	}
	position := slices.Index(added.Parent.Children, added)
	return j.forEachBinding(t, design, func(e codeEdit) error {
		parent := j.now.design.Element(e.Design.ID)
		if parent == nil || position >= len(parent.Children) || e.Design.ID != added.Parent.ID && !slices.Contains(parent.Children[position].Origins, added.ID) {
			return nil // an instance with children of its own
		}
		node, track := parent.Children[position], j.track(e.view())
		holder, after, err := j.placeOf(e, track, node)
		if err != nil || j.isBuilt(e, track, node, holder) {
			return err
		}
		if err := j.ensureNoRival(t, node.Parent.ID, predecessorID(node)); err != nil {
			return err
		}
		cameBack := func(_ state.Removal, old *element.Element) bool {
			isRedrawn := mirror.Words(old) != "" && j.now.design.Element(old.ID) == nil
			return old.Root().ID == added.Root().ID && looksSame(old, added) && (old.ID == added.ID || isRedrawn)
		}
		if removal, _ := j.removalOf(state.Design, cameBack); removal != nil {
			return j.restoreInCode(e, removal, holder, after)
		}
		like, before := j.likeNeighbour(e, node)
		if like != nil && extent(e.screen, mirror.NewTrack(e.view()), e.screen.Certain(like.ID).Source).Source.Repeated {
			return sampleData
		}
		for inner := range node.All() {
			if inner.Kind == element.KindVector {
				return element.Refuse("%s is a drawing, which no fast path writes", inner.Label())
			}
		}
		if like != nil {
			tracks := maps.Clone(j.tracks)
			err = j.draft.Attempt(func() error { return j.cloneInCode(e, node, like, before) })
			if !isRefusal(err) {
				return err
			}
			j.tracks, err = tracks, cmp.Or(j.reread(), err)
			if len(track.View.Traces[track.Of(e.screen.Certain(like.ID).Source)].Entries) > 0 {
				return err // beside a list's items, only another entry will do
			}
		}
		return j.renderInCode(e, node, holder, after)
	})
}

// ensureAllNew refuses what would copy elements that the code has, or write one that shows nothing yet.
func (j *job) ensureAllNew(t *task, added *element.Element, before *pen.Document) error {
	if added.Get(element.Visible).Text == "false" {
		return waitFor("it is hidden, and follows once it shows")
	}
	if mirror.IsBlank(added) {
		return waitFor("it is still empty, and follows once it shows something")
	}
	if t.contested {
		return nil
	}
	for inner := range added.All() {
		if before.ElementOn(t.Screen(), inner.ID) != nil {
			return element.Refuse("it is put around %s, which the code has already; wrap it there by hand", inner.Label())
		}
	}
	return nil
}

func predecessorID(node *element.Element) string {
	if at := slices.Index(node.Parent.Children, node); at > 0 {
		return node.Parent.Children[at-1].ID
	}
	return ""
}

// ensureNoRival refuses an insertion where the other side has added something else, which may be
// the same thing in other words. A direction settles it.
func (j *job) ensureNoRival(t *task, parent, after string) error {
	for _, other := range j.unbuilt() {
		if other.Side == t.Side || j.Request.Direction != "" || other.done && !isRefusal(other.err) {
			continue
		}
		node := j.now.design.Element(other.Node)
		if other.Insertion != nil && other.Insertion.Parent == parent && other.Insertion.After == after ||
			node != nil && idOf(node.Parent) == parent && predecessorID(node) == after {
			return waitFor("the %s has added %s in the same place; if they are one thing, word them alike, and if not, sync with -d", other.Side, other.Subject)
		}
	}
	return nil
}

// isBuilt reports whether the code has a node already: because it was added on both sides,
// the design is catching up, or another drawing of the same place has just been carried.
func (j *job) isBuilt(e codeEdit, track *mirror.Track, node, holder *element.Element) bool {
	words, drawn := mirror.Words(node), element.Index(e.Design.Children)
	needed := 0
	for _, sibling := range node.Parent.Children[slices.Index(node.Parent.Children, node):] {
		if (drawn[sibling.ID] == nil || sibling == node) && mirror.Words(sibling) == words {
			needed++
		}
	}
	var count func(source *element.Element) int
	count = func(source *element.Element) (found int) {
		isFree := true
		for inner := range source.All() {
			isFree = isFree && len(e.screen.Shows(track.Original(inner))) == 0
		}
		if isFree && mirror.Words(source) == words && (words != "" || track.Original(source) == nil && source.Parent == holder) {
			return 1
		}
		for _, child := range source.Children {
			found += count(child)
		}
		return found
	}
	if count(holder) >= needed {
		return true
	}
	// The code may group the same things otherwise.
	var fresh []string
	for _, child := range holder.Children {
		if track.Original(child) == nil {
			fresh = append(fresh, mirror.Words(child))
		}
	}
	return needed == 1 && len(node.Children) > 1 && words != "" && strings.Contains(" "+strings.Join(fresh, " ")+" ", " "+words+" ")
}

// add makes an edit that must only add to the parent of a slot, and returns the new element.
func (j *job) add(e codeEdit, at slot, patch edit.Patch) (added *element.Element, err error) {
	e.slot, e.added = &at, &added
	e.readsBack = func(after *mirror.Track) error {
		inside := slices.DeleteFunc(after.Added(), func(root *element.Element) bool { return !mirror.Holds(after.Of(at.parent), root) })
		if len(inside) != 1 || len(after.Removed()) > 1 {
			return errNoReadBack
		}
		added = inside[0]
		return nil
	}
	err = j.try(e, patch)
	return added, err
}
