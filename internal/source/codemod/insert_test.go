package codemod

import (
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/element"
)

func clone(query string, before bool) operation {
	return func(p page) (edit.Patch, error) { return Clone(p.View, p.find(query), before) }
}

func TestClone(t *testing.T) {
	expect(t, jsx("", "<p>\n  <b>\n    x\n  </b>\n</p>"), clone("<b>", false), "</b>", "</b>\n  <b>\n    x\n  </b>")
	expect(t, jsx("", `<p><b id="a" ref={r} onClick={go}>x</b></p>`), clone("<b>", true), "<p>", `<p><b id="a-2">x</b>`)
	expect(t, jsx("", `<p>{on && <b>{user.name}</b>}</p>`), clone("<b>", false), "</p>", "<b>Text</b></p>")
	expect(t, jsx(`const A = "One"`, "<p><b>{A}</b></p>"), clone("<b>", false), "</p>", "<b>One</b></p>")
	expect(t, jsx(twoRows+`;const A = "One"`, "<ul><Row label={A} /></ul>"), clone("<li>", false), "</ul>", `<Row label="One" /></ul>`)
	expect(t, jsx(`const A = "One"; const Tag = ({ children }) => <b>{children}</b>`, "<p><Tag>{A}</Tag></p>"), clone("<b>", false), "</p>", "<Tag>One</Tag></p>")
	expect(t, vue("", `<p><b><i v-for="r in rows" :key="r" @click="go"/></b></p>`), clone("<b>", false), "</p>", `<b><i v-for="r in rows" :key="r"/></b></p>`)
	expect(t, astro("", "<a>\n  go back\n</a>"), clone("go back", false), "go back", "go back\n  <span>go back</span>")
	expect(t, vue("", `<p><b v-if="on" @click="go">x</b><i v-else/></p>`), clone("<b>", false), "</p>", "<b>x</b></p>")
	expect(t, plain(`<div><p><label for="a">x</label><input id="a"></p></div>`), clone("<p>", false), "</div>", `<p><label for="a-2">x</label><input id="a-2"></p></div>`)
	expectRefusal(t, jsx("", "<p>{rows.map((row) => <b>{row}</b>)}</p>"), clone("<b>", false), "run-time list")
	expectRefusal(t, jsx("", "<p>{user && <b lang={user.a}/>}</p>"), clone("<b>", false), "outside its condition")
}

func TestCloneOfAnEntry(t *testing.T) {
	expect(t, jsx(entries, listJSX), clone("^Two", false), "'Two' },", "'Two' },\n  { id: 4, a: 'Two' },")
	expect(t, jsx("const A = 'One', xs = [{ to: '/a', a: A, onPick: go }]", "<ul>{xs.map((x) => <li key={x.to}>{x.a}</li>)}</ul>"),
		clone("<li>", true), "[{", "[{ to: '#', a: 'One' }, {")
}

func TestACloneLeavesOutWhatIsParticularToItsOriginal(t *testing.T) {
	copyIn := func(p project, query, want, open string) {
		t.Helper()
		expect(t, p, clone(query, false), "</nav>", want+"</nav>")
		if page := p.show(t); strings.TrimPrefix(strings.Split(LeftOpen(page.View, page.find(query)), " in ")[0], "set its ") != open {
			t.Errorf("%s: want %q left open, got %q", want, open, LeftOpen(page.View, page.find(query)))
		}
	}
	copyIn(plain(`<nav><a href="/">Home</a><a href='about.html' title="Us" aria-current="page" rel="me">About</a></nav>`), "^About", `<a href='#' rel="me">About</a>`, "href, title, aria-current")
	copyIn(plain(`<nav><a href="/buy">One</a><a href="/buy">Two</a></nav>`), "^Two", `<a href="/buy">Two</a>`, "")
	copyIn(vue("", `<nav><RouterLink :to="{ name: 'a' }" @click="go">A</RouterLink></nav>`), "^A", `<RouterLink to="#">A</RouterLink>`, "@click, to")
	copyIn(plain(`<nav><option value="en">English</option></nav>`), "<option>", `<option value="new">English</option>`, "value")
	copyIn(plain(`<nav><input id="a"><label for="a">A</label></nav>`), "<label>", `<label>A</label>`, "for")
	copyIn(plain(`<nav><p><input type="radio" name="size" value="s" checked>S</p></nav>`), "<p>", `<p><input type="radio" name="size" value="new">S</p>`, "value, checked")
	copyIn(jsx("", `<nav><input name="email" value={user} placeholder="Email" /></nav>`), "<input>", `<input name="new" placeholder="Email" />`, "name, value")
	copyIn(plain(`<nav><p><img src="/a.png" alt="A">A</p></nav>`), "<p>", `<p><img src="/a.png" alt="A">A</p>`, "src, alt")

	const list = "<ul>{xs.map((x) => <li className={x.tint}>{x.a}</li>)}</ul>"
	expect(t, jsx("const xs = [{ a: 'A', code: 'en', go: { url: ROUTES.a }, tint: 'p-1' }, { a: 'B', code: 'new', go: { url: ROUTES.b }, tint: 'p-2' }]", list),
		clone("^B", false), "'p-2' }", `'p-2' }, { a: 'B', code: 'new2', go: { url: "#" }, tint: 'p-2' }`)
	expectRefusal(t, jsx("const xs = [{ a: 'A', cents: 100 }, { a: 'B', cents: 250 }, { a: 'C', cents: 400 }]", list), clone("^B", false), "has its own cents")
}

func designed(kind element.Kind, property element.Property, value string, children ...*element.Element) *element.Element {
	e := &element.Element{Name: "New", Kind: kind, Props: map[element.Property]element.Value{property: element.Text(value)}}
	for _, child := range children {
		e.Append(child)
	}
	return e
}

func insert(subtree *element.Element, parent, after string) operation {
	spell := func(e *element.Element) (string, string, error) {
		if e.Kind == element.KindBox {
			return "", `class="flex" style="row-gap: 3px"`, nil
		}
		return "", "", nil
	}
	return func(p page) (edit.Patch, error) {
		var instances []Instance
		for e := range subtree.All() {
			if like := e.Get("like").Text; like != "" {
				instances = append(instances, Instance{Of: e, Like: p.find(like), View: p.View})
			}
		}
		return Insert(p.View, p.find(parent), p.find(after), subtree, spell, instances...)
	}
}

func TestInsert(t *testing.T) {
	box := designed(element.KindBox, "", "", designed(element.KindText, element.Content, "a < b"))
	star := designed(element.KindIcon, element.Icon, "star")
	expect(t, jsx("", "<nav>\n  <a/>\n</nav>"), insert(box, "<nav>", "<a>"), "<a/>",
		"<a/>\n  <div className=\"flex\" style={{ rowGap: \"3px\" }}>\n    <span>a &lt; b</span>\n  </div>")
	expect(t, plain("<nav></nav>"), insert(box, "<nav>", ""), "<nav>", "<nav>\n  <div class=\"flex\" style=\"row-gap: 3px\">\n    <span>a &lt; b</span>\n  </div>\n")
	expect(t, jsx(`import { Bell, Sun } from "lucide-react"`, "<p><Bell/></p>"), insert(star, "<p>", ""), "<p>", "<p><Star />", "Sun", "Star, Sun")
	expect(t, vue("", `<p><UIcon name="i-lucide-bell" /></p>`), insert(star, "<p>", ""), "<p>", `<p><UIcon name="i-lucide-star" />`)
	expectRefusal(t, jsx("", "<p/>"), insert(star, "<p>", ""), "no lucide icon")
	expectRefusal(t, jsx("", "<p/>"), insert(designed(element.KindBox, "", "", box, designed(element.KindVector, "", "")), "<p>", ""), "vector")
}

func TestInsertOfAnInstance(t *testing.T) {
	instance := designed(element.KindBox, "like", "<b>")
	site := func(call string) project {
		return jsx("import Bar from './ui/Bar';", "<main><Bar/></main>").
			with("ui/Bar.tsx", "import { Tag } from './Tag'\nexport default function Bar({ tone }) { return <nav>"+call+"</nav> }").
			with("ui/Tag.tsx", "export const Tag = ({ label }) => <b>{label}</b>")
	}
	expect(t, site(`<Tag label="x" onClick={tone} />`), insert(instance, "<main>", "<nav>"),
		"<Bar/>", `<Bar/><Tag label="x" />`, "Bar';", "Bar';\nimport { Tag } from './ui/Tag';")
	expectRefusal(t, site(`<Tag label="x" tone={tone} />`), insert(instance, "<main>", "<nav>"), "would need tone")
}

func TestSetIcon(t *testing.T) {
	redraw := func(name string) operation {
		return func(p page) (edit.Patch, error) { return SetIcon(p.View, p.find("<p>").Children[0], name) }
	}
	const bell = `import { Bell } from "lucide-react"`
	expect(t, jsx(bell, "<p><Bell></Bell></p>"), redraw("arrow-up"), "{ Bell }", "{ ArrowUp }", "<Bell></Bell>", "<ArrowUp></ArrowUp>")
	expect(t, jsx(bell, "<p><Bell/><Bell /></p>"), redraw("sun"), "Bell }", "Bell, Sun }", "<Bell/>", "<Sun/>")
	expect(t, jsx(bell+"\nimport Link from 'next/link'", "<p><Bell/></p>"), redraw("link"), "{ Bell }", "{ Link as LinkIcon }", "<Bell/>", "<LinkIcon/>")
	expect(t, jsx(bell+"\nconst xs = [{ icon: Bell }]", "<p>{xs.map((x) => <x.icon />)}</p>"), redraw("sun"), "import { Bell }", "import { Sun }", ": Bell", ": Sun")
	expect(t, svelte("import BellIcon from '@lucide/svelte/icons/bell';", "<p><BellIcon /></p>"), redraw("sun"),
		"BellIcon from '@lucide/svelte/icons/bell'", "SunIcon from '@lucide/svelte/icons/sun'", "<BellIcon", "<SunIcon")
	expect(t, vue("", `<p><UIcon name="i-lucide-bell" /></p>`), redraw("sun"), "bell", "sun")
	expect(t, vue("", `<p><Icon name="lucide:bell" /></p>`), redraw("sun"), "bell", "sun")
	expect(t, plain(`<p><i data-lucide="bell"></i></p>`), redraw("sun"), "bell", "sun")
	expectRefusal(t, jsx(`import { BellIcon } from "@heroicons/react/24/solid"`, "<p><BellIcon/></p>"), redraw("sun"), "does not come from lucide")
	expectRefusal(t, jsx(bell, "<p><Bell/></p>"), redraw("arrow_back"), "not the name")
}

func TestCloneDropsATranslationKey(t *testing.T) {
	p := plain(`<div><p class="a" data-i18n="hint">Old</p></div>`).with("locales/en.json", `{"hint": "Hint"}`)
	expect(t, p, func(p page) (edit.Patch, error) { return Clone(p.View, p.find("<p>"), false) }, "</p>", `</p><p class="a">Hint</p>`)
}
