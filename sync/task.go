package sync

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/verify"
	"s2c/state"
)

// task is a change on its way to the other side.
type task struct {
	state.Pending
	// contested is true when it won a conflict, stale when that was with a stale save,
	// and drifted when nobody made the change.
	contested, stale, drifted bool
	// follows is true for an edit inside something that another task has to bring back first.
	follows bool
	// redrawn is true for both ends of a node that only got a new id.
	redrawn bool
	// retraced is true when it was carried by going back along the trail.
	retraced bool

	// bindings are the links of a design's change, or unbound why it has none.
	bindings []binding
	unbound  error

	done      bool
	route     Route
	writes    []edit.Write
	overwrote element.Value
	// created is the ID of a node that it added to the design.
	created string
	// note says what a person should know of the edit.
	note string
	// err is nil, an [element.Refusal], a [needless] or a failure.
	err error
}

// needless is the reason why a change calls for no edit.
type needless string

func (n needless) Error() string { return string(n) }

const alreadySo needless = "both sides already say the same"

// notYet is a refusal that no model could help with: the change is unfinished, or waits for a person.
type notYet struct{ element.Refusal }

func (n notYet) Unwrap() error { return n.Refusal }

func waitFor(format string, args ...any) error {
	return notYet{element.Refusal(fmt.Sprintf(format, args...))}
}

// isForModel reports whether the model may succeed where a task was refused. In the design it has
// the same operations as the fast paths, so it is only asked for what takes judgement.
func (t *task) isForModel() bool {
	if _, waits := errors.AsType[notYet](t.err); waits || t.Held {
		return false
	}
	if t.Side == state.Design {
		return t.Token == "" || t.To.Known()
	}
	isUndrawn := t.Op() == element.Insert && t.Insertion != nil
	return t.Token == "" && (isUndrawn || t.Op() == element.SetText && !t.To.Known() || t.Property == element.StrokeWidth || errors.Is(t.err, errOnlyInEditor))
}

// attempt makes one edit for some tasks, all or nothing. step patches the draft and checks the result.
func (j *job) attempt(route Route, tasks []*task, step func() error) {
	before, tracks, removals := maps.Clone(j.draft), maps.Clone(j.tracks), j.next.Removals
	err := j.draft.Attempt(func() error {
		if err := step(); err != nil || !slices.ContainsFunc(tasks, func(t *task) bool { return t.Held }) {
			return err
		}
		return errHeld
	})
	writes := j.draft.Since(before)
	if err != nil {
		j.tracks, j.next.Removals, err = tracks, removals, cmp.Or(j.reread(), err)
	} else if len(writes) == 0 {
		err = alreadySo
	}
	for _, t := range tasks {
		t.done, t.route, t.writes, t.err = true, route, writes, err
	}
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[element.Refusal](err)
	return refused
}

func pathsOf(writes []edit.Write) (paths []string) {
	for _, write := range writes {
		paths = append(paths, write.Path)
	}
	return paths
}

// patch applies a patch to the draft, and makes sure that every file still parses.
func (j *job) patch(patch edit.Patch, refused error) error {
	if refused != nil {
		return refused
	}
	return j.patchWhile(patch, func() {})
}

// patchWhile is [job.patch] with work on the patched version, for which the check of its syntax leaves a core free.
func (j *job) patchWhile(patch edit.Patch, meanwhile func()) error {
	if j.riding != nil && !patch.IsEmpty() {
		return j.await(leg{patch: patch})
	}
	for path := range patch {
		if j.postponed[path] {
			return waitFor("%s cannot be read just now", path)
		}
		if err := cmp.Or(j.disk.EnsureWritable(path), j.ensureNotSealed(path)); err != nil {
			return err
		}
	}
	if err := j.draft.Apply(patch, j.stored(j.next)); err != nil {
		return element.Refusal(err.Error())
	}
	var checks errgroup.Group
	for path := range patch {
		write := j.draft[path]
		checks.Go(func() error { return ensureParses(write) })
	}
	err := j.reread()
	if err != nil {
		err = element.Refuse("the edit would not parse: %v", err)
	} else {
		meanwhile()
	}
	return cmp.Or(checks.Wait(), err)
}

// ensureParses also refuses to cut markup from a file that was broken all along, as that may be what is cut.
func ensureParses(write edit.Write) error {
	if isDesign(write.Path) {
		return nil
	}
	broken := verify.Parses(write.Path, write.After)
	if broken != nil || bytes.Count(write.After, []byte("<")) < bytes.Count(write.Before, []byte("<")) {
		if old := verify.Parses(write.Path, write.Before); old != nil {
			return waitFor("%v; the file is edited once it parses", old)
		}
	}
	if broken != nil {
		return element.Refuse("the edit would not parse: %v", broken)
	}
	return nil
}

// conclude reports a task, or keeps it pending.
func (j *job) conclude(t *task) {
	refused := isRefusal(t.err)
	_, skipped := errors.AsType[needless](t.err)
	switch t.Refusal = ""; {
	case refused && (t.drifted || j.Dismiss):
		j.settle(t) // it stays drift
	case refused:
		if t.isForModel() {
			t.Refusal = t.err.Error()
		}
		j.keep(t.Pending, Pending, t.err.Error())
	case t.err != nil && !skipped:
		j.keep(t.Pending, Failed, t.err.Error())
	default:
		j.settle(t)
		if t.Side == state.Design {
			j.liftGuard(t.Key)
		} else if t.err == nil {
			key := t.Key
			key.Node = cmp.Or(t.created, key.Node)
			j.guard(key, t.overwrote, t.stale && len(j.Choices) > 0)
		}
	}
}

// settle reports a change that needs nothing more.
func (j *job) settle(t *task) {
	result := j.result(t.Pending)
	switch {
	case t.err != nil:
		result.Outcome, result.Reason = Ignored, t.err.Error()
	case j.previews():
		result.Outcome, result.Route, result.Files = Planned, t.route, pathsOf(t.writes)
	default:
		result.Outcome, result.Route, result.Files = Applied, t.route, pathsOf(t.writes)
	}
	if t.err == nil {
		result.Reason = t.note
	}
	if errors.Is(t.err, alreadySo) && !t.retraced {
		j.caughtUp = append(j.caughtUp, t.Change)
	}
	if j.overwroteDrift(t) {
		result.Overwrote = t.overwrote.Plain()
	}
	j.report.Changes, j.dirty, j.next.Counted = append(j.report.Changes, result), true, false
}

// overwroteDrift reports whether a task replaced a value that the other side had of its own.
func (j *job) overwroteDrift(t *task) bool {
	isNew := t.Token != "" && !j.hasToken(j.saved, t.Side.Other(), t.Token)
	return t.err == nil && !isNew && t.overwrote.Known() && !t.overwrote.Equal(t.From) && t.Op() != element.Move && t.Property != element.Presence
}
