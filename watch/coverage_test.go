package watch

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"s2c/internal/fileset"
)

func TestIgnoredFoldersAreNotWatched(t *testing.T) {
	p := newProject(t, "src/ui/a.tsx")
	p.writeText("src/.gitignore", "generated/")
	for i := range 1000 {
		p.mkdir(fmt.Sprintf("src/node_modules/%d", i))
		p.mkdir(fmt.Sprintf("src/ui/generated/%d", i))
	}
	watched := map[string]bool{}
	swap(t, &addWatch, func(s *system, dir string, wanted reach) error {
		watched[dir] = true
		return s.add(dir, wanted)
	})
	p.start(Options{})
	p.write("src/ui/node_modules/late/b.tsx", "src/ui/a.tsx")
	p.expectOnly("src/ui/a.tsx")
	p.must(p.watcher.Close())

	got := slices.Sorted(maps.Keys(watched))
	if want := []string{p.dir, p.path("src"), p.path("src/ui")}; !slices.Equal(got, want) {
		t.Errorf("watching %q, want %q", got, want)
	}
}

func TestRootThatDoesNotExistYet(t *testing.T) {
	p := newProject(t).start(Options{})
	p.write("src/a.tsx")
	p.awaitRescan()
	p.expectWatched("src/b.tsx")
}

func TestFileWhoseFolderDoesNotExistYet(t *testing.T) {
	p := newProject(t).start(Options{}, ".s2c/overlay/queue.json")
	p.write(".s2c/overlay/queue.json")
	p.expectOnly(".s2c/overlay/queue.json")

	p.remove(".s2c")
	p.awaitRescan()
	p.expectWatched(".s2c/overlay/queue.json")
}

func TestOverlappingSets(t *testing.T) {
	p := newProject(t, "src/a.tsx", "src/a.css")
	p.start(Options{Sets: []*fileset.Set{fileset.New(p.dir, []string{"src/*.{css,tsx}"})}}, "src/a.css")
	p.write("src/a.tsx", "src/a.css")
	p.expectOnly("src/a.tsx", "src/a.css")
}

func TestLinkedRoot(t *testing.T) {
	p := newProject(t, "first/ui/a.tsx", "second/b.tsx")
	p.link("src", "first")
	p.start(Options{})
	p.write("first/ui/a.tsx")
	p.expectOnly("src/ui/a.tsx")

	p.remove("src")
	p.link("src", "second")
	p.awaitRescan()
	p.expectWatched("src/b.tsx")
}

func TestLinksInASet(t *testing.T) {
	p := newProject(t, "src/ui/a.tsx", "shared/deep/b.tsx", "single/c.txt", "late/d.tsx")
	p.link("src/alias", "ui")
	p.link("src/shared", "../shared")
	p.link("src/c.tsx", "../single/c.txt")
	p.link("src/ui/up", "..")
	p.link("src/loop", "loop")
	p.start(Options{})

	p.write("src/ui/a.tsx", "shared/deep/b.tsx", "single/c.txt")
	p.link("src/late", "../late")
	p.expectOnly("src/ui/a.tsx", "src/alias/a.tsx", "src/shared/deep/b.tsx", "src/c.tsx", "src/late/d.tsx")

	p.remove("src/shared")
	p.awaitRescan()
}

func TestLinkedFile(t *testing.T) {
	p := newProject(t, "cloud/first.pen", "other/second.pen")
	p.link("app.pen", "step.pen")
	p.link("step.pen", "cloud/first.pen")
	p.start(Options{}, "app.pen")
	p.write("cloud/temporary")
	p.rename("cloud/temporary", "cloud/first.pen")
	p.expectOnly("app.pen")

	p.link("new.pen", "other/second.pen")
	p.rename("new.pen", "step.pen")
	p.expectOnly("app.pen")
	p.write("other/second.pen")
	p.expectOnly("app.pen")
}
