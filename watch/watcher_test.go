package watch

import (
	"fmt"
	"testing"
	"time"

	"s2c/internal/fileset"
)

func TestBadOptions(t *testing.T) {
	for name, options := range map[string]Options{
		"relative file":     {Files: []string{"app.pen"}},
		"relative root":     {Sets: []*fileset.Set{fileset.New("src", nil)}},
		"negative duration": {PollInterval: -time.Second},
	} {
		if _, err := New(options); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestSlowReceiverLosesNothing(t *testing.T) {
	p := newProject(t, "src/a.tsx").start(Options{Settle: time.Nanosecond})
	var names []string
	for i := range 200 {
		names = append(names, fmt.Sprintf("src/%d/a.tsx", i))
	}
	p.write(names...)
	p.expectOnly(names...)
}

func TestPollUsesNoEvents(t *testing.T) {
	swap(t, &addWatch, func(_ *system, dir string, _ reach) error {
		t.Errorf("watched %s", dir)
		return nil
	})
	p := newProject(t, "src/a.tsx").start(Options{Poll: true, PollInterval: time.Millisecond})
	for range 2 {
		if got := p.awaitRescan(); got.Notice != "" {
			t.Errorf("polling on request gave the notice %q", got.Notice)
		}
	}
}

func TestNetworkMountIsPolled(t *testing.T) {
	swap(t, &remoteKind, func(string) string { return "NFS" })
	p := newProject(t, "src/a.tsx").start(Options{PollInterval: 10 * time.Millisecond})
	p.expectPolling("NFS")
}

func TestBackgroundScanCoversASilentMount(t *testing.T) {
	swap(t, &addWatch, func(*system, string, reach) error { return nil })
	p := newProject(t, "src/a.tsx").start(Options{PollInterval: time.Hour, ScanInterval: 10 * time.Millisecond})
	p.awaitRescan()
	p.awaitRescan()
}

func TestEventsOutliveABackgroundScan(t *testing.T) {
	p := newProject(t, "src/ui/a.tsx", "app.pen").start(Options{ScanInterval: 10 * time.Millisecond}, "app.pen")
	p.awaitRescan()
	p.write("src/ui/a.tsx", "app.pen")
	p.awaitPaths("src/ui/a.tsx", "app.pen")
}

func TestCloseEndsBatches(t *testing.T) {
	p := newProject(t, "src/a.tsx").start(Options{})
	p.write("src/a.tsx")
	p.must(p.watcher.Close())
	if batch, open := <-p.watcher.Batches(); open {
		t.Errorf("received %+v after Close", batch)
	}
}

func BenchmarkSaveToBatch(b *testing.B) {
	p := newProject(b, "src/a.tsx").start(Options{})
	for b.Loop() {
		p.write("src/a.tsx")
		p.awaitPaths("src/a.tsx")
	}
}
