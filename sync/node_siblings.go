package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/state"
)

// New neighbours are built in the order of their changes. One that has been pending comes first among those, wherever it stands.

// orderNewSiblings puts the design's new children of each parent last to first, as they stand now.
func (j *job) orderNewSiblings(tasks []*task) {
	places := map[*element.Element][]int{}
	for i, t := range tasks {
		if node := j.now.design.Element(t.Node); t.Side == state.Design && t.arrives() && node != nil && node.Parent != nil {
			places[node.Parent] = append(places[node.Parent], i)
		}
	}
	for parent, free := range places {
		siblings := map[string][]*task{}
		for _, i := range free {
			siblings[tasks[i].Node] = append(siblings[tasks[i].Node], tasks[i])
		}
		for _, child := range slices.Backward(parent.Children) {
			for _, t := range siblings[child.ID] {
				tasks[free[0]], free = t, free[1:]
			}
		}
	}
}

// notePendingBehind remembers the nearest pending insertion that the code shows after a new element, in the same place.
func (j *job) notePendingBehind(change state.Pending, added *element.Element) {
	waiting := slices.DeleteFunc(slices.Clone(j.next.Pending), func(p state.Pending) bool {
		return p.Op() != element.Insert || p.Insertion == nil || p.Insertion.Parent != change.Insertion.Parent || p.Insertion.After != change.Insertion.After
	})
	for _, sibling := range added.Parent.Children[slices.Index(added.Parent.Children, added)+1:] {
		if i := slices.IndexFunc(waiting, func(p state.Pending) bool { return p.Insertion.Words == mirror.Words(sibling) }); i >= 0 {
			j.pendingBehind[change.Key] = waiting[i].Key
			return
		}
	}
}

// inOrderOfCode moves the code's new insertions ahead of the pending ones that they stand before.
func (j *job) inOrderOfCode(changes []state.Pending) []state.Pending {
	for i, change := range changes {
		if behind, ok := j.pendingBehind[change.Key]; ok {
			if at := slices.IndexFunc(changes[:i], func(p state.Pending) bool { return p.Key == behind }); at >= 0 {
				copy(changes[at+1:], changes[at:i])
				changes[at] = change
			}
		}
	}
	return changes
}
