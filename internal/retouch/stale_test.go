package retouch

import (
	"errors"
	"testing"

	"s2c/internal/element"
	"s2c/internal/page"
)

const home = "src/Home.tsx"

// withMarkup adds markup to the home page.
func (p *project) withMarkup(markup string) { p.become(p.files.with(home, "<Footer />", markup)) }

func TestStalePickNeverLandsOnItsTwin(t *testing.T) {
	const (
		cards = "<div><dfn>A</dfn><kbd a>Go</kbd></div>\n<div><dfn>B</dfn><kbd b>Go</kbd></div>"
		calls = "<aside><Button a>Go</Button><Button b>Go</Button></aside>"
	)
	cases := map[string]func(*project){}
	for name, c := range map[string]struct{ markup, tag, words, old, text string }{
		"a rule is gone":            {"<hr a />\n<u>or</u>\n<hr b />", "hr", "", "<hr a />", ""},
		"it is gone":                {cards, "kbd", "Go", "<kbd a>Go</kbd>", ""},
		"it is reworded":            {cards, "kbd", "Go", "a>Go", "a>Run"},
		"it is restyled":            {cards, "kbd", "Go", "<kbd a", `<kbd a className="p-2"`},
		"its call is gone":          {calls, "button", "Go", "<Button a>Go</Button>", ""},
		"its call is reworded":      {calls, "button", "Go", "a>Go", "a>Run"},
		"beside words of run time":  {"<aside><kbd a>Go</kbd><kbd b>{user.key}</kbd></aside>", "kbd", "Go", "a>Go", "a>Run"},
		"it has swapped its places": {"<div><img a /><img b /></div>", "img", "", "<img a /><img b />", "<img b /><img a />"},
	} {
		cases[name] = func(p *project) {
			p.withMarkup(c.markup)
			pick := p.pick(c.tag, c.words)
			p.save(home, c.old, c.text)
			for _, pick := range []page.Pick{pick, asUIGrab(pick)} {
				p.refuse("", false, remove(pick))
			}
		}
	}
	onReact(t, cases)
}

func TestStalePickDoesNotFallBackOnItsComponent(t *testing.T) {
	const tag = "export const Tag = ({ name }) => <kbd className=\"m-1 p-1\">{name}</kbd>\n"
	onReact(t, map[string]func(*project){"its entry is replaced": func(p *project) {
		p.become(p.files.with("src/Tag.tsx", "", tag).with(home, "import", "import { Tag } from \"./Tag\"\nimport"))
		p.withMarkup(`{["old"].map((name) => <Tag name={name} />)}`)
		pick := p.pick("kbd", "old")
		p.save(home, `"old"`, `"new"`)
		p.refuse("pick it again", false, restyle(pick, element.Gap, "8px"))
	}})
}

func TestStalePickIsFoundWhileItsTwinsAreAllThere(t *testing.T) {
	onReact(t, map[string]func(*project){"reordered": func(p *project) {
		pick := p.pick("span", "Monthly", 0)
		p.save(home, "{ id: \"free\", name: \"Free\" },\n  { id: \"pro\", name: \"Pro\" },", "{ id: \"pro\", name: \"Pro\" },\n  { id: \"free\", name: \"Free\" },")
		found, err := Find(p, pick)
		if err != nil || textOf(found.View, found.Element.Parent) != "FreeMonthly" {
			p.Errorf("got %+v, %v", found, err)
		}
	}})
}

func TestStalePickOfUIGrabGoesByItsCandidates(t *testing.T) {
	p := open(t, react())
	pick := asUIGrab(p.pick("h1", ""))
	pick.Candidates = []page.Pointer{{File: home, Line: 18, Anchor: `<h1 className="text-xl">Our plans</h1>`}}
	p.save(home, "const plans", "\nconst plans")
	p.find("src/Home.tsx:19", pick)

	pick.Candidates = append(pick.Candidates, page.Pointer{File: home, Line: 30, Anchor: `<h1 className="text-xl">Our plans</h1>`})
	if _, err := Find(p, pick); !errors.Is(err, ErrStale) {
		t.Errorf("with one of two equal lines gone: got %v", err)
	}
}
