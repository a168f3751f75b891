package codemod

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"s2c/internal/edit"
	"s2c/internal/element"
)

func retext(query, from, to string) operation {
	return func(p page) (edit.Patch, error) { return SetText(p.View, p.find(query), from, to) }
}

func say(from, to string) operation { return retext(from, from, to) }

func translated(messages string) project {
	return jsx(`import { useTranslation } from "react-i18next"`+"\nconst { t } = useTranslation()", `<p>{t("sync.now", { a: user.a, b: user.b })}</p>`).
		with("locales/en.json", `{"sync": {"now": "`+messages+`"}}`)
}

func TestSetTextWritesWhereTheTextIs(t *testing.T) {
	const card = "const Card = ({ title, children }) => <div><h2>{title}</h2><p>{children}</p></div>"
	expect(t, jsx("", "<p>\n  Hello\n</p>"), say("Hello", "Bye"), "Hello", "Bye")
	expect(t, jsx("", `<input placeholder="Name" />`), say("Name", "Mail"), "Name", "Mail")
	expect(t, jsx(card, `<Card title="One">Two</Card>`), say("One", "1st"), "One", "1st")
	expect(t, jsx(card, `<Card title="One">Two</Card>`), say("Two", "2nd"), "Two", "2nd")
	expect(t, jsx("const xs = [{ a: 'One' }, { a: 'Two' }]", "<ul>{xs.map(x => <li>{x.a}</li>)}</ul>"), say("Two", "It's"), "Two", `It\'s`)
	expect(t, jsx(`import { NAME } from "./site"`, "<p>{NAME}</p>").with("site.ts", "export const NAME = `Acme`"), say("Acme", "${x}`"), "Acme", "\\${x}\\`")
	expect(t, jsx("", `<p>{on ? "Stop" : "Start"}</p>`), say("Start", "Go"), "Start", "Go")
	expect(t, jsx("", `<input placeholder={on ? "Wait" : "Ask"} />`), say("Ask", "Type"), "Ask", "Type")
	expect(t, translated("Sync"), say("Sync", `Say "hi"`), `"Sync"`, `"Say \"hi\""`)
	expect(t, jsx("// Save\nconst Other = () => <b>Save</b>", "<p>Save</p>"), say("Save", "Keep"), "<p>Save", "<p>Keep")
	expect(t, jsx("", "<p>Drifted words</p>"), retext("Drifted", "Old", "New"), "Drifted words", "New")
}

func TestSetTextKeepsWhatIsAround(t *testing.T) {
	expect(t, jsx("", "<p><b>a</b> Next <i>b</i></p>"), say("Next", "Last"), "Next", "Last")
	expect(t, jsx("", "<p>Next{\" \"}\n<i>b</i></p>"), say("Next", "Go on"), "Next", "Go on")
	expect(t, jsx("", "<p>\n  &copy; Acme makes\n  fine tools\n</p>"), retext("Acme", "© Acme makes fine tools", "© Acme makes good tools"), "fine", "good")
	expect(t, jsx("", `<p className="uppercase">Your stats</p>`), retext("Your", "YOUR STATS", "ALL TIME STATS"), "Your stats", "All time stats")
	expect(t, jsx("", `<p>Your stats</p>`), retext("Your", "YOUR STATS", "MY STATS"), "Your stats", "MY STATS")
	expect(t, jsx("", "<p>Don&apos;t</p>"), say("Don't", "Won't"), "Don&apos;t", "Won&apos;t")
}

func TestSetTextEscapes(t *testing.T) {
	const hard = "<a> {b} R&D &lt; \"'` ${c} {{d}} $6.00"
	expect(t, jsx("", "<p>Hi</p>"), say("Hi", hard), "Hi", "&lt;a&gt; &#123;b&#125; R&D &amp;lt; \"'` $&#123;c&#125; &#123;&#123;d&#125;&#125; $6.00")
	expect(t, jsx("", `<input placeholder="Hi" />`), say("Hi", `a "b"`), `"Hi"`, `{"a \"b\""}`)
	expect(t, vue("", "<p>Hi</p>"), say("Hi", "{{ a }} <b"), "Hi", "&#123;&#123; a }} &lt;b")
	expect(t, vue("", `<input :placeholder="'Hi'" />`), say("Hi", `"a"`), "Hi", `\x22a\x22`)
	expect(t, svelte("", `<input placeholder="Hi" />`), say("Hi", `{"a"}`), "Hi", "&#123;&quot;a&quot;&#125;")
	expect(t, plain("<input placeholder=Hi>"), say("Hi", "a b"), "Hi", `"a b"`)
	expect(t, vue("", `<p>{{ $t("mail") }}</p>`).with("locales/en.json", `{"mail": "Hi"}`), say("Hi", "a@b | $6"), "Hi", "a{'@'}b {'|'} $6")
	expect(t, vue("", `<p>{{ $t("mail") }}</p>`).with("locales/en.json", `{"mail": "a{'@'}b"}`), say("a@b", "Hi"), "a{'@'}b", "Hi")
	expectRefusal(t, translated("Sync <b>now</b>"), retext("Sync", "Sync now", "Go"), "has tags")
	expectRefusal(t, translated("Sync"), say("Sync", "a {{b}}"), "placeholder")
	if got, want := inICU("it's {a}'s <b"), "it''s '{a}''s <'b"; got != want {
		t.Errorf("inICU = %s, want %s", got, want)
	}
}

func TestSetTextKeepsHoles(t *testing.T) {
	progress := translated("Syncing {{a}}/{{b}}")
	expect(t, progress, retext("Syncing", "Syncing 199/1945", "Fetching notes 199/1945"), "Syncing", "Fetching notes")
	expect(t, progress, retext("Syncing", "Syncing 199/1945", "Syncing 199 of 1945"), "}/{", "} of {")
	expect(t, progress, retext("Syncing", "Syncing 199/1945", "Syncing 199/1945 notes"), "{{b}}", "{{b}} notes")
	expect(t, jsx("", "<p>Hello, {user.name}!</p>"), retext("Hello", "Hello, Ann!", "Welcome back Ann."), "Hello,", "Welcome back", "}!", "}.")
	expect(t, jsx("", "<p>{rows.length} items</p>"), retext("items", "3 items", "Only 3 left"), "{rows.length} items", "Only {rows.length} left")
	expect(t, jsx("", "<p>Got {user.a} {user.b}</p>"), retext("Got", "Got 1 2", "Got 1 of 2"), "} {", "} of {")
	expect(t, jsx("", "<p>{`Page ${user.page}`}</p>"), retext("Page", "Page 2", "Sheet 2"), "`Page", "`Sheet")
	expect(t, svelte("let { n } = $props()", "<p>Total: {n}</p>"), retext("Total", "Total: 7", "Sum 7"), "Total:", "Sum")
	expectRefusal(t, progress, retext("Syncing", "Syncing 199/1945", "Working"), "not clear")
	expectRefusal(t, progress, retext("Syncing", "Syncing 1/1", "1 1 1"), "not clear")
	expectRefusal(t, jsx(`const A = "one", B = "two"`, "<p>{A} {B}</p>"), retext("one", "one two", "three"), "several parts")
}

func TestSampleDataNeedsNoEdit(t *testing.T) {
	expectSample := func(body, from, to string) {
		t.Helper()
		p := jsx("", body).show(t)
		if _, err := SetText(p.View, p.find("<p>").Children[0], from, to); !errors.Is(err, ErrSampleData) {
			t.Errorf("%s: got %v, want sample data", body, err)
		}
	}
	expectSample("<p>{user.name}</p>", "Ann", "Bob")
	expectSample("<p>Hello, {user.name}!</p>", "Hello, Ann!", "Hello, Ann Lee!")
	expectSample("<p>{rows.length} items</p>", "3 things", "14 things")
}

func TestAnyTextReadsBackAndIsThenANoOp(t *testing.T) {
	const prop = `<input placeholder="Hi" />`
	projects := []project{
		jsx("", "<p>Hi there</p>"), vue("", "<p>Hi there</p>"), svelte("", "<p>Hi</p>"), astro("", "<p>Hi</p>"), plain("<p>Hi there</p>"),
		jsx("", prop), vue("", prop), svelte("", prop), astro("", prop), plain(prop),
		jsx("const a = 'Hi'", "<p>{a}</p>"), jsx("", "<p>{`Hi`}</p>"), vue("const a = `Hi`", "<p>{{ a }}</p>"), vue("", "<p>{{ 'Hi' }}</p>"),
		vue("", `<input :placeholder="'Hi'" />`), svelte(`const a = "Hi"`, "<p>{a}</p>"), astro("const a = 'Hi'", "<p>{a}</p>"),
	}
	atoms := strings.Split("a|there|é|語| |<|>|{|}|{{|}}|&|&amp;|&copy|\"|'|`|${|$6.00|\\|</script>|<!--|---|-->|//|/*|*/|;|#", "|")
	runOf := func(p page) *element.Element { return p.Root.Children[0].Children[0] }
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.SampledFrom(projects).Draw(t, "project")
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(atoms), 1, 8).Draw(t, "text"), "")
		if text = strings.TrimSpace(text); text == "" {
			t.Skip()
		}
		shown := before.show(t)
		patch, err := SetText(shown.View, runOf(shown), "Hi", text)
		if err != nil {
			t.Fatal(err)
		}
		after := before.patched(t, patch)
		shown = after.show(t)
		if got := phrase(shown.Traces[runOf(shown)].Text).text(); got != text {
			t.Fatalf("%v reads %q, want %q", after, got, text)
		}
		if again, err := SetText(shown.View, runOf(shown), "Hi", text); len(again) > 0 || err != nil {
			t.Fatalf("the second time gives %v, %v", again, err)
		}
	})
}

func TestSetTextBreaksLines(t *testing.T) {
	const broken = "<h1>\n  Good tools\n  <br />\n  for all\n</h1>"
	expect(t, jsx("", "<p>Hi there</p>"), say("Hi there", "Hi\nthere"), "Hi there", "Hi<br />there")
	expect(t, plain("<p>Hi</p>"), say("Hi", "a \n\nb"), "Hi", "a<br><br>b")
	expect(t, jsx("", broken), retext("Good", "Good tools\nfor all", "Good tools\nfor you"), "all", "you")
	expect(t, vue("", broken), retext("Good", "Good tools for all", "Fine tools for all"), "Good", "Fine")
	expect(t, jsx("", "<p>Wrapped by hand</p>"), retext("Wrapped", "Wrapped\nby hand", "Wrapped\nby us"), "hand", "us")
	expect(t, jsx("const a = 'Hi'", `<p className="whitespace-pre-line">{a}</p>`), say("Hi", "a\nb"), "Hi", `a\nb`)
	expectRefusal(t, jsx("const a = 'Hi'", "<p>{a}</p>"), say("Hi", "a\nb"), "show as a space")
	expectRefusal(t, jsx("", broken), say("for all", "for you"), "several lines")
}

func TestTwinsChangeTogetherOrNotAtAll(t *testing.T) {
	const round = "<b>One</b><i>*</i><b>Two</b>"
	marquee := plain(`<p>` + round + `<b class="dup">One</b><i>*</i><b class="dup">Two</b></p>`)
	expect(t, marquee, say("Two", "Six"), "<b>Two", "<b>Six", `">Two`, `">Six`)
	expect(t, plain(`<div><p>`+round+`</p><p aria-hidden="true"> `+round+`</p></div>`), say("One", "Six"), "<p><b>One", "<p><b>Six", " <b>One", " <b>Six")
	expect(t, jsx("const xs = ['One', 'Two']", "<p>{[...xs, ...xs].map(x => <b>{x}</b>)}</p>"), say("Two", "Six"), "Two", "Six")
	expect(t, plain("<tr><td>Yes</td><td>Yes</td></tr>"), say("Yes", "No"), "<tr><td>Yes", "<tr><td>No")
	expectRefusal(t, plain("<p>"+round+round+"</p>"), say("Two", "Six"), "repeats it")
	expectRefusal(t, marquee, func(p page) (edit.Patch, error) {
		_, err := Delete(p.View, p.find("^Two"))
		return nil, err
	}, "repeats it")
}

func TestSetTextEscapesWhatIsShownAsHTML(t *testing.T) {
	expect(t, vue("const a = 'Hi'", `<p v-html="a" />`), say("Hi", "Bye"), "Hi", "Bye")
	expect(t, vue("const a = 'Hi'", `<p v-html="a" />`), say("Hi", "<b"), "Hi", "&lt;b")
}

func TestRunWithinFindsTheRunThatChanges(t *testing.T) {
	sentence := jsx("", "<p>No account? <a>Sign up</a>.</p>").show(t).find("<p>")
	for to, want := range map[string]string{
		"New here? Sign up.": "No account?>New here?", "No account? Log up.": "Sign up>Log up", "New here? Join.": ">", "Sign up.": ">",
	} {
		if _, from, got := RunWithin(sentence, "No account? Sign up.", to); from+">"+got != want {
			t.Errorf("%s gives %s>%s, want %s", to, from, got, want)
		}
	}
}
