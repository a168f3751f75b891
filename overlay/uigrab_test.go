package overlay

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"s2c/internal/config"
	"s2c/internal/page"
	"s2c/overlay/queue"
)

// grabIn returns a project whose one package uses ui-grab.
func grabIn(t *testing.T) (*config.Config, *queue.Folder) {
	cfg := emptyProject(t)
	web := filepath.Join(cfg.Dir, "web")
	cfg.Mappings = []config.Mapping{{CodeDir: filepath.Join(web, "src")}}
	folder := &queue.Folder{Dir: filepath.Join(web, ".ui-grab")}
	ensure(t, os.MkdirAll(folder.Dir, 0o777), os.WriteFile(filepath.Join(web, "package.json"), nil, 0o666))
	return cfg, folder
}

func (r *rig) grab(folder *queue.Folder, items ...string) {
	ensure(r.t, os.WriteFile(folder.QueuePath(), []byte(`{"version":2,"items":[`+strings.Join(items, ",")+`]}`), 0o666))
	r.Arrived()
}

func pointingAt(id, file string) string {
	return fmt.Sprintf(`{"id":%q,"tag":"a","comment":"delete this","candidates":[{"file":%q,"line":7}]}`, id, file)
}

func wantDock(t *testing.T, folder *queue.Folder, want string) {
	t.Helper()
	eventually(t, want, func() string {
		ring, _ := folder.Activity()
		return story(ring, func(queue.Entry) bool { return true }, "kind", "pending", "status", "n", "via")
	})
}

func TestUIGrabPointersAndDock(t *testing.T) {
	cfg, folder := grabIn(t)
	engine := &fakeEngine{}
	engine.onRetouch = func(edits []page.Edit) error { engine.log("%s", edits[0].Target.Candidates[0].File); return nil }
	r := startRig(t, cfg, engine)
	r.grab(folder, pointingAt("a", "src/Nav.tsx"), pointingAt("b", "../../src/Nav.tsx"), pointingAt("c", "../ui/src/Link.tsx"))
	wantDock(t, folder, `draining 3 | session busy | session idle | applied 2 | woke s2c: it points at "../../src/Nav.tsx", which is outside the project`)
	wantQueue(t, folder, "b refused")
	r.wantCalls("retouch a | web/src/Nav.tsx | retouch c | ui/src/Link.tsx")
}

func TestUIGrabTakesItsRestorePointFirst(t *testing.T) {
	_, folder := grabIn(t)
	sent := time.Now().Add(time.Second)
	in, item := newInbox(folder, nil), queue.Item{Standing: queue.Standing{QueuedAt: sent.Format(time.RFC3339Nano)}}
	if !in.awaitsRestorePoint(item) && time.Since(sent) < restorePointPatience {
		t.Error("it does not wait for the queued entry")
	}
	item.QueuedAt = time.Now().Format(time.RFC3339Nano)
	_, err := folder.Append(queue.Entry{Kind: "queued"})
	if ensure(t, err); in.awaitsRestorePoint(item) {
		t.Error("it waits after the queued entry")
	}
}

func TestPickDuringAClearAndItemThatComesBack(t *testing.T) {
	cfg, folder := grabIn(t)
	a, b, c := pointingAt("a", "src/a.tsx"), pointingAt("b", "src/a.tsx"), pointingAt("c", "src/a.tsx")
	entered, release := make(chan struct{}, 3), make(chan struct{})
	engine := &fakeEngine{onRetouch: func([]page.Edit) error { entered <- struct{}{}; <-release; return nil }}
	r := startRig(t, cfg, engine)
	r.grab(folder, a)
	<-entered
	r.grab(folder, a, b)
	close(release)
	wantQueue(t, folder, "")
	r.end()

	r = startRig(t, cfg, engine)
	r.grab(folder, a, b)
	wantQueue(t, folder, "")
	r.grab(folder, b, c)
	wantQueue(t, folder, "")
	r.wantCalls("retouch a | retouch b | retouch c")
}

func TestHalfWrittenQueueIsToldAndThenTakenUp(t *testing.T) {
	cfg, folder := grabIn(t)
	r := startRig(t, cfg, &fakeEngine{})
	r.grab(folder, `{"id":`)
	r.send(gesture("a"))
	eventually(t, "error", func() string {
		ring, _ := r.own.Activity()
		return story(ring, func(e queue.Entry) bool {
			return strings.Contains(fmt.Sprint(e.Fields["text"]), "queue.json cannot be read")
		}, "kind")
	})
	r.grab(folder, pointingAt("b", "src/a.tsx"), `{"id":"c","rect":7}`)
	wantQueue(t, folder, "c refused")
	r.wantCalls("retouch a | retouch b")
}
