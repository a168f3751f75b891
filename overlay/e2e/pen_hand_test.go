package e2e

import (
	"fmt"
	"math"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"s2c/internal/claude/claudetest"
)

const (
	penState = `__s2c.pen.state()`
	inkShown = `$$(">>> .trail").length`
)

// artist draws on the fixture, with a scripted model at hand.
type artist struct {
	*hands
	talk talk
	api  *claudetest.API
}

// takePen opens the pen. The page notes what it posts, by route, in window.posted.
func takePen(t *testing.T) artist {
	k := startTalk(t, Copy(t, React), homeFile, "")
	a := artist{takeHold(t, k.App, homeFile, cardFile, trailsFile), k, k.api}
	a.Do(`(window.posted = {ink: [], queue: []}, window.fetch = ((real) => (url, init) => {
		posted[String(url).split("/").at(-1)]?.push(JSON.parse(init.body));
		return real(url, init);
	})(fetch))`)
	a.Press("d", Alt)
	awaitMode(a.App, "pen")
	return a
}

func (a artist) use(mode, finish string) {
	a.Do(fmt.Sprintf(`__s2c.pen.open({mode: %q, finish: %q})`, mode, finish))
	a.Frame()
}

// words returns where an element's text is.
func (a artist) words(selector string) Box {
	return Eval[Box](a.Tab, fmt.Sprintf(`((range) => (range.selectNodeContents($(%q)), range.getBoundingClientRect()))(new Range())`, selector))
}

// says waits until the pen is at rest, and its bar shows text.
func (a artist) says(text string) {
	a.t.Helper()
	a.AwaitText(">>> .pen-status[data-phase=waiting], .pen-status[data-phase=empty]", text)
}

// accept says yes to a plan, and expects it to land with no model.
func (a artist) accept(words string) {
	a.t.Helper()
	a.says(words)
	a.Press(kb.Enter)
	a.landed(words)
}

// restore takes every edit back, and goes on drawing.
func (a artist) restore(script string, want any) {
	a.t.Helper()
	a.undo(script, want)
	a.Press("d", Alt)
	a.Until(inkShown + ` === 0`)
}

func (a artist) shoot(name string) { shoot(a.App, "pen/"+name) }

// keyOf returns the key that an element had in the last sketch.
func (a artist) keyOf(id string) string {
	return Eval[string](a.Tab, fmt.Sprintf(`posted.ink.at(-1).boxes.find((box) => box.elementId === %q).key`, id))
}

// stopClock keeps countdowns from ending until the test lets them, with runOut.
func (a artist) stopClock() (runOut, start func()) {
	a.Do(`(window.due = [], window.realTimeout = setTimeout, window.setTimeout = (then, delay) =>
		` + penState + `.phase === "counting" && delay > 1000 ? due.push(then) : realTimeout(then, delay))`)
	return func() { a.Do(`due.shift()()`) }, func() { a.Do(`void (window.setTimeout = realTimeout)`) }
}

func caret(tip Point) Line { return Line{tip.Add(-14, 26), tip, tip.Add(14, 26)} }

func frame(b Box) Line { return Line{b.At(0, 0), b.At(1, 0), b.At(1, 1), b.At(0, 1), b.At(0, 0.03)} }

// handwriting is the word "BIG" in block letters.
func handwriting(at Point) (lines []Line) {
	for _, letter := range []Line{
		{{0, 0}, {0, 28}}, {{0, 0}, {12, 2}, {14, 8}, {3, 13}, {15, 17}, {15, 25}, {0, 28}},
		{{26, 0}, {26, 28}},
		{{54, 4}, {46, 0}, {38, 6}, {36, 16}, {40, 26}, {50, 28}, {55, 22}, {55, 16}, {46, 16}},
	} {
		for i, point := range letter {
			letter[i] = at.Add(point.X, point.Y)
		}
		lines = append(lines, letter)
	}
	return lines
}

// lopsidedStar has points of very different lengths, and so is unlike its mirror image.
func lopsidedStar(middle Point) (star Line) {
	for i, radius := range []float64{70, 20, 95, 22, 44, 18, 40, 18, 38, 20, 70} {
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		star = append(star, middle.Add(radius*sin, -radius*cos))
	}
	return star
}
