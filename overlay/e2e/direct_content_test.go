package e2e

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

func texts(h *hands) {
	heading := `$("h1").textContent`
	h.t.Log("Escape cancels editing in place, and leaves React its own text node")
	h.Do(`window.node = $("h1").firstChild`)
	h.DoubleClick("h1")
	shoot(h.App, "direct-text-selected")
	h.Press("Oops" + kb.Escape)
	h.expect(heading, "Find your next trail")
	h.expect(`$("h1").firstChild === node`, true)

	h.t.Log("Enter edits, and belongs to the IME while that composes; markup stays text")
	h.Press(kb.Enter)
	h.Press(kb.End + " <b>")
	command(h, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "やま", SelectionStart: 2, SelectionEnd: 2})
	h.Do(`$(">>> .inplace").dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", isComposing: true, bubbles: true, composed: true}))`)
	command(h, input.InsertText, input.InsertTextParams{Text: "山"})
	shoot(h.App, "direct-text")
	h.watchFrames(heading + `.replace("\u2060", "")`)
	h.Press(kb.Enter)
	h.landed("Change the text of h1 “Find your next trail” to “Find your next trail <b>山”")
	h.neverFlickered("Find your next trail <b>山")
	h.expect(heading, "Find your next trail <b>山")
	h.changed(homeFile, "next trail", "next trail &lt;b&gt;山")
	h.designed("heading", "content", "Find your next trail <b>山")
	h.undo(heading, "Find your next trail")

	h.t.Log("the text of a list's item goes to its data, and a press elsewhere ends the edit")
	h.DoubleClick("article:nth-child(2) p")
	command(h, input.InsertText, input.InsertTextParams{Text: "A long and level loop\naround the whole of the lake."})
	h.Press(kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft, Shift)
	shoot(h.App, "direct-text-wrapped")
	h.ClickAt(Point{20, 700})
	h.landed("Change the text of p “A flat loop along the water.” to “A long and level loop around the whole of the lake.”")
	h.changed(trailsFile, "A flat loop along the water.", "A long and level loop around the whole of the lake.")
	h.undo(`$("article:nth-child(2) p").textContent`, "A flat loop along the water.")
}

func swatch(name string) string { return `>>> .swatch[aria-label$="-` + name + `"]` }

func colours(h *hands) {
	h.t.Log("a token previews on hover, and is written by its name")
	color := styleOf("h1", "color")
	h.pick("h1")
	clickButton(h.App, "Colour")
	h.Hover(swatch("primary"))
	h.expect(color, "rgb(15, 118, 110)")
	shoot(h.App, "direct-colour")
	h.Click(swatch("primary"))
	h.landed("Set the text colour of h1 “Find your next trail” to --color-primary")
	h.changed(homeFile, "font-bold text-foreground", "font-bold text-primary")
	h.designed("heading", "fill", "$primary")
	h.undo(color, "rgb(18, 33, 30)")

	h.pick("#hero")
	clickButton(h.App, "Colour")
	h.Click(swatch("background"))
	clickButton(h.App, "Border")
	h.Click(swatch("accent"))
	h.landed("Set the background colour of "+heroName+" to --color-background", "Set the border colour of "+heroName+" to --color-accent")
	h.changed(homeFile, "border-border bg-card", "border-accent bg-background")
	h.designed("hero", "fill", "$background")
	h.undo(styleOf("#hero", "backgroundColor"), "rgb(255, 255, 255)")
}
