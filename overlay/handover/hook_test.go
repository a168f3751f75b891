package handover

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"s2c/internal/config"
	"s2c/internal/page"
	"s2c/overlay/queue"
)

// forever is a wait that a test must not sit out.
const forever = time.Hour

type project struct {
	*testing.T
	*Desk
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

func newProject(t *testing.T) project { return project{t, Open(&config.Config{Dir: t.TempDir()})} }

func (p project) watchedBy(pid int) project {
	write(p.T, p.local("overlay.json"), fmt.Sprintf(`{"pid":%d}`, pid))
	return p
}

func (p project) add(status queue.Status, ids ...string) {
	for _, id := range ids {
		_, _, err := p.folders[0].Add(queue.Item{Request: queue.Request{ID: id, Comment: "make it pop"}})
		must(p.T, err)
	}
	_, err := p.folders[0].Update(ids, func(item *queue.Item) { item.Status = status })
	must(p.T, err)
}

var headings = regexp.MustCompile(`(?m)^\w+(  change)`)

// expectStop wants the hook to give a session the items with these ids, which are separated by spaces.
func (p project) expectStop(session string, wait time.Duration, want string) {
	p.Helper()
	reason, err := p.StopHook(context.Background(), session, "s2c queue", wait)
	must(p.T, err)
	if got := strings.ReplaceAll(strings.Join(headings.FindAllString(reason, -1), " "), "  change", ""); got != want {
		p.Errorf("session %s was given %q, want %q", session, got, want)
	}
}

func TestHookLeavesAWatchItsItems(t *testing.T) {
	p := newProject(t).watchedBy(os.Getpid())
	for _, status := range []queue.Status{queue.Queued, queue.Working, queue.Held, queue.Refused, queue.Failed} {
		p.add(status, string(status))
	}
	p.expectStop("a", forever, "")
	p.add(queue.HandedOver, "g1")
	p.expectStop("a", forever, "g1")
	if _, err := p.Clear(t.Context(), "working"); err == nil {
		t.Error("an item was cleared under the watch's hands")
	}
}

func TestHookTakesOverFromAWatchThatWasKilled(t *testing.T) {
	const noProcess = 1<<31 - 1
	p := newProject(t).watchedBy(noProcess)
	p.add(queue.Queued, "g1")
	p.expectStop("a", forever, "g1")
	listing, err := p.watchedBy(os.Getpid()).List()
	must(t, err)
	if entry := listing.Items[0]; entry.Status != queue.HandedOver || !entry.ForAgent {
		t.Errorf("a new watch would take %+v", entry)
	}
}

func TestHookLimitsItsBlocksForEachItemAndSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newProject(t)
		p.add(queue.HandedOver, "g1")
		p.expectStop("a", 0, "g1")
		p.expectStop("b", 0, "")
		p.add(queue.HandedOver, "g2")
		p.expectStop("a", 0, "g1 g2")
		p.expectStop("a", 0, "g1 g2")
		p.expectStop("a", 0, "g2")
		p.expectStop("a", 0, "")
		time.Sleep(claimTime)
		p.expectStop("a", 0, "")
		p.expectStop("b", 0, "g1 g2")
	})
}

func TestHookGivesALongQueueInParts(t *testing.T) {
	p := newProject(t)
	p.add(queue.HandedOver, strings.Fields("a b c d e f")...)
	p.expectStop("a", 0, "a b c d e")
	_, err := p.Clear(t.Context(), "a", "b", "c", "d", "e")
	must(t, err)
	p.expectStop("a", 0, "f")
}

func TestHookWaitsForAnItem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newProject(t).watchedBy(os.Getpid())
		p.config.Settings.HandOver = true
		p.expectStop("a", time.Second, "")
		time.AfterFunc(time.Second, func() { p.add(queue.HandedOver, "g1") })
		p.expectStop("a", time.Minute, "g1")
	})
}

func TestHookWaitsForUIGrabOnlyWhileItIsInUse(t *testing.T) {
	p := newProject(t)
	path := p.folders[1].QueuePath()
	write(t, path, `{"items":[]}`)
	if !p.expectsItems() {
		t.Error("no item is expected just after the queue changed")
	}
	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*pickingTime)))
	p.expectStop("a", forever, "")
}

func TestStampIsStaleOnlyAfterAnEdit(t *testing.T) {
	p := newProject(t)
	pick := page.Pick{Node: page.Node{Stamp: page.Stamp{File: "a.tsx", Line: 1, Column: 1, Version: page.Version([]byte("<p/>\n"))}.String()}}
	for text, stale := range map[string]bool{"<p/>\n": false, "\uFEFF<p/>\r\n": false, "\n<p/>\n": true} {
		write(t, p.project.Abs("a.tsx"), text)
		if got := p.sourcesOf(pick, p.config.Dir); len(got) != 1 || got[0] != (Source{"a.tsx", 1, stale}) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}
