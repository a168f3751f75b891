package codemod

import (
	"testing"

	"s2c/internal/edit"
	"s2c/internal/element"
)

const (
	twoRows = "const Row = ({ label }) => <li>{label}</li>"
	entries = "const xs = [\n  { id: 1, a: 'One' },\n  { id: 2, a: 'Two' },\n  { id: 3, a: 'Three' },\n]"
	listJSX = "<ul>{xs.map((x) => <li key={x.id}>{x.a}</li>)}</ul>"
)

// remove takes one of the ways to delete an element; 0 is the most specific.
func remove(query string, way int) operation {
	return func(p page) (edit.Patch, error) {
		patches, err := Delete(p.View, p.find(query))
		if err != nil {
			return nil, err
		}
		return patches[way], nil
	}
}

func reorder(queries ...string) operation {
	return func(p page) (edit.Patch, error) {
		var wanted []*element.Element
		for _, query := range queries {
			wanted = append(wanted, p.find(query))
		}
		return Reorder(p.View, wanted)
	}
}

func move(query, parent, after string) operation {
	return func(p page) (edit.Patch, error) { return Move(p.View, p.find(query), p.find(parent), p.find(after)) }
}

func TestDelete(t *testing.T) {
	expect(t, jsx("", "<div>\n  <b>x</b>\n\n  <i>y</i>\n\n  <u/>\n</div>"), remove("<i>", 0), "  <i>y</i>\n\n", "")
	expect(t, jsx("", "<p>One <b>x</b> two</p>"), remove("<b>", 0), "<b>x</b> ", "")
	expect(t, jsx("", "<p>\n  <b/>\n  Words {user.a}\n</p>"), remove("Words", 0), "  Words {user.a}\n", "")
	expect(t, jsx("", `<input placeholder="Name" />`), remove("Name", 0), ` placeholder="Name"`, "")
	expect(t, jsx(twoRows, `<ul><Row label="One" /><Row label="Two" /></ul>`), remove("^Two", 0), `<Row label="Two" />`, "")
	expect(t, vue("", `<p><UButton icon="i-lucide-x" label="Go" /></p>`), remove("Go", 0), ` label="Go"`, "")
	expect(t, jsx("", "<p><Trigger asChild><b/></Trigger></p>"), remove("<b>", 0), "<Trigger asChild><b/></Trigger>", "")
	expect(t, plain("<ul>\n  <li>One\n  <li>Two\n</ul>"), remove("^One", 0), "  <li>One\n", "")
	expectRefusal(t, jsx("", "<p>x</p>"), remove("<p>", 0), "all that its component")
	expectRefusal(t, vue("", "<p>x</p>"), remove("<p>", 0), "all that its component")
}

func TestDeleteTakesItsCondition(t *testing.T) {
	expect(t, jsx("", "<p>\n  {on && (\n    <b/>\n  )}\n</p>"), remove("<b>", 0), "  {on && (\n    <b/>\n  )}\n", "")
	expect(t, jsx("", "<p>{on ? <b/> : null}</p>"), remove("<b>", 0), "{on ? <b/> : null}", "")
	expect(t, jsx("", "<p>{on ? (<b/>) : <i/>}</p>"), remove("<b>", 0), "(<b/>)", "null")
	expect(t, astro("", "<p>{on && <b/>}</p>"), remove("<b>", 0), "{on && <b/>}", "")
	expect(t, vue("", `<p><b v-if="on"/></p>`), remove("<b>", 0), `<b v-if="on"/>`, "")
	expect(t, vue("", `<p><b v-if="on"/><i v-else/></p>`), remove("<i>", 0), `<i v-else/>`, "")
	expect(t, svelte("", "<p>{#if on}<b/>{/if}</p>"), remove("<b>", 0), "{#if on}<b/>{/if}", "")
	expect(t, svelte("", "<p>{#if on}<b/>{:else}<i/>{/if}</p>"), remove("<i>", 0), "{:else}<i/>", "")
	expect(t, svelte("", "<p>{#if on}<b/>{:else}<i/>{/if}</p>"), remove("<b>", 0), "<b/>", "")
	expectRefusal(t, vue("", `<p><b v-if="on"/><i v-else/></p>`), remove("<b>", 0), "v-else")
}

func TestDeleteOffersTheInstanceBeforeTheTemplate(t *testing.T) {
	card := jsx("const Card = ({ tip }) => <div>{tip && <b>{tip}</b>}</div>", `<main><Card tip="One" /><Card tip="Two" /></main>`)
	expect(t, card, remove("^Two", 0), ` tip="Two"`, "")
	expect(t, card, remove("^Two", 1), "{tip && <b>{tip}</b>}", "")
	expect(t, jsx(entries, listJSX), remove("^Three", 0), "  { id: 3, a: 'Three' },\n", "")
	expect(t, jsx(entries, listJSX), remove("^Three", 1), listJSX, "<ul></ul>")
	expect(t, jsx("const xs = [{ a: 'One' }]", listJSX), remove("^One", 0), listJSX, "<ul></ul>")
	expect(t, vue("const xs = ['One', 'Two']", `<ul><li v-for="x in xs">{{ x }}</li></ul>`), remove("^Two", 0), ", 'Two'", "")
	expect(t, svelte("", "<ul>{#each ['One', 'Two'] as x}<li>{x}</li>{/each}</ul>"), remove("^One", 0), "'One', ", "")
}

func TestDeleteRemovesImportsThatOnlyItUsed(t *testing.T) {
	const icons = `import { Bell, Cog, Sun } from "lucide-react"`
	expect(t, jsx(icons, "<p><Bell/><b><Cog/><Sun/></b></p>"), remove("<b>", 0), "<b><Cog/><Sun/></b>", "", ", Cog, Sun", "")
	expect(t, jsx(icons, "<p><Bell/><b><Bell/></b></p>"), remove("<b>", 0), "<b><Bell/></b>", "")
	expect(t, jsx("import A, { b } from 'a'\nconst c = 1", "<p><A/><b id={b + c}/></p>"), remove("<b>", 0), "<b id={b + c}/>", "", ", { b }", "")
	expect(t, vue("import MyTip from './Tip.vue'\nlet a", "<p><my-tip/></p>").with("Tip.vue", "<template><b/></template>"),
		remove("<b>", 0), "<my-tip/>", "", "import MyTip from './Tip.vue'\n", "")
}

func TestReorder(t *testing.T) {
	expect(t, jsx("", "<p>\n  <a/>\n  <hr/>\n  <b/>\n</p>"), reorder("<b>", "<a>"), "<a/>\n  <hr/>\n  <b/>", "<b/>\n  <hr/>\n  <a/>")
	expect(t, jsx("", "<p><a/><b/><hr/><i/></p>"), reorder("<b>", "<i>", "<a>"), "<a/><b/><hr/><i/>", "<b/><hr/><i/><a/>")
	expect(t, jsx("", "<p><a/><b/></p>"), reorder("<a>", "<b>"))
	expect(t, jsx("", "<p><span><a/></span>{on ? <b/> : <i/>}</p>"), reorder("<b>", "<a>"), "<span><a/></span>{on ? <b/> : <i/>}", "{on ? <b/> : <i/>}<span><a/></span>")
	expect(t, astro("", "<a><b>&lt;</b> go back</a>"), reorder("go back", "<b>"), "<b>&lt;</b> go back", "go back <b>&lt;</b>")
	expect(t, jsx(twoRows, `<ul><Row label="One" /><Row label="Two" /></ul>`), reorder("^Two", "^One"), `"One" /><Row label="Two"`, `"Two" /><Row label="One"`)
	expect(t, jsx(entries, listJSX), reorder("^One", "^Three", "^Two"), "2, a: 'Two' },\n  { id: 3, a: 'Three'", "3, a: 'Three' },\n  { id: 2, a: 'Two'")
	expect(t, vue("", `<p><a v-if="on"/><b v-else/><i/></p>`), reorder("<i>", "<a>"), `<a v-if="on"/><b v-else/><i/>`, `<i/><a v-if="on"/><b v-else/>`)
	expect(t, jsx("", "<p><span><a/><b/></span><i/></p>"), reorder("<i>", "<b>", "<a>"), "<span><a/><b/></span><i/>", "<i/><span><b/><a/></span>")
	expect(t, plain("<p>\n<!-- A -->\n<a></a>\n<!-- B -->\n<b></b>\n</p>"), reorder("<b>", "<a>"), "A -->\n<a></a>\n<!-- B -->\n<b></b>", "B -->\n<b></b>\n<!-- A -->\n<a></a>")
	expectRefusal(t, jsx(entries, "<ul><b/>{xs.map((x) => <li>{x.a}</li>)}</ul>"), reorder("^One", "<b>", "^Two"), "splits")
	expectRefusal(t, jsx("const Card = ({ children }) => <div><a/>{children}</div>", "<Card><b/></Card>"), reorder("<b>", "<a>"), "side by side")
}

func TestMove(t *testing.T) {
	const nested = "<div>\n  <nav>\n    <a/>\n  </nav>\n  {on && (\n    <b/>\n  )}\n</div>"
	expect(t, jsx("", nested), move("<b>", "<nav>", "<a>"), "  </nav>\n  {on && (\n    <b/>\n  )}\n", "    {on && (\n      <b/>\n    )}\n  </nav>\n")
	expect(t, jsx("", nested), move("<a>", "<div>", ""), "  <nav>\n    <a/>\n", "  <a/>\n  <nav>\n")
	expect(t, vue("", "<div>\n  <nav />\n  <b/>\n</div>"), move("<b>", "<nav>", ""), "<nav />\n  <b/>", "<nav>\n    <b/>\n  </nav>")
	expectRefusal(t, jsx("", "<div>{rows.map((row) => <p><b>{row.a}</b></p>)}</div>"), move("<b>", "<div>", ""), "uses row")
	expectRefusal(t, jsx("", "<div>{user && <p><b>{user.a}</b></p>}</div>"), move("<b>", "<div>", ""), "uses user")
	expectRefusal(t, svelte("", "<div>{#each rows as row}<p><b>{row}</b></p>{/each}</div>"), move("<b>", "<div>", ""), "uses row")
	expectRefusal(t, jsx("import Bar from './Bar'", "<div><Bar/><b/></div>").with("Bar.tsx", "export default function Bar() { return <nav><a/></nav> }"),
		move("<b>", "<nav>", "<a>"), "another file")
}

func TestDeleteInARuntimeListRemovesTheMarkupAndNotTheProp(t *testing.T) {
	p := jsx("const Card = ({ cover }) => <li>{cover && <img src={cover} />}<b>Post</b></li>", "<ul>{rows.map(row => <Card cover={row.cover} />)}</ul>")
	expect(t, p, func(p page) (edit.Patch, error) {
		patches, err := Delete(p.View, p.find("<img>"))
		return patches[0], err
	}, "{cover && <img src={cover} />}", "")
}
