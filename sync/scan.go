package sync

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"s2c/internal/edit"
	"s2c/internal/fault"
	"s2c/internal/fileset"
	"s2c/internal/source"
	"s2c/state"
)

// sighting is a file as a scan finds it. A file that is gone has no hash.
type sighting struct {
	path string
	state.File
	text []byte
	err  error
	// skipped is why a file is taken for empty.
	skipped error
}

func look(path string, text []byte) sighting { return lookHashed(path, text, state.Sum(text)) }

func lookHashed(path string, text []byte, hash state.Hash) sighting {
	seen := sighting{path: path, File: state.File{Hash: hash}, text: text}
	if !isDesign(path) {
		seen.Summary = source.Summarize(path, text)
	}
	return seen
}

// holds reports whether a path is one of the mapping's files, or would be if it existed.
func (j *job) holds(path string) bool {
	return slices.Contains(j.singles(), path) || !isDesign(path) && j.sources.Has(j.disk.Abs(path))
}

// singles are the files that are looked for by name.
func (j *job) singles() []string {
	if !j.HasDesign() {
		return j.named
	}
	return slices.Concat([]string{j.design}, j.named, j.next.Libraries)
}

// scan brings j.next up to date with the disk, and lists the paths whose bytes are new.
func (j *job) scan() error {
	suspects, err := j.suspects()
	if err != nil {
		return err
	}
	const batchSize = 512
	done := 0
	for batch := range slices.Chunk(suspects, batchSize) {
		if err := j.ctx.Err(); err != nil {
			return err
		}
		for _, seen := range j.readAll(batch) {
			if err := j.notice(seen); err != nil {
				return err
			}
		}
		if done += len(batch); j.Progress != nil && len(suspects) > batchSize {
			j.Progress(done, len(suspects))
		}
	}
	return nil
}

// suspects returns the paths that must be read: those that events named, or else those whose stat has changed.
func (j *job) suspects() ([]string, error) {
	paths := maps.Clone(j.unsettled)
	for path := range j.draft {
		paths[path] = true
	}
	for _, path := range j.hints {
		paths[path] = true
	}
	maps.DeleteFunc(paths, func(path string, _ bool) bool { return !j.holds(path) })
	if !j.relayed && (j.hints == nil || j.first || j.rescoped() || j.base.Arrival != nil) {
		if err := j.compareStamps(paths); err != nil {
			return nil, err
		}
	}
	return slices.Sorted(maps.Keys(paths)), nil
}

func (j *job) compareStamps(suspects map[string]bool) error {
	found, err := j.sources.WalkUntil(j.ctx)
	if j.ctx.Err() != nil {
		return j.ctx.Err()
	}
	if errors.Is(err, fs.ErrNotExist) {
		return unreadable{fmt.Errorf("the source folder %s is missing; restore it, or correct codeDir", j.disk.Rel(j.CodeDir))}
	}
	if err != nil {
		return unreadable{err}
	}
	found = slices.DeleteFunc(found, func(file fileset.File) bool { return isDesign(file.Path) })
	for _, path := range j.singles() {
		if stamp, err := fileset.Stat(j.disk.Abs(path)); err == nil {
			found = append(found, fileset.File{Path: j.disk.Abs(path), Stamp: stamp})
		}
	}
	present := make(map[string]bool, len(found))
	for _, file := range found {
		path := j.disk.Rel(file.Path)
		if present[path] = true; j.next.Files.Get(path).Stamp != file.Stamp || j.rescoped() {
			suspects[path] = true
		}
	}
	for path := range j.next.Files.All() {
		if !present[path] {
			suspects[path] = true
		}
	}
	return nil
}

func (j *job) readAll(paths []string) []sighting {
	seen := make([]sighting, len(paths))
	workers := min(len(paths), runtime.GOMAXPROCS(0))
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() error {
			for i := worker; i < len(paths); i += workers {
				if err := fault.Guard(func() error { seen[i] = j.read(paths[i]); return nil }); err != nil {
					seen[i] = sighting{path: paths[i], err: edit.InFile(paths[i], err)}
				}
			}
			return nil
		})
	}
	_ = group.Wait() // each sighting has its own error
	return seen
}

func (j *job) read(path string) sighting {
	if write, ok := j.draft[path]; ok {
		return look(path, write.After)
	}
	// The stamp comes first: a write after it changes it, and is found next time.
	taken := time.Now()
	stamp, err := fileset.Stat(j.disk.Abs(path))
	var text []byte
	var skipped error
	switch {
	case err != nil:
	case isDesign(path) || stamp.Size <= edit.LargestSource:
		text, err = j.disk.Read(path)
	case j.next.Files.Get(path).Exists() && j.next.Unread[path] == "" && j.holds(path) && !j.rescoped():
		err = edit.SizeError(edit.LargestSource) // it has grown, and must not seem emptied
	default:
		skipped = edit.SizeError(edit.LargestSource)
	}
	if isDesign(path) && j.isSealed(text) {
		text, err = j.readThroughEditor(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return sighting{path: path}
	}
	if err != nil {
		return sighting{path: path, err: edit.InFile(path, err)}
	}
	seen := sighting{path: path, File: j.next.Files.Get(path), text: text}
	if hash := state.Sum(text); j.rescoped() || hash != seen.Hash {
		seen = lookHashed(path, text, hash)
	}
	seen.Stamp, seen.skipped = state.Trusted(stamp, taken), skipped
	return seen
}

// notice takes one sighting into j.next.
func (j *job) notice(seen sighting) error {
	known := j.next.Files.Get(seen.path)
	if seen.err != nil {
		if isDesign(seen.path) {
			return unreadable{seen.err}
		}
		j.postpone(seen.path, seen.err)
		return nil
	}
	// A file that the globs or .gitignore no longer cover has not been deleted.
	dropped := known.Exists() && seen.Exists() && !j.holds(seen.path)
	if dropped {
		seen = sighting{path: seen.path}
	}
	if seen.Hash == known.Hash && seen.Stamp == known.Stamp && !j.rescoped() {
		return nil
	}
	j.dirty = true
	if err := j.record(j.next, seen); err != nil {
		return err
	}
	if j.next.Unread[seen.path] != "" && seen.Hash != known.Hash {
		j.sighted[seen.path] = true
	}
	switch {
	case j.first:
	case dropped || j.rescoped() && (!known.Exists() || seen.Hash == known.Hash):
		j.adopt(seen.path)
	case seen.Hash != known.Hash:
		j.changed = append(j.changed, seen.path)
	}
	return nil
}

func (j *job) rescoped() bool { return j.base.Scope != j.scope }
