package queue

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"s2c/internal/config"
	"s2c/internal/page"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderWith(t *testing.T, queue string) *Folder {
	f := &Folder{Dir: filepath.Join(t.TempDir(), uiGrabDir)}
	must(t, os.Mkdir(f.Dir, 0o777))
	must(t, os.WriteFile(f.QueuePath(), []byte(queue), 0o666))
	return f
}

func named(id string) Item { return Item{Request: Request{ID: id}} }

func wantIDs(t *testing.T, f *Folder, want string) Queue {
	t.Helper()
	queue, err := f.Read()
	must(t, err)
	var ids []string
	for _, item := range queue.Items {
		ids = append(ids, item.ID)
	}
	if got := strings.Join(ids, " "); got != want {
		t.Fatalf("the queue has %q, want %q", got, want)
	}
	return queue
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	var got, wanted any
	must(t, errors.Join(json.Unmarshal(text, &got), json.Unmarshal([]byte(want), &wanted)))
	if !reflect.DeepEqual(got, wanted) {
		t.Fatalf("%s is\n%s\nwant %s", path, text, want)
	}
}

func TestRewriteKeepsWhatItDoesNotKnow(t *testing.T) {
	const extras = `"viewport":{"w":1,"h":2,"dpr":2},"react":{"componentName":"Nav"},"candidates":[{"file":"a.tsx","line":7,"matchedBy":"text"}]`
	clean := `{"version":2,"items":[
		{"id":"a","sourceRefs":["a:1"],` + extras + `},
		{"id":"b","sourceRefs":["b:1"]}],"sources":{"a:1":{"code":"A"},"b:1":{"code":"B"}}}`
	for name, text := range map[string]string{"clean": clean, "windows": "\uFEFF// ours\r\n" + strings.ReplaceAll(clean, "\n", "\r\n") + " // end"} {
		t.Run(name, func(t *testing.T) {
			f := folderWith(t, text)
			must(t, f.Finish("b"))
			_, err := f.Update([]string{"a"}, func(item *Item) { item.Status, item.Reason = Refused, "no" })
			must(t, err)
			wantFile(t, f.QueuePath(), `{"version":2,"items":[{"id":"a","status":"refused","reason":"no","sourceRefs":["a:1"],`+extras+`}],"sources":{"a:1":{"code":"A"}}}`)
		})
	}
}

func TestVersion1IsLifted(t *testing.T) {
	const block = `{"file":"a.tsx","lines":"3-12","code":"A"}`
	f := folderWith(t, `{"version":1,"items":[{"id":"a","source":[`+block+`]},{"id":"b"}]}`)
	must(t, f.Finish("b"))
	wantFile(t, f.QueuePath(), `{"version":2,"items":[{"id":"a","status":"queued","sourceRefs":["a.tsx:3-12"]}],"sources":{"a.tsx:3-12":`+block+`}}`)
}

func TestCandidatesGoToTheirElements(t *testing.T) {
	f := folderWith(t, `{"items":[{"id":"a","also":[{"tag":"p"}],"candidates":[
		{"file":"a.tsx","line":1,"snippet":"<h1>"},{"file":"b.tsx","line":2,"el":1},{"file":"c.tsx","line":3,"el":9}]}]}`)
	item := wantIDs(t, f, "a").Items[0]
	got := [][]page.Pointer{item.Candidates, item.Also[0].Candidates}
	if want := [][]page.Pointer{{{File: "a.tsx", Line: 1, Anchor: "<h1>"}}, {{File: "b.tsx", Line: 2}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOddItemsDoNotHideTheRest(t *testing.T) {
	f := folderWith(t, `{"items":[{"id":"a","rect":"wide"},{"comment":"no id"},{"id":"b","text":"cut \ud83d"},{"id":"b"}]}`)
	queue, err := f.Read()
	must(t, err)
	if len(queue.Items) != 3 || queue.Items[0].Malformed == nil || queue.Items[2].Text != "cut \uFFFD" {
		t.Fatalf("got %+v", queue.Items)
	}
	must(t, f.Finish("a"))
	wantIDs(t, f, queue.Items[1].ID+" b")
}

func TestUnreadableIsNotEmpty(t *testing.T) {
	for _, text := range []string{"", `{"version":2,"items":[{"id":"a"`, `[]`, `{"items":{}}`} {
		f := folderWith(t, text)
		_, readErr := f.Read()
		_, _, addErr := f.Add(named("b"))
		kept, _ := os.ReadFile(f.QueuePath())
		if !errors.Is(readErr, ErrUnreadable) || !errors.Is(addErr, ErrUnreadable) || !errors.Is(f.Finish("a"), ErrUnreadable) || string(kept) != text {
			t.Errorf("%q: read %v, add %v, left %q", text, readErr, addErr, kept)
		}
	}
}

func TestReadCreatesNothing(t *testing.T) {
	f := Own(t.TempDir())
	wantIDs(t, f, "")
	if _, err := os.Stat(f.Dir); err == nil {
		t.Error("the folder was made")
	}
}

func TestPickThatArrivesDuringARewriteIsKept(t *testing.T) {
	f, interfered := folderWith(t, `{"items":[{"id":"a"}]}`), false
	_, err := f.Update([]string{"a"}, func(item *Item) {
		if item.Status = Working; !interfered {
			interfered = true
			must(t, os.WriteFile(f.QueuePath(), []byte(`{"items":[{"id":"a"},{"id":"b"}]}`), 0o666))
		}
	})
	must(t, err)
	if status := wantIDs(t, f, "a b").Items[0].Status; status != Working {
		t.Errorf("a is %s", status)
	}
}

func TestFinishedItemCountsOnce(t *testing.T) {
	const both = `{"items":[{"id":"a"},{"id":"b"}]}`
	f := folderWith(t, both)
	must(t, f.Finish("a"))
	must(t, os.WriteFile(f.QueuePath(), []byte(both), 0o666))
	f = &Folder{Dir: f.Dir}
	if returned := wantIDs(t, f, "b").Retired; returned != 1 {
		t.Errorf("%d came back, want 1", returned)
	}
	added, pending, err := f.Add(named("a"), named("b"), named("c"), named("c"))
	if len(added) != 1 || pending != 2 || err != nil {
		t.Errorf("added %v, with %d pending: %v", added, pending, err)
	}
	must(t, f.Reopen(named("a")))
	wantIDs(t, f, "b c a")
}

func TestAddLimits(t *testing.T) {
	f, many := Own(t.TempDir()), []Item{}
	for i := range MaxItems + 1 {
		many = append(many, named(fmt.Sprint("g", i)))
	}
	if _, _, err := f.Add(many...); !errors.Is(err, ErrFull) {
		t.Errorf("too many: %v", err)
	}
	for _, item := range []Item{
		named(""), named("../a"),
		{Request: Request{ID: "a"}, Standing: Standing{Screenshot: "../secret.png"}},
		{Request: Request{ID: "a"}, Standing: Standing{Screenshot: "data:image/png;base64,PHN2Zz4="}},
	} {
		if _, _, err := f.Add(named("ok"), item); !errors.Is(err, ErrInvalid) {
			t.Errorf("%q %q: %v", item.ID, item.Screenshot, err)
		}
	}
	wantIDs(t, f, "")
}

func TestScreenshotGoesWithItsItem(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n"
	root, item := t.TempDir(), named("a")
	f := Own(root)
	item.Status, item.Screenshot = Held, "data:image/png;base64,"+base64.StdEncoding.EncodeToString([]byte(png))
	_, _, err := f.Add(item)
	must(t, err)
	item = wantIDs(t, f, "a").Items[0]
	if image, _ := os.ReadFile(filepath.Join(root, item.Screenshot)); string(image) != png || item.Screenshot != ".s2c/shots/a.png" || item.Status != Queued {
		t.Errorf("%s item with %q, which holds %q", item.Status, item.Screenshot, image)
	}
	must(t, f.Finish("a"))
	if left, _ := os.ReadDir(f.path(shotsDir)); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestRingKeepsTheLast60(t *testing.T) {
	f := Own(t.TempDir())
	all, err := f.Append(make([]Entry, 70)...)
	must(t, err)
	_, err = f.Append(Entry{Kind: "applied", Fields: map[string]any{"n": 2}})
	must(t, err)
	ring, err := f.Activity()
	must(t, err)
	if last := ring[len(ring)-1]; len(all) != 70 || len(ring) != 60 || ring[0].Seq != 12 || last.Seq != 71 || last.Fields["n"] != 2.0 {
		t.Errorf("%d appended; the ring has %d, from %v to %v", len(all), len(ring), ring[0], last)
	}
}

func TestRevisedAnswerReachesUIGrab(t *testing.T) {
	f := folderWith(t, `{"items":[{"id":"a","kind":"ask"}]}`)
	must(t, errors.Join(f.Answer("a", "first"), f.Answer("a", "second")))
	wantIDs(t, f, "")
	answers, _ := f.Answers()
	ring, _ := f.Activity()
	if len(answers) != 1 || answers[0].Text != "second" || len(ring) != 1 || ring[0].Fields["text"] != "second" {
		t.Errorf("answers %v, ring %v", answers, ring)
	}
}

func TestMapLearnsAndForgets(t *testing.T) {
	f, pick := Own(t.TempDir()), page.Pick{Route: "/cart?step=2", Selector: "nav > a"}
	at := page.Pointer{File: "src/Nav.tsx", Line: 7, Anchor: "<a>", Confirmed: true}
	must(t, errors.Join(f.Learn(pick, page.Pointer{File: "old.tsx"}), f.Learn(pick, at)))
	learned, _ := f.Map()
	if got, _ := learned.Recall(pick); got != at || learned.Entries["/cart|nav > a"].Hits != 2 {
		t.Errorf("recalled %v from %v", got, learned)
	}
	must(t, f.Unlearn(pick))
	wantFile(t, f.path(mapFile), `{"version":1,"entries":{}}`)
}

func TestFoldersLookInEachPackage(t *testing.T) {
	root := t.TempDir()
	web := filepath.Join(root, "apps", "web")
	must(t, errors.Join(os.MkdirAll(web, 0o777), os.WriteFile(filepath.Join(web, "package.json"), nil, 0o666)))
	var got []string
	for _, f := range Folders(&config.Config{Dir: root, Mappings: []config.Mapping{{CodeDir: filepath.Join(web, "src")}, {CodeDir: filepath.Join(root, "src")}}}) {
		got = append(got, filepath.ToSlash(strings.TrimPrefix(f.Dir, root)))
	}
	if want := []string{"/.s2c", "/.ui-grab", "/apps/web/.ui-grab"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLedgerForgetsTheOldest(t *testing.T) {
	handled := ledger("").with([]string{"old", "two\nlines"}).with(slices.Repeat([]string{"new"}, maxHandled-1))
	if fresh := handled.sift([]Item{named("old"), named("two\nlines"), named("new"), named("two")}); len(fresh) != 2 || fresh[0].ID != "old" || fresh[1].ID != "two" {
		t.Errorf("got %v", fresh)
	}
}
