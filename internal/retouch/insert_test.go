package retouch

import (
	"strings"
	"testing"

	"s2c/internal/page"
)

func insert(target page.Pick, place page.Place, text string) page.Edit {
	return page.Edit{Op: page.Insert, Target: target, Place: place, Value: text}
}

// expectInOrder checks that a file has some texts, in their order.
func (p *project) expectInOrder(path string, texts ...string) {
	p.Helper()
	rest := p.files[path]
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			p.Fatalf("%s lacks %q at its place:\n%s", path, text, p.files[path])
		}
	}
}

func TestInsert(t *testing.T) {
	onReact(t, map[string]func(*project){
		"a tag, whose text stays text": func(p *project) {
			p.apply(`+<h1 className="text-xl">&lt;b&gt; &#123;x&#125;</h1>`, insert(p.pick("h1", ""), page.Before, "<b> {x}"))
			p.expectInOrder("src/Home.tsx", "&lt;b", "Our plans")
		},
		"a call": func(p *project) {
			p.apply(`+<Button>Pause</Button>`, insert(p.pick("button", "Start"), page.After, "Pause"))
			p.expectInOrder("src/Home.tsx", "Start", "Pause", "Stop")
		},
		"an entry": func(p *project) {
			p.apply(`+{ id: "pro-2", name: "Plus" },`, insert(p.pick("li", "Pro"), page.After, "Plus"))
			p.expectInOrder("src/Home.tsx", `"Pro"`, `"Plus"`, `"Team"`)
		},
		"on both sides, and the original goes": func(p *project) {
			pro := p.pick("li", "Pro")
			p.apply("+{ id: \"pro-2\", name: \"Less\" },\n+{ id: \"pro-3\", name: \"More\" },", insert(pro, page.Before, "Less"), insert(pro, page.After, "More"), remove(pro))
			if strings.Contains(p.files["src/Home.tsx"], `"Pro"`) {
				p.Error("the original stayed")
			}
		},
		"a constant's text": func(p *project) { p.apply(`+<em>Built well</em>`, insert(p.pick("em", ""), page.After, "Built well")) },
		"in a shared component": func(p *project) {
			p.refuse("used in 2 places", true, insert(p.pick("small", ""), page.After, "Ours"))
			p.apply(`+<small>Ours</small>`, all(insert(p.pick("small", ""), page.After, "Ours")))
		},
		"in a list's template": func(p *project) {
			p.refuse("also shows", true, insert(p.pick("span", "Monthly", 1), page.After, "Yearly"))
		},
		"what cannot be copied": func(p *project) {
			p.refuse("run-time list", false, insert(p.pick("li", "42"), page.After, "Order"))
			p.refuse("no one text", false, insert(p.pick("p", "Read"), page.After, "More"))
			p.refuse("no one text", false, insert(p.pick("svg", ""), page.After, "More"))
			p.refuse("has “Team” already", false, insert(p.pick("li", "Pro"), page.After, "Team"))
			p.refuse("empty", false, insert(p.pick("h1", ""), page.After, " "))
			p.refuse("no place", false, insert(p.pick("h1", ""), page.Into, "More"))
		},
	})
}

func TestInsertPicksTheItemAndItsMainText(t *testing.T) {
	const home = "src/Home.tsx"
	with := func(markup string) *project { return open(t, react().with(home, "<Footer />", markup)) }

	p := with("<nav>\n<li><a id=\"docs\" onClick={go}>Docs</a></li>\n</nav>")
	p.apply(`+<li><a id="docs-2">Blog</a></li>`, insert(p.pick("a", "Docs"), page.After, "Blog"))

	p = with("<aside>\n<div><i>Sale</i><h4>Tea</h4></div>\n<dl><dd>$12</dd><dt>Revenue</dt></dl>\n</aside>")
	p.apply("+<div><i>Sale</i><h4>Cocoa</h4></div>\n+<dl><dd>$12</dd><dt>Costs</dt></dl>",
		insert(p.pick("div", "Sale"), page.After, "Cocoa"), insert(p.pick("dl", ""), page.After, "Costs"))

	p = with("<nav>\n{plans.map((plan) => <a key={plan.name}>{plan.name}</a>)}\n</nav>")
	p.apply(`+{ id: "free-2", name: "Trial" },`, insert(p.pick("a", "Free"), page.Before, "Trial"))

	p = open(t, react().with(home, `name: "Pro"`, `name: "Pro", anchor: "best"`).with(home, "<h3>", "<h3 id={plan.anchor}>"))
	p.refuse(`repeat the id "best"`, false, insert(p.pick("li", "Pro"), page.After, "Plus"))

	p = open(t, react())
	if _, err := Apply(p, []page.Edit{insert(p.pick("footer", ""), page.After, "Ours")}); err == nil || !strings.Contains(err.Error(), "share its text") {
		t.Errorf("a copy of a call with no text of its own gave %v", err)
	}
}

func TestInsertInTemplates(t *testing.T) {
	for name, f := range templates(true) {
		t.Run(name, func(t *testing.T) {
			p := open(t, f)
			p.apply(`+{ id: 'team-2', name: 'Ann\'s' },`, insert(p.pick("div", "Team"), page.After, "Ann's"))
			p.apply(`+<h1>Prices</h1>`, insert(p.pick("h1", ""), page.After, "Prices"))
		})
	}
}
