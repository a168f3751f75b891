package jsontree

import (
	"unicode/utf8"

	"s2c/internal/edit"
)

// Update parses a new version of the file, and leaves t as it is. When the edit lies
// inside one value of the second level, only that value is read again. t may be nil.
func (t *Tree) Update(text []byte) (*Tree, error) {
	if t == nil || &t.strict[0] != &t.Text[0] {
		return Parse(text)
	}
	changed, growth := edit.Changed(t.Text, text), len(text)-len(t.Text)
	for _, member := range t.Root.children {
		for _, part := range member.children {
			if part.Start >= changed.Start || changed.End >= part.End {
				continue
			}
			next, span := &Tree{Text: text, strict: text}, edit.Span{Start: part.Start, End: part.End + growth}
			if _, err := next.read(span, 0); err == nil && utf8.Valid(span.Of(text)) {
				next.Root = next.shifted(t.Root, changed.Start, growth, eagerDepth)
				return next, nil
			}
		}
	}
	return Parse(text)
}

// shifted copies a node of the previous version into t, moving the offsets that follow an edit.
func (t *Tree) shifted(old *Node, after, growth, depth int) *Node {
	shift := func(offset int) int {
		if offset > after {
			return offset + growth
		}
		return offset
	}
	node := &Node{Span: edit.Span{Start: shift(old.Start), End: shift(old.End)}, Key: old.Key, KeyStart: shift(old.KeyStart), tree: t}
	if depth == 0 {
		node.unread = node.opens("{[")
		return node
	}
	for _, child := range old.children {
		node.children = append(node.children, t.shifted(child, after, growth, depth-1))
	}
	return node
}
