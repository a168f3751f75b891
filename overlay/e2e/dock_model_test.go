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

// talk is an app with a scripted model. Its steps hold in every fixture.
type talk struct {
	*App
	t   *testing.T
	api *claudetest.API
	// markup is the file of the first page, and remark a comment in its syntax.
	markup, remark string
}

// startTalk turns s2c's own browser off, so that it is the tab that finds a miss.
func startTalk(t *testing.T, project *Project, markup, remark string) talk {
	api, env := claudetest.Start(t)
	project.Env = env
	project.Replace("s2c.config.json", `"version": 1,`, `"version": 1, "settings": {"browser": "off"},`)
	return talk{project.Start(), t, api, markup, remark}
}

// shoot leaves screenshots to React, as the overlay looks the same in every app.
func (k talk) shoot(name string) {
	if k.fixture == React {
		shoot(k.App, name)
	}
}

func (k talk) converse() {
	k.Do(`__s2c.open()`)
	k.Do(`$(">>> .summary[aria-expanded=false]")?.click()`)
	k.question()
	k.wish()
	k.repair()
}

func (k talk) ask(selector, question string) {
	k.Click(selector)
	clickButton(k.App, "Ask")
	k.Press(question + kb.Enter)
}

func (k talk) request(selector, wish string) {
	k.Click(selector)
	clickButton(k.App, "Change")
	k.Press(wish + kb.Enter)
}

func (k talk) question() {
	k.t.Log("a question is answered beside its element, and edits nothing")
	const answer = "It is the `--primary` token, #0F766E, set on the <button> itself. Both buttons share it."
	k.api.Script(claudetest.Structured(fmt.Sprintf(`{"answer":%q}`, answer)))
	original := k.Read(k.markup) + k.Read("design.pen")
	k.ask("#plan", "Where does this colour come from?")
	k.AwaitText(">>> .bubble", strings.ReplaceAll(answer, "`", ""))
	k.AwaitText(newestEntry, "Both buttons share it.")
	k.shoot("answer")
	clickButton(k.App, "Close the answer")
	k.Until(`!$(">>> .bubble")`)
	if k.Read(k.markup)+k.Read("design.pen") != original {
		k.t.Error("the question changed a file")
	}
}

func (k talk) wish() {
	k.t.Log("a wish goes to the model with its element's source, and on to the design")
	gate := claudetest.NewGate()
	k.api.Script(replacing(k.markup, "Find your next trail", "Adventure starts here").Behind(gate))
	k.request("h1", "Make this sound more exciting")
	k.AwaitText(newestEntry, "Claude is working")
	k.Until(`$(">>> .steps li")`)
	k.shoot("working")
	gate.Open()
	awaitEnd(k.t, k.App, "applied model confirmed")
	k.expectPrompt("Make this sound more exciting", k.markup, "Find your next trail</h1>")
	k.AwaitFile(k.markup, "Adventure starts here</h1>")
	awaitDesign(k.t, k.App, "heading", "content", "Adventure starts here")
	k.Until(`__s2c.state().spentUsd > 0 && $(">>> .budget").textContent.includes(" of $")`)
}

func (k talk) repair() {
	k.t.Log("an edit that does not show goes back for repair")
	gate := claudetest.NewGate()
	k.api.Script(replacing(k.markup, "</h1>", "</h1>"+k.remark), replacing(k.markup, "Quiet walks", "Peaceful walks").Behind(gate))
	k.request("#lead", "Make it friendlier")
	k.AwaitText(newestEntry, "Repairing a miss")
	k.shoot("repairing")
	gate.Open()
	awaitEnd(k.t, k.App, "applied model confirmed")
	k.expectPrompt("nothing on the page changed")
	k.AwaitFile(k.markup, "Peaceful walks")
	k.AwaitFile("design.pen", "Peaceful walks")
}

func (k talk) expectPrompt(parts ...string) {
	k.t.Helper()
	requests := k.api.Requests()
	for _, part := range parts {
		if !strings.Contains(requests[len(requests)-1].Text, part) {
			k.t.Errorf("the model was not told %q", part)
		}
	}
}

func (k talk) conflict() {
	k.t.Log("a conflict is settled in the dock")
	k.Watch.Stop()
	k.Replace("design.pen", "Adventure starts here", "Walk further")
	k.Replace(k.markup, "Adventure starts here", "Walk more")
	k.Resume()
	k.AwaitText(">>> .conflict", "BaseAdventure starts hereDesignWalk furtherCodeWalk more")
	k.shoot("conflict")
	clickButton(k.App, "Keep design")
	k.AwaitFile(k.markup, "Walk further")
	k.AwaitText("h1", "Walk further")
	k.Until(`!$(">>> .conflict")`)
}

func (k talk) handOver() {
	k.t.Log("the user's own agent is handed a wish and a question")
	k.Watch.Stop()
	k.Replace("s2c.config.json", `"browser": "off"`, `"handOver": true`)
	k.Resume()
	calls := len(k.api.Requests())
	handedOver := func(comment string) (id string) {
		k.AwaitText(newestEntry, "With your agent")
		if listed := k.Run("queue"); !strings.Contains(listed, comment) {
			k.t.Errorf("the queue lacks %q:\n%s", comment, listed)
		}
		return Eval[string](k.Tab, `__s2c.state().items.at(-1).id`)
	}

	k.request("#lead", "Make it softer")
	id := handedOver("Make it softer")
	k.shoot("handed-over")
	k.Replace(k.markup, "Peaceful walks", "Gentle walks")
	k.AwaitFile("design.pen", "Gentle walks")
	k.Run("queue", "--clear", id)
	k.Until(`__s2c.state().items.at(-1).check === "confirmed"`)

	k.ask("#lead", "Why is this grey?")
	k.Run("queue", "--answer", handedOver("Why is this grey?"), "So that the heading leads.")
	k.AwaitText(">>> .bubble", "So that the heading leads.")
	clickButton(k.App, "Close the answer")
	if len(k.api.Requests()) != calls {
		k.t.Error("s2c asked the model itself")
	}
}

func TestDockWithModel(t *testing.T) {
	k := startTalk(t, Copy(t, React), homeFile, "{/* friendlier */}")
	k.converse()

	t.Log("a failure stays, and is tried again")
	k.api.Script(claudetest.Structured(`{"edits":[],"note":"There is no photo in the project to use."}`))
	k.request("#lead", "Put a photo here")
	k.Until(`$(">>> .feed > [data-status=failed] a[href*=report]")`)
	k.shoot("failed")

	t.Log("a held run is turned down, and another applied")
	risky := replacing(homeFile, `<p id="lead"`, `<p id="lead" role="button" onClick={() => fetch("/photo")}`)
	k.api.Script(risky, risky) // it is asked to repair it first
	clickButton(k.App, "Try again")
	k.AwaitText(newestEntry, "Held for review")
	k.shoot("held")
	clickButton(k.App, "Turn down")
	k.AwaitText(newestEntry, "turned down")
	k.api.Script(risky, risky)
	k.request("#lead", "Make it ours")
	clickButton(k.App, "Apply")
	k.AwaitFile(homeFile, `fetch("/photo")`)
	k.Until(`__s2c.state().items.at(-1).status !== "held"`)
	awaitEnd(t, k.App, "applied model confirmed")
	expectQuietConsole(t, k.Tab)

	k.conflict()
	k.handOver()
}
