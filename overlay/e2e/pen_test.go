package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPenWithNoModel(t *testing.T) {
	a := takePen(t)
	a.shoot("empty")
	a.use("gesture", "review")
	for _, marks := range []func(artist){strikes, arrows, rings, carets, finishes, devices, scrollingBox, changingPage, crowdedPage} {
		marks(a)
	}
	if calls := len(a.api.Requests()); calls > 0 {
		t.Errorf("the model was called %d times", calls)
	}
	expectQuietConsole(t, a.Tab)
}

func strikes(a artist) {
	a.t.Log("a scribble deletes, once it has a yes, even in auto")
	a.use("gesture", "auto")
	contact := a.Trace(Mouse, Scribble(a.Box("article:nth-child(2)")))
	a.shoot("drawing")
	contact.Lift()
	a.says("Delete Heron Lake")
	a.expect(`$$(">>> .outline.doomed").length + " " + posted.queue.length`, "1 0")
	a.shoot("plan-delete")
	a.accept("Delete Heron Lake")
	a.changed(trailsFile, heronLine, "")
	a.designed("cards", "children", "[card1 card3]")
	a.restore(textsFromLeft("h3"), trailOrder)

	a.t.Log("so does a line through text, by touch")
	a.use("gesture", "review")
	words := a.words("#facts li:nth-child(2)")
	a.Draw(Finger, Line{words.At(-0.03, 0.55), words.At(1.03, 0.45)})
	a.accept("Delete Works offline")
	a.changed(homeFile, worksLine, "")
	a.designed("facts", "children", "[fact1 fact3]")
	a.restore(textsFromLeft("#facts li"), factOrder)
}

func arrows(a artist) {
	a.t.Log("an arrow moves, by stylus")
	first, last := a.Box("article"), a.Box("article:last-child")
	a.Draw(Stylus, Arrow(first.At(0.7, 0.3), last.At(0.95, 0.3)))
	a.accept("Move Mossy Ridge after Copper Pass")
	a.changed(trailsFile, mossyLine, "", "];", mossyLine+"];")
	a.designed("cards", "children", "[card2 card3 card1]")
	a.restore(textsFromLeft("h3"), trailOrder)

	a.t.Log("two opposite arrows are one swap")
	a.Draw(Mouse, Arrow(first.At(0.7, 0.2), last.At(0.6, 0.2)), Arrow(last.At(0.5, 0.85), first.At(0.5, 0.85)))
	a.says("Swap Mossy Ridge and Copper Pass")
	a.shoot("plan-swap")
	a.Press(kb.Enter)
	a.expect(textsFromLeft("h3"), "Copper Pass,Heron Lake,Mossy Ridge")
	a.landed("Swap Mossy Ridge and Copper Pass")
	a.changed(trailsFile, mossyLine+heronLine, "", "];", heronLine+mossyLine+"];")
	a.designed("cards", "children", "[card3 card2 card1]")
	a.Until(inkShown + ` === 0`)
	a.shoot("result-swap")
	a.restore(textsFromLeft("h3"), trailOrder)
}

func rings(a artist) {
	a.t.Log("a ring in a token's colour recolours")
	a.Click(`>>> .pens [aria-label$="-accent"]`)
	a.Draw(Mouse, Ring(a.words("h1")))
	a.says("Set the text colour")
	a.shoot("plan-recolour")
	a.accept("Set the text colour of Find your next trail to accent")
	a.changed(homeFile, "font-bold text-foreground", "font-bold text-accent")
	a.designed("heading", "fill", "$accent")
	clickButton(a.App, "Plain pen")
	a.restore(styleOf("h1", "color"), "rgb(18, 33, 30)")

	a.t.Log("a plain ring takes a typed request")
	a.Draw(Mouse, Ring(a.words("h1")))
	a.says("Type or write what to change")
	a.Press(`change the text to "Go far"` + kb.Enter)
	a.landed(`change the text to "Go far"`)
	a.changed(homeFile, "Find your next trail", "Go far")
	a.designed("heading", "content", "Go far")
	a.restore(`$("h1").textContent`, "Find your next trail")

	a.t.Log("a typed deletion asks too, and Escape is a no")
	a.Draw(Mouse, Ring(a.Box("#badge")))
	a.Press("delete")
	a.Box(">>> .outline.doomed")
	a.Press(kb.Escape)
	a.expect(penState+`.strokes + `+penState+`.typed`, "0")
	a.sent()
}

func carets(a artist) {
	a.t.Log("a caret and typed text insert a copy of a sibling")
	a.Draw(Mouse, caret(a.Box("#facts li").At(1, 0.8).Add(8, 0)))
	a.says("Type the text to insert")
	a.Press("No ads")
	a.says("Insert “No ads”")
	a.shoot("plan-insert")
	a.accept("Insert “No ads” after Free to use")
	a.changed(homeFile, freeLine, freeLine+strings.Replace(freeLine, "Free to use", "No ads", 1))
	if facts := fmt.Sprint(a.Node("facts")["children"]); strings.Count(facts, "content:") != 4 || !strings.Contains(facts, "content:No ads") {
		a.t.Errorf("the design's facts are %s", facts)
	}
	a.restore(textsFromLeft("#facts li"), factOrder)
}

func finishes(a artist) {
	const moved = "Move Mossy Ridge after Copper Pass"
	first, last := a.Box("article"), a.Box("article:last-child")
	arrow := Arrow(first.At(0.7, 0.2), last.At(0.95, 0.2))
	counting := func() { a.Until(penState + `.phase === "counting" && $(">>> .countdown .left")`) }
	runOut, startClock := a.stopClock()

	a.t.Log("auto: Escape and typing stop the countdown, and a new stroke starts it anew")
	clickButton(a.App, "Pen settings")
	clickButton(a.App, "Auto")
	a.shoot("settings")
	clickButton(a.App, "Move the bar out of the way")
	a.expect(`$(">>> .pen-bar").offsetTop`, 16)
	clickButton(a.App, "Move the bar out of the way")
	clickButton(a.App, "Pen settings")
	a.expect(`JSON.parse(localStorage["s2c:pen"]).finish`, "auto")
	for _, key := range []string{kb.Escape, "x"} {
		a.Draw(Mouse, arrow)
		counting()
		a.Press(key)
		runOut()
		a.Until(penState + `.phase === "waiting"`)
		clickButton(a.App, "Clear the ink")
	}
	a.Draw(Mouse, arrow)
	counting()
	a.Do(`$(">>> .countdown .left").getAnimations().forEach((ring) => (ring.pause(), ring.currentTime = 450))`)
	a.shoot("plan-countdown")
	a.Draw(Mouse, Arrow(last.At(0.5, 0.85), first.At(0.5, 0.85)))
	counting()
	runOut()
	a.expect(penState+`.phase`, "counting")
	a.sent()

	a.t.Log("Ctrl+Z takes back strokes, and the clearing of them")
	a.Press("z", Ctrl)
	a.says(moved)
	a.Press(kb.Escape)
	a.expect(inkShown, 0)
	a.Press("z", Ctrl)
	a.says(moved)
	a.Press("z", Ctrl)
	a.expect(inkShown, 0)

	a.t.Log("left alone, the countdown sends the plan")
	startClock()
	a.Draw(Mouse, arrow)
	a.landed(moved)
	a.restore(textsFromLeft("h3"), trailOrder)

	a.t.Log("manual: nothing is read until Enter, and the plan then waits")
	a.use("gesture", "manual")
	reads := Eval[int](a.Tab, `posted.ink.length`)
	a.Draw(Mouse, arrow)
	a.says("1 stroke")
	a.expect(`posted.ink.length`, reads)
	a.Press(kb.Enter)
	a.says(moved)
	a.sent()
	a.Press(kb.Escape)
	a.use("gesture", "review")
}

func devices(a artist) {
	a.t.Log("a click is no ink, and neither is the palm under a stylus")
	a.Click("h1")
	a.expect(inkShown+` + __s2c.state().selection.length`, 0)
	a.Do(`void (document.body.style.minHeight = "2000px")`)
	a.Rest(time.Second)
	palm := a.Trace(Finger, Line{{900, 620}, {905, 560}})
	stylus := a.Trace(Stylus, Ring(a.words("h1")))
	palm.Lift()
	a.Draw(Finger, Line{{900, 620}, {900, 500}})
	stylus.Lift()
	a.says("Type or write what to change")
	a.expect(inkShown+` + " " + scrollY`, "1 0")

	a.t.Log("the wheel scrolls, and the ink goes with the page")
	const inkOverHeading = `Math.round($(">>> .trail").getBoundingClientRect().y - $("h1").getBoundingClientRect().y)`
	before := Eval[int](a.Tab, inkOverHeading)
	command(a.hands, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: 900, Y: 400, DeltaX: 1, DeltaY: 300})
	a.Until(fmt.Sprintf(`scrollY === 300 && %s === %d`, inkOverHeading, before))
	a.Rest(5 * time.Second)
	a.Draw(Mouse, Ring(a.words("#facts li:last-child")))
	a.Press("bold")
	a.says("Change Find your next trail and Updated weekly: bold")
	a.expect(penState+`.trouble`, "")
	a.Press(kb.Escape)
	a.Do(`void (document.body.style.minHeight = "")`)
}

func scrollingBox(a artist) {
	a.t.Log("two fingers scroll a box and draw nothing")
	a.Do(`void ($("#facts").style.cssText = "display:grid;grid-auto-rows:50px;gap:0;height:60px;overflow:auto")`)
	a.Do(`scrollTo(0, 0)`)
	a.Rest(time.Second)
	at := a.Box("#facts").At(0.5, 0.9)
	for i, phase := range []input.DispatchTouchEventType{input.DispatchTouchEventTypeTouchStart, input.DispatchTouchEventTypeTouchMove} {
		y := at.Y - 50*float64(i)
		fingers := []*input.TouchPoint{{X: at.X, Y: y, ID: new(1.0)}, {X: at.X + 60, Y: y, ID: new(2.0)}}
		command(a.hands, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: phase, TouchPoints: fingers, Timestamp: input.TimeSinceEpoch(a.hand.Unix() + 1)})
	}
	a.Until(`$("#facts").scrollTop === 50`)
	command(a.hands, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
	a.expect(inkShown, 0)

	a.t.Log("ink is read on what the box shows, and scrolls with that")
	a.Rest(2 * time.Second)
	words := a.words("#facts li:nth-child(2)")
	a.Draw(Mouse, Line{words.At(-0.03, 0.55), words.At(1.03, 0.45)})
	a.says("Delete Works offline")
	a.expect(`posted.ink.at(-1).boxes.find((box) => box.elementId === "facts").hidden.join()`, "0,50")
	const inkOverWords = `Math.round($(">>> .trail").getBoundingClientRect().y - $("#facts li:nth-child(2)").getBoundingClientRect().y)`
	before := Eval[int](a.Tab, inkOverWords)
	a.Do(`$("#facts").scrollTo(0, 40)`)
	a.Until(fmt.Sprintf(`%s === %d`, inkOverWords, before))
	a.expect(penState+`.trouble`, "")
	a.Press(kb.Escape)
	a.Do(`void ($("#facts").style.cssText = "")`)
}

func changingPage(a artist) {
	const changed = "The page changed under the ink"
	a.t.Log("when a node is given to other content, the ink is read again")
	words := a.words("#facts li")
	a.Draw(Mouse, Line{words.At(-0.03, 0.55), words.At(1.03, 0.45)})
	a.says("Delete Free to use")
	a.Do(`void (performance.now = () => 0)`) // so that Enter follows the change at once
	a.Replace(homeFile, "Free to use", "Free to see")
	a.says("Delete Free to see")
	a.Press(kb.Enter)
	a.says(changed)
	a.sent()
	a.Do(`delete performance.now`)
	a.Replace(homeFile, "Free to see", "Free to use")
	a.says("Delete Free to use")
	a.Press(kb.Escape)

	a.t.Log("when its element moves, the countdown stops, and the plan stays with the element")
	runOut, startClock := a.stopClock()
	a.use("gesture", "auto")
	a.Draw(Mouse, Arrow(a.Box("article").At(0.7, 0.2), a.Box("article:last-child").At(0.95, 0.2)))
	a.Until(penState + `.phase === "counting"`)
	a.do(chromedp.EmulateViewport(600, Height))
	a.says(changed)
	runOut()
	a.says("Move Mossy Ridge after Copper Pass")
	a.shoot("narrow")
	a.do(chromedp.EmulateViewport(Width, Height))
	startClock()

	a.t.Log("another route drops it")
	a.Do(`$("a[href='/about']").click()`)
	a.says("the ink was dropped")
	a.Press(kb.Enter)
	a.expect(inkShown, 0)
	a.Do(`$("a[href='/']").click()`)
	a.sent()
	a.use("gesture", "review")
}

func crowdedPage(a artist) {
	// texts draws by script, and returns the texts of the sketch.
	texts := func(line Line) string {
		a.Do(fmt.Sprintf(`__s2c.pen.draw([[%v, %v], [%v, %v]])`, line[0].X, line[0].Y, line[1].X, line[1].Y))
		defer a.Do(`__s2c.pen.clear()`)
		return Eval[string](a.Tab, `posted.ink.at(-1).boxes.filter((box) => box.lines?.length).map((box) => box.text).join()`)
	}
	a.t.Log("a dialog hides the page behind it")
	for open, want := range map[string]string{"#plan": "Pick a day,Done", "#join": "Walk with us"} {
		a.Do(fmt.Sprintf(`$(%q).click()`, open))
		a.Frame()
		if got := texts(Line{{500, 380}, {560, 380}}); got != want {
			a.t.Errorf("the sketch has %q, want %q", got, want)
		}
		a.Do(`($("#modal").close(), document.body.dispatchEvent(new Event("pointerdown", {bubbles: true})))`)
		a.Until(`!$("#sheet")`)
	}

	a.t.Log("of thousands of elements, only those that show near the ink are sent")
	a.Do(`document.body.insertAdjacentHTML("beforeend", '<div id="crowd" style="position:absolute;top:0;left:0;right:0;background:#fff;font-size:8px">' +
		'<div style="height:12px;overflow:hidden"><p>shown</p><p style="margin-top:20px">clipped</p></div><p style="visibility:hidden">hidden</p>' +
		Array.from({length: 9000}, (_, i) => '<span style="display:inline-block;width:40px">n' + i + '</span>').join("") + '</div>')`)
	got := "," + texts(Line{{0, 6}, {30, 6}}) + ","
	for text, want := range map[string]bool{"shown": true, "n0": true, "clipped": false, "hidden": false, "Fernway": false, "n2000": false} {
		if strings.Contains(got, ","+text+",") != want {
			a.t.Errorf("that the sketch has %q is %t", text, !want)
		}
	}
	a.expect(`posted.ink.at(-1).boxes.length < 1100`, true)
	a.Do(`$("#crowd").remove()`)
}
