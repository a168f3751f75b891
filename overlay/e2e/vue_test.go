package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const vueFile = "src/App.vue"

func TestVue(t *testing.T) {
	k := startTalk(t, Copy(t, Vue), vueFile, "<!-- friendlier -->")
	app := k.App
	h := takeHold(t, app, vueFile, "src/style.css", trailsFile)
	plainCSSGestures(h, vueFile, "src/style.css", trailsFile)
	recolourLead(h, "src/style.css", ".lead {\n  color: var(--muted)", ".lead {\n  color: var(--primary)")

	t.Log("plain requests")
	comment(app, "#plan", `change the text to "Plan one"`)
	app.AwaitText(">>> .source", vueFile+":20")
	app.Press(kb.Enter)
	awaitEnd(t, app, confirmedWithNoModel)
	app.AwaitFile(vueFile, ">Plan one<")
	app.AwaitFile("design.pen", "Plan one")
	app.Until(`$("#plan").dataset.walks === "0"`)
	comment(app, "#cards > :nth-child(2) h3", "")
	app.Press(kb.ArrowUp, Alt)
	app.Press("move left" + kb.Enter)
	awaitEnd(t, app, confirmedWithNoModel)
	app.AwaitFile(trailsFile, heronLine+mossyLine)
	app.Press("z", Ctrl)
	app.AwaitText("#cards > :first-child", "Mossy Ridge")

	k.converse()
	stampsFollowVue(t, app)
	expectQuietConsole(t, app.Tab)
	k.conflict()
	k.handOver()
}

func stampsFollowVue(t *testing.T, app *App) {
	t.Log("stamps follow edits, and components keep their state")
	const card = "src/components/TrailCard.vue"
	awaitStamp(app.Project, app.Tab, "h1", vueFile, "<h1")
	app.Do(`($("#plan").click(), window.firstCard = $("article"))`)
	app.Replace(vueFile, "<h1", "\n<h1")
	awaitStamp(app.Project, app.Tab, "h1", vueFile, "<h1")
	app.Replace(card, "gap: 8px", "gap: 9px")
	app.Until(`getComputedStyle($("article")).gap === "9px"`)
	awaitStamp(app.Project, app.Tab, "article", card, "<article")
	if got := Eval[string](app.Tab, `$("#plan").dataset.walks + " " + ($("article") === window.firstCard)`); got != "1 true" {
		t.Errorf("a component was mounted anew: the count, and whether the card is the same, are %s", got)
	}
}
