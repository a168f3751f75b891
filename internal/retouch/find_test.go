package retouch

import (
	"fmt"
	"strings"
	"testing"

	"s2c/internal/page"
)

// find checks where a pick is found, as "file:line ×instances", or some words of its refusal.
func (p *project) find(want string, pick page.Pick) {
	p.Helper()
	found, err := Find(p, pick)
	got := fmt.Sprintf("%s:%d ×%d", found.File, found.Line, found.Instances)
	if err != nil {
		got = err.Error()
	}
	if !strings.Contains(got, want) {
		p.Errorf("got %q, want %q", got, want)
	}
}

// asUIGrab leaves what ui-grab sends of a pick.
func asUIGrab(pick page.Pick) page.Pick {
	grabbed := page.Pick{Node: page.Node{Tag: pick.Tag, Classes: pick.Classes, Text: pick.Text}, Route: pick.Route, PickedAt: pick.PickedAt}
	for _, ancestor := range pick.Ancestors[:min(3, len(pick.Ancestors))] {
		grabbed.Ancestors = append(grabbed.Ancestors, page.Node{Tag: ancestor.Tag, Classes: ancestor.Classes})
	}
	return grabbed
}

func TestFind(t *testing.T) {
	onReact(t, map[string]func(*project){
		"markup":               func(p *project) { p.find("src/Home.tsx:18 ×1", p.pick("h1", "")) },
		"a library's link":     func(p *project) { p.find("src/Home.tsx:19 ×1", p.pick("a", "")) },
		"an icon":              func(p *project) { p.find("src/Home.tsx:22 ×1", p.pick("svg", "")) },
		"an item":              func(p *project) { p.find("src/Home.tsx:29 ×3", p.pick("span", "", 2)) },
		"a component's uses":   func(p *project) { p.find("src/Button.tsx:3 ×3", p.pick("button", "Stop")) },
		"an item from ui-grab": func(p *project) { p.find("src/Home.tsx:28 ×3", asUIGrab(p.pick("h3", "Pro"))) },
		"the call on the page at the route": func(p *project) {
			p.route = "/about/7"
			pick := p.pick("button", "Start")
			pick.Route = "/?x=1#/about/7?tab=2"
			p.apply("+<Button>Go</Button>", retext(pick, "Go"))
			if !strings.Contains(p.files["src/About.tsx"], "Go") {
				p.Error("another page's call was edited")
			}
		},
		"after lines have moved": func(p *project) {
			pick := p.pick("h3", "Pro")
			p.save("src/Home.tsx", "const plans", "\n\nconst plans")
			p.find("src/Home.tsx:30", pick)
		},
		"after its entry has gone": func(p *project) {
			pick := p.pick("span", "", 1)
			p.save("src/Home.tsx", "  { id: \"pro\", name: \"Pro\" },\n  { id: \"team\", name: \"Team\" },\n", "")
			p.find("; pick ", pick)
		},
	})
}

func TestFindRefusesWhatNoMarkupShows(t *testing.T) {
	p := open(t, react())
	for _, dom := range []page.Node{{Tag: "h1", Classes: "text-xl", Text: "Other words"}, {Tag: "li", Classes: "toast", Text: "Saved"}, {Tag: "video"}} {
		p.find("no markup", page.Pick{Node: dom, Route: "/"})
	}
}

func TestFindInAFileThatMissedItsStamps(t *testing.T) {
	p := open(t, react())
	button, bare := p.pick("button", "Stop"), p.pick("small", "")
	button.Stamp, bare.Stamp = "", ""
	p.find("src/Button.tsx:3", button)
	p.find("no markup", bare) // which may as well be a library's
}

func TestFindTellsEqualInstancesByTheirIndex(t *testing.T) {
	p := open(t, react().with("src/Home.tsx", "<Button>Stop</Button>", "<Button>Start</Button>{/* second */}"))
	pick := p.pick("button", "Start", 1)
	if found, err := Find(p, asUIGrab(pick)); err != nil || found.IsSure {
		t.Errorf("with no index: got %+v, %v", found, err)
	}
	p.refuse("not clear which one", false, all(retext(asUIGrab(pick), "Go")))
	p.apply("+<Button>Go</Button>{/* second */}", retext(pick, "Go"))
}

func TestIndexDoesNotCountOnWhereADialogShows(t *testing.T) {
	p := open(t, react().with("src/Home.tsx", "Stop", "Start").with("src/Home.tsx", "<section>", "<Portal><Button>Close</Button></Portal><section>"))
	pick := p.pick("button", "Start", 1)
	pick.Index-- // the page has the portal last
	p.refuse("not clear which one", true, remove(pick))
}

func TestFindAllowsForClassesThatToolsChange(t *testing.T) {
	p := open(t, react().with("src/Home.tsx", "<Button>Stop", `<Button className="px-8">Stop`))
	pick := asUIGrab(p.pick("button", "Stop"))
	pick.Classes = "rounded bg-black px-8 svelte-1abc"
	p.find("src/Button.tsx:3", pick)

	p = open(t, plainReact())
	p.find("src/App.tsx:6", page.Pick{Node: page.Node{Tag: "h1", Classes: "App-module__x7Yz__title", Text: "TAGS"}})
}

func TestFindInAComponentThatNoPageIsSeenToShow(t *testing.T) {
	f := react().with("src/Toast.tsx", "", "export const Toast = () => <p className=\"p-2\">Saved</p>\n")
	p := open(t, f)
	stamp := page.Stamp{File: "src/Toast.tsx", Line: 1, Column: 28, Version: page.Version([]byte(f["src/Toast.tsx"]))}
	pick := page.Pick{Node: page.Node{Tag: "p", Classes: "p-2", Text: "Saved", Stamp: stamp.String()}, Route: "/", Count: 2}
	p.refuse("more than once", true, retext(pick, "Done"))
	pick.Count = 1
	p.apply(`+export const Toast = () => <p className="p-2">Done</p>`, retext(pick, "Done"))
}

func TestPointersBreakATieOnlyWhenConfirmed(t *testing.T) {
	const second = `<hr data-part="second" />`
	p := open(t, react().with("src/Home.tsx", "<section>", "<section className=\"p-1\">\n<hr />\n"+second))
	pick := asUIGrab(p.pick("hr", ""))
	pick.Candidates = []page.Pointer{{File: `src\Home.tsx`, Line: 3, Anchor: second}}
	p.find("could be written at src/Home.tsx:35 or at src/Home.tsx:36", pick)
	pick.Candidates[0].Confirmed = true
	p.find("src/Home.tsx:36 ×1", pick)
	pick.Candidates[0].Anchor = "<hr gone />"
	p.find("could be written", pick)
}

func TestPathsFromThePage(t *testing.T) {
	p := open(t, react())
	for _, path := range []string{"../other/App.tsx", "/srv/App.tsx", `src\..\..\App.tsx`, `C:\app\App.tsx`} {
		pick := p.pick("h1", "")
		pick.Candidates = []page.Pointer{{File: path, Line: 1, Anchor: "x", Confirmed: true}}
		p.find("outside the project", pick)
		pick.Candidates, pick.Stamp = nil, path+":1:1@00000000"
		p.find("outside the project", pick)
	}
	pick := p.pick("h1", "")
	pick.Stamp = "notes.txt:1:1@00000000"
	p.find("not among the project's sources", pick)
}
