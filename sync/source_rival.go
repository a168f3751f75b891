package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/state"
)

// When both sides add something in one place, both wait, and the linker pairs the two by their
// position. They are not one thing until someone says so, and an edit to the code's must not reach the design's.

// rivalOf returns the waiting design node that an edit would change only by that pairing, or nil.
func (j *job) rivalOf(e sourceEdit) *element.Element {
	for _, waiting := range j.next.Pending {
		if waiting.Side != state.Design || waiting.Op() != element.Insert || waiting.Node != e.Node && !slices.Contains(e.Within, waiting.Node) {
			continue
		}
		l := e.screen.Certain(waiting.Node)
		if l != nil && slices.ContainsFunc(j.next.Pending, func(other state.Pending) bool {
			added := other.Insertion
			return other.Op() == element.Insert && added != nil && added.Parent == idOf(l.Design.Parent) && added.Words == mirror.Words(l.Source)
		}) {
			return l.Design
		}
	}
	return nil
}

// asRevisedInsertion tells the code's insertion anew, as it is after an edit; unless it is gone, or now says what its rival does.
func (j *job) asRevisedInsertion(e sourceEdit, rival *element.Element) (state.Pending, bool) {
	track := j.userTrack(e.view)
	added := track.Of(e.screen.Certain(rival.ID).Source)
	if added == nil || mirror.Words(added) == mirror.Words(rival) {
		return state.Pending{}, false
	}
	if added.Kind == element.KindText && len(added.Parent.Children) == 1 {
		added = added.Parent // its tag is what was inserted
	}
	e.Effect = mirror.Insertion(rival.Parent, added)
	if at := slices.Index(rival.Parent.Children, rival); at > 0 {
		e.After = rival.Parent.Children[at-1]
	}
	return j.drawInsertion(e, j.inCode(e.Change), track), true
}

// standBack lines up the code's waiting insertions behind a node that has just been built in their place, as the code now has them.
func (j *job) standBack(built *task) {
	node := j.now.design.Element(built.Node)
	if built.Side != state.Design || built.Op() != element.Insert || node == nil || node.Parent == nil {
		return
	}
	for i, waiting := range j.next.Pending {
		if added := waiting.Insertion; waiting.Op() == element.Insert && added != nil && added.Parent == node.Parent.ID && added.After == predecessorID(node) {
			behind := *added // the base shares it
			behind.After = node.ID
			j.next.Pending[i].Insertion = &behind
		}
	}
}
