package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const newestEntry = ">>> .feed > :first-child"

// awaitEnd waits until all is settled, and checks how the last item ended: its status, route and check.
func awaitEnd(t *testing.T, app *App, want string) {
	t.Helper()
	app.Until(`await __s2c.settled()`)
	last := Eval[map[string]any](app.Tab, `__s2c.state().items.at(-1)`)
	if got := fmt.Sprint(last["status"], " ", last["route"], " ", last["check"]); got != want {
		t.Fatalf("the item ended as %v, want %s", last, want)
	}
}

const confirmedWithNoModel = "applied codemod confirmed"

func awaitDesign(t *testing.T, app *App, id, property string, want any) {
	t.Helper()
	Await(t, func() error {
		if got := app.Node(id)[property]; got != want {
			return fmt.Errorf("the %s of %s is %v, want %v", property, id, got, want)
		}
		return nil
	})
}

func awaitBatch(app *App, comments ...string) {
	app.Until(fmt.Sprintf(`__s2c.state().batch.join() === %q`, strings.Join(comments, ",")))
}

func TestDock(t *testing.T) {
	app := Start(t, React)
	original := app.Read(homeFile)
	app.Press("s", Alt)
	app.Click(">>> .summary")
	shoot(app, "dock-empty")

	t.Log("a plain request reaches the source and the design, its markup stays text, and it is undone")
	const markup = `<img src=x onerror=alert(1)>`
	comment(app, "h1", `change the text to "`+markup+`"`+kb.Enter)
	awaitEnd(t, app, confirmedWithNoModel)
	awaitDesign(t, app, "heading", "content", markup)
	app.Click("h1")
	app.AwaitText(">>> .popover h2", markup)
	app.AwaitText(newestEntry, markup)
	app.Until(`!$("img") && !$(">>> img")`)
	app.Press("z", Ctrl)
	app.AwaitFile(homeFile, original)
	awaitDesign(t, app, "heading", "content", "Find your next trail")
	app.AwaitText(newestEntry, "Undone")
	app.AwaitText("h1", "Find your next trail")
	app.Press(kb.Escape)

	t.Log("a batch is gathered across routes, and survives a reload")
	comment(app, "#lead", "font size 22px")
	app.Press(kb.Enter, Ctrl)
	comment(app, "#facts li:nth-child(2)", "delete this")
	clickButton(app, "Add to batch")
	comment(app, "#badge", "never mind")
	app.Press(kb.Enter, Ctrl)
	clickButton(app, "Pick elements")
	app.Click(`a[href="/about"]`)
	app.Press("s", Alt)
	comment(app, "#about h1", `change the text to "By walkers"`)
	app.Press(kb.Enter, Ctrl)
	app.Open(app.Dev.Origin)
	awaitBatch(app, "font size 22px", "delete this", "never mind", `change the text to "By walkers"`)

	t.Log("its comments are removed, reworded and reordered")
	app.Click(">>> .batch li:nth-child(3) [aria-label=Remove]")
	app.Click(">>> .batch textarea")
	app.Press(kb.End + strings.Repeat(kb.Backspace, 3) + "4px")
	app.Drag(app.Center(">>> .grip"), app.Box(">>> .batch li:nth-child(2)").At(0.1, 0.9))
	awaitBatch(app, "delete this", "font size 24px", `change the text to "By walkers"`)
	app.Press(kb.ArrowDown)
	awaitBatch(app, "delete this", `change the text to "By walkers"`, "font size 24px")
	shoot(app, "batch")

	t.Log("the file changes between the picks and the edits")
	app.Replace(homeFile, "      <section id=\"hero\"", "      <p id=\"news\">Now open</p>\n      <section id=\"hero\"")
	app.Until(`$("#news")`)
	clickButton(app, "Send 3")
	awaitEnd(t, app, confirmedWithNoModel)
	app.AwaitFile(homeFile, `<p id="lead" className="text-2xl text-muted">`)
	app.AwaitFileWithout(homeFile, "Works offline")
	app.AwaitFile("src/pages/About.tsx", ">By walkers<")
	awaitDesign(t, app, "lead", "fontSize", 24.0)
	awaitDesign(t, app, "fact2", "id", nil)
	shoot(app, "activity")

	t.Log("a run links to its report")
	app.Open(Eval[string](app.Tab, fmt.Sprintf(`$(%q).href`, newestEntry+" a[target=_blank]")))
	app.AwaitText("body", "By walkers")
	app.Open(app.Dev.Origin)
	app.Until(`__s2c.state().connection === "online" && $("#cards")`)

	t.Log("a refusal stays, and offers all instances")
	app.Do(`(__s2c.select("article h3"), __s2c.edit({op: "move", place: "after", other: "article p"}))`)
	app.Press(kb.Escape)
	app.AwaitText(newestEntry, "Not changed")
	shoot(app, "refused")
	clickButton(app, "All instances")
	app.AwaitFile(cardFile, "</p>\n      <h3")
	awaitEnd(t, app, confirmedWithNoModel)
	app.Click(newestEntry + " [aria-label=Undo]")
	app.AwaitFile(cardFile, "</h3>\n      <p")
	app.AwaitText("article > :first-child", "Mossy Ridge")

	t.Log("an edit that the page does not show is a miss")
	app.Do(`document.head.append(Object.assign(document.createElement("style"), {textContent: "#actions { gap: 12px }"}))`)
	app.Do(`(__s2c.select("#actions"), __s2c.send("gap 24px"))`)
	awaitEnd(t, app, "applied codemod missed")
	app.Press(kb.Escape)
	shoot(app, "missed")

	t.Log("an edit that the design cannot hold says so")
	app.Do(`(__s2c.select("#lead"), __s2c.send("padding 8"))`)
	awaitEnd(t, app, confirmedWithNoModel)
	app.Press(kb.Escape)
	app.AwaitText(newestEntry, "is no frame, and so has no padding")
	shoot(app, "unfollowed")

	t.Log("with no model, a wish waits until it is dismissed")
	comment(app, "#badge", "make it sparkle"+kb.Enter)
	app.AwaitText(newestEntry, "Waiting")
	shoot(app, "waiting")
	app.Click(newestEntry + " [aria-label=Dismiss]")
	app.AwaitFileWithout(".s2c/queue.json", "sparkle")

	t.Log("a change to the design is shown")
	app.Replace("design.pen", "Free to use", "Always free")
	app.AwaitText(newestEntry, "Design → code")
	shoot(app, "synced")
	clickButton(app, "Keys and gestures")
	app.Box(">>> .help kbd")
	shoot(app, "keys")
	clickButton(app, "Keys and gestures")

	t.Log("it fits a phone")
	app.do(chromedp.EmulateViewport(390, 780))
	shoot(app, "phone-dock")
	app.Click(">>> .summary")
	app.Click("#lead")
	app.Until(`$(">>> .source")`)
	shoot(app, "phone-selected")
	app.Until(`$$(">>> .popover, .dock").map((e) => e.getBoundingClientRect()).every((box) => box.left >= 0 && box.right <= innerWidth)`)
}
