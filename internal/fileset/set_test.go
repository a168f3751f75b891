package fileset

import (
	"sync"
	"testing"
)

func TestEnters(t *testing.T) {
	tr := newTree(t)
	tr.write(".gitignore", "ignored/")
	set := New(tr.dir, []string{"src/**/*.tsx", "app/[id]/*.tsx", "!**/gen/**"})
	for name, want := range map[string]bool{
		".": true, "src": true, "src/x/y": true, "app": true, "app/[id]": true,
		"..": false, "docs": false, "app/other": false, "app/[id]/deeper": false,
		"src/gen": false, "src/node_modules": false, "src/ignored": false, "src/ignored/x": false,
	} {
		if set.Enters(tr.path(name)) != want {
			t.Errorf("Enters(%s) is %v", name, !want)
		}
	}
}

func TestFolderBesideTheRootIsOutside(t *testing.T) {
	tr := newTree(t)
	if New(tr.path("src"), everything).Has(tr.path("src-old/a")) {
		t.Error("src-old was taken for part of src")
	}
}

func TestIgnoresAreReadAgain(t *testing.T) {
	tr := newTree(t, "a.tsx")
	set := New(tr.dir, []string{"*.tsx"})
	tr.expectMembers(set, "a.tsx")

	tr.write(".gitignore", "a.tsx")
	set.ForgetIgnores()
	if set.Has(tr.path("a.tsx")) {
		t.Error("the old rules outlived ForgetIgnores")
	}

	tr.write(".gitignore", "")
	tr.expectMembers(set, "a.tsx")
}

func TestConcurrentUse(t *testing.T) {
	tr := newTree(t, "x/a", "y/z/b")
	set := New(tr.dir, everything)
	var users sync.WaitGroup
	for range 8 {
		users.Go(func() { tr.expectMembers(set, "x/a", "y/z/b") })
	}
	users.Wait()
}
