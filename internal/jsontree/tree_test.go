package jsontree

import (
	"fmt"
	"strings"
	"testing"

	"s2c/internal/edit"
)

func dump(n *Node) string {
	out := fmt.Sprint(n.Key, n.KeyStart, n.Span)
	for _, child := range n.Children() {
		out += "(" + dump(child) + ")"
	}
	return out
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": [1,":            "line 2: ends in the middle",
		"{\n\"a\": nope\n}":        "line 2: is not valid JSON",
		"{} {}":                    "line 1: has text after",
		strings.Repeat("[", 1<<20): "line 1: is nested too deeply",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func TestWritesFollowTheirNeighbours(t *testing.T) {
	const text = "\uFEFF{\r\n\t\"a\": [\r\n\t\t1 // one\r\n\t],\r\n\t\"b\": {}\r\n}"
	tree, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	root := tree.Root
	for splice, want := range map[edit.Splice][2]string{
		root.Get("a").InsertItem(0, Array("2")): {"\t\t1", "\t\t[\r\n\t\t\t2\r\n\t\t],\r\n\t\t1"},
		root.Get("b").Set("<", Quote("é\n")):    {"{}", "{\r\n\t\t\"<\": \"é\\n\"\r\n\t}"},
		root.Set("c", "true"):                   {"{}", "{},\r\n\t\"c\": true"},
		root.Remove(root.Get("b")):              {",\r\n\t\"b\": {}", ""},
		root.Get("a").Rename("z"):               {`"a"`, `"z"`},
	} {
		if got, _ := edit.Apply(tree.Text, splice); string(got) != strings.Replace(text, want[0], want[1], 1) {
			t.Errorf("got %q, want %q", got, want[1])
		}
	}
}

func FuzzUpdateEqualsParse(f *testing.F) {
	const sample = `{"children":[{"id":"a","n":[1,2]},{"id":"b"}],"variables":{"x":{"value":12}}}`
	for _, edit := range [][2]string{{"1,2", "1,2,3"}, {`"b"`, `"b"},{"id":"c"`}, {"12", "1"}, {"12", "1 }"}, {"[1,2]", "[1,2"}, {`"x"`, `"xy"`}, {`2]},{"id":"b"`, `20]},{"id":""`}} {
		f.Add(sample, strings.Replace(sample, edit[0], edit[1], 1))
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		old, _ := Parse([]byte(before))
		updated, updateErr := old.Update([]byte(after))
		parsed, parseErr := Parse([]byte(after))
		if (updateErr == nil) != (parseErr == nil) || parseErr == nil && dump(updated.Root) != dump(parsed.Root) {
			t.Errorf("Update and Parse differ: %v, %v", updateErr, parseErr)
		}
	})
}
