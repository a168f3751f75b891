package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const (
	homeFile   = "src/pages/Home.tsx"
	commentBox = ">>> .composer textarea"
)

// screenStandIn shares a screen of one colour.
const screenStandIn = `navigator.mediaDevices.getDisplayMedia = async () => {
	const screen = Object.assign(document.createElement("canvas"), {width: innerWidth, height: innerHeight});
	const stream = screen.captureStream();
	Object.assign(screen.getContext("2d"), {fillStyle: "#f59e0b"}).fillRect(0, 0, innerWidth, innerHeight);
	stream.getVideoTracks()[0].getSettings = () => ({displaySurface: "browser"});
	return stream;
}`

// shoot saves a screenshot in each theme.
func shoot(app *App, name string) {
	app.Shot(name + "-light")
	app.SetDark(true)
	app.Shot(name + "-dark")
	app.SetDark(false)
}

// clickButton clicks the overlay's first visible button that has a label or a text.
func clickButton(app *App, name string) {
	find := fmt.Sprintf(`$$(">>> button").find((b) => b.checkVisibility() && (b.ariaLabel ?? b.textContent) === %q)`, name)
	app.Until(find)
	app.Do(find + `.scrollIntoView({block: "nearest"})`)
	app.ClickAt(Eval[Box](app.Tab, find+".getBoundingClientRect()").At(0.5, 0.5))
}

func awaitSelection(app *App, subjects string) {
	app.Until(fmt.Sprintf(`__s2c.state().selection.join() === %q`, subjects))
}

func awaitMode(app *App, mode string) { app.Until(fmt.Sprintf(`__s2c.state().mode === %q`, mode)) }

// comment clicks an element, and types into the popover.
func comment(app *App, selector, text string) {
	app.Click(selector)
	app.Until(`$(">>> .composer textarea:focus")`)
	app.Press(text)
}

func TestPicker(t *testing.T) {
	project := Copy(t, React)
	project.Write("src/index.css", project.Read("src/index.css")+"s2c-overlay { display: block !important; height: 900px !important; letter-spacing: 9px !important }\n")
	app := project.Start()
	const layout = `JSON.stringify([document.documentElement.scrollHeight, ...$$("body *:not(s2c-overlay)").map((e) => e.getBoundingClientRect())])`
	untouched := Eval[string](app.Tab, layout)

	t.Log("the launcher opens it, and neither the page nor the overlay feels the other")
	app.Hover(">>> .launcher")
	shoot(app, "launcher")
	app.Click(">>> .launcher")
	awaitMode(app, "pick")
	app.Hover("h1")
	app.AwaitText(">>> .tag.name", "h1")
	shoot(app, "hover")
	app.Until(fmt.Sprintf(`%s === %q && document.documentElement.scrollHeight === innerHeight`, layout, untouched))
	app.Until(`getComputedStyle($(">>> .tag.name")).letterSpacing === "normal"`)

	t.Log("idle, it asks for no frames")
	if frames := Eval[int](app.Tab, `await new Promise((done) => {
		const request = requestAnimationFrame;
		let count = 0;
		window.requestAnimationFrame = (callback) => (count++, request(callback));
		setTimeout(() => { window.requestAnimationFrame = request; done(count) }, 300);
	})`); frames > 0 {
		t.Errorf("it asked for %d frames", frames)
	}

	t.Log("a click selects, and the app does not get it")
	app.Click("#plan")
	awaitSelection(app, "button “Plan a walk”")
	app.Until(`!$("#modal").open`)
	app.Click("h1")
	app.AwaitText(">>> .source", homeFile+":14")
	app.AwaitText(">>> .node", "Heading")
	shoot(app, "selected")

	t.Log("Alt and the arrows walk the DOM, and Shift selects several")
	app.Press(kb.ArrowRight, Alt)
	awaitSelection(app, "p “Quiet walks near you, mapped…”")
	app.Press(kb.ArrowUp, Alt)
	app.Press(kb.ArrowRight, Alt)
	app.Press(kb.ArrowDown+kb.ArrowDown, Alt)
	awaitSelection(app, "h3 “Mossy Ridge”")
	clickButton(app, "All 3")
	app.Until(`$$(">>> .outline.kin").length === 2`)
	shoot(app, "instances")
	app.Press(kb.Escape)
	app.Click("#plan")
	app.MoveTo(app.Center("#plan"), Shift) // the popover covers the card, and steps aside
	app.Click("#cards p", Shift)
	awaitSelection(app, "button “Plan a walk”,p “Four hours through old fores…”")
	app.Hover("#badge")
	shoot(app, "several")

	t.Log("Escape steps back, and the keyboard alone can pick")
	app.Press(kb.Escape)
	awaitSelection(app, "")
	app.Press(kb.Escape)
	awaitMode(app, "closed")
	app.Do(`$("#join").focus()`)
	app.Do(`$("#join").dispatchEvent(new KeyboardEvent("keydown", {key: "ß", code: "KeyS", altKey: true}))`)
	app.Press(kb.Enter)
	awaitSelection(app, "button “Join the club”")
	app.Press("s", Alt)
	awaitMode(app, "closed")
	app.Until(`!$("#sheet") && $("#join:focus")`)

	for _, dialog := range []struct{ opener, id, text string }{{"#plan", "modal", "Choose a day"}, {"#join", "sheet", "Come along"}} {
		t.Log("typing lands in the overlay, and the dialog stays open:", dialog.id)
		app.Click(dialog.opener)
		inside := "#" + dialog.id
		box := app.Box(inside)
		app.Press("s", Alt)
		comment(app, inside+" h2", fmt.Sprintf("change the text to %q", dialog.text))
		app.Click(commentBox)
		shoot(app, "dialog-"+dialog.id)
		if now := app.Box(inside); now != box {
			t.Errorf("the dialog went from %v to %v", box, now)
		}
		app.Press(kb.Escape)
		comment(app, inside+" h2", kb.Enter)
		app.AwaitText(inside+" h2", dialog.text)
		app.Until(`(await __s2c.settled()).at(-1).check === "confirmed"`)
		app.Press(kb.Escape)
		awaitMode(app, "closed")
		app.Until(fmt.Sprintf(`$("%s input").checkVisibility() && $("%[1]s input:focus").value === ""`, inside))
		app.Press(kb.Escape)
		app.Until(fmt.Sprintf(`!$(%q)?.checkVisibility()`, inside))
	}

	t.Log("dictation and a screenshot, with stand-ins for the microphone and the screen")
	app.Do(`(window.SpeechRecognition = class extends EventTarget {
		start() { this.dispatchEvent(Object.assign(new Event("result"), {results: [[{transcript: "feel calmer"}]]})) }
		abort() {}
	}, ` + screenStandIn + `)`)
	app.Press("s", Alt)
	comment(app, "#plan", "make this")
	clickButton(app, "Attach a screenshot")
	size := app.Box("#plan")
	app.Until(fmt.Sprintf(`$(">>> .attachment canvas").height === %v`, size.Height+16))
	clickButton(app, "Dictate")
	shoot(app, "dictation")
	clickButton(app, "Send")
	app.AwaitFile(".s2c/queue.json", `"comment": "make this feel calmer"`)
	app.AwaitFile(".s2c/queue.json", `shots/g`)
	if !slices.Contains(Eval[[]string](app.Tab, `$$(">>> [role=status]").map((e) => e.ariaLive)`), "polite") {
		t.Error("there is no live region")
	}
	expectQuietConsole(t, app.Tab)
}
