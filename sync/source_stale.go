package sync

import (
	"fmt"
	"slices"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/state"
)

// A code editor with unsaved typing may save its copy over what s2c wrote meanwhile. Such a save has new
// edits and none of ours. Read as it is, it would take the designer's work back. So the base returns to the
// version that the copy comes from, and what was lost becomes a conflict. A file that is only put back is a revert.

const mostDeliveries, mostDelivered = 10, 100

// rememberDeliveries notes which of the design's changes each drafted source holds. byModel may be in any of them.
func (j *job) rememberDeliveries(tasks []*task, byModel []state.Pending) error {
	for _, write := range j.draft.Writes() {
		if !isSource(write.Path) || !j.holds(write.Path) || j.relayed {
			continue
		}
		changes := slices.Clone(byModel)
		for _, t := range tasks {
			if t.Side == state.Design && t.err == nil && slices.Contains(pathsOf(t.writes), write.Path) {
				changes = append(changes, t.asDelivered())
			}
		}
		if len(changes) == 0 {
			continue
		}
		kept, err := j.store.Keep(write)
		if err != nil {
			return err
		}
		j.next.Deliveries = append(j.next.Deliveries, state.Delivery{Write: kept, Changes: changes})
	}
	count := 0
	for i, delivery := range slices.Backward(j.next.Deliveries) {
		if count += len(delivery.Changes); count > mostDelivered || len(j.next.Deliveries)-i == mostDeliveries {
			j.next.Deliveries = j.next.Deliveries[i:]
			break
		}
	}
	return nil
}

// asDelivered returns a task's change, from the value that the code had.
func (t *task) asDelivered() state.Pending {
	change := state.Pending{Change: t.Change, Side: state.Design, Before: t.Before}
	if t.Op() <= element.SetStyle && t.overwrote.Known() {
		change.From = t.overwrote
	}
	return change
}

// settledSince returns the design's changes that were pending, and are no more.
func (j *job) settledSince(pending []state.Pending) (settled []state.Pending) {
	for _, change := range pending {
		isLeft := slices.ContainsFunc(j.next.Pending, func(other state.Pending) bool { return other.Key == change.Key && other.Side == change.Side })
		if change.Side == state.Design && !change.Requested && !isLeft {
			settled = append(settled, (&task{Pending: change}).asDelivered())
		}
	}
	return settled
}

// noticeStaleSources finds the sources that were saved over s2c's edits.
func (j *job) noticeStaleSources() error {
	if j.relayed {
		return nil
	}
	for _, path := range j.changed {
		lost, origin, err := j.lostFrom(path)
		if err != nil {
			return err
		}
		j.next.Deliveries = slices.DeleteFunc(j.next.Deliveries, func(d state.Delivery) bool { return d.Path == path })
		if len(lost) == 0 {
			continue
		}
		if err := j.record(j.base, look(path, origin)); err != nil {
			return err
		}
		for _, change := range slices.Clone(lost) {
			lost = append(lost, opposite(change))
		}
		j.next.Pending = join(lost, j.next.Pending)
		j.report.Notices = append(j.report.Notices, fmt.Sprintf(
			"%s was saved with other edits and without what s2c had written to it; the design is left as it is until you say which is right", path))
	}
	return nil
}

// lostFrom returns the changes that a stale copy of a source lacks, and the version that it was copied from.
func (j *job) lostFrom(path string) (lost []state.Pending, origin []byte, err error) {
	text, missing := j.stored(j.next)(path)
	if missing != nil || j.mapping.Direction != config.Both {
		return nil, nil, nil
	}
	since := state.Write{Before: j.base.Files.Get(path).Hash, After: j.base.Files.Get(path).Hash}
	var carried []state.Pending
	for _, delivery := range slices.Backward(j.next.Deliveries) {
		if delivery.Path != path || delivery.After != since.Before {
			continue
		}
		since.Before, carried = delivery.Before, slices.Concat(delivery.Changes, carried)
		writes, err := j.store.Writes([]state.Write{since})
		if err != nil || edit.SameWords(text, writes[0].Before) {
			return nil, nil, err
		}
		if writes[0].IsMissingFrom(text) {
			lost, origin = carried, writes[0].Before
		}
	}
	if len(lost) > 0 && j.repo != nil && j.repo.Stores(path, text) {
		return nil, nil, nil // git put it there
	}
	return join(nil, lost), origin, nil
}
