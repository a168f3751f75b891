package sync

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/source/render"
	"s2c/internal/verify"
)

// A source that was never readable stops nothing, as it is most likely generated. But what it draws
// would then seem to be missing for no reason, so the reason is told.

// whyUnread returns why a file's size or encoding keeps it from being read, or "".
func (s sighting) whyUnread() string {
	if cause := cmp.Or(s.skipped, verify.Readable(s.path, s.text)); cause != nil {
		return edit.InFile(s.path, cause).Error()
	}
	return ""
}

// tellUnread names the unreadable sources that are new or edited, and all of them where they may be why something is left.
func (j *job) tellUnread() {
	const mostNamed = 5
	paths := slices.Sorted(maps.Keys(j.next.Unread))
	isIgnored := func(c Result) bool { return c.Outcome == Ignored }
	if !j.Inspect && len(j.next.Pending) == 0 && !slices.ContainsFunc(j.report.Changes, isIgnored) {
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

// tellOfSave adds a notice of what a save did, however often that has happened before.
func (j *job) tellOfSave(notice string) {
	if !slices.Contains(j.report.Notices, notice) {
		j.report.Notices = append(j.report.Notices, notice)
	}
}

// isComparable is false for a view that the user's save has taken across a limit: what the limit
// cuts off would be taken for edits, and what is left would be paired with the wrong elements.
// So it is for a component that no longer shows the variant that it did.
func (j *job) isComparable(view *render.View) bool {
	saved := j.userTrack(view).View
	isAlike := saved.Gap == view.Gap && slices.Equal(saved.Options, view.Options)
	if !isAlike {
		j.tellOfSave(view.Target.File + " cannot be compared with what it was, so this save's edits to it are not carried; `s2c status` lists the values that now differ")
	}
	return isAlike
}
