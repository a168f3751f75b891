// Command overlay times an edit in the overlay from its release to its paint, beside a save of the
// same edit by hand, which also reaches the page through HMR. It then times the pen against a drag.
//
//	go run ./internal/bench/overlay
package main

import (
	"flag"
	"fmt"
	"log"
	"slices"
	"time"

	"s2c/overlay/e2e"
)

// gesture is one edit: the script that asks for it, the file that it changes, and a test of the real page.
type gesture struct {
	name, target, change, file, shows string
}

const (
	cardsFile = "src/trails.ts"
	firstCard = "Mossy Ridge"
)

var gestures = []gesture{
	{"delete", "#lead", `{op: "delete"}`, "src/pages/Home.tsx", `!$("#lead")`},
	{"recolour", "h1", `{op: "style", property: "color", value: "--color-primary"}`, "src/pages/Home.tsx", `getComputedStyle($("h1")).color === "rgb(15, 118, 110)"`},
	{"reorder", "#cards > :first-child", `{op: "move", place: "after", other: "#cards > :last-child"}`, cardsFile, `$("#cards h3").textContent !== "` + firstCard + `"`},
}

const goal = 50 * time.Millisecond

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 15, "timed runs of each edit, after one to warm up")
	flag.Parse()
	s := &standIn{}
	defer s.end()
	app := e2e.Start(s, e2e.React)
	app.Until(`__s2c.state().connection === "online"`)
	timeGestures(app, max(1, *runs))
	timePen(s, app, max(1, *runs))
}

func timeGestures(app *e2e.App, runs int) {
	fmt.Printf("Release to paint\n%-9s %9s %9s %11s\n", "", "overlay", "by hand", "difference")
	for _, g := range gestures {
		var ours, byHand []time.Duration
		for range runs + 1 {
			original := app.Read(g.file)
			ours = append(ours, g.time(app, func() {
				app.Do(fmt.Sprintf(`void (window.started = Date.now(), window.edited = __s2c.edit(%s))`, g.change))
			}))
			app.Do(`edited`)
			edited := app.Read(g.file)
			g.restore(app, func() { app.Do(`__s2c.undo()`) })
			byHand = append(byHand, g.time(app, func() {
				started := time.Now()
				app.Write(g.file, edited)
				app.Do(fmt.Sprintf(`void (window.started = %d)`, started.UnixMilli()))
			}))
			g.restore(app, func() { app.Write(g.file, original) })
		}
		a, b := median(ours[1:]), median(byHand[1:])
		fmt.Printf("%-9s %9v %9v %11v  goal %v: %s\n", g.name, a, b, a-b, goal, verdict(a-b <= goal))
	}
}

// time returns how long after start, which sets window.started, the page paints the edit.
func (g gesture) time(app *e2e.App, start func()) time.Duration {
	app.Do(fmt.Sprintf(`void (__s2c.select(%q), window.painted = new Promise((resolve) => {
		const look = () => (%s) ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look);
		requestAnimationFrame(look);
	}))`, g.target, g.shows))
	pause()
	start()
	return time.Duration(e2e.Eval[int](app.Tab, `await painted - started`)) * time.Millisecond
}

func (g gesture) restore(app *e2e.App, takeBack func()) {
	pause()
	takeBack()
	app.Until(`!(` + g.shows + `)`)
}

// pause is a person's, between two edits. Vite's watcher drops a save that follows another at once.
func pause() { time.Sleep(700 * time.Millisecond) }

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
