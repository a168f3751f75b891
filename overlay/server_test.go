package overlay

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/sync"
)

func TestGuards(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{})
	body := `{"items":[` + gesture("a") + `]}`
	r.post("queue", body, `^403.*"ok":false`, "Origin", "https://example.com", "Content-Type", "text/plain")
	for _, origin := range []string{"https://example.com", "null", "http://localhost.example.com", "http://127.0.0.1.example.com", "file://localhost"} {
		r.post("queue", body, "^403", "Origin", origin)
	}
	r.post("queue", body, "^403", "Host", "example.com")
	r.post("client.js", "", "^403", "Host", "example.com")
	r.post("queue", body, "^415", "Content-Type", "text/plain")
	for _, name := range []string{"queue", "state", "stamp", "events", "nowhere"} {
		r.post(name, body, "^401", tokenHeader, "")
		r.post(name, body, "^401", tokenHeader, r.address.Token+"x")
	}
	r.post("nowhere", body, "^404")
	r.post("queue", `{"items":[`, "^400")
	r.post("queue", `{"items":[]}`, "^400")
	r.post("queue", `{"items":[{"id":"../a"}]}`, "^400")
	r.post("queue", `{"items":[{"id":"a","also":[`+strings.Repeat("{},", maxTargets)+`{}]}]}`, "^400.*at most 200")
	r.post("queue", `{"items":[{"id":"a","comment":"`+strings.Repeat("a", maxBodyBytes)+`"}]}`, "^413")
	for _, pick := range []string{`"candidates":[{"file":"src/../../src/a.tsx"}]`, `"stamp":"../src/a.tsx:1:1@00000000"`} {
		r.post("queue", `{"items":[{"id":"a",`+pick+`}]}`, "^400.*outside the project")
		r.post("queue", `{"items":[{"id":"a","edits":[{"op":"move","other":{`+pick+`}}]}]}`, "^400.*outside the project")
		r.post("locate", `{`+pick+`}`, "^400.*outside the project")
	}
	wantQueue(t, r.own.Folder, "")
	r.wantCalls("")
}

func TestLocalPagesPassTheirPreflight(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{})
	for origin, allowed := range map[string]bool{"http://localhost:5173": true, "https://shop.localhost": true, "http://[::1]:3000": true, "https://example.com": false} {
		response, err := r.open(http.MethodOptions, "queue", "", "Origin", origin, tokenHeader, "")
		ensure(t, err)
		ensure(t, response.Body.Close())
		if h := response.Header; (h.Get("Access-Control-Allow-Origin") == origin) != allowed || (h.Get("Access-Control-Allow-Private-Network") == "true") != allowed {
			t.Errorf("%s got %v", origin, h)
		}
	}
}

func TestAddressFile(t *testing.T) {
	cfg := emptyProject(t)
	first, second := startRig(t, cfg, &fakeEngine{}), startRig(t, cfg, &fakeEngine{})
	first.end()
	text, err := os.ReadFile(second.addressPaths()[1])
	ensure(t, err)
	if want := fmt.Sprintf(`{"origin":%q,"token":%q,"pid":%d,"codeDirs":[]}`, second.Origin(), second.address.Token, os.Getpid()); string(text) != want {
		t.Errorf("got %s, want %s", text, want)
	}
	if info, _ := os.Stat(second.addressPaths()[1]); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("its mode is %v", info.Mode())
	}
	startRig(t, cfg, &fakeEngine{}).end()
	eventually(t, string(text), func() string {
		again, _ := os.ReadFile(second.addressPaths()[1])
		return string(again)
	})
	second.end()
	if _, err := os.Stat(second.addressPaths()[1]); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("it is still there: %v", err)
	}
}

// listen opens a stream, and returns a function that wants its next frame to match a pattern.
func (r *rig) listen(query string, headers ...string) func(pattern string) string {
	response, err := r.open(http.MethodGet, "events"+query, "", headers...)
	ensure(r.t, err)
	r.t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxBodyBytes)
	return func(pattern string) (frame string) {
		r.t.Helper()
		for !strings.Contains(frame, "data: ") && lines.Scan() {
			if !strings.HasPrefix(lines.Text(), ":") {
				frame += lines.Text()
			}
		}
		if !regexp.MustCompile(pattern).MatchString(frame) {
			r.t.Fatalf("got %s, want %s", frame, pattern)
		}
		return frame
	}
}

func TestStreamReplaysAndGoesOn(t *testing.T) {
	cfg := emptyProject(t)
	r := startRig(t, cfg, &fakeEngine{})
	r.Hear(sync.Event{Notice: "one"})
	r.Hear(sync.Event{Step: "two"})
	r.end()

	r = startRig(t, cfg, &fakeEngine{})
	r.listen("?since=0", "Last-Event-ID", "1")(`^id: 2data: {"seq":2,"at":\d+,"kind":"step","text":"two"}`)
	r.listen("?since=99")(`^id: 1data.*"one"`)
	next := r.listen("?since=2")
	ensure(t, os.Remove(filepath.Join(r.own.Dir, "activity.json")))
	r.Hear(sync.Event{Err: errors.New("three")})
	next(`^id: 3data.*"kind":"error","text":"three"`)
	other := startRig(t, cfg, &fakeEngine{})
	other.Hear(sync.Event{Notice: "four"})
	next(`^id: 4data.*"four"`)
}

func TestStalledReaderHoldsUpNobody(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{})
	r.listen("")
	next, count := r.listen(""), 2000
	for range count {
		r.Hear(sync.Event{Notice: strings.Repeat("a", 2*maxTextLength)})
	}
	for i := range count {
		if frame := next(fmt.Sprintf("^id: %ddata", i+1)); strings.Count(frame, "a") > maxTextLength+10 {
			t.Fatalf("a frame has %d bytes", len(frame))
		}
	}
}

func TestReportsAndConflicts(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{})
	next := r.listen("")
	conflict := sync.Conflict{Subject: "Home", Key: element.Key{Property: element.Gap}, Base: element.Number(8), Design: element.Number(12), Code: element.Number(16)}
	changes := append([]sync.Result{{Subject: "old", Known: true}}, slices.Repeat([]sync.Result{{Subject: "new"}}, 80)...)
	r.Hear(sync.Event{Report: &sync.Report{Run: "r-1", Changes: changes, Conflicts: []sync.Conflict{conflict}}})
	if frame := next(`"kind":"sync".*"run":"r-1"`); strings.Count(frame, `"new"`) != maxListLength || strings.Contains(frame, `"old"`) {
		t.Errorf("got %s", frame)
	}
	next(`"kind":"conflicts".*"design":"12"`)
	key := regexp.MustCompile(`"key":"\w+"`).FindString(r.post("state", "{}", `"code":"16"`))
	r.post("choose", `{`+key+`,"take":"both"}`, "^400")
	r.post("choose", `{`+key+`,"take":"merge"}`, "^409")
	r.post("choose", `{`+key+`,"take":"code"}`, "^200")
	conflict.Code = element.Number(20)
	r.Hear(sync.Event{Report: &sync.Report{Conflicts: []sync.Conflict{conflict}}})
	next(`"code":"20"`)
	r.post("choose", `{`+key+`,"take":"code"}`, "^409")
	r.Hear(sync.Event{Report: &sync.Report{}})
	next(`"conflicts":\[\]`)
	r.wantCalls("choose code for Home")
}
