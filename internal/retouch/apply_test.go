package retouch

import (
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/page"
)

// onReact runs each case on a fresh project, with stamps and without.
func onReact(t *testing.T, cases map[string]func(*project)) {
	t.Helper()
	for name, run := range cases {
		for _, mode := range []string{"stamped", "unstamped"} {
			t.Run(name+"/"+mode, func(t *testing.T) {
				p := open(t, react())
				p.unstamped = mode == "unstamped"
				run(p)
			})
		}
	}
}

func TestText(t *testing.T) {
	onReact(t, map[string]func(*project){
		"in markup, where it stays text": func(p *project) {
			done := p.apply(`+<h1 className="text-xl">&lt;b&gt; &#123;x&#125;</h1>`, retext(p.pick("h1", ""), "<b> {x}"))
			if at := done[0].At; at.File != "src/Home.tsx" || at.Line != 18 || done[0].From.Text != "Our plans" {
				p.Errorf("got %+v", done[0])
			}
		},
		"in an entry": func(p *project) { p.apply(`+{ id: "pro", name: "Plus" },`, retext(p.pick("h3", "Pro"), "Plus")) },
		"at a call":   func(p *project) { p.apply(`+<Button>Halt</Button>`, retext(p.pick("button", "Stop"), "Halt")) },
		"in a split sentence": func(p *project) {
			p.apply(`+<p>Read the <Link className="underline" to="/terms">terms</Link> later</p>`, retext(p.pick("p", "Read"), "Read the terms later"))
			p.refuse("several parts", false, retext(p.pick("p", "Read"), "Skip all that"))
		},
		"around a hole": func(p *project) {
			p.apply(`+<h2>Hi {user.name}, welcome</h2>`, retext(p.pick("h2", ""), "Hi 42, welcome"))
			p.refuse("at run time", false, retext(p.pick("h2", ""), "Hi 43, welcome"))
		},
		"shared by a list": func(p *project) {
			p.refuse("also shows “Monthly”", true, retext(p.pick("span", "Monthly", 1), "Yearly"))
			p.apply(`+<span className="text-sm">Yearly</span>`, all(retext(p.pick("span", "Monthly", 1), "Yearly")))
		},
		"shared with another page": func(p *project) {
			p.refuse("used in 2 places", true, retext(p.pick("small", ""), "Ours"))
			p.refuse("on the page /about/:id", true, retext(p.pick("em", ""), "Built well"))
			p.apply(`+export const slogan = "Built well"`, all(retext(p.pick("em", ""), "Built well")))
		},
		"selected everywhere that it shows": func(p *project) {
			p.apply(`+<span className="text-sm">Yearly</span>`,
				retext(p.pick("span", "", 0), "Yearly"), retext(p.pick("span", "", 1), "Yearly"), retext(p.pick("span", "", 2), "Yearly"))
		},
		"empty": func(p *project) { p.refuse("empty", false, retext(p.pick("h1", ""), " ")) },
	})
}

func TestTextOfTheArmThatShows(t *testing.T) {
	p := open(t, react().with("src/Home.tsx", "Our plans", `{user ? "Your plan" : "Our plans"}`))
	pick := p.pick("h1", "")
	pick.Text = "Our plans"
	p.apply(`+<h1 className="text-xl">{user ? "Your plan" : "Prices"}</h1>`, retext(pick, "Prices"))
}

func TestTextThatLogicUsesToo(t *testing.T) {
	f := react().with(home, "Our plans", "{tab}").with(home, "  return (", "  const tab = user.tab ?? \"all\"\n  return (")
	p := open(t, f)
	pick := p.pick("h1", "")
	pick.Text = "all"
	p.apply(`+const tab = user.tab ?? "Any"`, retext(pick, "Any"))

	p = open(t, f.with(home, "<ul>", "<ul onClick={() => go(`/plans/${tab}`)}>"))
	pick = p.pick("h1", "")
	pick.Text = "all"
	p.refuse("which the logic", false, retext(pick, "Any"))
}

func TestPageThatASwitchAlsoFallsBackOn(t *testing.T) {
	const tabs = "function Tabs() {\n  switch (useTab()) {\n    case 1: return <Home />\n    case 2: return <hr />\n    default: return <Home />\n  }\n}\n"
	p := open(t, react().with("src/App.tsx", "<Home />", "<Tabs />").with("src/App.tsx", "export default", tabs+"export default"))
	p.apply(`+{ id: "pro", name: "Plus" },`, retext(p.pick("h3", "Pro"), "Plus"))
	p.apply(`+<h1 className="text-xl">Prices</h1>`, retext(p.pick("h1", ""), "Prices"))
}

func TestTextThatThePageCutShort(t *testing.T) {
	long := strings.Repeat("word ", 40)
	p := open(t, react().with("src/Home.tsx", "Our plans", long+"end"))
	p.unstamped = true
	p.apply(`+<h1 className="text-xl">`+long+`close</h1>`, retext(p.pick("h1", ""), long+"close"))
}

func TestDelete(t *testing.T) {
	onReact(t, map[string]func(*project){
		"markup": func(p *project) {
			if done := p.apply(`-<h1 className="text-xl">Our plans</h1>`, remove(p.pick("h1", ""))); done[0].At != (page.Pointer{}) {
				p.Errorf("it is still at %v", done[0].At)
			}
		},
		"an icon with its import": func(p *project) {
			p.apply("-import { Star } from \"lucide-react\"\n-<Star className=\"size-4\" />", remove(p.pick("svg", "")))
		},
		"entries": func(p *project) {
			p.apply("-{ id: \"free\", name: \"Free\" },\n-{ id: \"team\", name: \"Team\" },", remove(p.pick("li", "Free")), remove(p.pick("li", "Team")), remove(p.pick("h3", "Team")))
		},
		"a call": func(p *project) { p.apply(`-<Button>Stop</Button>`, remove(p.pick("button", "Stop"))) },
		"part of an item": func(p *project) {
			p.refuse("also shows", true, remove(p.pick("span", "", 1)))
			p.apply(`-<span className="text-sm">Monthly</span>`, all(remove(p.pick("span", "", 1))))
		},
		"part of a shared component": func(p *project) { p.refuse("<Footer>", true, remove(p.pick("small", ""))) },
		"a row of run-time data":     func(p *project) { p.refuse("only known at run time", true, remove(p.pick("li", "42"))) },
	})
}

func TestMove(t *testing.T) {
	order := func(p *project, want string, edits ...page.Edit) {
		p.Helper()
		if _, err := Apply(p, edits); err != nil {
			p.Fatal(err)
		}
		if got := strings.ReplaceAll(p.pick("ul", "").Text, "Monthly", " "); got != want || !strings.Contains(p.files["src/Home.tsx"], "plans.map") {
			p.Errorf("got %q, want %q", got, want)
		}
	}
	onReact(t, map[string]func(*project){
		"entries": func(p *project) {
			order(p, "Team Free Pro ", move(p.pick("li", "Team"), page.Before, p.pick("li", "Free")))
			order(p, "Pro Free Team ", move(p.pick("li", "Team"), page.Swap, p.pick("li", "Pro")))
			order(p, "Free Pro Team ", move(p.pick("li", "Pro"), page.Down))
			order(p, "Pro Team Free ", move(p.pick("li", "Team"), page.Up), move(p.pick("li", "Pro"), page.Up))
			order(p, "Free Pro Team ", move(p.pick("li", "Pro"), page.After, p.pick("li", "Free")), move(p.pick("li", "Team"), page.After, p.pick("li", "Free")))
			p.refuse("first in its parent", false, move(p.pick("li", "Free"), page.Up))
		},
		"calls": func(p *project) {
			p.apply("+<Button>Stop</Button>\n-<Button>Stop</Button>", move(p.pick("button", "Stop"), page.Up))
		},
		"into another parent": func(p *project) {
			done := p.apply("-<h1 className=\"text-xl\">Our plans</h1>\n+<h1 className=\"text-xl\">Our plans</h1>", move(p.pick("h1", ""), page.Into, p.pick("section", "")))
			if got := p.pick("section", "").Text; got != "StartStopOur plans" || done[0].At.Line != 36 {
				p.Errorf("got %q at %v", got, done[0].At)
			}
		},
		"a swap between parents": func(p *project) {
			if _, err := Apply(p, []page.Edit{move(p.pick("h1", ""), page.Swap, p.pick("button", "Start"))}); err != nil {
				p.Fatal(err)
			}
			if p.pick("section", "").Text != "Our plansStop" || !strings.HasPrefix(p.pick("header", "").Text, "StartRead") {
				p.Errorf("got\n%s", p.files["src/Home.tsx"])
			}
		},
		"inside an item": func(p *project) {
			p.refuse("also shows", true, move(p.pick("span", "", 1), page.Up))
			p.refuse("each would get a copy", false, move(p.pick("h1", ""), page.Into, p.pick("li", "Pro")))
			p.apply("+<span className=\"text-sm\">Monthly</span>\n-<span className=\"text-sm\">Monthly</span>",
				all(move(p.pick("span", "", 0), page.Swap, p.pick("h3", "Free"))), all(move(p.pick("span", "", 1), page.Swap, p.pick("h3", "Pro"))))
		},
		"into itself": func(p *project) {
			p.refuse("into itself", false, move(p.pick("ul", ""), page.Into, p.pick("li", "Pro")))
		},
	})
}

func TestEachSyntax(t *testing.T) {
	for name, fixture := range templates(false) {
		t.Run(name, func(t *testing.T) {
			p := open(t, fixture)
			p.apply(`+{ id: 'pro', name: 'It\'s {{ on }}' },`, retext(p.pick("div", "Pro"), "It's {{ on }}"))
			p.apply(`-{ id: 'free', name: 'Free' },`, remove(p.pick("div", "Free")))
			if _, err := Apply(p, []page.Edit{retext(p.pick("h1", ""), "<i>{{ a }}"), move(p.pick("div", "Team"), page.Up)}); err != nil {
				t.Fatal(err)
			}
			if got := p.pick("main", "").Text; got != "<i>{{ a }}TeamIt's {{ on }}" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestBOMAndCRLFKeepTheirBytes(t *testing.T) {
	const text = edit.BOM + "export default () => <main>\r\n  <h1 className=\"p-2\">Hi</h1>\r\n</main>\r\n"
	p := open(t, files{"src/main.tsx": react()["src/main.tsx"], "src/index.css": react()["src/index.css"], "src/App.tsx": text})
	if _, err := Apply(p, []page.Edit{restyle(p.pick("main", ""), element.Padding, "4px"), retext(p.pick("h1", ""), "Bye")}); err != nil {
		t.Fatal(err)
	}
	if got, want := p.files["src/App.tsx"], strings.NewReplacer("<main>", `<main className="p-1">`, "Hi", "Bye").Replace(text); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMenuShownTwice(t *testing.T) {
	p := open(t, files{"src/main.tsx": "import App from './App'\n", "src/App.tsx": `const links = [
  'Shop',
  'Blog',
  'Help',
]
export default () => <main>
  <ul>{links.map((link) => <li><a>{link}</a></li>)}</ul>
  <nav>{links.map((link) => <b>{link}</b>)}</nav>
</main>
`})
	p.refuse("also shows “Blog”", true, retext(p.pick("a", "Blog"), "News"))
	p.apply("-'Blog',", remove(p.pick("a", "Blog")))
	if _, err := Apply(p, []page.Edit{move(p.pick("a", "Help"), page.Up)}); err != nil || p.pick("main", "").Text != "HelpShopHelpShop" {
		t.Errorf("got %v, and %q", err, p.pick("main", "").Text)
	}
}

func TestNestedListAndLayout(t *testing.T) {
	p := open(t, files{
		"package.json":       `{"dependencies": {"next": "15", "tailwindcss": "4"}}`,
		"app/words.ts":       "export const brand = \"Acme\"\n",
		"app/layout.tsx":     "import { brand } from \"./words\"\nexport default function Layout({ children }) {\n  return <html><body><h2>{brand}</h2>{children}</body></html>\n}\n",
		"app/about/page.tsx": "export default function About() {\n  return <p>About</p>\n}\n",
		"app/page.tsx": `const plans = [{ id: "a", perks: ["SSO", "Mail"] }, { id: "b", perks: ["SSO", "Chat"] }]
export default function Home() {
  return plans.map((plan) => <ul>{plan.perks.map((perk) =>
    <li className="p-1">{perk}</li>
  )}</ul>)
}
`,
	})
	p.unstamped = true
	p.apply(`+<li className={perk === "SSO" && plan.id === "b" ? "p-2" : "p-1"}>{perk}</li>`, restyle(p.pick("li", "SSO", 1), element.Padding, "8"))
	p.apply(`+export const brand = "Apex"`, retext(p.pick("h2", ""), "Apex"))
}
