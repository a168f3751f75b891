package e2e

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"s2c/internal/claude/claudetest"
)

const drawingFile = "src/components/Drawing.tsx"

func TestPenWithModel(t *testing.T) {
	a := takePen(t)
	for _, drawing := range []func(artist){notes, questions, wireframes, designMode, doodles, pictures} {
		drawing(a)
	}
	expectQuietConsole(t, a.Tab)
	reports(a)
}

func (a artist) expectCalls(want int) {
	a.t.Helper()
	if got := len(a.api.Requests()); got != want {
		a.t.Fatalf("the model has been called %d times, want %d", got, want)
	}
}

// finish waits until the item with a comment has been sent, and has ended well.
func (a artist) finish(comment, end string) {
	a.t.Helper()
	a.sent(comment)
	awaitEnd(a.t, a.App, end)
}

// expectPicture wants the last call to show the model an image.
func (a artist) expectPicture(mediaType string) {
	a.t.Helper()
	if requests := a.api.Requests(); !bytes.Contains(requests[len(requests)-1].Body, []byte(mediaType)) {
		a.t.Errorf("the model was shown no %s", mediaType)
	}
}

func reading(do, key, text string) claudetest.Reply {
	return claudetest.Structured(fmt.Sprintf(`{"steps":[{"do":%q,"targets":[%q],"text":%q,"strokes":[0,1,2,3,4]}]}`, do, key, text))
}

func notes(a artist) {
	a.t.Log("handwriting is read once it is finished, and an element outside the menu is sent back")
	a.use("gesture", "review")
	a.Draw(Stylus, Ring(a.Box("#badge")))
	a.Draw(Stylus, handwriting(a.Box("#badge").At(0, 1).Add(10, 40))...)
	a.says("This takes Claude to read")
	a.shoot("unsure")
	a.expectCalls(0)
	const wish = "Let it stand out more"
	a.api.Script(reading("modify", "e999", wish), reading("modify", a.keyOf("badge"), wish), replacing(homeFile, "py-1 text-xs", "py-1 text-lg"))
	a.Press(kb.Enter)
	a.says("Change New maps: " + wish)
	a.expectCalls(2)
	a.talk.expectPrompt(`the menu has no element "e999"`)
	a.sent()
	a.shoot("plan-read")

	a.Press(kb.Enter)
	a.finish(wish, "applied model confirmed")
	a.talk.expectPrompt(wish, `id="badge"`)
	a.changed(homeFile, "py-1 text-xs", "py-1 text-lg")
	awaitDesign(a.t, a.App, "badgeLabel", "fontSize", 18.0)
}

func questions(a artist) {
	a.t.Log("a ring and a typed question are answered")
	a.api.Script(claudetest.Structured(`{"answer":"It is the foreground token."}`))
	a.Draw(Mouse, Ring(a.words("h1")))
	a.Press("Which colour is this?" + kb.Enter)
	a.sent("Which colour is this?")
	a.AwaitText(">>> .bubble", "It is the foreground token.")
	clickButton(a.App, "Close the answer")
}

func wireframes(a artist) {
	a.t.Log("boxes in empty space are built, and a part that misses goes to repair")
	outer := Box{a.Box("article:last-child").At(1, 0).X + 24, a.Box("#cards").Y + 2, 300, 100}
	inner := Box{outer.X + 190, outer.Y + 52, 96, 34}
	const built = `<aside className="flex h-25 w-75 items-end justify-center rounded-xl border border-border p-3"><span className="h-8 w-24 rounded-lg bg-primary" /></aside>`
	gate := claudetest.NewGate()
	a.api.Script(replacing(homeFile, "        ))}\n", "        ))}\n        "+built+"\n"), replacing(homeFile, "justify-center", "justify-end").Behind(gate))
	a.Draw(Mouse, frame(outer), frame(inner))
	a.Press("make it blue") // a plain request, but not about the section
	a.says("Build the sketch in the section with Mossy Ridge: make it blue")
	a.shoot("plan-wireframe")
	a.Press(kb.Enter)
	a.AwaitText(">>> .summary", "Repairing a miss")
	a.expect(inkShown, 2)
	gate.Open()
	a.finish("make it blue", "applied model confirmed")
	a.talk.expectPrompt("part 2", "should move", " px right")
	a.expectPicture("image/png")
	a.AwaitFile(homeFile, "items-end justify-end")
	a.Until(inkShown + ` === 0`)
	a.shoot("result-wireframe")
}

func designMode(a artist) {
	a.t.Log("design mode takes a ring for a part, and one call builds it below all that the page has")
	a.use("design", "review")
	a.Do(`document.head.insertAdjacentHTML("beforeend", '<style id="short">body * { min-height: 0 !important }</style>')`)
	calls := len(a.api.Requests())
	spot := Box{40, a.Box("#root").At(0, 1).Y + 24, 50, 50}
	a.api.Script(replacing(homeFile, "    </main>", `      <i id="dot" className="block size-20 rounded-full bg-primary" />`+"\n    </main>"))
	a.Draw(Mouse, Ring(spot))
	a.Press("a dot")
	a.says("Build the sketch in the page: a dot")
	a.Press(kb.Enter)
	a.finish("a dot", "applied model confirmed")
	a.talk.expectPrompt("They drew a wireframe", "</main>")
	a.expectCalls(calls + 1)
	a.Do(`$("#short").remove()`)
	a.use("gesture", "review")
}

// polygon is path data for a line, about a middle.
func polygon(line Line, origin Point) string {
	data := "M"
	for _, point := range line {
		data += fmt.Sprintf(" %.0f %.0f", point.X-origin.X, point.Y-origin.Y)
	}
	return data + "Z"
}

func doodles(a artist) {
	a.t.Log("a doodle is an SVG component at once, and its ink stays until that has painted")
	calls := len(a.api.Requests())
	middle := a.Box("#hero").At(0.65, 0.55)
	star := lopsidedStar(middle)
	a.Draw(Finger, star)
	a.says("Add the drawing to")
	a.shoot("plan-doodle")
	a.watchFrames(`Boolean($("#hero svg") ?? $(">>> .trail:not(.spent)"))`)
	a.Press(kb.Enter)
	a.finish("Add the drawing to Find your next trail", confirmedWithNoModel)
	a.neverFlickered(true)
	a.AwaitFile(homeFile, "<Drawing />")
	a.expectCalls(calls)
	a.says("The drawing is an SVG component now")
	a.Until(inkShown + ` === 0`)
	a.shoot("result-doodle")

	a.t.Log("a refinement that makes it symmetric goes to repair")
	var even Line
	for i := range 10 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		radius := []float64{62, 24}[i%2]
		even = append(even, middle.Add(25+radius*sin, -10-radius*cos))
	}
	origin := a.Box("#hero svg").At(0, 0)
	fitted := regexp.MustCompile(` d="([^"]+)"`).FindStringSubmatch(a.Read(drawingFile))[1]
	a.api.Script(replacing(drawingFile, fitted, polygon(even, origin)), replacing(drawingFile, polygon(even, origin), polygon(star, origin)))
	clickButton(a.App, "Refine")
	a.finish("Refine the drawing", "applied model confirmed")
	a.talk.expectPrompt("asymmetry: the drawing's", polygon(even, origin))
	if !strings.Contains(a.api.Requests()[calls].Text, fitted) {
		a.t.Error("the model was not shown the SVG to refine")
	}
	a.AwaitFile(drawingFile, polygon(star, origin))
	a.expectCalls(calls + 2)
}

func pictures(a artist) {
	a.t.Log("screenshot mode sends pixels, and nothing of how the ink reads")
	a.use("screenshot", "review")
	a.Do(screenStandIn)
	calls := len(a.api.Requests())
	a.api.Script(writing(homeFile, strings.Replace(a.Read(homeFile), worksLine, "", 1))...) // the body has no source, so it takes an agent
	a.Draw(Mouse, Scribble(a.words("#facts li:nth-child(2)")))
	a.says("Have Claude do what the picture shows")
	a.Press(kb.Enter)
	a.sent("Do what I have drawn on the page.")

	a.t.Log("a deletion by the model waits for a yes")
	a.Until(`__s2c.state().items.at(-1).status === "held"`)
	a.AwaitFile(homeFile, worksLine)
	a.Do(`$(">>> .summary[aria-expanded=false]")?.click()`)
	a.AwaitText(newestEntry, `deletes the element with "Works offline"`)
	a.shoot("held-delete")
	clickButton(a.App, "Apply")
	a.AwaitFileWithout(homeFile, worksLine)
	a.expectPicture("image/jpeg")
	if prompt := a.api.Requests()[calls].Text; strings.Contains(prompt, "scribble") || strings.Contains(prompt, "stroke 0") {
		a.t.Errorf("the model was told of the ink:\n%s", prompt)
	}
}

func reports(a artist) {
	a.t.Log("a run's report shows the ink, and how it was read")
	a.Do(`$(">>> .summary[aria-expanded=false]")?.click()`)
	a.Open(Eval[string](a.Tab, `$$(">>> .feed > li").find((entry) => entry.textContent.includes("stand out")).querySelector("a").href`))
	a.AwaitText("#ink", "change New maps: Let it stand out more")
	a.AwaitText("#ink", "read by the model")
	a.Until(`$("#ink img").naturalWidth > 0`)
	a.Shot("pen/report")
}
