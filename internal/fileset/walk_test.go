package fileset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"testing"
)

func TestWalk(t *testing.T) {
	members := []string{"a.tsx", "app/[id]/(shop)/page.tsx", "two words/画面.TSX", "folder.tsx/a.tsx"}
	tr := newTree(t, append([]string{"a.md", "node_modules/x/a.tsx", "app/.next/a.tsx"}, members...)...)
	tr.expectMembers(New(tr.dir, []string{"**/*.tsx"}), members...)
}

func TestWalkFollowsLinks(t *testing.T) {
	tr := newTree(t, "real/ui/a", "shared/b", "c")
	tr.link("src", "real")
	tr.link("real/alias", "ui")
	tr.link("real/shared", "../shared")
	tr.link("real/c", "../c")
	tr.link("real/broken", "nowhere")
	tr.link("real/loop", "loop")
	tr.link("real/ui/self", ".")
	tr.link("real/ui/above", "../..")
	tr.link("shared/back", "../real")
	tr.expectMembers(New(tr.path("src"), everything), "src/ui/a", "src/alias/a", "src/shared/b", "src/c")
}

func TestWalkNeedsARoot(t *testing.T) {
	tr := newTree(t, "file")
	if _, err := New(tr.path("missing"), everything).Walk(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing root gave %v", err)
	}
	if _, err := New(tr.path("file"), everything).Walk(); err == nil {
		t.Error("a file was accepted as root")
	}
}

func TestUnreadableIsNotDeleted(t *testing.T) {
	tr := newTree(t, "src/a", "private/b")
	tr.must(os.Chmod(tr.path("private"), 0))
	t.Cleanup(func() { tr.must(os.Chmod(tr.path("private"), 0o755)) })
	if _, err := os.ReadDir(tr.path("private")); err == nil {
		t.Skip("permissions do not bind this user")
	}
	if _, err := New(tr.dir, everything).Walk(); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("an unreadable folder gave %v", err)
	}
	tr.expectMembers(New(tr.dir, []string{"src/**"}), "src/a")
}

func TestWalkSkipsWhatVanishes(t *testing.T) {
	tr := newTree(t)
	for i := range 300 {
		tr.write(fmt.Sprintf("doomed/%d/%d", i%100, i), "")
	}
	var remover sync.WaitGroup
	defer remover.Wait()
	remover.Go(func() {
		if err := os.RemoveAll(tr.path("doomed")); err != nil {
			t.Error(err)
		}
	})
	for range 50 {
		_, err := New(tr.dir, everything).Walk()
		tr.must(err)
	}
}

// BenchmarkWalk lists 10,000 files in 250 folders under 60 ignore rules, beside
// git status on the same tree.
func BenchmarkWalk(b *testing.B) {
	const count = 10_000
	tr := newTree(b)
	for i := range count {
		tr.write(fmt.Sprintf("src/area%d/part%d/File%d.tsx", i%10, i%250, i), "text")
	}
	var rules string
	for i := range 15 {
		rules += fmt.Sprintf("*.ext%[1]d\ncache%[1]d/\n/out%[1]d\ndebug%[1]d.log*\n", i)
	}
	tr.write(".gitignore", rules)
	tr.git("init")
	tr.git("add", ".")
	tr.git("-c", "gc.auto=0", "commit", "-m", "Start")

	b.Run("Walk", func(b *testing.B) {
		set := New(tr.dir, []string{"**/*.{css,html,jsx,svelte,tsx,vue}"})
		for b.Loop() {
			if files, err := set.Walk(); err != nil || len(files) != count {
				b.Fatalf("found %d files: %v", len(files), err)
			}
		}
	})
	b.Run("git status", func(b *testing.B) {
		for b.Loop() {
			tree{b, tr.dir}.git("status", "--porcelain")
		}
	})
}
