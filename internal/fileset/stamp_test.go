package fileset

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"testing"
	"time"
)

func TestStatErrors(t *testing.T) {
	tr := newTree(t)
	if _, err := Stat(tr.path("missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if _, err := Stat(tr.dir); !errors.Is(err, errNotRegular) {
		t.Errorf("a folder gave %v", err)
	}
}

func TestSameSizeAndTimeStillChangesTheStamp(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("stamps have no change time on Windows")
	}
	tr := newTree(t, "a")
	before, err := Stat(tr.path("a"))
	tr.must(err)
	// The kernel's clock may need a tick to move on.
	for start := time.Now(); time.Since(start) < 10*time.Second; {
		tr.write("a", "TEXT")
		tr.must(os.Chtimes(tr.path("a"), time.Time{}, time.Unix(0, before.ModTime)))
		after, err := Stat(tr.path("a"))
		tr.must(err)
		if after.Size != before.Size || after.ModTime != before.ModTime {
			t.Fatalf("size or time moved from %+v to %+v", before, after)
		}
		if after != before {
			return
		}
	}
	t.Error("the stamp never changed")
}
