package scratch

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestOnlyTheFoldersOfTheLivingStay(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	newFolder := func() *Folder {
		f, err := New()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(f.Remove)
		return f
	}
	live, dead, removed := newFolder(), newFolder(), newFolder()
	_ = dead.lock.Unlock() // as the system does on a kill
	removed.Remove()
	want := []string{live.Dir, newFolder().Dir}
	slices.Sort(want)
	if got, _ := filepath.Glob(filepath.Join(live.Dir, "..", "..", "*", claimedName)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
