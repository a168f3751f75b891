package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/state"
)

// carryToDesign makes a change of the code in the design, and reads it back.
func (j *job) carryToDesign(t *task, before *pen.Document) error {
	if t.Op() == element.Insert {
		return j.insertInDesign(t, before)
	}
	node := j.now.design.Element(t.Node)
	if node == nil {
		return alreadySo
	}
	var holds func(now *element.Element) bool
	var err error
	switch {
	case t.Op() == element.Delete:
		if slices.ContainsFunc(j.batch, func(other *task) bool { return replaces(other, t) }) {
			return element.Refuse("what replaces it could not be added")
		}
		t.overwrote, err = t.From, j.patch(j.now.design.Delete(t.Node))
		holds = func(now *element.Element) bool { return now == nil || now.Get(element.Visible).Text == "false" }
	case t.Property == element.Order:
		ids := slices.DeleteFunc(t.To.IDs(), func(id string) bool { return !slices.Contains(node.ChildIDs(), id) })
		t.overwrote, err = element.OrderOf(node.ChildIDs()), j.patch(j.now.design.Reorder(t.Node, ids))
		holds = func(now *element.Element) bool { return now != nil && element.SameOrder(now.ChildIDs(), ids) }
	case t.Property == element.Parent:
		after := ""
		if t.Insertion != nil {
			after = t.Insertion.After
		}
		t.overwrote, err = t.From, j.patch(j.now.design.Move(t.Node, t.To.Text, after))
		holds = func(now *element.Element) bool { return now != nil && idOf(now.Parent) == t.To.Text }
	default:
		t.overwrote = node.Get(t.Property)
		if t.drifted {
			t.To = mirror.Carry(t.Property, t.overwrote, t.To, t.To)
		}
		return j.setInDesign(t.Node, t.Property, t.To)
	}
	if err == nil && !holds(j.now.design.Element(t.Node)) {
		return errNoReadBack
	}
	return err
}

// replaces reports whether a task is a refused insertion beside a deletion.
func replaces(insertion, deletion *task) bool {
	return isRefusal(insertion.err) && insertion.Side == state.Code && insertion.Op() == element.Insert && slices.Equal(insertion.Within, deletion.Within)
}

func (j *job) setInDesign(id string, property element.Property, value element.Value) error {
	if value.Type == element.TypeOpaque {
		return element.Refuse("the code now says %q, and the design's sample does not fit it; change the design by hand", value.Text)
	}
	if err := j.patch(j.now.design.SetProperty(id, property, value)); err != nil {
		return err
	}
	return j.ensureDesignSays(id, property, value)
}

func (j *job) ensureDesignSays(id string, property element.Property, value element.Value) error {
	if now := j.now.design.Element(id); now == nil || !mirror.Agree(property, now.Get(property), value) && !value.Absent() {
		return errNoReadBack
	}
	return nil
}

func (j *job) insertInDesign(t *task, before *pen.Document) error {
	if t.Insertion == nil { // the code kept what the design deleted
		return j.patch(j.now.design.Restore(before, t.Node))
	}
	parent := j.now.design.Element(t.Insertion.Parent)
	switch {
	case parent == nil:
		return needless("its parent is gone")
	case j.isDrawn(t, parent, before):
		return alreadySo
	}
	if restored, err := j.restoreSameMarkup(t, parent); restored || err != nil {
		return err
	}
	if err := j.ensureNoRival(t, parent.ID, t.Insertion.After); err != nil {
		return err
	}
	if restored, err := j.restoreInDesign(t, parent); restored || err != nil {
		return err
	}
	if t.Insertion.Element == nil {
		return element.Refusal(t.Insertion.Refusal)
	}
	id, err := j.draw(t, parent)
	if err != nil {
		return err
	}
	added := j.now.design.Element(id)
	if added == nil || mirror.Words(added) != mirror.Words(t.Insertion.Element) {
		return errNoReadBack
	}
	t.created = id
	return nil
}

// isDrawn reports whether the design has what the code added: among what is new in it, or was never linked.
func (j *job) isDrawn(t *task, parent *element.Element, before *pen.Document) bool {
	old := before.Element(parent.ID)
	if old == nil {
		return false
	}
	screen := j.linked(old.Root())
	created := func(id string) bool {
		return slices.ContainsFunc(j.batch, func(other *task) bool { return other.created == id })
	}
	for e := range parent.All() {
		words, isNew := mirror.Words(e), before.ElementOn(screen.Design.ID, e.ID) == nil
		isFree := isNew || words != "" && e.Parent == parent && screen.Certain(e.ID) == nil && e.Get(element.Visible).Text != "false"
		if words == t.Insertion.Words && isFree && (e.Parent == parent || words != "") && !slices.ContainsFunc(append(e.Ancestors(), e.ID), created) {
			return true
		}
	}
	return false
}

// draw adds an element to the design, as a changed copy of a sibling or an instance where there is one like it.
func (j *job) draw(t *task, parent *element.Element) (string, error) {
	insertion := t.Insertion
	ids, after := parent.ChildIDs(), insertion.After
	if !slices.Contains(ids, after) {
		after = ""
	}
	// The id of a deleted node is not free: a conflict or a removal may still name it.
	occasion := state.RunID(j.store.State.LastRun+1) + t.Node
	if insertion.Like == "" || j.now.design.Element(insertion.Like) == nil {
		patch, id, err := j.now.design.Insert(parent.ID, after, insertion.Element, occasion)
		return id, j.patch(patch, err)
	}
	patch, id, err := j.now.design.Clone(insertion.Like, parent.ID, after, occasion)
	if err := j.patch(patch, err); err != nil {
		return "", err
	}
	mirror.Zip(j.now.design.Element(id), insertion.Element, func(copied, wanted *element.Element) {
		for _, property := range differingProperties(copied, wanted) {
			if err == nil {
				err = j.setInDesign(copied.ID, property, wanted.Get(property))
			}
		}
	})
	if err != nil {
		return id, err
	}
	return id, j.renameCopy(id, insertion.Like)
}
