package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

const (
	layoutsFile = "src/Layouts.tsx"
	layouts     = `export function Layouts() {
  return (
    <div className="flex w-160 flex-col gap-5 p-8 [&_li]:rounded [&_li]:bg-border [&_li]:p-2">
      <h1>Layouts</h1>
      <ul id="rtl" dir="rtl" className="flex gap-2">
        <li>Aleph</li>
        <li>Bet</li>
        <li>Gimel</li>
      </ul>
      <ul id="reversed" className="flex flex-col-reverse gap-1">
        <li>Low</li>
        <li>High</li>
      </ul>
      <ul id="grid" className="grid grid-cols-2 gap-4">
        <li>North</li>
        <li>East</li>
        <li>South</li>
        <li>West</li>
      </ul>
      <ul id="spaced" className="space-y-3">
        <li>First</li>
        <li>Second</li>
      </ul>
      <div id="dot" className="h-2 w-2 rounded-full bg-primary" />
      <div id="empty" className="h-20 rounded border border-border" />
      <ul id="long" className="flex h-24 flex-col gap-5 overflow-y-auto">
        <li>One</li>
        <li>Two</li>
        <li>Three</li>
        <li>Four</li>
      </ul>
    </div>
  );
}
`
)

func TestDirectLayouts(t *testing.T) {
	project := Copy(t, React)
	project.Write(layoutsFile, layouts)
	project.Write("src/main.tsx", `import { createRoot } from "react-dom/client";
import { Layouts } from "./Layouts";
import "./index.css";

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark", dark.matches);
createRoot(document.getElementById("root")!).render(<Layouts />);
`)
	app := project.Start()
	h := takeHold(t, app, layoutsFile)
	swapped := func(first, second string) []string {
		return []string{"<li>" + first + "</li>\n        <li>" + second + "</li>", "<li>" + second + "</li>\n        <li>" + first + "</li>"}
	}

	t.Log("from right to left, left is later and a gap grows leftward")
	letters := textsFromLeft("#rtl li")
	h.Drag(h.Center("#rtl li"), h.Box("#rtl li:nth-child(2)").At(0.2, 0.5))
	h.watchFrames(letters)
	h.landed("Move li “Aleph” after li “Bet”")
	h.neverFlickered("Gimel,Aleph,Bet")
	h.Press(kb.ArrowLeft + kb.Enter)
	h.landed("Move li “Aleph” after li “Gimel”")
	h.pick("#rtl")
	h.pull("gap-0", -16, 0)
	h.Up()
	h.landed("Set the gap of ul “Bet Gimel Aleph” to 24px")
	h.changed(layoutsFile, append(append(swapped("Aleph", "Bet"), swapped("Aleph", "Gimel")...), "flex gap-2", "flex gap-6")...)
	h.undo(letters, "Gimel,Bet,Aleph")

	t.Log("in a reversed column, up is later")
	h.Drag(h.Center("#reversed li"), h.Box("#reversed li:last-child").At(0.5, 0.2))
	h.landed("Move li “Low” after li “High”")
	h.changed(layoutsFile, swapped("Low", "High")...)
	h.undo(`$("#reversed").textContent`, "LowHigh")

	t.Log("a grid has a handle between its rows too, and Down goes a whole row")
	h.pick("#grid")
	h.pull("gap-2", 0, 8)
	shoot(app, "direct-grid")
	h.Up()
	h.landed("Set the gap of ul “North East South West” to 24px")
	h.changed(layoutsFile, "grid-cols-2 gap-4", "grid-cols-2 gap-6")
	h.pick("#grid li")
	h.Press(kb.ArrowDown + kb.Enter)
	h.landed("Move li “North” after li “South”")
	h.undo(`$("#grid").textContent + `+styleOf("#grid", "gap"), "NorthEastSouthWest16px")

	t.Log("a gap that margins make")
	height := `$("#spaced").offsetHeight`
	h.pick("#spaced")
	h.pull("gap-0", 0, 20)
	h.watchFrames(height)
	h.Up()
	h.landed("Set the gap of ul “First Second” to 32px")
	h.neverFlickered(112)
	h.changed(layoutsFile, "space-y-3", "space-y-8")
	h.undo(height, 92)

	t.Log("a tiny element can be resized, and dragged into an empty box")
	h.Click("#dot")
	shoot(app, "direct-tiny")
	h.pull("size-bottom-right", 8, 8)
	h.Up()
	h.landed("Set the height to 16px and the width to 16px for div")
	h.changed(layoutsFile, "h-2 w-2", "h-4 w-4")
	h.carry(h.Center("#dot"), h.Center("#empty"))
	shoot(app, "direct-into")
	h.Up()
	h.landed("Move div into div")
	h.expect(`$("#dot").parentElement.id`, "empty")
	h.undo(`$("#dot").parentElement.id + $("#dot").offsetWidth`, "8")

	t.Log("a list scrolls under a drag at its edge")
	h.Do(`$("#long").scrollIntoView({block: "center"})`)
	h.carry(h.Center("#long li"), h.Box("#long").At(0.5, 0.96))
	h.Until(`$("#long").scrollTop >= 124`)
	h.Frame()
	h.Up()
	h.landed("Move li “One” after li “Four”")
	h.undo(`$("#long").textContent`, "OneTwoThreeFour")

	t.Log("a finger drags a handle, and the selection by its grip")
	h.Do(`scrollTo(0, 0)`)
	command(h, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	h.pick("#spaced")
	swipe(h, h.handle("gap-0"), 0, 28)
	h.landed("Set the gap of ul “First Second” to 40px")
	h.pick("#grid li")
	shoot(app, "direct-touch")
	from, to := h.Center(">>> .mover"), h.Box("#grid li:nth-child(2)").At(0.8, 0.5)
	swipe(h, from, to.X-from.X, to.Y-from.Y)
	h.landed("Move li “North” after li “East”")
	h.changed(layoutsFile, append(swapped("North", "East"), "space-y-3", "space-y-10")...)
	expectQuietConsole(t, app.Tab)
}

func swipe(h *hands, from Point, x, y float64) {
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		command(h, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: from.X, Y: from.Y})
	for _, part := range []float64{0.6, 0.8, 1} {
		touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: from.X + x*part, Y: from.Y + y*part})
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
}

func plainCSSGestures(h *hands, markup, sheet, data string) {
	h.pick("#actions")
	h.pull("gap-0", 16, 0)
	h.watchFrames(styleOf("#actions", "gap"))
	h.Up()
	h.landed("Set the gap of " + Eval[string](h.Tab, `$("#actions").localName`) + " “Plan a walk Join the club” to 28px")
	h.neverFlickered("28px")
	h.changed(sheet, "gap: 12px", "gap: 28px")
	h.designed("actions", "gap", 28)
	h.undo(styleOf("#actions", "gap"), "12px")

	h.DoubleClick("h1")
	h.Press("Go outside" + kb.Enter)
	h.landed("Change the text of h1 “Find your next trail” to “Go outside”")
	h.expect(`$("h1").textContent`, "Go outside")
	h.changed(markup, "Find your next trail", "Go outside")
	h.designed("heading", "content", "Go outside")
	h.undo(`$("h1").textContent`, "Find your next trail")

	h.Drag(h.Box("article").At(0.8, 0.1), h.Box("article:nth-child(2)").At(0.9, 0.4))
	h.landed("Move " + mossyName + " after " + heronName)
	h.changed(data, mossyLine+heronLine, heronLine+mossyLine)
	h.designed("cards", "children", "[card2 card1 card3]")
	h.undo(textsFromLeft("h3"), trailOrder)
}

func recolourLead(h *hands, file, from, to string) {
	h.pick("#lead")
	clickButton(h.App, "Colour")
	h.Click(swatch("primary"))
	h.landed("Set the text colour of p “Quiet walks near you, mapped…” to --primary")
	h.changed(file, from, to)
	h.designed("lead", "fill", "$primary")
	h.undo(styleOf("#lead", "color"), "rgb(92, 111, 107)")
}
