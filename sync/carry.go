package sync

import (
	"errors"
	"fmt"
	"slices"

	"s2c/internal/element"
	"s2c/internal/pen"
	"s2c/state"
)

func (j *job) policy() policy {
	return policy{
		mapping: j.ID, flow: j.mapping.Direction, only: j.Request.Direction,
		strategy: j.config.Settings.ConflictStrategy, choices: j.Choices, guards: j.next.Guards,
	}
}

// carryChanges finds what is new, reconciles it with what was pending, and routes the result.
func (j *job) carryChanges() error {
	fresh := j.diff()
	changes := j.dropResolved(join(j.next.Pending, fresh))
	j.liftGuards(changes)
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
	for _, t := range tasks {
		if errors.Is(t.err, state.ErrCorrupt) {
			return t.err
		}
		if j.conclude(t); t.err == nil && t.Op() == element.Delete && !t.redrawn {
			if err := j.rememberRemoval(t); err != nil {
				return err
			}
		}
	}
	j.outdateScreens(fresh)
	return j.recordWrites()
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
	tasks := []*task{{Pending: d.change, contested: d.contested, stale: d.stale}}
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
	return nil
}
