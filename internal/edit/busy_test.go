package edit

import (
	"errors"
	"os"
	"testing"
)

// holdOpen has the first rename refused as Windows would, while another program does something.
func holdOpen(t *testing.T, meanwhile func()) {
	held := errors.New("held open")
	isBusy = func(err error) bool { return errors.Is(err, held) }
	swap = func(string, string) error { return errors.ErrUnsupported }
	rename = func(string, string) error {
		rename = os.Rename
		meanwhile()
		return held
	}
	t.Cleanup(func() { isBusy, rename, swap = isHeldOpen, os.Rename, exchange })
}

func TestCommitWaitsForABusyFile(t *testing.T) {
	for saved, want := range map[string]string{"old": "ours", "theirs": "theirs"} {
		disk := Disk{Root: t.TempDir()}
		save := func(text string) {
			if err := os.WriteFile(disk.Abs("a"), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		save("old")
		holdOpen(t, func() { save(saved) })
		err := disk.Commit([]Write{{Path: "a", Before: []byte("old"), After: []byte("ours")}})
		_, moved := errors.AsType[*MovedError](err)
		if got, _ := disk.Read("a"); string(got) != want || moved != (want == "theirs") || err != nil && !moved {
			t.Errorf("with %q saved meanwhile: got %q, %v", saved, got, err)
		}
	}
}
