package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/state"
)

// The design editor keeps the document in memory, and may save it over what s2c wrote.
// Guards tell such a save from a designer's revert, which looks just the same.

// guard remembers that s2c replaced a value in the design.
func (j *job) guard(key element.Key, was element.Value, repeat bool) {
	i := slices.IndexFunc(j.next.Guards, func(g state.Guard) bool { return g.Key == key })
	if i < 0 {
		i, j.next.Guards = len(j.next.Guards), append(j.next.Guards, state.Guard{Key: key})
	}
	g := &j.next.Guards[i]
	if g.Repeat = g.Repeat || repeat; !slices.Contains(g.Was, was) {
		g.Was = append(slices.Clip(g.Was), was)
	}
}

// liftGuards ends, after a save of the design, every guard that the save did not run into.
func (j *job) liftGuards(changes []state.Pending) {
	if !slices.ContainsFunc(j.changed, isDesign) || j.relayed {
		return
	}
	j.next.Guards = slices.DeleteFunc(j.next.Guards, func(g state.Guard) bool {
		return !slices.ContainsFunc(changes, func(c state.Pending) bool { return c.Side == state.Design && undoes(c.Change, g) })
	})
}

func (j *job) liftGuard(key element.Key) {
	j.next.Guards = slices.DeleteFunc(j.next.Guards, func(g state.Guard) bool { return g.Key == key })
}
