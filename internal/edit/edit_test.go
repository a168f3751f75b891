package edit

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestApply(t *testing.T) {
	text := []byte("abcdef")
	got, err := Apply(text, Replace(Span{4, 5}, "E"), Insert(1, "+"), Replace(Span{1, 2}, "B"), Replace(Span{4, 5}, "E"))
	if string(got) != "a+BcdEf" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := Apply(text, Replace(Span{1, 3}, ""), Replace(Span{2, 4}, "")); !errors.Is(err, ErrOverlap) {
		t.Errorf("got %v", err)
	}
}

func TestRevert(t *testing.T) {
	write := Write{Before: []byte("a\r\nb\r\nc\r\nd"), After: []byte("a\r\nB\r\nc\r\nd")}
	for now, want := range map[string]string{
		"a\r\nB\r\nc\r\nd":        "a\r\nb\r\nc\r\nd",
		"A\r\nB\r\nC\r\nd":        "A\r\nb\r\nC\r\nd",
		"a\r\nnew\r\nB\r\nc\r\nd": "a\r\nnew\r\nb\r\nc\r\nd",
		"a\r\nb\r\nC\r\nd":        "a\r\nb\r\nC\r\nd",
		"0\r\na\r\nB!\r\nc\r\nd":  "line 3: has been edited since",
		"a\r\nc\r\nd":             "line 2: has been edited since",
	} {
		got, err := write.Revert([]byte(now))
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != want {
			t.Errorf("%q: got %q, want %q", now, got, want)
		}
	}
}

func TestCommitKeepsTheModeAndRefusesAMovedFile(t *testing.T) {
	disk := Disk{Root: t.TempDir()}
	path := filepath.Join(disk.Root, "a")
	if err := errors.Join(os.WriteFile(path, []byte("old"), 0o750), disk.Commit([]Write{{Path: "a", Before: []byte("old"), After: []byte("new")}})); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o750 && runtime.GOOS != "windows" {
		t.Errorf("got %v, %v", info, err)
	}
	stale := []Write{{Path: "a", Before: []byte("old"), After: []byte("new")}}
	if _, moved := errors.AsType[*MovedError](disk.Commit(stale)); !moved || disk.RollBack(stale) != nil {
		t.Error("a file that had moved was written")
	}
	if entries, _ := os.ReadDir(disk.Root); len(entries) != 1 || !disk.awaits(stale[0].Inverse()) {
		t.Errorf("the folder holds %v", entries)
	}
}
