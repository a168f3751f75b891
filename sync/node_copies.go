package sync

import (
	"cmp"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/state"
)

// routeCopies gives all the nodes that draw one edit of the code their value with one patch, as
// each patch costs a copy and a reading of the design. What it leaves is tried one by one.
func (j *job) routeCopies(tasks []*task) {
	values := slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.done || t.stage() > 0 })
	if len(values) < 2 || slices.ContainsFunc(values, j.mayDependOnOthers) {
		return
	}
	for len(values) > 0 && j.ctx.Err() == nil {
		property := values[0].Property
		// Having one property, they are different nodes, whose splices cannot meet.
		j.setAllInDesign(slices.DeleteFunc(slices.Clone(values), func(t *task) bool { return t.Property != property }))
		values = slices.DeleteFunc(values, func(t *task) bool { return t.Property == property })
	}
}

// mayDependOnOthers is false for a plain value from the code, for a node that inherits nothing.
func (j *job) mayDependOnOthers(t *task) bool {
	node := j.now.design.Element(t.Node)
	return t.Side != state.Code || t.Op() > element.SetStyle || t.drifted || t.Held || t.To.Type == element.TypeOpaque || node == nil || len(node.Origins) > 0
}

func (j *job) setAllInDesign(tasks []*task) {
	all := edit.Patch{}
	tasks = slices.DeleteFunc(tasks, func(t *task) bool {
		before, lost := j.designBefore(t.Pending)
		if lost != nil || j.ensureMatters(t, before) != nil {
			return true
		}
		patch, refused := j.now.design.SetProperty(t.Node, t.Property, t.To)
		for path, splices := range patch {
			all.Add(path, splices...)
		}
		t.overwrote = j.now.design.Element(t.Node).Get(t.Property)
		return refused != nil || patch.IsEmpty()
	})
	if len(tasks) == 0 {
		return
	}
	j.attempt(CodemodRoute, tasks, func() error {
		err := j.patch(all, nil)
		for _, t := range tasks {
			err = cmp.Or(err, j.ensureDesignSays(t.Node, t.Property, t.To))
		}
		return err
	})
	for _, t := range tasks {
		t.done = t.err == nil
	}
}
