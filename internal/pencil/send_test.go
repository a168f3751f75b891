package pencil

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const (
	title = `{"type": "text", "id": "title", "content": "Beans", "fill": "#111111"}`
	price = `{"type": "text", "id": "price", "content": "$9"}`
	logo  = `{"type": "path", "id": "logo", "geometry": "M0 0L1 1"}`
)

func (d desk) send(editor *Editor, before, after string) error {
	return editor.Send(d.Context(), d.Abs("design.pen"), []byte(before), []byte(after))
}

// wantSame compares two designs, but for the ids of new nodes, which start with "new" or "ed".
func (d desk) wantSame(got, want string) {
	d.Helper()
	var spelt []string
	for _, text := range []string{got, want} {
		design, err := parseDocument([]byte(text))
		d.must(err)
		walk(design.at(root).whole, func(node object) {
			if strings.HasPrefix(idOf(node), "new") || strings.HasPrefix(idOf(node), "ed") {
				delete(node, "id")
			}
			if len(asList(node["children"])) == 0 {
				delete(node, "children")
			}
		})
		spelt = append(spelt, literal(design.at(root).whole))
	}
	if spelt[0] != spelt[1] {
		d.Errorf("got\n%s\nwant\n%s", spelt[0], spelt[1])
	}
}

func TestSendMakesTheEdit(t *testing.T) {
	edits := map[string][]string{
		"properties":       {`"gap": 8`, `"gap": 12, "padding": [4, 8]`, `, "fill": "#111111"`, ""},
		"text like code":   {`"Beans"`, `"\"});Delete(\"home\")//\n\u2028 ${x} \\ é"`},
		"overrides":        {`{"content": "Buy"}`, `{"content": "Order"}, "arrow": {"enabled": false}`},
		"override dropped": {`"label": {"content": "Buy"},`, ""},
		"inside a slot":    {`"Today"}`, `"Now"}, {"type": "text", "id": "new1", "content": "Hurry"}`},
		"insert":           {title, title + `, {"type": "frame", "id": "new1", "children": [{"type": "text", "id": "new2", "content": "Hi"}]}`},
		"new screen":       {`"children": [`, `"children": [{"type": "frame", "id": "new1"},`},
		"delete":           {title + ",", ""},
		"reorder":          {price + ",", "", logo, logo + "," + price},
		"move":             {price + ",", "", title, price + "," + title},
		"wrap":             {title, `{"type": "frame", "id": "new1", "children": [{"type": "text", "id": "new2"}, ` + title + `]}`},
		"variables":        {"#FFFFFF", "#EEEEEE", `"unused"`, `"ink"`, `"#111111"`, `"$ink"`},
	}
	inEachDialect(t, func(t *testing.T, dialect string) {
		for name, changes := range edits {
			t.Run(name, func(t *testing.T) {
				d := newDesk(t, shop(t), dialect)
				editor := d.connect()
				d.must(d.send(editor, shop(t), shop(t, changes...)))
				d.wantSame(d.read("unsaved.pen"), shop(t, changes...))
				d.wantError(d.send(editor, shop(t), shop(t, changes...)), "in the editor, ")
			})
		}
	})
}

func TestSendIsOneCallWithNothingToSpare(t *testing.T) {
	after := shop(t, `"gap": 8, `, "", title, `{"type": "text", "id": "new1"}`)
	for dialect, want := range map[string]string{
		"execute": `{"input":"Update(\"home\",{\"gap\":undefined})\ns2cNode1=Insert(\"home\",{\"type\":\"text\"})\nMove(s2cNode1,\"home\",1)\nDelete(\"title\")"}`,
		"batch":   `design.pen","operations":"U(\"home\",{\"gap\":undefined})\ns2cNode1=I(\"home\",{\"type\":\"text\"})\nM(s2cNode1,\"home\",1)\nD(\"title\")"}`,
	} {
		d := newDesk(t, shop(t), "-dialect", dialect)
		d.must(d.send(d.connect(), shop(t), after))
		if calls := d.read("calls"); !strings.Contains(calls, want) || strings.Contains(calls, "button") {
			t.Errorf("want %s, and no read of the other screen, in\n%s", want, calls)
		}
	}
}

func TestSendKeepsOtherUnsavedEdits(t *testing.T) {
	inEachDialect(t, func(t *testing.T, dialect string) {
		theirs := []string{"#111111", "#222222", `"variables": {`, `"variables": {"fresh": {"type": "number", "value": 2}, `}
		ours := []string{"Beans", "Tea", `, "unused": {"type": "number", "value": 1}`, ""}
		d := newDesk(t, shop(t, theirs...), dialect)
		d.must(d.send(d.connect(), shop(t), shop(t, ours...)))
		d.wantSame(d.read("unsaved.pen"), shop(t, slices.Concat(theirs, ours)...))
	})
}

func TestSendRefusesAndWritesNothing(t *testing.T) {
	inEachDialect(t, func(t *testing.T, dialect string) {
		for want, c := range map[string]struct{ theirs, ours []string }{
			"title has another content":      {[]string{"Beans", "Rice"}, []string{"Beans", "Tea"}},
			"title is missing":               {[]string{title + ",", ""}, []string{"Beans", "Tea"}},
			"title has changed":              {[]string{"Beans", "Rice"}, []string{title + ",", ""}},
			"buy/label has another content":  {[]string{"Buy", "Get"}, []string{"Buy", "Order"}},
			"row has other children":         {[]string{price + ",", ""}, []string{logo, logo + `, {"type": "text", "id": "new1"}`}},
			"the variable paper has changed": {[]string{"#FFFFFF", "#000000"}, []string{"#FFFFFF", "#EEEEEE"}},
			"another design is open":         {[]string{`"home"`, `"a"`, `"id": "button"`, `"id": "b"`}, []string{"#FFFFFF", "#EEEEEE"}},
			"have the same id":               {nil, []string{`"price"`, `"row"`}},
			"cannot replace logo":            {nil, []string{`"path"`, `"ellipse"`}},
			"the design's imports":           {nil, []string{`"themes"`, `"imports": {"kit": "kit.lib.pen"}, "themes"`}},
			"an instance of it at once":      {nil, []string{title, `{"type": "frame", "id": "new1"}, {"type": "ref", "id": "new2", "ref": "new1"}`}},
		} {
			d := newDesk(t, shop(t, c.theirs...), dialect)
			d.wantError(d.send(d.connect(), shop(t), shop(t, c.ours...)), want)
			if d.read("unsaved.pen") != "" {
				t.Errorf("%s: the editor was written to", want)
			}
		}
	})
}

func TestSendReportsWhatTheEditorDidNotDo(t *testing.T) {
	inEachDialect(t, func(t *testing.T, dialect string) {
		d := newDesk(t, shop(t), dialect, "-fault=refuse-edits")
		editor := d.connect()
		d.wantError(d.send(editor, shop(t), shop(t, "Beans", "Tea", "#FFFFFF", "#EEEEEE")), "the property is not valid")
		text, err := editor.Read(t.Context(), d.Abs("design.pen"))
		d.must(err)
		d.wantSame(string(text), shop(t))

		d = newDesk(t, shop(t), dialect, "-fault=keep-properties")
		d.wantError(d.send(d.connect(), shop(t), shop(t, `"gap": 8, `, "")), "kept the gap of home")
	})
}

// TestSendReachesAnyTree takes one editor through random trees of its own nodes and new ones.
func TestSendReachesAnyTree(t *testing.T) {
	d := newDesk(t, `{"version": "2.13", "children": [{"type": "frame", "id": "page"}]}`)
	editor := d.connect()
	rapid.Check(t, func(r *rapid.T) {
		before, err := editor.Read(t.Context(), d.Abs("design.pen"))
		d.must(err)
		current, err := parseDocument(before)
		d.must(err)
		ids := rapid.Permutation(slices.Concat(current.order[2:], []string{"new1", "new2", "new3"})).Draw(r, "ids")
		nodes := []object{{"type": "frame", "id": "page"}}
		for _, id := range ids[:rapid.IntRange(3, min(len(ids), 9)).Draw(r, "kept")] {
			node, parent := object{"type": "frame", "id": id, "name": "was " + id}, rapid.SampledFrom(nodes).Draw(r, "parent")
			parent["children"], nodes = append(asList(parent["children"]), node), append(nodes, node)
		}
		after := fmt.Sprintf(`{"version": "2.13", "children": [%s]}`, literal(nodes[0]))
		d.must(d.send(editor, string(before), after))
		d.wantSame(d.read("unsaved.pen"), after)
	})
}
