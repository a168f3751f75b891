package sync

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/state"
)

// Checking an edit costs a reading of its whole page or screen, so a save with many changes would cost their square.
// They travel in convoys instead. Each task runs its usual code as a coroutine, up to its next patch. The patches are
// made and checked as one round, and then the tasks go on. A task whose patch might depend on another's is left behind
// for the next convoy. If anything fails, all is taken back and the halves try again, down to tasks that go alone.

// errLeftBehind ends a task's part in a convoy. Its turn is still to come.
var errLeftBehind = errors.New("left behind by its convoy")

// carryInConvoys carries tasks in their order.
func (j *job) carryInConvoys(tasks []*task) {
	for len(tasks) > 0 {
		kind, size := j.kindOf(tasks[0]), 1
		for size < len(tasks) && !kind.goesAlone && j.kindOf(tasks[size]) == kind {
			size++
		}
		j.carryAlike(tasks[:size])
		tasks = tasks[size:]
	}
}

// taskKind is what the tasks of a convoy have in common.
type taskKind struct {
	side   state.Side
	stage  int
	before state.Hash
	// screen keeps apart the drawings of one piece of code, and inComponent the design's nodes from their instances.
	screen                       string
	inComponent, held, goesAlone bool
}

func (j *job) kindOf(t *task) taskKind {
	kind := taskKind{side: t.Side, stage: t.stage(), before: t.Before, held: t.Held}
	kind.goesAlone = j.oneByOne || t.follows || t.Property == element.Parent || t.arrives() && t.contested
	if t.Side == state.Design {
		kind.screen = t.Screen()
	} else if node := j.now.design.Element(placeOf(t.Pending)); componentOf(node) != nil {
		kind.inComponent, kind.goesAlone = true, kind.goesAlone || len(node.Origins) > 0
	}
	return kind
}

func (j *job) carryAlike(tasks []*task) {
	// In the code a convoy may well fail, so a few tasks are quicker alone.
	fewest := map[state.Side]int{state.Code: 2, state.Design: 6}[tasks[0].Side]
	for tasks = slices.Clone(tasks); len(tasks) > 0 && j.ctx.Err() == nil; tasks = slices.DeleteFunc(tasks, func(t *task) bool { return t.done }) {
		if len(tasks) >= fewest && !j.attemptConvoy(tasks) {
			j.carryAlike(tasks[:len(tasks)/2])
		} else if first := tasks[0]; !first.done {
			j.attempt(CodemodRoute, []*task{first}, func() error { return j.carryNode(first) })
		}
	}
}

// rider is a task in a convoy.
type rider struct {
	*task
	// untouched is the task as it set out.
	untouched task
	next      func() (leg, bool)
	yield     func(leg) bool
	stop      func()
	// patch is its latest, edited are all the files that it has patched, and outcome is how it ended.
	patch   edit.Patch
	edited  []string
	outcome error
}

// leg is a patch that a task waits to have made.
type leg struct {
	patch edit.Patch
	// inCode says how to check it, and is nil for a patch to the design.
	inCode *codeEdit
}

// await has a patch made in the next round of the convoy.
func (j *job) await(l leg) error {
	r := j.riding
	defer func() { j.riding = r }()
	if j.riding = nil; !r.yield(l) {
		return errLeftBehind
	}
	return nil
}

// attemptConvoy is [job.attempt] for as many of the tasks as go together, and reports whether they arrived.
func (j *job) attemptConvoy(tasks []*task) bool {
	c, all := convoy{job: j}, &task{Pending: state.Pending{Held: tasks[0].Held}}
	arrived := false
	j.attempt(CodemodRoute, []*task{all}, func() error {
		defer c.disband()
		if arrived = c.travel(tasks); !arrived {
			return errLeftBehind
		}
		return nil
	})
	for _, r := range c.riders {
		switch {
		case !arrived || errors.Is(r.outcome, errLeftBehind):
			*r.task = r.untouched
		case r.edited == nil:
			j.attempt(CodemodRoute, []*task{r.task}, func() error { return r.outcome })
		default:
			r.done, r.route, r.err = true, CodemodRoute, all.err
			r.writes = slices.DeleteFunc(slices.Clone(all.writes), func(w edit.Write) bool { return !slices.Contains(r.edited, w.Path) })
		}
	}
	if arrived && tasks[0].deletesInCode() {
		c.tellApart(all.writes)
	}
	return arrived
}

func (t *task) deletesInCode() bool { return t.Side == state.Design && t.Op() == element.Delete }

// tellApart gives each deletion the write that it would have made alone, by which it can be taken back.
func (c *convoy) tellApart(writes []edit.Write) {
	for _, whole := range writes {
		var splices []edit.Splice
		var last *edit.Write
		for _, r := range c.riders {
			i := slices.IndexFunc(r.writes, func(w edit.Write) bool { return w.Path == whole.Path })
			if i < 0 {
				continue
			}
			if last != nil {
				last.After, _ = edit.Apply(whole.Before, splices...) // they have been applied once
				r.writes[i].Before = last.After
			}
			splices, last = append(splices, r.patch[whole.Path]...), &r.writes[i]
		}
	}
}

type convoy struct {
	*job
	riders []*rider
}

func (c *convoy) travel(tasks []*task) bool {
	for current := c.setOut(tasks); len(current.riders) > 0; {
		if c.ctx.Err() != nil || c.makeRound(current) != nil {
			return false
		}
		next, draft := newRound(), maps.Clone(c.draft)
		for _, r := range current.riders {
			l, goesOn := r.next()
			tookBack := len(c.draft.Since(draft)) > 0
			if tookBack || r.outcome != nil || goesOn && (r.deletesInCode() || !next.admit(c.job, r, l)) {
				return false
			}
		}
		current = next
	}
	return true
}

// setOut plans the first edit of each task, until too much of that work is in vain.
func (c *convoy) setOut(tasks []*task) *round {
	first, nodes, inVain := newRound(), map[string]bool{}, 0
	for _, t := range tasks {
		if nodes[t.Node] {
			continue // its changes keep their order
		}
		r := c.start(t)
		l, hasPatch := r.next()
		if hasPatch && !first.admit(c.job, r, l) {
			r.stop()
		}
		isLeftBehind := errors.Is(r.outcome, errLeftBehind)
		if nodes[t.Node] = hasPatch || isLeftBehind; isLeftBehind {
			// New neighbours end up in the order of their tasks, and deletions are taken back in it.
			if inVain++; t.arrives() || t.deletesInCode() || inVain > 2*len(first.riders) {
				break
			}
		}
	}
	return first
}

func (c *convoy) start(t *task) *rider {
	r := &rider{task: t, untouched: *t}
	r.next, r.stop = iter.Pull(func(yield func(leg) bool) {
		r.yield, c.riding = yield, r
		defer func() { c.riding = nil }()
		r.outcome = c.carryNode(t)
	})
	c.riders = append(c.riders, r)
	return r
}

func (c *convoy) disband() {
	for _, r := range c.riders {
		r.stop()
	}
}
