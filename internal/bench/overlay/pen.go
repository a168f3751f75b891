package main

import (
	"fmt"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"s2c/overlay/e2e"
)

const (
	// penGoal is how many times as long as a drag the pen may take.
	penGoal = 2.0
	// noteRelease must run before the overlay, which keeps the event to itself.
	noteRelease = `addEventListener("pointerup", () => (window.released = performance.timeOrigin + performance.now()), true)`
	// skipCountdown says yes the moment that a plan shows.
	skipCountdown = `new MutationObserver(() => __s2c.pen.state().phase === "waiting" && __s2c.pen.proceed())
		.observe($(">>> .pen-status"), {attributeFilter: ["data-phase"]})`
)

// timePen moves the first card to the end, by an arrow and by a drag, and times each from its release to the edit of the source.
func timePen(s *standIn, app *e2e.App, runs int) {
	if _, err := chromedp.Call(app.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: noteRelease}); err != nil {
		s.Fatalf("%v", err)
	}
	app.Open(app.Dev.Origin)
	app.Until(`$("#cards") && __s2c.state().connection === "online"`)
	app.Do(skipCountdown)
	from, to := app.Box("#cards > :first-child").At(0.7, 0.15), app.Box("#cards > :last-child").At(0.95, 0.15)

	var byPen, byDrag []time.Duration
	for range runs + 1 {
		app.Do(`__s2c.pen.open({finish: "review"})`)
		byPen = append(byPen, timeMove(app, app.Trace(e2e.Mouse, e2e.Arrow(from, to))))
		app.Do(`__s2c.select([])`)
		byDrag = append(byDrag, timeMove(app, app.Trace(e2e.Mouse, e2e.Line{from, to})))
	}
	pen, drag := median(byPen[1:]), median(byDrag[1:])
	ratio := float64(pen) / float64(drag)
	fmt.Printf("\nRelease to source edit\n%-9s %9s %9s %11s\n", "", "pen", "drag", "ratio")
	fmt.Printf("%-9s %9v %9v %10.2f×  goal %v×: %s\n", "reorder", pen, drag, ratio, penGoal, verdict(ratio <= penGoal))
}

// timeMove ends a gesture, and takes its edit back once it is timed.
func timeMove(app *e2e.App, held e2e.Contact) time.Duration {
	original := app.Read(cardsFile)
	pause()
	written := make(chan time.Time, 1)
	go func() {
		for app.Read(cardsFile) == original {
			time.Sleep(500 * time.Microsecond)
		}
		written <- time.Now()
	}()
	held.Lift()
	app.Until(`$("#cards > :last-child h3").textContent === "` + firstCard + `" && await __s2c.settled()`)
	took := (<-written).Sub(time.UnixMicro(e2e.Eval[int64](app.Tab, `Math.round(released * 1000)`)))
	pause()
	app.Do(`__s2c.undo()`)
	app.Until(`$("#cards h3").textContent === "` + firstCard + `"`)
	return took.Round(100 * time.Microsecond)
}
