package jsontree

import (
	"testing"

	"s2c/internal/edit"
)

// FuzzEditsReadBack adds a member to any object, renames it, and removes another.
func FuzzEditsReadBack(f *testing.F) {
	for _, text := range []string{`{}`, `{"a":"\ud83d"}`, "\uFEFF{\r\n\t\"a\": [1,], // c\r\n\t\"b\" /* \" */ : {},\r\n}", `{"a":1,/* c */}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := Parse([]byte(text))
		if err != nil || !tree.Root.IsObject() {
			return
		}
		after := func(splice edit.Splice) *Node {
			edited, _ := edit.Apply(tree.Text, splice)
			next, err := Parse(edited)
			if err != nil {
				t.Fatalf("%q became %q: %v", text, edited, err)
			}
			return next.Root
		}
		root := tree.Root
		if got := after(root.Set("k", Quote("v"))).Get("k").String(); got != "v" {
			t.Errorf("the new member is %q", got)
		}
		for i, member := range root.Children() {
			if got := after(member.Rename("k")).Children()[i]; got.Key != "k" || string(got.Raw()) != string(member.Raw()) {
				t.Errorf("member %d was renamed to %q: %s", i, got.Key, got.Raw())
			}
			if left := after(root.Remove(member)).Children(); len(left) != len(root.Children())-1 {
				t.Errorf("%d members are left", len(left))
			}
		}
	})
}
