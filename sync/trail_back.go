package sync

import (
	"errors"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/pen"
	"s2c/state"
)

// retrace answers a save that goes back along the trail, and returns its changes as tasks.
func (j *job) retrace() (tasks []*task, retraced bool) {
	side, isOne := j.savedSide()
	if !isOne || side != j.next.Trail.Side || !j.followsSaves() || j.policy().admit(side) != carry {
		return nil, false
	}
	steps := j.stepsTakenBack()
	patch, ok := j.patchBack(steps)
	if steps == nil || !ok {
		return nil, false
	}
	left := map[element.Key]bool{}
	for _, step := range steps {
		for _, key := range step.Left {
			left[key] = true
		}
	}
	isLeft := func(change state.Pending) bool { return change.Side == side && left[change.Key] }
	whole, changes := &task{}, j.diffTokens()
	j.attempt(CodemodRoute, []*task{whole}, func() error {
		if err := j.patch(patch, nil); err != nil {
			return err
		}
		tasks = j.tasksBack(side, changes)
		if j.holdMassDeletions(tasks); slices.ContainsFunc(tasks, func(t *task) bool { return t.Held }) {
			return errHeld
		}
		return nil
	})
	if whole.err != nil && !errors.Is(whole.err, alreadySo) {
		return nil, false
	}
	for _, t := range tasks {
		neverArrived := func(p state.Pending) bool { return p.Key == t.Key && isLeft(p) && p.From.Equal(t.To) }
		if t.writes, t.err = whole.writes, whole.err; j.isUnanswered(t) || slices.ContainsFunc(j.next.Pending, neverArrived) {
			t.writes, t.err = nil, alreadySo
		}
	}
	j.next.Pending, j.dirty = slices.DeleteFunc(j.next.Pending, isLeft), true
	return tasks, true
}

// tasksBack adds the changes to nodes to those of tokens. The design tells them, whichever side went back.
func (j *job) tasksBack(side state.Side, tokens []state.Pending) (tasks []*task) {
	for _, change := range tokens {
		tasks = append(tasks, &task{Pending: change, done: true, route: TokenRoute, overwrote: change.From})
	}
	for _, change := range pen.Diff(j.before.design, j.now.design) {
		pending := state.Pending{Change: change, Side: side, Before: j.base.Files.Get(j.design).Hash}
		tasks = append(tasks, &task{Pending: pending, done: true, route: CodemodRoute, overwrote: change.From})
	}
	return tasks
}

// isUnanswered reports whether going back has left the other side as it is, as far as a task goes.
func (j *job) isUnanswered(t *task) bool {
	if t.Token != "" {
		return j.tokenValue(j.saved, t.Side.Other(), t.Token, t.Theme) == j.tokenValue(j.now, t.Side.Other(), t.Token, t.Theme)
	}
	return t.Property == element.LayerName || t.Property == element.Canvas
}

// stepsTakenBack returns the steps that the changed files take back, newest first.
func (j *job) stepsTakenBack() (steps []state.Step) {
	versions := map[string]state.Hash{}
	for _, path := range j.changed {
		versions[path] = j.base.Files.Get(path).Hash
	}
	isSaved := func(w state.Write) bool { return slices.Contains(j.changed, w.Path) }
	for _, step := range slices.Backward(j.next.Trail.Steps) {
		if len(step.Written)+len(step.Left) == 0 && !step.Joined && !slices.ContainsFunc(step.Saved, isSaved) {
			continue // an edit to the logic of another file
		}
		for _, saved := range step.Saved {
			if !isSaved(saved) || versions[saved.Path] != saved.After {
				return nil
			}
			versions[saved.Path] = saved.Before
		}
		steps = append(steps, step)
		if !step.Joined && !slices.ContainsFunc(j.changed, func(path string) bool { return versions[path] != j.next.Files.Get(path).Hash }) {
			return steps
		}
	}
	return nil
}

// patchBack returns what takes back s2c's writes, unless a file has changed since or its old bytes are no longer kept.
func (j *job) patchBack(steps []state.Step) (patch edit.Patch, ok bool) {
	versions := map[string]state.Hash{}
	for _, step := range steps {
		for _, write := range step.Written {
			if _, seen := versions[write.Path]; !seen {
				versions[write.Path] = j.next.Files.Get(write.Path).Hash
			}
			if _, isDrafted := j.draft[write.Path]; isDrafted || versions[write.Path] != write.After {
				return nil, false
			}
			versions[write.Path] = write.Before
		}
	}
	patch = edit.Patch{}
	for path, version := range versions {
		text, _ := j.current(path)
		old, err := j.store.Blob(version)
		if err != nil {
			return nil, false
		}
		patch.Add(path, edit.Replace(edit.Span{End: len(text)}, string(old)))
	}
	return patch, true
}
