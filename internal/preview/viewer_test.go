package preview

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"s2c/internal/browser"
	"s2c/internal/pinned"
	"s2c/internal/verify"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

// visitHTML loads one page from a server that has nothing else.
func visitHTML(t *testing.T, v *Viewer, html string, page Page) verify.Visit {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>"+html) })
	mux.HandleFunc("/late.woff2", func(http.ResponseWriter, *http.Request) { time.Sleep(2 * stillLooks * lookInterval) })
	server := httptest.NewServer(mux)
	defer server.Close()
	page.Width, page.Height = 320, 200
	visits, err := v.VisitApp(server.URL, t.TempDir(), []Page{page})
	must(t, err)
	return visits[0]
}

func TestViewer(t *testing.T) {
	path, err := browser.Find()
	pinned.Require(t, "a browser", err)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	v, err := Open(t.Context(), path, []string{".clock", "no selector!"})
	must(t, err)
	for name, test := range map[string]func(*testing.T, *Viewer){
		"errors": testErrors, "loopback": testLoopback, "stillness": testStillness, "copy": testCopy, "no server": testNoServer, "fragment": testFragment,
	} {
		t.Run(name, func(t *testing.T) { test(t, v) })
	}
	v.Close()
	left, err := os.ReadDir(temp)
	must(t, err)
	for _, entry := range left {
		t.Errorf("%s was left behind", entry.Name())
	}
}

func testErrors(t *testing.T, v *Viewer) {
	visit := visitHTML(t, v, `<p class="clock" style="position: absolute; margin: 0; inset: 10px auto auto 20px; width: 30px; height: 40px">1</p>
		<script>alert("hello"); console.warn("mild"); console.error("no %s at", "map", location.origin + "/a?v=b67a7c44"); throw new Error("broken")</script>`, Page{})
	expect(t, visit.Errors, []string{"console error: no map at /a", "uncaught Error: broken"})
	expect(t, visit.Notes[len(visit.Notes)-1], "the mask no selector! is no CSS selector")
	expect(t, fmt.Sprint(visit.Masks), "[(20,10)-(50,50)]")
	expect(t, visitHTML(t, v, "", Page{Route: "/gone"}).Failure, "the server answers 404 Not Found")
	expect(t, visitHTML(t, v, "<div></div>", Page{}).Failure, "the page is blank")
}

// Only 127.0.0.1 is allowed, so a server of the test's own at the next address stands for the world outside.
func testLoopback(t *testing.T, v *Viewer) {
	listener, err := net.Listen("tcp", "127.0.0.2:0")
	if err != nil {
		t.Skipf("this system has no second loopback address: %v", err)
	}
	var connections atomic.Int32
	outside := &http.Server{Handler: http.NotFoundHandler(), ConnState: func(net.Conn, http.ConnState) { connections.Add(1) }}
	go func() { _ = outside.Serve(listener) }()
	defer func() { _ = outside.Close() }()

	visit := visitHTML(t, v, strings.ReplaceAll(`<link rel="stylesheet" href="https://fonts.invalid/a.css"><p>Hello</p><img src="http://OUT/a.png">
		<script>new WebSocket("ws://OUT"); new Worker(URL.createObjectURL(new Blob(["fetch('http://OUT').catch(() => {})"])))</script>`, "OUT", listener.Addr().String()), Page{})
	expect(t, connections.Load(), 0)
	expect(t, visit.Errors, nil)
	expect(t, visit.Notes[0], "nothing was loaded from 127.0.0.2, fonts.invalid, as pages reach only this machine")
}

func testStillness(t *testing.T, v *Viewer) {
	const html = `<style>
		@font-face { font-family: Late; src: url(/late.woff2) }
		@keyframes spin { to { rotate: 360deg } } @keyframes appear { from { opacity: 0 } }
		p { animation: spin 3s linear infinite } h1 { animation: appear 1000s }
		</style><p>Loading</p><h1>Early</h1>
		<script>onload = () => document.fonts.load("1em Late").catch(() => document.querySelector("h1").textContent = "Late")</script>`
	page := Page{Probes: []Probe{{Tag: "h1", Words: "Late"}}}
	first, second := visitHTML(t, v, html, page), visitHTML(t, v, html, page)
	if instances := first.Sightings[0].Instances; len(instances) != 1 || instances[0].Styles["opacity"] != "1" {
		t.Errorf("it was measured before its font and its animation had ended: %+v", instances)
	}
	if len(first.PNG) == 0 || !bytes.Equal(first.PNG, second.PNG) {
		t.Error("two screenshots of a spinner differ")
	}
}

func testCopy(t *testing.T, v *Viewer) {
	const home, about = "<p>Same</p>\n<p style=\"color: oklch(0.628 0.2577 29.23)\">Same</p>", "<h1>About</h1>"
	root := t.TempDir()
	must(t, os.WriteFile(filepath.Join(root, "index.html"), []byte(home), 0o600))
	must(t, os.WriteFile(filepath.Join(root, "about.html"), []byte(about), 0o600))
	second := []Probe{{Subject: "Note", File: "index.html", Line: 2, Start: strings.Index(home, "<p style"), Tag: "p", Words: "Same"}}
	title := Probe{File: "about.html", Tag: "h1", Words: "About"}
	landmark := title
	landmark.IsLandmark = true
	visits, _, err := v.VisitCopy(t.Context(), verify.Step{Dir: "."}, root, []Page{
		{Probes: second}, {Probes: append(second, landmark)}, {Route: "/about", Probes: []Probe{title, landmark}},
	})
	must(t, err)
	var counts []int
	for _, visit := range visits {
		counts = append(counts, len(visit.Sightings[0].Instances))
	}
	if expect(t, counts, []int{1, 0, 1}); !t.Failed() {
		sighting := visits[0].Sightings[0]
		expect(t, []string{sighting.Place, sighting.Instances[0].Styles["color"]}, []string{"index.html:2: Note", "#FF0000"})
	}
}

func testFragment(t *testing.T, v *Viewer) {
	const html = `<a href="/sign-out#x">Out</a><a href="#help">Help</a><a href="#/cart">Cart</a><h1></h1>
		<script>(onhashchange = () => {
			document.querySelector("h1").textContent = location.hash === "#/cart" ? "Your cart" : "Home"
			if (location.hash) console.error(location.hash)
		})()</script>`
	wanting := func(words string) Page {
		return Page{Probes: []Probe{{Tag: "h1", Words: words}, {Tag: "h1", Words: words, IsLandmark: true}}}
	}
	cart, lost := visitHTML(t, v, html, wanting("Your cart")), visitHTML(t, v, html, wanting("Nowhere"))
	expect(t, []any{cart.Route, len(cart.Sightings[0].Instances), cart.Errors}, []any{"/#/cart", 1, []string{"console error: #/cart"}})
	expect(t, []any{lost.Route, len(lost.Sightings[0].Instances), len(lost.Errors)}, []any{"/", 0, 0})
}

func testNoServer(t *testing.T, v *Viewer) {
	_, log, err := v.VisitCopy(t.Context(), verify.Step{Name: "vite", Command: "echo Error: no config && exit 1", Dir: "."}, t.TempDir(), []Page{{}})
	expect(t, fmt.Sprint(err, log), "vite did not start [Error: no config]")
}
