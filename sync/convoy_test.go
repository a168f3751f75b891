package sync

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"s2c/internal/config"
	"s2c/internal/edit"
)

// card is a frame of texts on the test's page. Its list decides how the code writes it.
type card struct {
	id    string
	gap   int
	texts []cardText
}

type cardText struct {
	id, words string
	size      int
}

// The ways to write a list of cards.
const (
	asTags = iota
	withOwnIDs
	asCalls
	asEntries
	withSharedRule
	listKinds
)

type cardLists [listKinds][]card

type cardDealer struct {
	*rand.Rand
	dealt int
}

func (d *cardDealer) text() cardText {
	d.dealt++
	words := strings.Fields("amber birch cedar delta ember fjord grove heron inlet juniper kelp larch maple nettle otter pebble quartz reed")
	d.Shuffle(len(words), func(a, b int) { words[a], words[b] = words[b], words[a] })
	return cardText{fmt.Sprint("t", d.dealt), strings.Join(words[:4], " "), 14}
}

func (d *cardDealer) card() card {
	first, second := d.text(), d.text()
	return card{"c" + first.id, 8, []cardText{first, second}}
}

func (d *cardDealer) lists(size int) (lists cardLists) {
	for kind := range lists {
		for range size {
			lists[kind] = append(lists[kind], d.card())
		}
	}
	return lists
}

// change makes an edit to about two cards in three of some lists.
func (d *cardDealer) change(lists cardLists, kinds []int, edits ...func(*cardDealer, card) []card) cardLists {
	for _, kind := range kinds {
		var changed []card
		for _, c := range lists[kind] {
			if c.texts = slices.Clone(c.texts); d.IntN(3) == 0 {
				changed = append(changed, c)
			} else {
				changed = append(changed, edits[d.IntN(len(edits))](d, c)...)
			}
		}
		lists[kind] = changed
	}
	return lists
}

var cardEdits = map[string]func(*cardDealer, card) []card{
	"reword": func(_ *cardDealer, c card) []card {
		c.texts[0].words += " anew"
		return []card{c}
	},
	"restyle": func(_ *cardDealer, c card) []card {
		c.gap, c.texts[1].size, c.texts[1].words = 16, 18, c.texts[1].words+" too"
		return []card{c}
	},
	"reorder": func(_ *cardDealer, c card) []card {
		slices.Reverse(c.texts)
		return []card{c}
	},
	"add texts": func(d *cardDealer, c card) []card {
		large := d.text()
		large.size = 24
		c.texts = slices.Insert(c.texts, d.IntN(3), d.text(), large, d.text())
		return []card{c}
	},
	"add cards": func(d *cardDealer, c card) []card { return []card{d.card(), c, d.card()} },
	"delete":    func(*cardDealer, card) []card { return nil },
}

func (lists cardLists) design() string {
	var frames []string
	for kind, list := range lists {
		var cards []string
		for _, c := range list {
			var texts []string
			for _, text := range c.texts {
				texts = append(texts, fmt.Sprintf(`{"type":"text","id":%q,"content":%q,"fontSize":%d,"fontWeight":"normal"}`, text.id, text.words, text.size))
			}
			cards = append(cards, fmt.Sprintf(`{"type":"frame","id":%q,"name":"Card","layout":"vertical","gap":%d,"children":[%s]}`, c.id, c.gap, strings.Join(texts, ",")))
		}
		frames = append(frames, fmt.Sprintf(`{"type":"frame","id":"list%d","layout":"vertical","children":[%s]}`, kind, strings.Join(cards, ",")))
	}
	return design(`"children":[{"type":"frame","id":"home1","name":"Home","width":1280,"layout":"vertical","children":[` + strings.Join(frames, ",") + `]}]`)
}

func (lists cardLists) code() string {
	var entries, markup strings.Builder
	for kind, list := range lists {
		markup.WriteString("      <section className=\"flex flex-col\">\n")
		for i, c := range list {
			attributes := fmt.Sprintf(`className="flex flex-col gap-%d"`, c.gap/4)
			switch kind {
			case asCalls:
				fmt.Fprintf(&markup, "        <Card title=%q note=%q />\n", c.texts[0].words, c.texts[1].words)
				continue
			case asEntries:
				fmt.Fprintf(&entries, "  { id: %d, title: %q, note: %q },\n", i, c.texts[0].words, c.texts[1].words)
				continue
			case withOwnIDs:
				attributes += fmt.Sprintf(" id=%q", c.id)
			case withSharedRule:
				attributes = `className="card"`
			}
			fmt.Fprintf(&markup, "        <div %s>\n", attributes)
			for _, text := range c.texts {
				fmt.Fprintf(&markup, "          <p className=%q>%s</p>\n", map[int]string{14: "text-sm", 18: "text-lg", 24: "text-2xl"}[text.size], text.words)
			}
			markup.WriteString("        </div>\n")
		}
		if kind == asEntries {
			markup.WriteString("        {rows.map((row) => <Row key={row.id} title={row.title} note={row.note} />)}\n")
		}
		markup.WriteString("      </section>\n")
	}
	return fmt.Sprintf("import \"./index.css\";\nimport { Card, Row } from \"./parts\";\n\nconst rows = [\n%s];\n\n"+
		"export default function Home() {\n  return (\n    <main className=\"flex flex-col\">\n%s    </main>\n  );\n}\n", &entries, &markup)
}

func (lists cardLists) files() map[string]string {
	const part = `export function %s({ title, note }) {
  return <div className="flex flex-col gap-2"><p className="text-sm">{title}</p><p className="text-sm">{note}</p></div>;
}
`
	return map[string]string{
		"design.pen": lists.design(), "src/App.tsx": lists.code(), "src/parts.tsx": fmt.Sprintf(part, "Card") + fmt.Sprintf(part, "Row"),
		"src/index.css": "@import \"tailwindcss\";\n.card { display: flex; flex-direction: column; gap: 8px; }\n",
	}
}

// expectAsOneByOne makes a save in two like projects, and wants the same of convoys as of tasks that go alone.
func expectAsOneByOne(t *testing.T, files map[string]string, saved, text string, request Request) (applied int) {
	t.Helper()
	var told [2]string
	var projects [2]*project
	for i := range projects {
		p := newProject(t, filepath.Join(t.TempDir(), "project"), files)
		if !request.All {
			p.sync(Request{})
		}
		p.write(saved, text)
		request.oneByOne, applied = i == 0, 0
		for _, change := range p.sync(request).Changes {
			// A refusal names a line, which depends on the edits made so far.
			told[i] += regexp.MustCompile(`:\d+`).ReplaceAllString(fmt.Sprintln(change), "")
			if change.Outcome == Applied {
				applied++
			}
		}
		projects[i] = p
	}
	if told[0] != told[1] {
		t.Errorf("the reports differ:\n%s", edit.Write{Path: "report", Before: []byte(told[0]), After: []byte(told[1])}.Diff())
	}
	for name := range files {
		projects[1].expect(name, projects[0].read(name))
	}
	return applied
}

func TestConvoysDoWhatTasksDoAlone(t *testing.T) {
	mixes := map[string][]func(*cardDealer, card) []card{"everything": nil}
	for _, name := range slices.Sorted(maps.Keys(cardEdits)) {
		mixes[name], mixes["everything"] = append(mixes[name], cardEdits[name]), append(mixes["everything"], cardEdits[name])
	}
	for name, mix := range mixes {
		for saved, kinds := range map[string][]int{"design.pen": {asTags, withOwnIDs, asCalls, asEntries, withSharedRule}, "src/App.tsx": {asTags, withOwnIDs}} {
			t.Run(name+" in "+filepath.Base(saved), func(t *testing.T) {
				t.Parallel()
				d := cardDealer{Rand: rand.New(rand.NewPCG(1, 1))}
				before := d.lists(5)
				after := d.change(before, kinds, mix...)
				if applied := expectAsOneByOne(t, before.files(), saved, after.files()[saved], Request{Approve: true}); applied < 4 {
					t.Errorf("only %d changes were applied", applied)
				}
			})
		}
	}
}

func TestConvoysApplyDriftAsTasksDoAlone(t *testing.T) {
	d := cardDealer{Rand: rand.New(rand.NewPCG(1, 1))}
	before := d.lists(6)
	after := d.change(before, []int{asTags, asCalls, withSharedRule}, cardEdits["restyle"], cardEdits["reword"])
	for _, direction := range []config.Direction{config.PenToCode, config.CodeToPen} {
		if applied := expectAsOneByOne(t, before.files(), "design.pen", after.design(), Request{All: true, Direction: direction}); applied < 8 {
			t.Errorf("only %d changes were applied %s", applied, direction)
		}
	}
}

func TestConvoysSpareWhatTheDesignDoesNotChange(t *testing.T) {
	d := cardDealer{Rand: rand.New(rand.NewPCG(1, 1))}
	before := cardLists{asTags: d.lists(12)[asTags]}
	files := before.files()
	t.Run("a phone's screen, which may drift", func(t *testing.T) {
		screen := func(text string) string { return text[strings.Index(text, "[")+1 : strings.LastIndex(text, "]")] }
		phone := strings.NewReplacer(`"id": "`, `"id": "m`, "1280", "390").Replace(screen(before.design()))
		withPhone := func(lists cardLists) string {
			return design(`"children":[` + screen(lists.design()) + "," + phone + "]")
		}
		files := maps.Clone(files)
		files["design.pen"] = withPhone(before)
		for _, name := range []string{"reword", "restyle", "add texts"} {
			expectAsOneByOne(t, files, "design.pen", withPhone(d.change(before, []int{asTags}, cardEdits[name])), Request{})
		}
	})
	t.Run("an element that is not drawn, and shares a rule", func(t *testing.T) {
		files["src/App.tsx"] = replaced(t, files["src/App.tsx"], `"flex flex-col gap-2"`, `"card"`, "</main>", `<aside className="card"><hr /><hr /></aside></main>`)
		if applied := expectAsOneByOne(t, files, "design.pen", strings.ReplaceAll(before.design(), `"gap": 8`, `"gap": 16`), Request{}); applied != 11 {
			t.Errorf("%d of 12 gaps were applied", applied)
		}
	})
}

func TestDeletionsInAConvoyComeBackAsTheyWere(t *testing.T) {
	d := cardDealer{Rand: rand.New(rand.NewPCG(1, 1))}
	before := cardLists{withOwnIDs: d.lists(9)[withOwnIDs]}
	after, files := cardLists{withOwnIDs: before[withOwnIDs][7:]}, before.files()
	p := newProject(t, t.TempDir(), files)
	p.sync(Request{})
	p.write("design.pen", after.design())
	p.sync(Request{Approve: true})
	p.expect("src/App.tsx", after.code())
	// With an edit of its own, the save is not simply the earlier one again.
	p.write("design.pen", replaced(t, before.design(), before[withOwnIDs][8].texts[0].words, "Reworded"))
	p.sync(Request{})
	p.expect("src/App.tsx", replaced(t, before.code(), before[withOwnIDs][8].texts[0].words, "Reworded"))
}

func TestDeletionsInAConvoyTakeTheImportThatOnlyTheyUsed(t *testing.T) {
	d := cardDealer{Rand: rand.New(rand.NewPCG(1, 1))}
	before := d.lists(12)
	before[asTags], before[withOwnIDs] = nil, nil
	after := before
	after[asCalls], after[asEntries], after[withSharedRule] = nil, nil, before[withSharedRule][:1]
	files := before.files()
	if applied := expectAsOneByOne(t, files, "design.pen", after.design(), Request{Approve: true}); applied < 33 {
		t.Errorf("only %d changes were applied", applied)
	}
}
