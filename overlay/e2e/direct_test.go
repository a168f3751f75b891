package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const (
	cardFile   = "src/components/Card.tsx"
	trailsFile = "src/trails.ts"

	heroName    = "section “Find your next trail Quiet w…”"
	actionsName = "div “Plan a walk Join the club”"
	cardsName   = "section “Mossy Ridge Four hours throu…”"
	mossyName   = "article “Mossy Ridge Four hours throu…”"
	heronName   = "article “Heron Lake A flat loop along…”"

	trailOrder = "Mossy Ridge,Heron Lake,Copper Pass"
	factOrder  = "Free to use,Works offline,Updated weekly"
	mossyLine  = "  { name: \"Mossy Ridge\", summary: \"Four hours through old forest.\" },\n"
	heronLine  = "  { name: \"Heron Lake\", summary: \"A flat loop along the water.\" },\n"
	freeLine   = "        <li className=\"text-sm text-muted\">Free to use</li>\n"
	worksLine  = "        <li className=\"text-sm text-muted\">Works offline</li>\n"
	weeklyLine = "        <li className=\"text-sm text-muted\">Updated weekly</li>\n"
)

func TestDirect(t *testing.T) {
	h := takeHold(t, Start(t, React), homeFile, cardFile, trailsFile)
	for _, gestures := range []func(*hands){gaps, paddings, sizes, reorders, texts, colours, deletes, keys, quickGestures, offsets, refusals} {
		gestures(h)
	}
	expectQuietConsole(t, h.Tab)
}

func gaps(h *hands) {
	gap := styleOf("#cards", "gap")
	h.t.Log("a click, a drag back to the start and Escape send nothing")
	h.pick("#cards")
	shoot(h.App, "direct-handles")
	h.MoveTo(h.handle("gap-0"))
	shoot(h.App, "direct-gap-hover")
	start := h.handle("gap-0")
	h.ClickAt(start)
	h.pull("gap-0", 30, 0)
	h.MoveTo(start.Add(1, 0))
	h.Up()
	h.pull("gap-0", 30, 0)
	h.Press(kb.Escape)
	h.expect(gap, "24px")
	h.Up()
	h.expect(`__s2c.state().selection.length`, 1)

	h.t.Log("a gap snaps to the step, and with Ctrl does not")
	h.pull("gap-0", 17, 0, Ctrl)
	h.expect(gap, "41px")
	h.MoveTo(start.Add(17, 0))
	shoot(h.App, "direct-gap")
	h.watchFrames(gap)
	h.Up()
	h.landed("Set the gap of " + cardsName + " to 40px")
	h.neverFlickered("40px")
	h.changed(homeFile, "flex gap-6", "flex gap-10")
	h.designed("cards", "gap", 40)
	h.undo(gap, "24px")

	h.t.Log("a multi-selection is one item")
	h.pick("#facts", "#actions")
	h.pull("gap-0", 20, 0)
	shoot(h.App, "direct-several")
	h.Up()
	h.landed("Set the gap of 2 elements to 32px")
	h.changed(homeFile, "flex gap-3", "flex gap-8", `"flex gap-4"`, `"flex gap-8"`)
	h.designed("facts", "gap", 32)
	h.undo(styleOf("#facts", "gap"), "16px")
}

func paddings(h *hands) {
	padding := styleOf("#hero", "padding")
	h.t.Log("padding: one side, with Alt the opposite one too, and with Shift all")
	h.pick("#hero")
	start := h.handle("padding-left")
	h.pull("padding-left", 15, 0)
	h.expect(padding, "32px 32px 32px 48px")
	shoot(h.App, "direct-padding")
	h.MoveTo(start.Add(16, 0), Shift)
	h.expect(padding, "48px")
	shoot(h.App, "direct-padding-all")
	h.MoveTo(start.Add(17, 0), Alt)
	h.Up(Alt)
	h.landed("Set the left and right padding of " + heroName + " to 48px")
	h.changed(homeFile, "bg-card p-8", "bg-card px-12 py-8")
	h.designed("hero", "padding", "[32 48]")
	h.undo(padding, "32px")

	h.t.Log("one instance of shared markup changes alone")
	paddings := `$$("article").map((e) => getComputedStyle(e).padding).join()`
	h.pick("article")
	h.pull("padding-top", 0, 8, Shift)
	h.expect(paddings, "32px,24px,24px")
	h.Up(Shift)
	h.landed("Set the padding of " + mossyName + " to 32px")
	h.expect(paddings, "32px,24px,24px")
	h.designed("card1", "padding", 32)
	h.designed("card2", "padding", 24)
	h.undo(paddings, "24px,24px,24px")

	h.t.Log("all instances preview, and change by one edit")
	h.pick("article")
	clickButton(h.App, "All 3")
	h.pull("padding-top", 0, 8, Shift)
	h.expect(paddings, "32px,32px,32px")
	shoot(h.App, "direct-all-instances")
	h.Up(Shift)
	h.landed("Set the padding of " + mossyName + " to 32px, in all instances")
	h.changed(cardFile, "p-6", "p-8")
	h.designed("card3", "padding", 32)
	h.undo(paddings, "24px,24px,24px")
}

func sizes(h *hands) {
	h.t.Log("a corner sets both sizes, and an edge snaps to a sibling's")
	h.pick("#actions")
	box := h.Box("#actions")
	h.pull("size-bottom-right", 401-box.Width, 27)
	shoot(h.App, "direct-resize")
	h.Up()
	h.landed("Set the height to 64px and the width to 400px for " + actionsName)
	h.changed(homeFile, "flex gap-3", "flex gap-3 h-16 w-100")
	h.designed("actions", "width", 400)
	h.undo(`$("#actions").offsetHeight`, 36)

	h.pick("#plan")
	shoot(h.App, "direct-small")
	h.pull("size-right", h.Box("#join").Width-h.Box("#plan").Width+1, 0)
	h.expect(`$("#plan").offsetWidth - $("#join").offsetWidth`, 0)
	h.expect(`$$(">>> .ruler").length`, 2)
	shoot(h.App, "direct-resize-guides")
	h.Press(kb.Escape)
	h.Up()
	h.pick()
}

func reorders(h *hands) {
	h.t.Log("dragging an item of a list reorders its data")
	names := textsFromLeft("h3")
	h.carry(h.Box("article").At(0.8, 0.1), h.Box("article:nth-child(2)").At(0.9, 0.4))
	h.expect(`$$(">>> .insertion").length`, 1)
	shoot(h.App, "direct-reorder")
	h.Up()
	h.watchFrames(names)
	h.landed("Move " + mossyName + " after " + heronName)
	h.neverFlickered("Heron Lake,Mossy Ridge,Copper Pass")
	h.changed(trailsFile, mossyLine+heronLine, heronLine+mossyLine)
	h.designed("cards", "children", "[card2 card1 card3]")
	h.undo(names, trailOrder)

	h.t.Log("a drag within its own place sends nothing")
	h.Drag(h.Center("#facts li"), h.Center("#facts li").Add(12, 0))

	h.t.Log("into another container")
	const lead = "        <p id=\"lead\" className=\"text-lg text-muted\">Quiet walks near you, mapped by people who know them.</p>\n"
	h.carry(h.Box("#lead").At(0.1, 0.5), h.Box("#actions").At(0.4, 0.5))
	shoot(h.App, "direct-reparent")
	h.Up()
	h.landed("Move p “Quiet walks near you, mapped…” after button “Join the club”")
	h.changed(homeFile, lead, "", "Join the club</Button>\n", "Join the club</Button>\n  "+lead)
	h.designed("actions", "children", "[plan join lead]")
	h.undo(`$("#lead").parentElement.id`, "hero")
}

func refusals(h *hands) {
	h.t.Log("what is refused snaps back")
	const namesOnTop = `$$("article").map((e) => e.querySelector("h3").getBoundingClientRect().y < e.querySelector("p").getBoundingClientRect().y).join()`
	release := holdRequests(h)
	h.Drag(h.Center("h3"), h.Box("article p").At(0.5, 0.9))
	h.expect(namesOnTop, "false,true,true")
	release()
	if item := h.sent("Move h3 “Mossy Ridge” after p “Four hours through old fores…”")[0]; item["status"] != "refused" || item["shared"] != true {
		h.t.Errorf("the item ended as %v, want a refusal that does not hold for all instances", item)
	}
	h.expect(namesOnTop, "true,true,true")
	h.changed("")
	shoot(h.App, "direct-refused")

	h.t.Log("the same move for all instances")
	clickButton(h.App, "All 3")
	h.Press(kb.ArrowDown)
	h.expect(namesOnTop, "false,false,false")
	h.landed("Move h3 “Mossy Ridge” after p “Four hours through old fores…”, in all instances")
	h.designed("card3", "children", "[summary3 name3]")
	h.undo(namesOnTop, "true,true,true")
}

func offsets(h *hands) {
	h.t.Log("an absolutely positioned element drags freely")
	place := `$("#badge").offsetTop + " " + getComputedStyle($("#badge")).right`
	from := h.Center("#badge")
	h.carry(from, from.Add(-41, 9))
	shoot(h.App, "direct-offset")
	h.watchFrames(`Math.round($("#badge").getBoundingClientRect().y - $("#hero").getBoundingClientRect().y)`)
	h.Up()
	h.landed("Shift span “New maps” 40px left and 8px down")
	h.neverFlickered(33)
	h.changed(homeFile, "top-6 right-6", "top-8 right-16")
	h.undo(place, "24 24px")

	h.t.Log("its left handle keeps the right edge, and its right handle the left one")
	h.pick("#badge")
	box := h.Box("#badge")
	h.pull("size-left", box.Width-120, 0)
	h.expect(place+` + " " + $("#badge").offsetWidth`, "24 24px 120")
	h.Press(kb.Escape)
	h.Up()
	h.pull("size-right", 108-box.Width, 0)
	leftStays := fmt.Sprintf(`Math.abs($("#badge").getBoundingClientRect().x - %v) <= 0.5`, box.X)
	h.expect(leftStays, true)
	h.Up()
	h.landed("Set the width to 108px for span “New maps”")
	h.expect(leftStays+` && $("#badge").offsetWidth`, 108)
	h.undo(place, "24 24px")

	h.t.Log("Alt shifts an element of the flow")
	h.pick()
	from = h.Box("h1").At(0.1, 0.5)
	h.carry(from, from.Add(25, 0), Alt)
	h.Up(Alt)
	h.landed("Shift h1 “Find your next trail” 24px right")
	h.changed(homeFile, "font-bold text-foreground", "font-bold text-foreground translate-x-6")
	h.undo(`$("h1").getBoundingClientRect().x`, 81)
}

func deletes(h *hands) {
	h.t.Log("Delete removes the selection, but Backspace in the comment box does not")
	facts := textsFromLeft("#facts li")
	h.Click("#facts li")
	h.Click("#facts li:last-child", Shift)
	h.Press("a" + kb.Backspace + kb.Backspace)
	h.expect(facts, factOrder)
	h.Press(kb.Delete)
	h.watchFrames(facts)
	h.landed("Delete 2 elements")
	h.neverFlickered("Works offline")
	h.changed(homeFile, freeLine, "", weeklyLine, "")
	h.designed("facts", "children", "[fact2]")
	h.undo(facts, factOrder)
}
