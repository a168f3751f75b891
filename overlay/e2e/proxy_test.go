package e2e

import "testing"

func TestNextThroughTheProxy(t *testing.T) {
	p := Copy(t, Next)
	p.Write("next.config.js", `const value = "default-src 'none'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; connect-src 'self'; font-src 'self'; img-src data:";
export default { devIndicators: false, headers: () => [{ source: "/:path*", headers: [{ key: "Content-Security-Policy", value }] }] };`)
	app := p.Start()
	app.Until(`($("#plan").dataset.walks === "0" && $("#plan").click(), $("#plan").dataset.walks !== "0")`) // once it has hydrated
	app.Shot("next")

	app.Do(`__s2c.select("h1")`)
	sent := Eval[[]struct{ Status, Route, Check, Reason string }](app.Tab, `await __s2c.send('change the text to "Take the long way"')`)
	if got := sent[0]; got.Status != "applied" || got.Route != "codemod" || got.Check != "confirmed" {
		t.Fatalf("the request ended as %+v", got)
	}
	app.AwaitFile("app/page.jsx", `<h1 className="title">Take the long way</h1>`)
	if content := app.Node("heading")["content"]; content != "Take the long way" {
		t.Errorf("the design says %q", content)
	}
	app.AwaitText("h1", "Take the long way")
	if !Eval[bool](app.Tab, `$("#plan").dataset.walks !== "0" && !$("[data-s2c]")`) {
		t.Error("the page was loaded anew, or has stamps")
	}

	app.Do(`__s2c.close()`)
	app.Click("#join") // a server action, which checks Origin against Host
	app.AwaitText("h1", "Made by walkers")
	if address := Eval[string](app.Tab, "location.href"); address != app.Watch.Origin+"/about" {
		t.Errorf("the action led to %s", address)
	}
	expectQuietConsole(t, app.Tab)
}
