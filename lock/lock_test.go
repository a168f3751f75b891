package lock

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestLockAdmitsOneAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	first, err := Acquire(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	impatient, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	if _, err := Acquire(impatient, path); !errors.Is(err, context.Canceled) {
		t.Fatalf("while it was held: %v", err)
	}
	if err := first.Release(); err != nil {
		t.Fatal(err)
	}
	second, err := Acquire(t.Context(), path)
	if err != nil || second.Release() != nil {
		t.Fatalf("once it was free: %v", err)
	}
}

func TestGraceDelaysOnlyTheFileJustWritten(t *testing.T) {
	var grace Grace
	start := time.Now()
	grace.Start(start, "written")
	ready, wait := grace.Admit(start.Add(GracePeriod/4), "written", "other")
	if !slices.Equal(ready, []string{"other"}) || wait != GracePeriod*3/4 {
		t.Fatalf("during it: %v, %v", ready, wait)
	}
	if ready, wait = grace.Admit(start.Add(GracePeriod)); !slices.Equal(ready, []string{"written"}) || wait != 0 {
		t.Fatalf("after it: %v, %v", ready, wait)
	}
}
