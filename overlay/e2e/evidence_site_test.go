package e2e

// These tests use plain HTML, which is served with no build.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"s2c/internal/claude/claudetest"
)

func newSite(t *testing.T, files map[string]string) (*Project, *claudetest.API) {
	p := &Project{Dir: t.TempDir(), t: t, Env: []string{"PATH=" + os.Getenv("PATH")}}
	for path, text := range files {
		p.Write(path, text)
	}
	return p, p.withModel(t)
}

// draw saves a picture of some HTML, in the format that the file's name says.
func draw(t *testing.T, tab *Tab, html, file string, width int64, scale float64) string {
	folder := &Project{Dir: t.TempDir(), t: t}
	folder.Write("page.html", html)
	tab.do(chromedp.EmulateViewport(width, 240, chromedp.EmulateScale(scale)))
	tab.Open(fileURL(filepath.Join(folder.Dir, "page.html")))
	tab.Text("h1")
	shot, err := chromedp.Call(tab.Context, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormat(filepath.Ext(file)[1:])})
	must(t, err)
	folder.Write(file, string(shot.Data))
	return filepath.Join(folder.Dir, file)
}

func creating(file, text string) claudetest.Reply {
	return claudetest.Tool("Write", fmt.Sprintf(`{"file_path":%q,"content":%q}`, file, text))
}

func TestRunBuildsNewPagesWithNoDesignFile(t *testing.T) {
	const plans, help = `<!doctype html><h1 style="color: teal">Plans</h1>`, `<!doctype html><h1>Help</h1><p>Write to us.</p>`
	p, api := newSite(t, map[string]string{"index.html": "<!doctype html><h1>Home</h1>"})
	p.commit()
	p.git("branch", "other")
	p.Write("index.html", "<!doctype html><h1>Welcome</h1>")
	p.commit()
	tab := NewTab(t)
	image := draw(t, tab, plans, "plans.png", 600, 1)
	command := "run " + image + " " + draw(t, tab, help, "help.webp", 390, 2)

	// With no browser, nothing is spent.
	env := p.Env
	p.Env = append(p.Env, "S2C_BROWSER=off")
	if p.exits(t, 1, command, "blocked"); len(api.Requests()) > 0 {
		t.Fatal("the model was asked, though nothing could be compared")
	}
	api.Script(creating("plans.html", help), claudetest.Prose("Done."))
	p.exits(t, 0, command+" --no-visual", "waived by --no-visual", "ready")
	p.exits(t, 0, "undo r-0002")

	// An interrupt leaves no copy and no edit.
	temp, gate := t.TempDir(), claudetest.NewGate()
	api.Script(creating("plans.html", plans), claudetest.Prose("Never sent.").Behind(gate))
	interrupted := exec.Command(p.s2c(), strings.Fields(command)...)
	interrupted.Dir, interrupted.Env = p.Dir, append(env, "TMPDIR="+temp)
	must(t, interrupted.Start())
	<-gate.Reached
	must(t, interrupted.Process.Signal(os.Interrupt))
	err := interrupted.Wait()
	if left, _ := filepath.Glob(filepath.Join(temp, "s2c*", "*")); err == nil || len(left) > 0 {
		t.Errorf("the interrupt gave %v, and left %q", err, left)
	}

	p.Env = env
	api.Script(creating("plans.html", plans), creating("help/index.html", help), claudetest.Prose("Image 1: /plans\nImage 2: `/help/`."))
	p.exits(t, 0, command, "passed  picture", "Verdict: ready", "s2c apply r-0005")
	p.exits(t, 0, "apply -n", "+"+plans)
	if p.Read("plans.html") != "" {
		t.Fatal("something was written before apply")
	}

	// The run waits on its own branch, and overwrites nothing.
	p.git("switch", "-q", "other")
	p.exits(t, 2, "apply r-0005", "another branch")
	p.git("switch", "-q", "-")
	p.Write("plans.html", "<h1>Mine</h1>")
	p.exits(t, 1, "apply r-0005", "conflict: plans.html")
	must(t, os.Remove(filepath.Join(p.Dir, "plans.html")))
	if p.exits(t, 0, "apply"); p.Read("plans.html") != plans || p.Read("help/index.html") != help {
		t.Fatal("the pages were not written")
	}

	// A page that has changed is loaded, though no screen leads to it.
	p.Write("help/index.html", help+"<script>missing()</script>")
	p.exits(t, 1, "verify", "/help/: uncaught ReferenceError", "the project has no design")
	p.exits(t, 0, "report")

	// Showing the image is not building it.
	must(t, os.Rename(image, filepath.Join(p.Dir, "plans.png")))
	api.Script(creating("copy.html", `<!doctype html><body style="margin: 0"><img src="plans.png" style="display: block">`), claudetest.Prose("Done."), claudetest.Prose("Done."))
	p.exits(t, 3, "run plans.png --route /copy", "failed  picture")
}

const (
	clubDesign = `{"version": "2.11", "themes": {"mode": ["light", "dark"]},
	"variables": {"ink": {"type": "color", "value": [{"value": "#111111", "theme": {"mode": "light"}}, {"value": "#EEEEEE", "theme": {"mode": "dark"}}]}},
	"children": [
		{"type": "frame", "id": "badge", "name": "Badge", "reusable": true, "padding": 8, "children": [{"type": "text", "id": "label", "content": "Badge"}]},
		{"type": "frame", "id": "night", "name": "Night", "width": 600, "theme": {"mode": "dark"}, "layout": "vertical", "children": [
			{"type": "text", "id": "title", "name": "Title", "content": "Walk with the club", "fill": "$ink"},
			{"type": "text", "id": "lead", "name": "Lead", "content": "Every Sunday at nine"},
			{"type": "ref", "id": "open", "name": "Open", "ref": "badge", "descendants": {"label": {"content": "Open to all"}}}]}]}`
	clubPage = `<!doctype html>
<link rel="stylesheet" href="styles.css">
<main>
  <h1 class="title">Walk with the club</h1>
  <p>Every Sunday at nine</p>
  <div class="badge"><span>Open to all</span></div>
</main>
`
	clubStyles = ":root { --ink: #111111 }\n.dark { --ink: #eeeeee }\nmain { display: flex; flex-direction: column }\n" +
		".title { color: var(--ink) }\n.badge { display: flex; padding: 8px }\n"
)

func TestVerifyFindsWhatOnlyABrowserCan(t *testing.T) {
	const home, styles = "site/index.html", "site/styles.css"
	p, api := newSite(t, map[string]string{
		"design.pen": clubDesign, home: clubPage, styles: clubStyles, "s2c.config.json": `{"mappings": [{"penFile": "design.pen", "codeDir": "site"}]}`,
	})
	p.exits(t, 0, "verify", "passed  design", "checked as a whole")
	p.commit()

	// The classes still agree with the design, but rules that reading cannot weigh override them.
	p.Write(styles, clubStyles+"main:has(p) > :nth-child(3) { padding: 5px }\nhtml:is(.dark):has(p) :nth-child(1 of h1) { color: red }\n")
	p.exits(t, 3, "verify", "skipped lint", "failed  design",
		home+":6: Night › Open: padding-top is 5px, not 8px", home+":4: Night › Title: color is #FF0000, not #EEEEEE")
	p.Write(styles, clubStyles)

	repaired := clubPage + "<!-- The first page. -->\n"
	p.Write(home, clubPage+"<script>console.error('no map')</script>\n")
	api.Script(writing(home, repaired)...)
	p.exits(t, 0, "verify --repair", "passed  design", "Verdict: ready", "The model cost")
	if p.Read(home) != repaired || !strings.Contains(api.Requests()[0].Text, "/: console error: no map") {
		t.Errorf("it was not repaired, or not told why:\n%s", api.Requests()[0].Text)
	}
}
