package state

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"s2c/internal/edit"
	"s2c/internal/fileset"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openStore(t *testing.T, root string) *Store {
	dir := filepath.Join(root, ".s2c")
	s := NewStore(edit.Disk{Root: root}, dir, filepath.Join(dir, defaultFile))
	must(t, s.Create())
	_, err := s.Load()
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func put(t *testing.T, s *Store, text string) Hash {
	must(t, s.Put(Sum([]byte(text)), []byte(text)))
	return Sum([]byte(text))
}

func TestACrashAtAnyStepTakesBackFilesThatWereMadeOrRemoved(t *testing.T) {
	writes := []edit.Write{
		{Path: "pages/deep/New.tsx", After: []byte("new"), Creates: true},
		{Path: "pages/Empty.tsx", Creates: true},
		{Path: "old/Gone.tsx", Before: []byte("gone"), Removes: true},
		{Path: "App.tsx", Before: []byte("before"), After: []byte("after")},
	}
	const steps = 10 // the intent, a stage and a rename for each file, and the state
	for crashAt := range steps {
		root, step := t.TempDir(), 0
		must(t, os.CopyFS(root, fstest.MapFS{"old/Gone.tsx": {Data: []byte("gone")}, "App.tsx": {Data: []byte("before")}}))
		s, crashed := openStore(t, root), make(chan struct{})
		s.disk.Checkpoint = func(string) error {
			if step++; step > crashAt {
				runtime.Goexit()
			}
			return nil
		}
		go func() {
			defer close(crashed)
			t.Errorf("step %d never came: %v", crashAt, s.Commit(&Run{}, writes, func() error { return nil }))
		}()
		<-crashed
		_, err := openStore(t, root).Recover(nil)
		must(t, errors.Join(err, s.Close()))
		var found []string
		must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
			if text, _ := os.ReadFile(filepath.Join(root, path)); !strings.HasPrefix(path, ".s2c") {
				found = append(found, path+"="+string(text))
			}
			return err
		}))
		if got := strings.Join(found, " "); got != ".= App.tsx=before old= old/Gone.tsx=gone" {
			t.Errorf("after a crash at step %d: %s", crashAt, got)
		}
	}
}

func TestThePacksLimitFollowsWhatIsLiveAcrossProcesses(t *testing.T) {
	root := t.TempDir()
	s := openStore(t, root)
	put(t, s, strings.Repeat("dead", 1000))
	must(t, s.Save())
	s.State.PackLimit = 1
	must(t, s.Save())

	s = openStore(t, root)
	must(t, s.Save())
	if got := s.State.PackLimit - packSlack; got != idSize {
		t.Errorf("the limit allows for %d bytes in an empty pack", got)
	}
}

func TestAClearingThatIsCutShortIsMadeAgain(t *testing.T) {
	root := t.TempDir()
	s := openStore(t, root)
	dead := put(t, s, "dead")
	must(t, s.Save())
	s.State.PackLimit, s.disk.Checkpoint = 1, func(step string) error {
		if step == "compact" {
			return errors.New("killed")
		}
		return nil
	}
	must(t, s.Save())

	s = openStore(t, root)
	put(t, s, "next")
	must(t, s.Save())
	if _, err := openStore(t, root).Blob(dead); !errors.Is(err, ErrCorrupt) {
		t.Errorf("the dead blob is still there: %v", err)
	}
}

func TestFilesSurviveFoldingAndCompaction(t *testing.T) {
	root := t.TempDir()
	s := openStore(t, root)
	base := &Base{}
	s.State.Enter("main", &Branch{Bases: map[string]*Base{"app": base}})
	for i := range 2 * mostRecent {
		base.Files.Set(fmt.Sprint("file", i), File{Hash: put(t, s, fmt.Sprint("text", i)), Stamp: fileset.Stamp{Size: int64(i)}, Summary: []byte{byte(i)}})
	}
	must(t, s.Save())
	base.Files.Set("file0", File{})
	s.State.PackLimit = 1
	must(t, s.Save())

	s = openStore(t, root)
	files := &s.State.Branches["main"].Bases["app"].Files
	must(t, s.LoadFiles(files))
	file := files.Get("file7")
	text, err := s.Blob(file.Hash)
	if string(text) != "text7" || file.Stamp.Size != 7 || file.Summary[0] != 7 || len(files.Recent) != 1 || files.Get("file0").Exists() {
		t.Errorf("got %q, %v, %+v", text, err, file)
	}
	if _, err := s.Blob(Sum([]byte("text0"))); !errors.Is(err, ErrCorrupt) {
		t.Errorf("a dead blob outlived compaction: %v", err)
	}
}

func TestATornOrFlippedPackIsNeverBelieved(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"torn":    func(pack []byte) []byte { return pack[:len(pack)-2] },
		"flipped": func(pack []byte) []byte { pack[len(pack)-1]++; return pack },
	} {
		root := t.TempDir()
		s := openStore(t, root)
		first := put(t, s, "first")
		must(t, s.Save())
		second := put(t, s, "second")
		must(t, s.Save())
		pack, err := os.ReadFile(s.pack.path)
		must(t, errors.Join(err, os.WriteFile(s.pack.path, damage(pack), 0o600)))

		s = openStore(t, root)
		if _, err := s.Blob(second); !errors.Is(err, ErrCorrupt) {
			t.Errorf("%s: got %v", name, err)
		}
		put(t, s, "second")
		must(t, s.Save())
		s = openStore(t, root)
		for _, hash := range []Hash{first, second} {
			_, err := s.Blob(hash)
			must(t, err)
		}
	}
}

func TestHistoryIsBounded(t *testing.T) {
	var s State
	for number := 1; number <= mostRuns+5; number++ {
		s.record(&Run{Number: number})
	}
	if len(s.Runs) != mostRuns || s.Runs[0].Number != 6 {
		t.Errorf("kept %d runs from %d", len(s.Runs), s.Runs[0].Number)
	}
	if s.record(&Run{Writes: []Write{{Size: mostRunBytes + 1}}}); len(s.Runs) != 1 {
		t.Errorf("kept %d runs beside a huge one", len(s.Runs))
	}
}

func TestAYoungStampIsNotTrusted(t *testing.T) {
	now := time.Now()
	old, young := now.Add(-2*racyWindow).UnixNano(), now.Add(-time.Second).UnixNano()
	for stamp, want := range map[fileset.Stamp]bool{
		{ModTime: old, ChangeTime: old}: true, {ModTime: young, ChangeTime: old}: false, {ModTime: old, ChangeTime: young}: false, {Size: 1}: false,
	} {
		if got := Trusted(stamp, now) == stamp; got != want {
			t.Errorf("%+v: trusted is %v", stamp, got)
		}
	}
}
