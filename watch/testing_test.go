package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"s2c/internal/fileset"
)

// patience only ends a test that has failed; no test depends on its length.
const patience = 20 * time.Second

// A project is a temporary folder whose src/**/*.tsx is watched. Its methods take
// slash-separated paths relative to that folder.
type project struct {
	testing.TB
	dir     string
	watcher *Watcher
}

func newProject(t testing.TB, files ...string) *project {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	p := &project{TB: t, dir: dir}
	p.must(err)
	p.write(files...)
	return p
}

func (p *project) start(options Options, files ...string) *project {
	p.Helper()
	options.Sets = append(options.Sets, fileset.New(p.path("src"), []string{"**/*.tsx"}))
	for _, file := range files {
		options.Files = append(options.Files, p.path(file))
	}
	var err error
	p.watcher, err = New(options)
	p.must(err)
	p.Cleanup(func() { p.must(p.watcher.Close()) })
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string {
	return filepath.Join(p.dir, filepath.FromSlash(name))
}

func (p *project) mkdir(name string) {
	p.Helper()
	p.must(os.MkdirAll(p.path(name), 0o755))
}

func (p *project) writeText(name, text string) {
	p.Helper()
	p.mkdir(filepath.Dir(name))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o644))
}

func (p *project) write(names ...string) {
	p.Helper()
	for _, name := range names {
		p.writeText(name, "text")
	}
}

func (p *project) rename(from, to string) {
	p.Helper()
	p.must(os.Rename(p.path(from), p.path(to)))
}

func (p *project) remove(name string) {
	p.Helper()
	p.must(os.RemoveAll(p.path(name)))
}

func (p *project) link(name, target string) {
	p.Helper()
	if err := os.Symlink(filepath.FromSlash(target), p.path(name)); err != nil {
		p.Skipf("no links here: %v", err)
	}
}

// await merges batches until they satisfy done.
func (p *project) await(done func(Batch) bool) Batch {
	p.Helper()
	var all Batch
	for timeout := time.After(patience); !done(all); {
		select {
		case batch := <-p.watcher.Batches():
			all.merge(batch)
		case <-timeout:
			p.Fatalf("gave up waiting; received %+v", all)
		}
	}
	return all
}

func (p *project) awaitPaths(names ...string) Batch {
	p.Helper()
	return p.await(func(b Batch) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(b.Paths, p.path(name)) })
	})
}

func (p *project) awaitRescan() Batch {
	p.Helper()
	return p.await(func(b Batch) bool { return b.Rescan })
}

// expectOnly waits for these paths, and fails if anything else came with them.
func (p *project) expectOnly(names ...string) {
	p.Helper()
	if got := p.awaitPaths(names...); len(got.Paths) != len(names) || got.Rescan || got.Notice != "" {
		p.Fatalf("received %+v, want only %q", got, names)
	}
}

// expectWatched edits a file until an event names it. An edit made while watches
// are being replaced is rightly answered by a rescan instead.
func (p *project) expectWatched(name string) {
	p.Helper()
	for named := false; !named; {
		p.write(name)
		p.await(func(b Batch) bool {
			named = slices.Contains(b.Paths, p.path(name))
			return named || b.Rescan
		})
	}
}

// swap replaces a variable until the test ends. Call it before start.
func swap[T any](t *testing.T, variable *T, value T) {
	original := *variable
	*variable = value
	t.Cleanup(func() { *variable = original })
}
