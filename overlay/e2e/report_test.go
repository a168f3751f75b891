package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"s2c/internal/picture"
	"s2c/internal/report"
	"s2c/sync"
)

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// openReport runs a command whose output ends with the path of a page, and opens that.
func (p *Project) openReport(t *testing.T, tab *Tab, code int, command, title string) {
	t.Helper()
	output := strings.TrimSpace(p.exits(t, code, command))
	tab.Open(fileURL(output[strings.LastIndex(output, p.Dir):]))
	tab.AwaitText("h1", title)
}

// wantFit wants a page to fit a phone and a desktop, and takes its picture whole on each.
func wantFit(t *testing.T, tab *Tab, name string) {
	t.Helper()
	for _, width := range []int64{390, Width} {
		tab.do(chromedp.EmulateViewport(width, Height))
		tab.do(chromedp.EmulateViewport(width, Eval[int64](tab, "Math.ceil(document.body.getBoundingClientRect().height)")))
		if wide := Eval[[]string](tab, `$$("body, .card").filter((e) => e.scrollWidth > e.clientWidth + 16).map((e) => e.className)`); len(wide) > 0 {
			t.Errorf("at %d px, %s overflows in %q", width, name, wide)
		}
		for _, theme := range []string{"dark", "light"} {
			tab.SetDark(theme == "dark")
			tab.Shot(fmt.Sprintf("report/%s-%d-%s", name, width, theme))
		}
	}
}

// wantReportOfRepair wants the last run to show a picture that missed, and then its repair.
func (p *Project) wantReportOfRepair(t *testing.T, tab *Tab) {
	p.openReport(t, tab, 0, "report", "Ready to apply")
	tab.AwaitText("#diff .added", "See the trails")
	tab.AwaitText("#rounds .row:has(.findings)", "picture")
	tab.Until(`$$("img").length === 8 && $$("img").every((image) => image.naturalWidth > 0)`)
	wantFit(t, tab, "image")

	layers := `$$("#rounds .layer").filter((e) => e.checkVisibility()).map((e) => e.classList[1]).join() === `
	tab.Until(layers + `"after,heat"`)
	tab.Click(`#rounds label:has([value="before"])`)
	tab.Until(layers + `"after,before"`)
	stage := tab.Box("#rounds .stage")
	tab.Drag(stage.At(0.5, 0.9), stage.At(0.2, 0.9))
	if at := tab.Center("#rounds .handle").X; math.Abs(at-stage.At(0.2, 0).X) > stage.Width/100 {
		t.Errorf("the handle is at %v in %+v", at, stage)
	}
	tab.Shot("report/image-slider")
	tab.Click(`#rounds label:has([value="after"])`)
	tab.Until(layers + `"after"`)
}

func (p *Project) wantReportOfBreaking(t *testing.T, tab *Tab, file string) {
	p.Replace(file, "</main>", "</mian>")
	p.exits(t, 1, "verify")
	p.openReport(t, tab, 0, "report", "Blocked")
	tab.AwaitText("#checks .findings", file)
	wantFit(t, tab, "blocked")
	if logged := tab.ConsoleErrors(); len(logged) > 0 {
		t.Errorf("the page logged %q", logged)
	}
}

func TestReportOfFastPathsAndDrift(t *testing.T) {
	p, tab := Copy(t, React), NewTab(t)
	p.exits(t, 0, "sync")
	p.Replace("design.pen", "#0F766E", "#7C3AED")
	p.Replace("design.pen", "Find your next trail", "Find <em>your</em> trail")
	p.exits(t, 0, "sync")
	p.openReport(t, tab, 0, "report", "Applied with no model")
	tab.AwaitText("#changes", "Find <em>your</em> trail")
	tab.Until(`$$(".swatch rect").some((e) => getComputedStyle(e).fill === "rgb(124, 58, 237)")`)
	wantFit(t, tab, "fast")

	p.exits(t, 0, "undo")
	p.openReport(t, tab, 0, "report", "Undid r-0001")
	p.openReport(t, tab, 1, "check --html", "between design and code")
	tab.AwaitText(".drift", "Find <em>your</em> trail")
	wantFit(t, tab, "drift")

	// The dock's link opens the page apart from the server's origin, and no script can fetch it.
	watch := p.StartWatch("--port", "0")
	tab.Open(watch.Origin + "/__s2c/client.js")
	key := Eval[string](tab, fmt.Sprintf(`(await (await fetch("/__s2c/state", {method: "POST", body: "{}",
		headers: {"X-S2C-Token": %q, "Content-Type": "application/json"}})).json()).reportKey`, watch.Token))
	link := watch.Origin + "/__s2c/report?run=r-0001&key=" + key
	if status := Eval[int](tab, fmt.Sprintf("(await fetch(%q)).status", link)); status != 403 {
		t.Errorf("a script's request got %d", status)
	}
	tab.Open(link)
	tab.AwaitText("h1", "Undone")
	tab.Until(`origin === "null"`)
}

// fill puts a text in every field that can hold one, so that a new field is tested too.
func fill(v reflect.Value, text string) {
	switch kind := v.Kind(); {
	case !v.CanSet():
	case kind == reflect.String:
		v.SetString(text)
	case kind == reflect.Interface && v.NumMethod() == 0:
		v.Set(reflect.ValueOf(text))
	case v.Type() == reflect.TypeFor[[]byte]():
		v.SetBytes([]byte(text))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), text)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0), text)
		fill(v.Index(1), text)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, text)
		}
	}
}

func TestReportKeepsTextAsText(t *testing.T) {
	const markup = `"'></title></pre></style></script><x-made onclick=a() x-made>{{.}}&lt;<!--`
	text := markup + "\x00\xff`<x-made>`" + strings.Repeat("W", 500)
	var entry sync.Entry
	fill(reflect.ValueOf(&entry).Elem(), text)
	entry.Writes[0].Before = nil
	entry.Model.Rounds[1].Diff = entry.Writes[0].Diff()
	entry.Model.Rounds[1].Shots[0].Before = picture.Encode(image.NewGray(image.Rect(0, 0, 4, 4)))
	entry.UndoneBy, entry.Undoes = "", ""

	tab := NewTab(t)
	var run, drift bytes.Buffer
	must(t, errors.Join(report.Run(&run, entry), report.Drift(&drift, &entry.Report)))
	for page, places := range map[*bytes.Buffer][]string{
		&run:   {"title", ".verdict p", "#problems", "#changes .value", ".reason", ".findings", "#diff .path", "#diff td", "#rounds td", "pre", ".error", "figcaption"},
		&drift: {"h2", ".drift .value", ".drift .path", ".coverage"},
	} {
		path := filepath.Join(t.TempDir(), "report.html")
		must(t, os.WriteFile(path, page.Bytes(), 0o666))
		tab.Open(fileURL(path))
		for _, selector := range places {
			tab.AwaitText(selector, markup)
		}
		if made := Eval[int](tab, `$$("x-made, [x-made], [onclick]").length`); made > 0 || len(tab.ConsoleErrors()) > 0 {
			t.Errorf("text made %d elements, and the page logged %q", made, tab.ConsoleErrors())
		}
	}
}
