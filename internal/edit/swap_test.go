package edit

import (
	"errors"
	"os"
	"testing"
)

// swappable returns a folder with the file "a", and the write that changes it.
func swappable(t *testing.T) (Disk, []Write) {
	disk := Disk{Root: t.TempDir()}
	if err := errors.Join(os.WriteFile(disk.Abs("a"), []byte("ours"), 0o666), os.WriteFile(staged(disk.Abs("a")), []byte("old"), 0o666)); err != nil {
		t.Fatal(err)
	}
	if err := exchange(disk.Abs("a"), staged(disk.Abs("a"))); err != nil {
		t.Skip("this file system cannot exchange files:", err)
	}
	return disk, []Write{{Path: "a", Before: []byte("old"), After: []byte("ours")}}
}

func expectOnly(t *testing.T, disk Disk, want string) {
	t.Helper()
	got, _ := disk.Read("a")
	if entries, _ := os.ReadDir(disk.Root); string(got) != want || len(entries) != 1 {
		t.Errorf("the file holds %q, and the folder %v", got, entries)
	}
}

func TestASaveAfterTheLastLookIsKept(t *testing.T) {
	disk, writes := swappable(t)
	disk.Checkpoint = func(step string) error {
		if step == "rename" {
			return os.WriteFile(disk.Abs("a"), []byte("theirs"), 0o666)
		}
		return nil
	}
	if _, moved := errors.AsType[*MovedError](disk.Commit(writes)); !moved || disk.RollBack(writes) != nil {
		t.Error("the save was not noticed")
	}
	expectOnly(t, disk, "theirs")
}

func TestACrashRightAfterTheExchangeIsTakenBack(t *testing.T) {
	disk, writes := swappable(t)
	if err := errors.Join(exchange(disk.Abs("a"), staged(disk.Abs("a"))), disk.RollBack(writes)); err != nil {
		t.Fatal(err)
	}
	expectOnly(t, disk, "old")
}

func TestAMountThatRenamesInsteadOfExchangingKeepsTheFile(t *testing.T) {
	disk, writes := swappable(t)
	swap = os.Rename
	t.Cleanup(func() { swap = exchange })
	if err := disk.Commit(writes); err != nil {
		t.Error(err)
	}
	expectOnly(t, disk, "ours")
}
