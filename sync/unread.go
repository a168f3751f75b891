package sync

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/source/render"
	"s2c/internal/verify"
	"s2c/state"
)

// A source that was never readable stops nothing, as it is most likely generated. But what it draws
// would then seem to be missing for no reason, so the reason is told.

// noteUnread has a base remember why a file cannot be read, or that it can.
func noteUnread(base *state.Base, seen sighting) {
	if cause := cmp.Or(seen.skipped, verify.Readable(seen.path, seen.text)); cause != nil {
		base.SetUnread(seen.path, edit.InFile(seen.path, cause).Error())
	} else {
		base.SetUnread(seen.path, "")
	}
}

// tellUnread names the unreadable sources that are new or edited, and all of them where they may be why something is left.
func (j *job) tellUnread() {
	const mostNamed = 5
	paths := slices.Sorted(maps.Keys(j.next.Unread))
	if !j.Inspect && len(j.next.Pending) == 0 {
		paths = slices.DeleteFunc(paths, func(path string) bool { return !j.sighted[path] })
	}
	for _, path := range paths[:min(len(paths), mostNamed)] {
		j.tellOnce(j.next.Unread[path] + ". It is not synced; if it need not be, leave it out of codeGlobs")
	}
	if len(paths) > mostNamed {
		j.tellOnce(fmt.Sprintf("%d more files cannot be read; `s2c doctor` lists them", len(paths)-mostNamed))
	}
}

// tellGaps says why parts of pages are left out, if any are.
func (j *job) tellGaps(views ...*render.View) {
	for _, view := range views {
		if view.Gap != "" {
			j.tellOnce(view.Gap + "; that part of the page is not synced")
		}
	}
}

// tellOnce adds a notice that this process has not given yet.
func (j *job) tellOnce(notice string) {
	if !j.told[notice] && !slices.Contains(j.report.Notices, notice) {
		j.report.Notices, j.told[notice] = append(j.report.Notices, notice), !j.DryRun
	}
}
