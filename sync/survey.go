package sync

import (
	"maps"
	"slices"
	"time"

	"s2c/internal/element"
	"s2c/state"
)

// outdateScreens marks the screens whose links or drift this pass may have changed.
func (j *job) outdateScreens(changes []state.Pending) {
	files := j.editedSources()
	touched := map[string]bool{}
	for _, change := range changes {
		// Restyling a screen that has no code gives it none.
		touched[change.Screen()] = touched[change.Screen()] || j.next.Screens[change.Screen()].Linked > 0 || change.Op() != element.SetStyle
	}
	for _, t := range j.batch {
		touched[t.Screen()], files = touched[t.Screen()] || t.err == nil, append(files, pathsOf(t.writes)...)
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
// After a save under `watch` it links those it can in a moment, and leaves the rest for a quiet moment.
func (j *job) surveyScreens() (drifts []drift) {
	const afterASave = 40 * time.Millisecond
	design, started := j.now.design, time.Now()
	ids := slices.DeleteFunc(design.ScreenIDs(), func(id string) bool { return !j.covers(design, id) })
	if j.next.Screens == nil {
		j.next.Screens = map[string]state.Screen{}
	}
	maps.DeleteFunc(j.next.Screens, func(id string, _ state.Screen) bool { return !slices.Contains(ids, id) })
	for _, id := range ids {
		if known, ok := j.next.Screens[id]; ok && !known.Stale && !j.Inspect {
			continue
		}
		if j.hints != nil && time.Since(started) > afterASave || j.ctx.Err() != nil {
			j.next.Counted, j.report.unfinished = false, true
			break
		}
		screen := j.link(design.Screen(id), j.codeNow())
		found := untouched(screen.Drift(j.variableOf), j.next.Pending)
		nodes, linked := screen.Coverage()
		j.next.Screens[id], drifts = state.Screen{Files: screen.Files(), Nodes: nodes, Linked: linked, Drift: len(found)}, append(drifts, found...)
		if j.Inspect {
			j.report.Coverage = append(j.report.Coverage, Coverage{j.ID, screen.Design.Label(), nodes, linked})
		}
	}
	return drifts
}

// nodeDrift lists the drift of every screen, as it stood in the base.
func (j *job) nodeDrift() (drifts []drift) {
	for _, design := range j.before.design.Screens() {
		if j.covers(j.before.design, design.ID) {
			drifts = append(drifts, j.linked(design).Drift(j.variableOf)...)
		}
	}
	return drifts
}
