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
	steps, passed := j.stepsTakenBack()
	patch, ok := j.patchBack(steps)
	if !ok || !slices.ContainsFunc(steps, hadEffect) || j.showsAny(passed) {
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
		if t.retraced, t.writes, t.err = true, whole.writes, whole.err; j.isUnanswered(t) || slices.ContainsFunc(j.next.Pending, neverArrived) {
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
	return isDesignsOwn(t.Property)
}

func hadEffect(step state.Step) bool { return len(step.Written)+len(step.Left) > 0 }

// showsAny reports whether the screens of the changed sources now read one of some files. An edit to it
// that had no effect while its part was not shown has one now.
func (j *job) showsAny(paths []string) bool {
	if len(paths) == 0 {
		return false
	}
	for _, screen := range j.allLinked(j.screensUsing(j.before.design, j.changed)) {
		for _, view := range screen.LinkedViews() {
			saved := j.userTrack(view).View
			if slices.ContainsFunc(slices.Concat(saved.Files, saved.Sheets), func(path string) bool { return slices.Contains(paths, path) }) {
				return true
			}
		}
	}
	return false
}

// stepsTakenBack returns the steps that the changed files take back, newest first,
// and the other sources that were saved meanwhile to no effect.
func (j *job) stepsTakenBack() (steps []state.Step, passed []string) {
	versions := map[string]state.Hash{}
	for _, path := range j.changed {
		versions[path] = j.base.Files.Get(path).Hash
	}
	isSaved := func(w state.Write) bool { return slices.Contains(j.changed, w.Path) }
	for _, step := range slices.Backward(j.next.Trail.Steps) {
		if !hadEffect(step) && !step.Joined && !slices.ContainsFunc(step.Saved, isSaved) {
			for _, saved := range step.Saved {
				if isDesign(saved.Path) {
					return nil, nil // a library, whose components the design may use again
				}
				passed = append(passed, saved.Path)
			}
			continue
		}
		for _, saved := range step.Saved {
			if !isSaved(saved) || versions[saved.Path] != saved.After {
				return nil, nil
			}
			versions[saved.Path] = saved.Before
		}
		steps = append(steps, step)
		if !step.Joined && !slices.ContainsFunc(j.changed, func(path string) bool { return versions[path] != j.next.Files.Get(path).Hash }) {
			return steps, passed
		}
	}
	return nil, nil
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
