package jsontree

import (
	"bytes"
	"unicode/utf8"

	"s2c/internal/edit"
)

// Update parses a new version of the file, and leaves t as it is. When the edits lie
// inside values of the second level, only those values are read again. t may be nil,
// and is itself the result if the bytes are the same.
func (t *Tree) Update(text []byte) (*Tree, error) {
	if t != nil && len(text) == len(t.Text) && (&text[0] == &t.Text[0] || t.isRespelt() && bytes.Equal(text, t.Text)) {
		return t, nil
	}
	if t == nil || t.isRespelt() {
		return Parse(text)
	}
	u := updater{old: t.Text, next: &Tree{Text: text, strict: text}, agrees: true}
	u.next.Root = u.carry(t.Root, eagerDepth)
	switch {
	case !u.passTo(len(t.Text)) || len(t.Text)+u.growth != len(text):
		return Parse(text)
	case u.differs:
		return u.next, nil
	default:
		t.Text, t.strict = text, text // the likelier to come again, and then known at a glance
		return t, nil
	}
}

func (t *Tree) isRespelt() bool { return &t.strict[0] != &t.Text[0] }

// updater goes through two versions side by side.
type updater struct {
	old  []byte
	next *Tree
	// at is how far it has come in old, and growth how much further in next.
	at, growth int
	// agrees is true while all that lies between values of the second level is the same.
	agrees bool
	// differs is true once one of those values is not.
	differs bool
}

func (u *updater) isSameUpTo(end int) bool {
	return bytes.HasPrefix(u.next.Text[u.at+u.growth:], u.old[u.at:end])
}

func (u *updater) passTo(end int) bool {
	if u.agrees = u.agrees && u.isSameUpTo(end); u.agrees {
		u.at = end
	}
	return u.agrees
}

// carry returns a node of the old version as it is in the next.
func (u *updater) carry(old *Node, depth int) *Node {
	node := &Node{Span: edit.Span{Start: old.Start + u.growth}, Key: old.Key, KeyStart: old.KeyStart + u.growth, tree: u.next}
	if depth > 0 {
		for _, child := range old.children {
			node.children = append(node.children, u.carry(child, depth-1))
		}
	} else if u.passTo(old.Start) {
		node.isKept = u.passValue(old.End)
		node.unread = u.agrees && node.opens("{[")
	}
	node.End = old.End + u.growth
	return node
}

// passValue moves past the value that ends at an offset of old, and validates it if it differs.
func (u *updater) passValue(end int) (isSame bool) {
	if isSame = u.isSameUpTo(end); !isSame {
		u.differs = true
		start := u.at + u.growth
		value, err := u.next.reader(edit.Span{Start: start, End: len(u.next.Text)}).value(0)
		if u.agrees = err == nil && value.Start == start && utf8.Valid(value.Raw()); u.agrees {
			u.growth = value.End - end
		}
	}
	u.at = end
	return isSame
}
