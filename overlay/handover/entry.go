package handover

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/page"
	"s2c/overlay/queue"
)

// mostSources bounds the guesses that are given for one element.
const mostSources = 3

// Entry is an item as an agent is given it. Paths are relative to the project.
type Entry struct {
	ID       string `json:"id"`
	Comment  string `json:"comment"`
	Question bool   `json:"question,omitzero"`
	// All is true when the change is meant for every instance of the element.
	All      bool         `json:"all,omitzero"`
	ForAgent bool         `json:"forAgent"`
	Status   queue.Status `json:"status"`
	Reason   string       `json:"reason,omitempty"`
	// AskToDelete is true for a drawing: ink is easily misread, so the pen asks before any deletion.
	AskToDelete bool `json:"askBeforeDeleting,omitzero"`
	// Misses are what the page found wrong with an earlier attempt.
	Misses     []string  `json:"misses,omitempty"`
	Screenshot string    `json:"screenshot,omitempty"`
	Elements   []Element `json:"elements"`
}

// Element is one of an item's picks.
type Element struct {
	// Sources are where it may be written, best first.
	Sources []Source  `json:"sources"`
	Page    page.Pick `json:"pageData"`
}

// Source is a line of a file that exists.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Stale is true when the file is known to have changed since the pick, so that the line may have moved.
	Stale bool `json:"stale,omitzero"`
}

func (d *Desk) entryOf(item filed) Entry {
	entry := Entry{
		ID: item.ID, Comment: item.Comment, Question: item.IsQuestion(), ForAgent: item.isForAgent(),
		All:    item.All || slices.ContainsFunc(item.Edits, func(edit page.Edit) bool { return edit.All }),
		Status: item.Status, Reason: cmp.Or(item.Reason, item.Refusal), Misses: item.Misses, AskToDelete: item.Ink.Spares(),
	}
	if item.Malformed != nil {
		entry.Reason = item.Malformed.Error()
	}
	base := filepath.Dir(item.folder.Dir)
	if shot, ok := d.file(base, item.Screenshot); ok && filepath.Dir(d.project.Abs(shot)) == filepath.Join(item.folder.Dir, "shots") {
		entry.Screenshot = shot
	}
	for _, pick := range picksOf(item.Request) {
		sources := d.sourcesOf(pick, base)
		pick.Candidates, pick.PageTexts = nil, nil
		entry.Elements = append(entry.Elements, Element{sources, pick})
	}
	return entry
}

// picksOf returns each element that a request names once, with the far end of a move among them.
func picksOf(request queue.Request) []page.Pick {
	picks := append([]page.Pick{request.Pick}, request.Also...)
	for _, edit := range request.Edits {
		for _, pick := range []*page.Pick{&edit.Target, edit.Other} {
			if pick != nil && !slices.ContainsFunc(picks, func(known page.Pick) bool { return known.Selector == pick.Selector }) {
				picks = append(picks, *pick)
			}
		}
	}
	return picks
}

// sourcesOf goes by the stamp, and with none, by the candidates, which are relative to base.
func (d *Desk) sourcesOf(pick page.Pick, base string) (sources []Source) {
	if stamp, ok := page.ParseStamp(pick.Stamp); ok {
		if file, ok := d.file(d.config.Dir, stamp.File); ok {
			text, err := d.project.Read(file)
			return []Source{{file, stamp.Line, err != nil || page.Version(text) != stamp.Version}}
		}
	}
	for _, candidate := range pick.Candidates {
		if file, ok := d.file(base, candidate.File); ok && len(sources) < mostSources {
			sources = append(sources, Source{File: file, Line: candidate.Line})
		}
	}
	return sources
}

// file returns a path from the page as one in the project. No agent is pointed at a file elsewhere.
func (d *Desk) file(base, path string) (string, bool) {
	abs := filepath.Join(base, filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
	info, err := os.Stat(abs)
	return d.project.Rel(abs), err == nil && info.Mode().IsRegular() && contains(d.config.Dir, abs)
}

// contains reports whether a path that exists is a folder or lies in it, once links are followed.
func contains(dir, path string) bool {
	dir, dirErr := filepath.EvalSymlinks(dir)
	path, pathErr := filepath.EvalSymlinks(path)
	rel, err := filepath.Rel(dir, path)
	return cmp.Or(dirErr, pathErr, err) == nil && filepath.IsLocal(rel)
}
