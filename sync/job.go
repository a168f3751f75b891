package sync

import (
	"cmp"
	"errors"
	"slices"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/internal/source/render"
	"s2c/state"
)

// job is one mapping's part of a pass.
type job struct {
	*pass
	*mapping
	// base is what the sides last said, and next what they will have said. Both are the job's own copies.
	base, next *state.Base
	// earlier is what was pending when the pass began.
	earlier []state.Pending
	// first is true when there was no base, and relayed in a second round over the same files.
	first, relayed bool

	// changed are the paths that differ between base and next.
	changed   []string
	postponed map[string]bool
	// sighted are the unreadable sources that are new or edited.
	sighted map[string]bool
	// lostFile is true when a source was deleted or emptied.
	lostFile bool
	// caughtUp are the changes by which a side came to say what the other said already.
	caughtUp []element.Change

	// before is the base, saved what is on disk, and now that with the draft.
	before, saved, now version
	tokenLinks         *link.Tokens
	nodeWork
	// damage is set when the pack failed a reader that cannot return an error.
	damage error
}

// nodeWork is what a job learns while it carries changes to nodes.
type nodeWork struct {
	batch []*task
	// riding is the task of a convoy that is running just now.
	riding      *rider
	screens     map[*element.Element]*mirror.Screen
	userTracks  map[*render.View]*mirror.Track
	tracks      map[*render.View]followed
	pastDesigns map[state.Hash]*pen.Document
	outside     map[string]sighting
	pins        []Pin
	// changedTexts holds the changed sources of a version, joined and without white space.
	changedTexts map[*state.Base][]byte
	// pendingBehind has, for an insertion in the code, the pending one that stands after it.
	pendingBehind map[element.Key]element.Key
	// merged are the choices that carry merged values to the code.
	merged []Choice
}

func (p *pass) newJob(m *mapping) *job {
	j := &job{pass: p, mapping: m, base: p.branch.Bases[m.ID], postponed: map[string]bool{}}
	for id, base := range p.branch.Bases {
		isOrphan := !slices.ContainsFunc(p.mappings, func(other *mapping) bool { return other.ID == id })
		if j.base == nil && isOrphan && base.Design == m.design && base.Scope == m.scope {
			delete(p.branch.Bases, id) // the mapping was only renamed
			j.base, p.branch.Bases[m.ID], p.dirty = base, base, true
		}
	}
	if j.first = j.base == nil || j.base.Design != m.design; j.first {
		j.base = &state.Base{Design: m.design, Scope: m.scope}
	}
	j.earlier = j.base.Pending
	return j
}

// again returns a job that goes on from where j ended.
func (j *job) again() *job {
	return &job{pass: j.pass, mapping: j.mapping, base: j.next, earlier: j.earlier, postponed: j.postponed, relayed: true}
}

func (j *job) missedWrites() bool {
	for path, write := range j.draft {
		if j.next != nil && j.holds(path) && j.next.Files.Get(path).Hash != state.Sum(write.After) {
			return true
		}
	}
	return false
}

// begin gives the job its own copies of the base.
func (j *job) begin() error {
	if err := j.store.LoadFiles(&j.base.Files); err != nil {
		return err
	}
	j.base, j.next = j.base.Clone(), j.base.Clone()
	j.next.Scope, j.sighted = j.scope, map[string]bool{}
	j.nodeWork = nodeWork{
		screens: map[*element.Element]*mirror.Screen{}, userTracks: map[*render.View]*mirror.Track{}, tracks: map[*render.View]followed{},
		pastDesigns: map[state.Hash]*pen.Document{}, outside: map[string]sighting{}, changedTexts: map[*state.Base][]byte{},
		pendingBehind: map[element.Key]element.Key{},
	}
	return nil
}

func (j *job) run() error {
	if err := j.begin(); err != nil {
		return err
	}
	err := j.plan()
	err = cmp.Or(j.damage, err)
	if problem, ok := errors.AsType[unreadable](err); ok {
		for _, path := range slices.Concat(j.hints, j.changed) {
			j.unsettled[path] = true
		}
		if j.next = nil; j.patient {
			j.report.unsteady = true
		} else {
			j.report.Problems = append(j.report.Problems, Problem{Mapping: j.ID, Message: problem.Error()})
		}
		return nil
	}
	return err
}

func (j *job) plan() error {
	if err := j.scan(); err != nil {
		return err
	}
	if j.first {
		j.base, j.dirty = j.next.Clone(), true
	} else if len(j.changed) > 0 || j.retries() || j.switched || j.then != nil {
		if err := j.ensureGitIsStill(); err != nil {
			return err
		}
	}
	for _, step := range []func() error{j.arrive, j.rewind, j.setAsideBroken, j.noticeStaleSources} {
		if err := step(); err != nil {
			return err
		}
	}
	if len(j.changed) == 0 && !j.retries() && j.next.Counted && !j.All && !j.Inspect && j.then == nil && j.Screen == "" {
		return nil
	}
	if err := j.ensureSettingsAreWhole(); err != nil {
		return err
	}
	if err := j.open(); err != nil {
		return err
	}
	if j.setAsideDangling() {
		j.now = version{}
		if err := j.open(); err != nil {
			return err
		}
	}
	j.report.First = j.report.First || j.first
	return j.carryChanges()
}

// retries reports whether what is pending gets another attempt. Under `watch` a save does not wait
// for that, as a quiet moment follows; and a routine scan that finds nothing has no cause for it.
func (j *job) retries() bool {
	return len(j.next.Pending) > 0 && !j.relayed && j.hints == nil && (!j.patient || len(j.changed) > 0)
}

// reportLeftovers adds what is still pending to the report, a conflict once for its two sides.
func (j *job) reportLeftovers() {
	if j.next == nil {
		return
	}
	j.reportHeldWishes()
	j.tellUnread()
	for _, decision := range reconcile(j.next.Pending, j.policy()) {
		pending := decision.change
		result := j.leftover(pending)
		result.Known = slices.ContainsFunc(j.earlier, func(old state.Pending) bool {
			return old.Key == pending.Key && old.Side == pending.Side && old.To == pending.To && j.leftover(old).Reason == result.Reason
		})
		j.report.Changes = append(j.report.Changes, result)
		isForModel := j.isForModel(pending)
		j.report.forModel = j.report.forModel || isForModel
		j.report.unasked = j.report.unasked || isForModel && pending.Attempt == nil
		if isMerging := isForModel && pending.Attempt == nil && j.model != nil; decision.verdict == conflict && !isMerging {
			j.report.Conflicts = append(j.report.Conflicts, decision.conflict(j.policy()))
		}
	}
}

// leftover returns a pending change as reports show it: with what the model made of it, if it was asked.
func (m *mapping) leftover(change state.Pending) Result {
	result := m.result(change)
	result.Outcome, result.Reason = Outcome(change.Outcome), change.Reason
	if attempt := change.Attempt; attempt != nil && change.Refusal != "" && result.Outcome == Pending {
		result.Route, result.Outcome, result.Reason = ModelRoute, Outcome(attempt.Outcome), attempt.Reason
	}
	return result
}

func (m *mapping) result(change state.Pending) Result {
	return Result{
		Mapping: m.ID, Direction: directionFrom(change.Side), Subject: change.Subject, Property: propertyName(change.Key),
		From: shown(change.Key, change.From), To: shown(change.Key, change.To), Route: NoRoute,
	}
}
