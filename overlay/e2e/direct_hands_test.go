package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// hands makes gestures, each on the fixture as it was at the start.
type hands struct {
	*App
	t     *testing.T
	files map[string]string
	items int
}

// takeHold starts picking, and notes the files that gestures may change.
func takeHold(t *testing.T, app *App, files ...string) *hands {
	h := &hands{App: app, t: t, files: map[string]string{}}
	for _, file := range append(files, "design.pen") {
		h.files[file] = app.Read(file)
	}
	// The colours come with the rest of the theme, so a swatch shows that there is a step to snap to.
	h.pick("body div, main")
	clickButton(app, "Colour")
	app.Box(">>> .swatch")
	h.pick()
	return h
}

func (h *hands) pick(selectors ...string) {
	h.Do(fmt.Sprintf(`__s2c.select(%q.split("\n").filter(Boolean))`, strings.Join(selectors, "\n")))
	h.Frame()
}

func (h *hands) handle(id string) Point { return h.Center(fmt.Sprintf(">>> [data-handle=%s]", id)) }

// pull drags a handle, and keeps hold of it.
func (h *hands) pull(id string, x, y float64, held ...kb.Modifier) {
	from := h.handle(id)
	h.carry(from, from.Add(x, y), held...)
}

// carry drags, and keeps hold.
func (h *hands) carry(from, to Point, held ...kb.Modifier) {
	h.MoveTo(from)
	h.Down()
	h.MoveTo(to, held...)
}

// command gives the browser input that a mouse and a keyboard cannot.
func command[P any](h *hands, name cdp.Command[P, cdp.Empty], params P) {
	h.t.Helper()
	_, err := chromedp.Call(h.Context, name, params)
	must(h.t, err)
}

func (h *hands) expect(script string, want any) {
	h.t.Helper()
	if got := Eval[any](h.Tab, script); fmt.Sprint(got) != fmt.Sprint(want) {
		h.t.Errorf("%s is %v, want %v", script, got, want)
	}
}

func styleOf(selector, property string) string {
	return fmt.Sprintf(`getComputedStyle($(%q)).%s`, selector, property)
}

// textsFromLeft reads elements in the order in which the eye finds them.
func textsFromLeft(selector string) string {
	return fmt.Sprintf(`$$(%q).filter((e) => e.checkVisibility()).sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x).map((e) => e.textContent).join()`, selector)
}

// watchFrames notes what a script gives after each frame, for [hands.neverFlickered].
func (h *hands) watchFrames(script string) {
	h.Do(`(() => {
		const seen = window.seen = new Set();
		const look = () => requestAnimationFrame(() => setTimeout(() => window.seen === seen && seen.add(` + script + `) && look()));
		look();
	})()`)
}

func (h *hands) neverFlickered(want any) {
	h.t.Helper()
	h.Frame()
	h.expect(`[...seen].join(" | ")`, want)
	h.Do(`window.seen = undefined`)
}

// sent waits for items with these comments to settle, and returns how each ended.
func (h *hands) sent(comments ...string) []map[string]any {
	h.t.Helper()
	h.items += len(comments)
	h.Until(fmt.Sprintf(`__s2c.state().items.length >= %d && await __s2c.settled()`, h.items))
	items := Eval[[]map[string]any](h.Tab, `__s2c.state().items`)
	if len(items) != h.items {
		h.t.Fatalf("the page has sent %d items, want %d: %v", len(items), h.items, items)
	}
	items = items[h.items-len(comments):]
	for i, item := range items {
		if item["comment"] != comments[i] {
			h.t.Errorf("the comment is %q, want %q", item["comment"], comments[i])
		}
	}
	return items
}

// landed expects items with these comments to be applied with no model, and confirmed by the page.
func (h *hands) landed(comments ...string) {
	h.t.Helper()
	for _, item := range h.sent(comments...) {
		if fmt.Sprint(item["status"], " ", item["route"], " ", item["check"]) != confirmedWithNoModel {
			h.t.Errorf("the item ended as %v, want %s", item, confirmedWithNoModel)
		}
	}
	h.expect(`__s2c.state().spentUsd + document.getAnimations().length`, 0)
}

// changed expects one source file to differ by pairs of old and new text, and the others not at all.
func (h *hands) changed(file string, pairs ...string) {
	h.t.Helper()
	for name, want := range h.files {
		if name == file {
			for i := 0; i < len(pairs); i += 2 {
				want = strings.Replace(want, pairs[i], pairs[i+1], 1)
			}
		}
		if got := h.Read(name); name != "design.pen" && got != want {
			h.t.Errorf("%s has\n%s\nwhere it should have\n%s", name, linesNotIn(got, want), linesNotIn(want, got))
		}
	}
}

func linesNotIn(text, other string) (lines string) {
	for line := range strings.Lines(text) {
		if !strings.Contains(other, line) {
			lines += line
		}
	}
	return lines
}

func (h *hands) designed(id, property string, want any) {
	h.t.Helper()
	got := h.Node(id)[property]
	if children, isList := got.([]any); isList && property == "children" {
		for i, child := range children {
			children[i] = child.(map[string]any)["id"]
		}
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		h.t.Errorf("the %s of %s is %v, want %v", property, id, got, want)
	}
}

// undo presses Ctrl+Z until the files are as they were, and waits for a script to show that the page is too.
func (h *hands) undo(script string, want any) {
	h.t.Helper()
	const runsLeft = `__s2c.state().items.filter(({run}) => run && !__s2c.state().undone.includes(run)).length`
	for left := Eval[int](h.Tab, runsLeft); left > 0; left-- {
		h.Press("z", Ctrl)
		h.Until(fmt.Sprintf(`%s < %d`, runsLeft, left))
	}
	for name, was := range h.files {
		if h.Read(name) != was {
			h.t.Fatalf("after Ctrl+Z, %s still has\n%s", name, linesNotIn(h.Read(name), was))
		}
	}
	Await(h.t, func() error {
		got, err := evaluate[string](h.Tab, "String("+script+")")
		if err == nil && got != fmt.Sprint(want) {
			err = fmt.Errorf("after Ctrl+Z, %s is %s, want %v", script, got, want)
		}
		return err
	})
	h.pick()
}
