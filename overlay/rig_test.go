package overlay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	gosync "sync"
	"testing"
	"time"

	"s2c/internal/config"
	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/retouch"
	"s2c/overlay/queue"
	"s2c/sync"
)

var errShared = fmt.Errorf("%w%.0w", element.Refusal("it serves 3"), retouch.ErrShared)

// fakeEngine logs its calls, and applies whatever its hooks do not object to.
type fakeEngine struct {
	Engine
	onRetouch func([]page.Edit) error
	onFulfil  func(context.Context, []sync.Wish) (sync.Handled, error)

	mu       gosync.Mutex
	calls    []string
	recalled sync.Handled
}

func (e *fakeEngine) log(format string, args ...any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.calls = append(e.calls, fmt.Sprintf(format, args...))
}

func (e *fakeEngine) logged() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.calls)
}

func (e *fakeEngine) Retouch(_ context.Context, id string, edits []page.Edit) (sync.Handled, error) {
	e.log("retouch %s", id)
	if e.onRetouch != nil {
		if err := e.onRetouch(edits); err != nil {
			return sync.Handled{}, err
		}
	}
	handled := sync.Handled{Outcome: sync.Applied, Run: "r-" + id}
	for _, change := range edits {
		handled.Done = append(handled.Done, retouch.Done{Edit: change, At: page.Pointer{File: "src/App.tsx", Line: 9, Anchor: "<h1>"}})
	}
	return handled, nil
}

func (e *fakeEngine) Fulfil(ctx context.Context, wishes []sync.Wish) (sync.Handled, error) {
	var words []string
	for _, wish := range wishes {
		words = append(words, strings.TrimSpace(wish.ID+" "+wish.Refusal+strings.Join(wish.Misses, "")))
	}
	if e.log("fulfil %s", strings.Join(words, ", ")); e.onFulfil != nil {
		return e.onFulfil(ctx, wishes)
	}
	return sync.Handled{Outcome: sync.Applied, Run: "r-" + wishes[0].ID, CostUsd: 0.5}, nil
}

func (e *fakeEngine) Answer(_ context.Context, wish sync.Wish) (sync.Handled, error) {
	e.log("answer %s", wish.ID)
	return sync.Handled{Outcome: sync.Applied, Answer: "because"}, nil
}

func (e *fakeEngine) Recall(context.Context, string) (sync.Handled, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.recalled, nil
}

func (e *fakeEngine) remember(handled sync.Handled) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.recalled = handled
}

func (e *fakeEngine) Undo(context.Context, string) (sync.Entry, error) {
	e.remember(sync.Handled{})
	return sync.Entry{Report: sync.Report{Run: "r-undo"}}, nil
}

func (e *fakeEngine) Choose(_ context.Context, choices []sync.Choice) error {
	e.log("choose %s for %s", choices[0].Winner, choices[0].Subject)
	return nil
}

func (e *fakeEngine) Locate(_ context.Context, pick page.Pick) (sync.Located, error) {
	e.log("locate %v", pick.Candidates)
	return sync.Located{}, errShared
}

func (*fakeEngine) Holds(path string) bool { return strings.Contains(path, "src/") }

func (*fakeEngine) Budget() (spentUsd, maxUsd float64) { return 0.25, 2 }

// rig is an overlay that serves.
type rig struct {
	*Overlay
	t    *testing.T
	fake *fakeEngine
	end  func()
}

func emptyProject(t *testing.T) *config.Config {
	cfg := &config.Config{Dir: t.TempDir()}
	ensure(t, os.Mkdir(filepath.Join(cfg.Dir, config.LocalDir), 0o777))
	return cfg
}

func ensure(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func startRig(t *testing.T, cfg *config.Config, engine *fakeEngine) *rig {
	o, err := Listen(cfg, Options{Emit: func(sync.Event) {}})
	ensure(t, err)
	ensure(t, o.Start(t.Context(), engine))
	r := &rig{o, t, engine, gosync.OnceFunc(func() { ensure(t, o.Close()) })}
	t.Cleanup(r.end)
	return r
}

// open makes a request as the client would, but for the headers that are given as pairs.
func (r *rig) open(method, name, body string, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(r.t.Context(), method, r.Origin()+"/__s2c/"+name, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	for pair := range slices.Chunk(append([]string{tokenHeader, r.address.Token, "Content-Type", "application/json"}, headers...), 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	return http.DefaultClient.Do(request)
}

// post wants the status and the body of the reply, with a space between them, to match a pattern.
func (r *rig) post(name, body, pattern string, headers ...string) string {
	r.t.Helper()
	response, err := r.open(http.MethodPost, name, body, headers...)
	if err != nil {
		r.t.Error(err)
		return ""
	}
	text, err := io.ReadAll(response.Body)
	got := fmt.Sprint(response.StatusCode, " ", string(text))
	if err = errors.Join(err, response.Body.Close()); err != nil || !regexp.MustCompile(pattern).MatchString(got) {
		r.t.Errorf("%s gave %s, %v; want %s", name, got, err, pattern)
	}
	return string(text)
}

func (r *rig) send(items ...string) {
	r.t.Helper()
	r.post("queue", `{"items":[`+strings.Join(items, ",")+`]}`, "^200")
}

func commented(id, comment string) string {
	return fmt.Sprintf(`{"id":%q,"tag":"h1","text":"Old","selector":"#%s","comment":%q}`, id, id, comment)
}

func gesture(id string) string {
	return fmt.Sprintf(`{"id":%q,"comment":"retype","edits":[{"op":"text","value":"New","target":{"tag":"h1","selector":"h1"}}]}`, id)
}

// eventually waits for a text to be as wanted. It gives up once that has long stood still.
func eventually(t *testing.T, want string, read func() string) {
	t.Helper()
	last, since := "", time.Now()
	for got := read(); got != want; got = read() {
		if got != last {
			last, since = got, time.Now()
		} else if time.Since(since) > 20*time.Second {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// story spells some fields of each entry that passes a test.
func story(entries []queue.Entry, wants func(queue.Entry) bool, fields ...string) string {
	var lines []string
	for _, entry := range entries {
		var words []string
		for _, field := range fields {
			if value, has := entry.Fields[field]; has {
				words = append(words, fmt.Sprint(value))
			} else if field == "kind" {
				words = append(words, entry.Kind)
			}
		}
		if wants(entry) {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, " | ")
}

// wantStory waits until the dock has been told just this of an item.
func (r *rig) wantStory(id, want string) {
	r.t.Helper()
	eventually(r.t, want, func() string {
		entries, _ := r.feed.since(0)
		return story(entries, func(e queue.Entry) bool { return e.Fields["id"] == id }, "status", "run", "check", "reason", "answer", "shared")
	})
}

func (r *rig) wantCalls(want string) {
	r.t.Helper()
	eventually(r.t, want, func() string { return strings.Join(r.fake.logged(), " | ") })
}

func wantQueue(t *testing.T, folder *queue.Folder, want string) {
	t.Helper()
	eventually(t, want, func() string {
		found, err := folder.Read()
		if err != nil || found.Retired > 0 {
			return fmt.Sprint(found.Retired, " retired; ", err)
		}
		var lines []string
		for _, item := range found.Items {
			lines = append(lines, item.ID+" "+string(item.Status))
		}
		return strings.Join(lines, " | ")
	})
}
