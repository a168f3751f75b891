package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"s2c/internal/claude/claudetest"
)

func replacing(file, find, replacement string) claudetest.Reply {
	return claudetest.Structured(fmt.Sprintf(`{"edits":[{"file":%q,"find":%q,"replace":%q}]}`, file, find, replacement))
}

func TestDockWithModel(t *testing.T) {
	project := Copy(t, React)
	api, env := claudetest.Start(t)
	project.Env = env
	app := project.Start()
	app.Press("s", Alt)
	app.Click(">>> .summary")

	t.Log("a question is answered beside its element, and edits nothing")
	const answer = "It is the primary token, #0F766E, set on the <button> in Button.tsx. Both buttons share it."
	api.Script(claudetest.Structured(fmt.Sprintf(`{"answer":%q}`, answer)))
	original := app.Read(homeFile)
	app.Click("#plan")
	clickButton(app, "Ask")
	app.Press("Where does this colour come from?" + kb.Enter)
	app.AwaitText(">>> .bubble", answer)
	app.AwaitText(newestEntry, answer)
	shoot(app, "answer")
	clickButton(app, "Close the answer")
	app.Until(`!$(">>> .bubble")`)
	if app.Read(homeFile) != original {
		t.Error("the question changed the source")
	}

	t.Log("a wish goes to the model, and on to the design")
	gate := claudetest.NewGate()
	api.Script(replacing(homeFile, "Find your next trail", "Adventure starts here").Behind(gate))
	app.Click("h1")
	clickButton(app, "Change")
	app.Press("Make this sound more exciting" + kb.Enter)
	app.AwaitText(newestEntry, "Claude is working")
	app.Until(`$(">>> .steps li")`)
	shoot(app, "working")
	gate.Open()
	awaitEnd(t, app, "applied model confirmed")
	awaitDesign(t, app, "heading", "content", "Adventure starts here")
	app.Until(`__s2c.state().spentUsd > 0 && $(">>> .budget").textContent.includes(" of $")`)

	t.Log("an edit that does not show goes back for repair")
	gate = claudetest.NewGate()
	api.Script(replacing(homeFile, "Pick a day</h2>", "Pick a day</h2>{/* friendlier */}"), replacing(homeFile, "New maps", "Fresh maps").Behind(gate))
	comment(app, "#badge", "Make it friendlier"+kb.Enter)
	app.AwaitText(newestEntry, "Repairing a miss")
	shoot(app, "repairing")
	gate.Open()
	awaitEnd(t, app, "applied model confirmed")
	app.AwaitFile("design.pen", "Fresh maps")
	if requests := api.Requests(); !strings.Contains(requests[len(requests)-1].Text, "nothing on the page changed") {
		t.Error("the repair was not told of the miss")
	}

	t.Log("a failure stays, and is tried again")
	api.Script(claudetest.Structured(`{"edits":[],"note":"There is no photo in the project to use."}`))
	comment(app, "#lead", "Put a photo here"+kb.Enter)
	app.Until(`$(">>> .feed > [data-status=failed]")`)
	shoot(app, "failed")

	t.Log("a held run is turned down, and another applied")
	risky := replacing(homeFile, `<p id="lead"`, `<p id="lead" role="button" onClick={() => fetch("/photo")}`)
	api.Script(risky, risky) // it is asked to repair it first
	clickButton(app, "Try again")
	app.AwaitText(newestEntry, "Held for review")
	shoot(app, "held")
	clickButton(app, "Turn down")
	app.AwaitText(newestEntry, "turned down")
	api.Script(risky, risky) // it is asked to repair it first
	comment(app, "#lead", "Make it ours"+kb.Enter)
	clickButton(app, "Apply")
	app.AwaitFile(homeFile, `fetch("/photo")`)
	awaitEnd(t, app, "applied model confirmed")
	expectQuietConsole(t, app.Tab)
}
