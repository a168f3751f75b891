package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const nextFile = "app/page.jsx"

// Next is reached through the proxy and has no stamps, so the linker finds every source.
func TestNext(t *testing.T) {
	project := Copy(t, Next)
	project.Write("next.config.js", `const value = "default-src 'none'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; connect-src 'self'; font-src 'self'; img-src data:";
export default { devIndicators: false, headers: () => [{ source: "/:path*", headers: [{ key: "Content-Security-Policy", value }] }] };`)
	k := startTalk(t, project, nextFile, "{/* friendlier */}")
	app := k.App
	app.Until(`($("#plan").dataset.walks === "0" && $("#plan").click(), $("#plan").dataset.walks !== "0")`) // once it has hydrated

	h := takeHold(t, app, nextFile, "app/globals.css", "app/trails.js")
	plainCSSGestures(h, nextFile, "app/globals.css", "app/trails.js")
	// Another page has the same class, and must keep its colour.
	recolourLead(h, nextFile, `className="lead"`, `className="lead" style={{ color: "var(--primary)" }}`)
	k.converse()
	if !Eval[bool](app.Tab, `$("#plan").dataset.walks !== "0" && !$("[data-s2c]")`) {
		t.Error("the page was loaded anew, or has stamps")
	}

	t.Log("a server action, which checks Origin against Host")
	app.Do(`__s2c.close()`)
	app.Click("#join")
	app.AwaitText("h1", "Made by walkers")
	if address := Eval[string](app.Tab, "location.href"); address != app.Watch.Origin+"/about" {
		t.Errorf("the action led to %s", address)
	}
	expectQuietConsole(t, app.Tab)

	t.Log("the page outlives its watch, and a comment is kept for the next one")
	app.Press("s", Alt)
	comment(app, "h1", "")
	app.AwaitText(">>> .source", "app/about/page.jsx:4")
	app.Watch.Stop()
	app.AwaitText(">>> .summary", "Offline")
	app.Press(`change the text to "Kept safe"` + kb.Enter)
	app.AwaitText(newestEntry, "Not sent yet")
	app.Shot("offline-light")
	app.Resume()
	app.AwaitFile("app/about/page.jsx", ">Kept safe<")
	awaitEnd(t, app, confirmedWithNoModel)

	app.Open(app.Watch.Origin)
	k.conflict()
	k.handOver()
}
