package sync

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/link"
	"s2c/internal/pen"
	"s2c/internal/source"
	"s2c/internal/source/tokens"
	"s2c/internal/verify"
	"s2c/state"
)

// version is both sides of a mapping at one time, parsed.
type version struct {
	base   *state.Base
	design *pen.Document
	tokens *tokens.Set
	// code is opened on demand: see [job.codeBefore] and [job.codeNow].
	code *source.Code
	// drafted are the planned edits to sources that it includes.
	drafted []edit.Write
}

func (v version) tokenSides() link.TokenSides {
	return link.TokenSides{Design: v.design.Tokens(), Code: v.tokens.Tokens()}
}

// stored reads the files that a base names.
func (j *job) stored(base *state.Base) edit.Reader {
	return func(path string) ([]byte, error) {
		if file := base.Files.Get(path); file.Exists() {
			return j.store.Blob(file.Hash)
		}
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
}

// record puts a file in a base.
func (j *job) record(base *state.Base, seen sighting) error {
	base.Files.Set(seen.path, seen.File)
	base.SetUnread(seen.path, seen.whyUnread())
	base.TokenFiles = slices.DeleteFunc(slices.Clone(base.TokenFiles), func(path string) bool { return path == seen.path })
	if !seen.Exists() {
		return nil
	}
	if j.mayDeclareTokens(seen.path, seen.Summary) {
		if err := verify.Parses(seen.path, seen.text); err != nil {
			base.SetUnread(seen.path, err.Error())
		} else {
			base.TokenFiles = append(base.TokenFiles, seen.path)
			slices.Sort(base.TokenFiles)
		}
	}
	return j.store.Put(seen.Hash, seen.text)
}

// copyFile makes one base say of a path what another says.
func copyFile(to, from *state.Base, path string) {
	to.Files.Set(path, from.Files.Get(path))
	to.SetUnread(path, from.Unread[path])
	to.TokenFiles = slices.DeleteFunc(slices.Clone(to.TokenFiles), func(other string) bool { return other == path })
	if slices.Contains(from.TokenFiles, path) {
		to.TokenFiles = append(to.TokenFiles, path)
		slices.Sort(to.TokenFiles)
	}
}

// adopt takes a file into the base as it is now, so that what differs in it is no edit.
func (j *job) adopt(path string) {
	copyFile(j.base, j.next, path)
	j.changed = slices.DeleteFunc(j.changed, func(other string) bool { return other == path })
	j.next.Counted, j.next.Screens, j.next.Trail = false, nil, state.Trail{}
}

// open parses the base's version and the current one.
func (j *job) open() (err error) {
	if j.now.design != nil {
		return nil
	}
	// The base's goes first, as it is the one that the last pass left in memory.
	before, damaged := j.parse(j.base, j.stored(j.base))
	if errors.Is(damaged, state.ErrCorrupt) {
		return damaged
	}
	if err := j.reread(); errors.Is(err, state.ErrCorrupt) {
		return err
	} else if err != nil {
		return unreadable{err}
	}
	checked := before.design
	if j.first {
		checked = nil
	}
	if err := j.now.design.EnsureBounded(checked); err != nil {
		return unreadable{err}
	}
	if j.before = before; damaged != nil || j.first && len(j.changed) == 0 {
		j.before = j.now // a commit's design that does not open has no changes to tell
	}
	if j.now.design.Empty() && !j.before.design.Empty() {
		return unreadable{fmt.Errorf("%s is an empty document, as a failed save leaves; restore it. Nothing was changed", j.design)}
	}
	j.saved = j.now
	j.saved.base = j.next.Clone()
	j.next.Libraries = j.now.design.Files()[1:]
	j.pairTokens()
	return j.readPins()
}

func (j *job) pairTokens() {
	var tracked []string
	for _, pending := range j.next.Pending {
		if pending.Token != "" {
			tracked = append(tracked, pending.Token)
		}
	}
	j.tokenLinks = link.PairTokens(j.before.tokenSides(), j.now.tokenSides(), tracked...)
}

// reread parses the current version, with the edits planned so far.
func (j *job) reread() error {
	now, err := j.parse(j.next, j.current)
	if err != nil {
		return err
	}
	sources := slices.DeleteFunc(j.draft.Writes(), func(w edit.Write) bool { return isDesign(w.Path) })
	if slices.EqualFunc(sources, j.now.drafted, func(a, b edit.Write) bool { return a.Path == b.Path && bytes.Equal(a.After, b.After) }) {
		now.code = j.now.code
	}
	now.drafted = sources
	j.now = now
	return nil
}

func (j *job) parse(base *state.Base, read edit.Reader) (v version, err error) {
	v.base = base
	readDesign := read
	if !j.HasDesign() {
		readDesign = func(string) ([]byte, error) { return []byte(`{"children": []}`), nil }
	}
	if v.design, err = pen.Open(j.design, readDesign, j.lastDesign); err != nil {
		return v, err
	}
	j.lastDesign = v.design
	if v.tokens, err = tokens.Read(base.TokenFiles, read, j.lastTokens); err == nil {
		j.lastTokens = v.tokens
	}
	return v, err
}

// current reads a file as it will be once the draft is written.
func (j *job) current(path string) ([]byte, error) {
	text, err := j.draft.Over(j.stored(j.next))(path)
	switch {
	case !errors.Is(err, fs.ErrNotExist) || !isDesign(path):
		return text, err
	case path == j.design:
		return nil, fmt.Errorf("the design %s is missing; restore it, or correct penFile", path)
	case j.base.Files.Get(path).Exists():
		return nil, fmt.Errorf("the library %s is missing; restore it, or take it out of the design's imports", path)
	}
	library := j.read(path) // imported just now
	if !library.Exists() {
		return nil, errors.Join(library.err, err)
	}
	return library.text, j.record(j.next, library)
}
