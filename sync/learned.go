package sync

import (
	"fmt"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/mirror"
	"s2c/internal/source"
	"s2c/internal/source/render"
	"s2c/state"
)

// What the model writes for a node is that node's source, even where aligning the two would leave
// a doubt. Such a link is kept as a line in the state, and follows the line through later edits.

// learn links a node to the element that was written for it, if there is just one.
func (j *job) learn(node *element.Element, found []*element.Element) bool {
	if len(found) == 0 || slices.ContainsFunc(found, func(e *element.Element) bool { return !mirror.SameMarkup(e, found[0]) }) {
		return false
	}
	at := found[0].Source
	text, _ := j.current(at.File)
	others := slices.DeleteFunc(slices.Clone(j.next.Learned), func(l state.Link) bool { return l.Node == node.ID })
	j.next.Learned = append(slices.Clip(others), state.Link{Node: node.ID, File: at.File, In: state.Sum(text), Line: at.Line, Run: j.store.State.LastRun + 1})
	if l := j.link(node.Root(), j.codeNow()).Certain(node.ID); l == nil || l.Source.Source == nil || !mirror.SameMarkup(l.Source, found[0]) || mirror.Words(l.Source) != mirror.Words(found[0]) {
		j.next.Learned = others // the line does not single it out
	}
	return true
}

// learnWithin links what is new in the design to what the edit added with the same words.
func (t *trial) learnWithin(root *element.Element) {
	const mostLearned = 12 // each costs an alignment
	c, learned := t.compare(root.Root()), 0
	for node := range root.All() {
		words := mirror.Words(node)
		if words == "" || node != root && node.Kind != element.KindText || learned == mostLearned || t.link(root.Root(), t.codeNow()).Certain(node.ID) != nil {
			continue
		}
		var found []*element.Element
		for _, track := range c.edited {
			for _, added := range track.Added() {
				for e := range added.All() {
					if e.Kind == node.Kind && mirror.Words(e) == words && (e == added || node.Kind == element.KindText) {
						found = append(found, e)
					}
				}
			}
		}
		if t.learn(node, found) {
			learned++
		}
	}
}

// learnedPins returns the learned links of some nodes, at the lines where a version of the code has them.
func (j *job) learnedPins(nodes map[string]*element.Element, code *source.Code) (pins []link.Pin) {
	for _, learned := range j.next.Learned {
		isOverruled := slices.ContainsFunc(j.pins, func(pin Pin) bool { return pin.Node == learned.Node })
		if nodes[learned.Node] == nil || isOverruled {
			continue
		}
		text, _ := code.Read(learned.File)
		pin := link.Pin{Node: learned.Node, File: learned.File, Line: j.follow(learned, text)}
		if node := nodes[learned.Node]; pin.Line > 0 && singlesOut(pin, node, code.Views(node.Root())) {
			pins = append(pins, pin)
		}
	}
	return pins
}

// singlesOut reports whether a line names one element. Where it shows several, as for a list,
// the node's words have to be written for just one of them.
func singlesOut(pin link.Pin, node *element.Element, views []*render.View) bool {
	isShared, alike := false, map[string]bool{}
	for _, view := range views {
		named := 0
		for e, trace := range view.Traces {
			if e.Kind != node.Kind || e.Source.File != pin.File || e.Source.Line != pin.Line {
				continue
			}
			if named++; mirror.Words(e) != mirror.Words(node) {
				continue
			}
			written := mirror.Instance(view, e)
			if len(trace.Text) > 0 {
				written = fmt.Sprint(trace.Text[0].Path, trace.Text[0].Span)
			}
			alike[written] = true
		}
		isShared = isShared || named > 1
	}
	return !isShared || len(alike) == 1
}

func (j *job) follow(learned state.Link, text []byte) int {
	if state.Sum(text) == learned.In {
		return learned.Line
	}
	old, _ := j.store.Blob(learned.In) // without it the link is forgotten
	return edit.FollowLine(old, text, learned.Line)
}

// forgetLearned drops the links that a run revealed: it may have been undone for picking the wrong element.
func (e *Engine) forgetLearned(run int) {
	for _, branch := range e.store.State.Branches {
		for _, base := range branch.Bases {
			base.Learned = slices.DeleteFunc(base.Learned, func(l state.Link) bool { return l.Run == run })
		}
	}
}

// refreshLearned moves the learned links to the files as they will be, and forgets those that are gone.
func (j *job) refreshLearned() {
	var kept []state.Link
	for _, learned := range j.next.Learned {
		if file := j.next.Files.Get(learned.File); file.Hash != learned.In {
			text, _ := j.stored(j.next)(learned.File)
			learned.In, learned.Line = file.Hash, j.follow(learned, text)
		}
		if learned.Line > 0 {
			kept = append(kept, learned)
		}
	}
	j.next.Learned = kept
}
