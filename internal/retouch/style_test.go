package retouch

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/internal/page"
)

func TestValues(t *testing.T) {
	for _, c := range []struct {
		property               element.Property
		value, class, computed string
	}{
		{element.Fill, "primary", "text-xl bg-primary", "#0F766E"},
		{element.Fill, "--color-primary", "text-xl bg-primary", "#0F766E"},
		{element.TextColor, "red", "text-xl text-red-500", "#FB2C36"},
		{element.TextColor, "red-600", "text-xl text-red-600", "#E7000B"},
		{element.TextColor, "rgb(1, 2, 3)", "text-xl text-[#010203]", "#010203"},
		{element.TextColor, "tomato", "text-xl text-[#ff6347]", "#FF6347"},
		{element.FontSize, "1.5rem", "text-2xl", "24px"},
		{element.FontSize, "sm", "text-sm", "14px"},
		{element.FontWeight, "semi-bold", "text-xl font-semibold", "600"},
		{element.FontWeight, "700", "text-xl font-bold", "700"},
		{element.Padding, "24", "text-xl p-6", "24px"},
		{element.Padding, "8px 16px", "text-xl px-4 py-2", "8px 16px 8px 16px"},
		{element.Radius, "card", "text-xl rounded-card", "12px"},
		{element.Width, "320px", "text-xl w-80", "320px"},
	} {
		t.Run(c.value, func(t *testing.T) {
			p := open(t, react())
			if done := p.apply(`+<h1 className="`+c.class+`">Our plans</h1>`, restyle(p.pick("h1", ""), c.property, c.value)); done[0].Value != c.computed {
				t.Errorf("got %q, want %q", done[0].Value, c.computed)
			}
		})
	}
	p := open(t, react())
	for _, value := range []string{"blurple", "", "12px", "card", `red" onClick="x`} {
		p.refuse("is no colour", false, restyle(p.pick("h1", ""), element.Fill, value))
	}
	for _, value := range []string{"-4px", "50%", "red", "primary", "1 2 3 4 5", "NaN", "1e999"} {
		p.refuse("is no value", false, restyle(p.pick("h1", ""), element.Padding, value))
	}
	p.refuse("no fast path", false, restyle(p.pick("h1", ""), element.Shadow, "1"))
}

func TestStyle(t *testing.T) {
	const item = "+<li key={plan.id} className={`"
	onReact(t, map[string]func(*project){
		"width and height": func(p *project) {
			p.apply(`+<Star className="size-6" />`, restyle(p.pick("svg", ""), element.Width, "24"), restyle(p.pick("svg", ""), element.Height, "24"))
		},
		"at a call": func(p *project) {
			p.apply(`+<Button className="bg-primary">Stop</Button>`, restyle(p.pick("button", "Stop"), element.Fill, "primary"))
		},
		"in a component": func(p *project) {
			p.apply(`+return <button className={cn("rounded bg-primary px-4", className)}>{children}</button>`, all(restyle(p.pick("button", "Stop"), element.Fill, "primary")))
			p.refuse("<Footer>", true, restyle(p.pick("footer", ""), element.Padding, "16"))
		},
		"one item, again and again": func(p *project) {
			p.apply(item+`bg-white shadow ${plan.id === "pro" ? "p-6" : "p-4"}`+"`}>", restyle(p.pick("li", "Pro"), element.Padding, "24"))
			p.apply(item+`bg-white shadow ${plan.id === "pro" ? "p-8" : "p-4"}`+"`}>", restyle(p.pick("li", "Pro"), element.Padding, "32"))
			p.apply(item+`shadow ${plan.id === "pro" ? "p-8 bg-primary" : "p-4 bg-white"}`+"`}>", restyle(p.pick("li", "Pro"), element.Fill, "primary"))
			p.apply(item+`shadow ${plan.id === "pro" ? "p-8 bg-primary" : plan.id === "free" ? "bg-white p-2" : "p-4 bg-white"}`+"`}>",
				restyle(p.pick("li", "Free"), element.Padding, "8"))
		},
		"one item, then all": func(p *project) {
			p.apply(`+<h3 className={plan.id === "team" ? "font-bold" : ""}>{plan.name}</h3>`, restyle(p.pick("h3", "Team"), element.FontWeight, "bold"))
			p.apply(item+`bg-white shadow ${plan.id === "pro" ? "p-6" : "p-4"}`+"`}>", restyle(p.pick("li", "Pro"), element.Padding, "24"))
			p.apply(`+<li key={plan.id} className="bg-white shadow p-2">`, all(restyle(p.pick("li", "Free"), element.Padding, "8")))
		},
		"every item selected": func(p *project) {
			p.apply(`+<li key={plan.id} className="bg-white p-2 shadow">`,
				restyle(p.pick("li", "Free"), element.Padding, "8"), restyle(p.pick("li", "Pro"), element.Padding, "8"), restyle(p.pick("li", "Team"), element.Padding, "8"))
		},
		"run-time data": func(p *project) {
			p.refuse("only known at run time", true, restyle(p.pick("li", "42"), element.Padding, "8"))
			p.apply(`+<ol>{orders.map((order) => <li className="p-2">{order.title}</li>)}</ol>`, all(restyle(p.pick("li", "42"), element.Padding, "8")))
		},
	})
}

func TestTextPropertyGoesWhereTheTextHasItFrom(t *testing.T) {
	p := open(t, react().with("src/Home.tsx", "Our plans", `<span className="text-black">Our plans</span>`))
	p.apply(`+<h1 className="text-xl"><span className="text-primary">Our plans</span></h1>`, restyle(p.pick("h1", ""), element.TextColor, "primary"))
}

func TestStyleThatRunTimeDecides(t *testing.T) {
	p := open(t, react().with("src/Home.tsx", `"text-xl"`, `{cn("p-2 text-xl", user && "p-4")}`))
	pick := p.pick("h1", "")
	pick.Classes = "text-xl p-4"
	p.refuse("picks at run time", false, restyle(pick, element.Padding, "24"))
	p.apply(`+<h1 className={cn("p-2 text-sm", user && "p-4")}>Our plans</h1>`, restyle(pick, element.FontSize, "14"))
}

func TestOneItemThatIsAComponent(t *testing.T) {
	list := react().with("src/Home.tsx", "<Button>Stop</Button>", "{plans.map(({ name }) => <Button key={name}>{name}</Button>)}\n{plans.map((plan) => <Card plan={plan} />)}").
		with("src/Home.tsx", "export function", "const Card = ({ plan }) => <dd className={cn(\"p-1\", \"flex\")}>{plan.name}</dd>\nexport function")
	p := open(t, list)
	p.apply(`+{plans.map(({ name }) => <Button key={name} className={name === "Pro" ? "bg-primary" : ""}>{name}</Button>)}`, restyle(p.pick("button", "Pro"), element.Fill, "primary"))
	p.apply(`+const Card = ({ plan }) => <dd className={cn(plan.name === "Pro" ? "p-2" : "p-1", "flex")}>{plan.name}</dd>`, restyle(p.pick("dd", "Pro"), element.Padding, "8"))
}

func TestStyleInSheets(t *testing.T) {
	p := open(t, plainReact())
	p.apply("+color: var(--brand);", restyle(p.pick("h1", ""), element.TextColor, "brand"))
	p.apply("+color: #ff0000;", restyle(p.pick("h1", ""), element.TextColor, "red"))
	p.apply("+padding: 12px;", all(restyle(p.pick("p", "First"), element.Padding, "12")))
	p.apply(`+<p className="note" style={{ padding: 4 }}>Second</p>`, restyle(p.pick("p", "Second"), element.Padding, "4"))
	const item = `+<div key={tag} className={styles.card} style={tag === "hot" ? `
	p.apply(item+`{ padding: 4 } : undefined}>{tag}</div>`, restyle(p.pick("div", "hot"), element.Padding, "4"))
	p.apply(item+`{ padding: 6 } : undefined}>{tag}</div>`, restyle(p.pick("div", "hot"), element.Padding, "6"))
	p.apply(item+`{ padding: 6 } : tag === "old" ? { padding: 2 } : undefined}>{tag}</div>`, restyle(p.pick("div", "old"), element.Padding, "2"))
}

func TestRuleThatAnotherPageUses(t *testing.T) {
	p := open(t, files{
		"src/pages/index.astro": "---\nimport '../site.css'\n---\n<p class=\"note\">Home</p>\n",
		"src/pages/about.astro": "---\nimport '../site.css'\n---\n<p class=\"note\">About</p>\n",
		"src/site.css":          ".note {\n  padding: 8px;\n}\n",
	})
	p.apply(`+<p class="note" style="padding: 4px">Home</p>`, restyle(p.pick("p", ""), element.Padding, "4"))
}

func TestOneItemInEachSyntax(t *testing.T) {
	for tailwind, wants := range map[bool]map[string]string{
		true: {
			"vue":    `+<div v-for="plan in plans" :key="plan.id" class="flex" :class="plan.id === 'pro' ? 'p-6' : 'p-4'">{{ plan.name }}</div>`,
			"svelte": `+<div class="flex {plan.id === 'pro' ? 'p-6' : 'p-4'}">{plan.name}</div>`,
			"astro":  "+<div class={`flex ${plan.id === 'pro' ? 'p-6' : 'p-4'}`}>{plan.name}</div>",
		},
		false: {
			"vue":    `+<div v-for="plan in plans" :key="plan.id" class="card" :style="plan.id === 'pro' ? { padding: '24px' } : undefined">{{ plan.name }}</div>`,
			"svelte": `+<div class="card" style={plan.id === 'pro' ? 'padding: 24px' : undefined}>{plan.name}</div>`,
			"astro":  `+<div class="card" style={plan.id === 'pro' ? { padding: '24px' } : undefined}>{plan.name}</div>`,
		},
	} {
		for name, fixture := range templates(tailwind) {
			t.Run(name, func(t *testing.T) {
				p := open(t, fixture)
				p.apply(wants[name], restyle(p.pick("div", "Pro"), element.Padding, "24"))
				p.apply(strings.NewReplacer("p-6", "p-8", "24px", "32px").Replace(wants[name]), restyle(p.pick("div", "Pro"), element.Padding, "32"))
				if _, err := Apply(p, []page.Edit{restyle(p.pick("div", "Pro"), element.Padding, "16")}); err != nil || tailwind && !maps.Equal(p.files, fixture) {
					t.Errorf("with its old value again: %v, %v", err, p.files)
				}
			})
		}
	}
}

func TestOffset(t *testing.T) {
	onReact(t, map[string]func(*project){
		"insets": func(p *project) {
			p.apply(`+<b className="absolute -top-1 right-[13px]">New</b>`, offset(p.pick("b", ""), 3, -12))
		},
		"a translation, there and back": func(p *project) {
			p.apply(`+<h1 className="text-xl translate-x-2">Our plans</h1>`, offset(p.pick("h1", ""), 8, 0))
			p.apply(`+<h1 className="text-xl translate-x-3 -translate-y-1">Our plans</h1>`, offset(p.pick("h1", ""), 4, -4))
			p.apply(`+<h1 className="text-xl">Our plans</h1>`, offset(p.pick("h1", ""), -12, 4))
		},
		"a call": func(p *project) {
			p.apply(`+<Button className="translate-y-2">Stop</Button>`, offset(p.pick("button", "Stop"), 0, 8))
		},
		"one item": func(p *project) {
			p.apply(`+<h3 className={plan.id === "pro" ? "translate-y-2" : ""}>{plan.name}</h3>`, offset(p.pick("h3", "Pro"), 0, 8))
			p.apply(`+<h3 className={plan.id === "pro" ? "translate-y-4" : ""}>{plan.name}</h3>`, offset(p.pick("h3", "Pro"), 0, 8))
		},
		"all items, once": func(p *project) {
			p.apply(`+<h3 className="translate-y-2">{plan.name}</h3>`, all(offset(p.pick("h3", "Pro"), 0, 8)), all(offset(p.pick("h3", "Team"), 0, 8)))
		},
		"inline": func(p *project) {
			pick := p.pick("a", "")
			pick.Styles = map[string]string{"display": "inline"}
			p.refuse("inline-block", false, offset(pick, 4, 4))
		},
	})
	p := open(t, plainReact())
	p.apply("+left: 1.5rem;\n+bottom: 2px;", offset(p.pick("b", ""), 8, 2))
	p.apply("+translate: 8px 0;", offset(p.pick("h1", ""), 8, 0))
	p.apply("+translate: 10px -3px;", offset(p.pick("h1", ""), 2, -3))
	p.apply(`+<p className="note" style={{ translate: "0 5px" }}>First</p>`, offset(p.pick("p", "First"), 0, 5))
	p.apply(`+<div key={tag} className={styles.card} style={tag === "hot" ? { translate: "1px 2px" } : undefined}>{tag}</div>`, offset(p.pick("div", "hot"), 1, 2))

	p = open(t, plainReact().with("src/App.module.css", "color: #111111", "transform: translate(2px, 4px)"))
	p.apply("+transform: translate(3px, 5px);", offset(p.pick("h1", ""), 1, 1))
	p = open(t, react().with("src/Home.tsx", "top-2 right-4", "left-1/2 -translate-x-1/2"))
	p.refuse("not one fixed length", false, offset(p.pick("b", ""), 4, 0))
}

func TestOneImageOrIconOfAListIsNotRestyledWithTheRest(t *testing.T) {
	for tag, markup := range map[string]string{"img": `<img className="w-8" />`, "svg": `<Star className="w-8" />`} {
		for property, value := range map[element.Property]string{element.Radius: "8px", element.Fill: "#123456", element.Padding: "8px"} {
			p := open(t, react().with(home, `<Star className="size-4" />`, "").with(home, "<h3>", markup+"<h3>"))
			_, err := Apply(p, []page.Edit{restyle(p.pick(tag, "", 1), property, value)})
			if isAlone := strings.Contains(p.files[home], `=== "pro"`); !isAlone && !errors.Is(err, ErrShared) {
				t.Errorf("%s of <%s>: got %v, and\n%s", property, tag, err, p.files[home])
			}
		}
	}
}
