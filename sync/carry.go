package sync

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/pen"
	"s2c/state"
)

func (j *job) policy() policy {
	return policy{
		mapping: j.ID, flow: j.mapping.Direction, only: j.Request.Direction,
		strategy: j.config.Settings.ConflictStrategy, choices: slices.Concat(j.merged, j.Choices), guards: j.next.Guards,
	}
}

// carryChanges finds what is new, reconciles it with what was pending, and routes the result.
func (j *job) carryChanges() error {
	var fresh []state.Pending
	takenBack, isRetraced := j.retrace()
	if !isRetraced {
		fresh = j.diff()
	}
	unexpected := j.absorbSent(slices.Clone(fresh))
	changes := j.dropResolved(j.requestScreen(j.inOrderOfCode(join(j.next.Pending, unexpected))))
	j.liftGuards(changes)
	j.merged = j.mergeConflicts(changes)
	j.next.Pending = nil
	var tasks []*task
	for _, d := range reconcile(changes, j.policy()) {
		tasks = append(tasks, j.decide(d)...)
	}
	if j.All && !j.relayed {
		tasks = append(tasks, j.driftTasks(changes)...)
	}
	j.holdMassDeletions(tasks)
	for _, route := range []func([]*task){j.routeTokens, j.routeLiteralFills, j.routeNodes} {
		route(slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.done }))
	}
	for _, t := range takenBack {
		j.conclude(t)
	}
	for _, t := range tasks {
		if errors.Is(t.err, state.ErrCorrupt) {
			return t.err
		}
		if j.conclude(t); t.err == nil {
			j.standBack(t)
		}
		if t.err == nil && t.Op() == element.Delete && !t.redrawn {
			if err := j.rememberRemoval(t); err != nil {
				return err
			}
		}
	}
	tasks, j.batch = append(tasks, takenBack...), append(j.batch, takenBack...)
	j.expireAttempts()
	left := slices.Clone(j.next.Pending)
	if j.then != nil && !j.relayed {
		if err := j.then(j); err != nil {
			return err
		}
	}
	if err := j.rememberDeliveries(tasks, j.settledSince(left)); err != nil {
		return err
	}
	j.outdateScreens(fresh)
	if len(j.changed) > 0 {
		j.ready = readiness{} // even if the files come back as they were, their links have been replaced
	}
	if err := j.recordWrites(); err != nil {
		return err
	}
	j.extendTrail(tasks)
	return nil
}

// requestScreen adds the screen that is to be built to the changes.
func (j *job) requestScreen(changes []state.Pending) []state.Pending {
	if j.Screen == "" || j.relayed || j.policy().admit(state.Design) != carry {
		return changes
	}
	for _, id := range j.now.design.ScreenIDs() {
		if isNamed := id == j.Screen || strings.EqualFold(j.now.design.ScreenName(id), j.Screen); isNamed && j.covers(j.now.design, id) && !j.screenFound {
			screen := j.now.design.Screen(id)
			change := state.Pending{Change: screen.Change(element.Presence, element.Value{}, element.Text(string(screen.Kind))), Side: state.Design, Requested: true}
			if j.screenFound = true; j.isResolved(change) {
				j.report.Notices = append(j.report.Notices, screen.Label()+" is built already; `s2c status` lists where it differs")
				break
			}
			changes = append(slices.DeleteFunc(changes, func(other state.Pending) bool { return other.Key == change.Key }), change)
		}
	}
	return changes
}

// diff returns the changes that each side has made since the base.
func (j *job) diff() []state.Pending {
	changes := j.diffTokens()
	for _, change := range pen.Diff(j.before.design, j.now.design) {
		changes = append(changes, state.Pending{Change: change, Side: state.Design, Before: j.base.Files.Get(j.design).Hash})
	}
	changes = append(changes, j.diffSource(changes)...)
	lost := map[state.Side]bool{state.Code: j.lostFile, state.Design: len(j.now.design.Tokens().List) == 0 && len(j.before.design.Tokens().List) > 1}
	for i, change := range changes {
		changes[i].Held = deletes(change) && (lost[change.Side] || change.Node != "" && len(change.Within) == 0)
	}
	return changes
}

// decide acts on a decision, and returns the tasks for what it has to carry.
func (j *job) decide(d decision) []*task {
	switch d.verdict {
	case agree:
		j.settle(&task{Pending: d.change, err: alreadySo})
		j.liftGuard(d.change.Key)
		return nil
	case drop:
		j.settle(&task{Pending: d.change, err: needless("the mapping's direction is " + string(j.mapping.Direction))})
		return nil
	case conflict:
		reason := fmt.Sprintf("the %s says %s", d.rival.Side, describe(d.rival.Change))
		if d.stale {
			reason = fmt.Sprintf("the design was saved over what s2c wrote to it, and the code says %s; reload the design in its editor", describe(d.rival.Change))
		}
		for _, change := range append([]state.Pending{d.change}, d.against...) {
			j.keep(change, InConflict, reason)
		}
		return nil
	case wait:
		j.keep(d.change, Pending, "left for a sync without -d "+string(j.Request.Direction))
		return nil
	}
	if tried := d.change.Outcome != "" && d.change.Outcome != string(InConflict); tried && !d.contested && (j.hints != nil || j.relayed) {
		j.next.Pending = append(j.next.Pending, d.change)
		return nil
	}
	d.change.Merge = false
	tasks := []*task{{Pending: d.change, contested: d.contested, stale: d.stale}}
	if d.contested || d.change.Outcome == string(InConflict) {
		tasks[0].Attempt = nil
	}
	for _, change := range d.against {
		tasks = append(tasks, &task{Pending: change, contested: true, follows: true})
	}
	return tasks
}

func describe(change element.Change) string {
	switch {
	case change.To.Absent():
		return "it is gone"
	case change.Property == element.Presence:
		return "it stays"
	case change.Property == element.Order:
		return "another order"
	default:
		return change.To.Text
	}
}

func (j *job) keep(change state.Pending, outcome Outcome, reason string) {
	j.dirty = j.dirty || change.Outcome != string(outcome) || change.Reason != reason
	change.Outcome, change.Reason = string(outcome), reason
	j.next.Pending = append(j.next.Pending, change)
}

// recordWrites moves the base past our own edits, so that their echo is no change.
func (j *job) recordWrites() error {
	j.next.Counted = j.next.Counted && len(j.changed) == 0
	for _, write := range j.draft.Writes() {
		if j.holds(write.Path) {
			if err := j.record(j.next, look(write.Path, write.After)); err != nil {
				return err
			}
		}
	}
	j.refreshLearned()
	return nil
}
