package e2e

import (
	"fmt"
	"net/url"
)

// App is a fixture that runs, with s2c watching it and a tab that shows it.
type App struct {
	*Project
	*Tab
	Watch *Watch
	Dev   *DevServer
}

// Start runs a copy of a fixture until the test ends. It returns once the page and the overlay have loaded.
func Start(t T, fixture Fixture, watchFlags ...string) *App {
	t.Helper()
	return Copy(t, fixture).Start(watchFlags...)
}

// Start is [Start] for a copy whose files or environment have been prepared. For a scripted
// model, set Env to what claudetest.Start returns.
func (p *Project) Start(watchFlags ...string) *App {
	p.t.Helper()
	app := &App{Project: p, Tab: NewTab(p.t)}
	if p.fixture == Next {
		app.Dev = p.StartDevServer()
		app.Watch = p.StartWatch(append([]string{"--proxy", app.Dev.Origin}, watchFlags...)...)
		app.Open(app.Watch.Origin)
	} else {
		app.Watch = p.StartWatch(watchFlags...)
		app.Dev = p.StartDevServer()
		app.Open(app.Dev.Origin)
	}
	app.Until(`$("h1") && window.__s2c`)
	return app
}

// Resume starts a watch in place of one that was stopped, and returns once the page is connected to it.
func (app *App) Resume() {
	app.Tab.t.Helper()
	if app.fixture == Next {
		origin, err := url.Parse(app.Watch.Origin)
		must(app.Tab.t, err)
		app.Watch = app.StartWatch("--proxy", app.Dev.Origin, "--port", origin.Port())
		app.Open(Eval[string](app.Tab, "location.href")) // no plugin does that here
	} else {
		app.Watch = app.StartWatch()
	}
	app.Until(fmt.Sprintf(`$("script[data-s2c-token]").dataset.s2cToken === %q && __s2c.state().connection === "online"`, app.Watch.Token))
}
