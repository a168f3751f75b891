package sync

import (
	"fmt"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/state"
)

// mostDeletions is how many elements and tokens one run may delete without `s2c apply`.
const mostDeletions = 20

const errHeld = element.Refusal("held, as it deletes a whole screen, a whole file's worth or over 20 elements; run `s2c apply` to let it through")

func deletes(change state.Pending) bool {
	return change.Op() == element.Delete || change.Op() == element.SetToken && change.To.Absent()
}

// holdMassDeletions marks the deletions that look more like an accident than an edit.
func (j *job) holdMassDeletions(tasks []*task) {
	// What is drawn on many screens counts as often as it is on one.
	onScreen, most := map[[2]string]int{}, map[string]int{}
	for _, t := range tasks {
		if deletes(t.Pending) && !t.Held {
			look, size := j.lookOf(t.Pending)
			onScreen[[2]string{t.Screen() + string(t.Theme), look}] += size
			most[look] = max(most[look], onScreen[[2]string{t.Screen() + string(t.Theme), look}])
		}
	}
	total := 0
	for _, size := range most {
		total += size
	}
	for _, t := range tasks {
		isMassive := t.Held || deletes(t.Pending) && total > mostDeletions
		t.Held, j.report.approved = isMassive && !j.Approve, j.report.approved || isMassive && j.Approve
	}
}

// lookOf returns what copies of a deleted thing have in common, and how many elements it is.
func (j *job) lookOf(change state.Pending) (look string, size int) {
	design, err := j.designBefore(change)
	if err != nil || change.Node == "" || design.Element(change.Node) == nil {
		return change.Token + change.Node, 1
	}
	node := design.Element(change.Node)
	size = len(mirror.Positions(node))
	return fmt.Sprint(size, mirror.Words(node)), size
}
