package overlay

import (
	"fmt"
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/overlay/queue"
)

// shows is a check in which the page's "Old" has become a text.
func shows(id, text string, final bool) string {
	return fmt.Sprintf(`{"id":%q,"final":%t,"before":[{"found":true,"text":"Old"}],"after":[{"found":true,"text":%q}]}`, id, final, text)
}

func TestPassLearnsAndFinalMissUnlearns(t *testing.T) {
	const pick = `{"selector":"h1","candidates":[{"file":"node_modules/x.js","line":1}]}`
	r := startRig(t, emptyProject(t), &fakeEngine{})
	r.post("verify", shows("a", "New", false), "^404")
	r.send(gesture("a"))
	r.wantStory("a", "queued | applied r-a")
	r.post("verify", `{"id":"a"}`, "^400")
	r.post("verify", shows("a", "Old", false), `^200 {"passed":false`)
	r.post("verify", shows("a", "New", false), `^200 {"passed":true}`)
	r.wantStory("a", "queued | applied r-a | applied r-a confirmed")
	r.post("locate", pick, `^200 {"reason":`)

	r.send(gesture("b"))
	r.wantStory("b", "queued | applied r-b")
	r.post("verify", shows("b", "Old", true), `^200 {"passed":false`)
	r.wantStory("b", `queued | applied r-b | applied r-b missed the text is "Old", not "New"`)
	r.post("locate", pick, "^200")
	r.wantCalls("retouch a | locate [{src/App.tsx 9 <h1> true}] | retouch b | locate []")
}

func TestRepairsAreBounded(t *testing.T) {
	for name, c := range map[string]struct {
		shown []string
		calls string
	}{
		"three at most":     {[]string{"1", "2", "3", "4"}, `retouch a | fulfil a no | fulfil a/1 1 | fulfil a/2 2 | fulfil a/3 3`},
		"not the same miss": {[]string{"1", "1"}, `retouch a | fulfil a no | fulfil a/1 1`},
	} {
		t.Run(name, func(t *testing.T) {
			r := startRig(t, emptyProject(t), &fakeEngine{onRetouch: func([]page.Edit) error { return element.Refusal("no") }})
			r.send(commented("a", `change the text to "New"`))
			for _, text := range c.shown {
				eventually(t, "true", func() string { return fmt.Sprint(r.checks.find("a") != nil) })
				r.post("verify", shows("a", text, true), `^200 {"passed":false`)
			}
			wantQueue(t, r.own.Folder, "")
			got := strings.NewReplacer(`the text is "`, "", `", not "New"`, "").Replace(strings.Join(r.fake.logged(), " | "))
			if got != c.calls {
				t.Errorf("got %s, want %s", got, c.calls)
			}
		})
	}
}

func TestUndoneRunIsNotRepaired(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{})
	r.send(commented("a", freeForm))
	r.wantStory("a", "queued | working | applied r-a")
	r.post("undo", `{}`, "^400")
	r.post("undo", `{"run":"r-a"}`, "^200")
	r.post("verify", shows("a", "Old", true), "^404")
	eventually(t, "r-a r-undo", func() string {
		ring, _ := r.own.Activity()
		return story(ring, func(e queue.Entry) bool { return e.Kind == "undone" }, "run", "by")
	})
}
