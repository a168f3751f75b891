package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/state"
)

// Ctrl+Z puts a file back byte for byte. Read as one more edit, it may not be understood as the edit that
// it takes back was: a link has gone with its node, or a class is spelt otherwise. So s2c keeps a trail of
// one side's saves. When that side is back at a point on it, and only s2c has written to the other side
// since, the other side gets back the bytes that it had then.

const longestTrail = 20

// savedSide returns the side that the changed files are of, unless they are of both or of none.
func (j *job) savedSide() (side state.Side, isOne bool) {
	for _, path := range j.changed {
		if side != "" && side != sideOf(path) {
			return "", false
		}
		side = sideOf(path)
	}
	return side, side != ""
}

func sideOf(path string) state.Side {
	if isDesign(path) {
		return state.Design
	}
	return state.Code
}

// followsSaves is false for a pass that has other causes than the saves.
func (j *job) followsSaves() bool { return !j.first && !j.relayed && !j.All && j.Since == "" }

// extendTrail adds what the job has done, or ends the trail if there is no going back past that.
func (j *job) extendTrail(tasks []*task) {
	trail := j.next.Trail
	side, isOne := j.savedSide()
	if isOne && side != trail.Side {
		trail = state.Trail{Side: side}
	}
	j.next.Trail = state.Trail{}
	if !j.followsSaves() || !isOne && len(j.changed) > 0 || j.endedDrift(tasks) {
		return
	}
	step, ok := j.asStep(trail.Side)
	if !ok {
		return
	}
	// What settles a change that an earlier step left belongs to that step.
	trail.Steps = slices.Clone(trail.Steps)
	for _, settled := range missingFrom(j.next.Pending, j.earlier) {
		i := len(trail.Steps) - 1
		for ; i >= 0 && !slices.Contains(trail.Steps[i].Left, settled.Key); i-- {
			trail.Steps[i].Joined = true
		}
		if step.Joined = true; i < 0 || settled.Side != trail.Side {
			return
		}
	}
	if len(step.Saved) > 0 || step.Joined {
		trail.Steps = append(trail.Steps[max(0, len(trail.Steps)+1-longestTrail):], step)
	} else if hadEffect(step) {
		return
	}
	j.next.Trail = trail
}

// endedDrift reports whether the sides have come to agree on something. The reverse change is not to part them again.
func (j *job) endedDrift(tasks []*task) bool {
	return slices.ContainsFunc(tasks, j.overwroteDrift) || slices.ContainsFunc(j.caughtUp, func(change element.Change) bool {
		// One edit serves all the drawings of a piece of code.
		served := func(t *task) bool {
			return t.err == nil && t.Property == change.Property && t.From == change.From && t.To == change.To
		}
		return !isDesignsOwn(change.Property) && !slices.ContainsFunc(tasks, served)
	})
}

// asStep returns what the job has done, unless that is more than to carry one side's changes to the other's files.
func (j *job) asStep(side state.Side) (step state.Step, ok bool) {
	between := func(before, after *state.Base, path string) state.Write {
		return state.Write{Path: path, Before: before.Files.Get(path).Hash, After: after.Files.Get(path).Hash}
	}
	for _, path := range j.changed {
		step.Saved = append(step.Saved, between(j.base, j.saved.base, path))
	}
	for _, drafted := range j.draft.Writes() {
		if write := between(j.saved.base, j.next, drafted.Path); write.Before != write.After {
			if drafted.Creates || sideOf(write.Path) == side {
				return step, false
			}
			step.Written = append(step.Written, write)
		}
	}
	for _, change := range missingFrom(j.earlier, j.next.Pending) {
		if step.Left = append(step.Left, change.Key); change.Side != side {
			return step, false
		}
	}
	return step, true
}

// missingFrom returns the changes that a list lacks, or has with another value.
func missingFrom(list, changes []state.Pending) []state.Pending {
	values := map[sidedKey]element.Value{}
	for _, change := range list {
		values[sidedKey{change.Key, change.Side}] = change.To
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change state.Pending) bool {
		value, has := values[sidedKey{change.Key, change.Side}]
		return has && value == change.To
	})
}
