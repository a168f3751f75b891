package sync

import (
	"slices"
	"time"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/state"
)

// linkedAtOnce screens keep every core busy, and take little memory.
const linkedAtOnce = 32

// outdateScreens marks the screens whose links or drift this pass may have changed.
func (j *job) outdateScreens(changes []state.Pending) {
	files := j.editedSources()
	touched := map[string]bool{}
	for _, change := range changes {
		// Restyling a screen that has no code gives it none.
		touched[change.Screen()] = touched[change.Screen()] || j.next.Screens[change.Screen()].Linked > 0 || change.Op() != element.SetStyle
	}
	for _, t := range j.batch {
		if t.Token == "" {
			touched[t.Screen()], files = touched[t.Screen()] || t.err == nil, append(files, pathsOf(t.writes)...)
		}
	}
	// A screen that had no code gains some only with a new file, or one that has grown.
	grown := slices.ContainsFunc(j.changed, func(path string) bool {
		const someMarkup = 200
		old, _ := j.stored(j.base)(path)
		text, _ := j.stored(j.next)(path)
		return isSource(path) && len(text) > len(old)+someMarkup
	})
	for id, screen := range j.next.Screens {
		if touched[id] || sharesAny(screen.Files, files) || grown && 2*screen.Linked < screen.Nodes {
			screen.Stale = true
			j.next.Screens[id] = screen
		}
	}
}

// surveyScreens links the screens that are new or stale, or to inspect them all, and returns their drift.
// Under `watch` it links those it can in a moment, and leaves the rest until the watch is idle.
func (j *job) surveyScreens() (drifts []drift) {
	design, known := j.now.design, j.next.Screens
	j.next.Screens = make(map[string]state.Screen, len(known))
	var due []string
	for _, id := range design.ScreenIDs() {
		if !j.covers(design, id) {
			continue
		}
		screen, ok := known[id]
		if ok {
			j.next.Screens[id] = screen
		}
		if !ok || screen.Stale || j.Inspect {
			due = append(due, id)
		}
	}
	atOnce, until := linkedAtOnce, time.Now().Add(moment)
	if j.hints != nil {
		atOnce = 1
	}
	for ids := range slices.Chunk(due, atOnce) {
		// A page waits for its answer, and then needs the cores to draw the edit.
		if j.asUser != nil || j.hints != nil && time.Now().After(until) || j.ctx.Err() != nil {
			j.next.Counted, j.report.unfinished = false, true
			break
		}
		for _, screen := range j.linkAll(design.ScreensWith(ids), j.codeNow()) {
			drifts = append(drifts, j.survey(screen)...)
			if len(due) > mostPrepared && !screen.Built() {
				j.release(screen) // built, a large design takes over ten times its size
			}
		}
	}
	return drifts
}

func (j *job) survey(screen *mirror.Screen) []drift {
	drifts := untouched(screen.Drift(j.variableOf), j.next.Pending)
	nodes, linked := screen.Coverage()
	j.next.Screens[screen.Design.ID] = state.Screen{Files: screen.Files(), Nodes: nodes, Linked: linked, Drift: len(drifts)}
	if j.Inspect {
		j.report.Coverage = append(j.report.Coverage, Coverage{j.ID, screen.Design.Label(), nodes, linked})
	}
	return drifts
}

// nodeDrift lists the drift of every screen, as it stood in the base.
func (j *job) nodeDrift() (drifts []drift) {
	design := j.before.design
	covered := slices.DeleteFunc(design.ScreenIDs(), func(id string) bool { return !j.covers(design, id) })
	for ids := range slices.Chunk(covered, linkedAtOnce) {
		for _, screen := range j.allLinked(design.ScreensWith(ids)) {
			found := screen.Drift(j.variableOf)
			if drifts = append(drifts, found...); len(covered) > mostPrepared && len(found) == 0 && !screen.Built() {
				delete(j.screens, screen.Design)
				design.Release(screen.Design.ID)
			}
		}
	}
	return drifts
}
