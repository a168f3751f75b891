// Package jsontree reads JSON into nodes with byte spans, and edits it by splice.
//
// Designs run to many megabytes and change a few bytes at a time. So [Parse] only
// validates what lies deeper than two levels, nodes there are built on first use, and
// [Tree.Update] looks at just the part that changed. hujson keeps spans too, but builds
// everything, at five times the cost; it serves only files that have comments.
package jsontree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"s2c/internal/edit"
)

const eagerDepth = 2

// asJavaScript allows what JSON.stringify writes and JSON.parse reads: the escape of half an emoji, and a key twice.
var asJavaScript = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

// Tree is a parsed JSON file. It is not safe for concurrent use.
type Tree struct {
	Text []byte
	Root *Node
	// strict is Text with any BOM, comments and trailing commas blanked, at the same offsets.
	strict []byte
}

// Node is a JSON value. The methods that read it accept a nil node, which is empty.
type Node struct {
	edit.Span
	// Key and KeyStart are set for a member of an object.
	Key      string
	KeyStart int

	tree     *Tree
	children []*Node
	unread   bool
	// isKept is set for a value of the second level that an update found as it was.
	isKept bool
}

// Parse reads JSON, with or without a BOM, comments and trailing commas.
func Parse(text []byte) (*Tree, error) {
	if !utf8.Valid(text) {
		return nil, edit.ErrNotText
	}
	tree := &Tree{Text: text, strict: text}
	if bytes.HasPrefix(text, []byte(edit.BOM)) {
		tree.strict = slices.Concat([]byte("   "), text[len(edit.BOM):])
	}
	err := tree.readRoot()
	if err == nil {
		return tree, nil
	}
	if at := TooDeep(text); at >= 0 {
		return nil, edit.FaultAt(text, at, fmt.Sprintf("is nested too deeply: the limit is %d levels", Deepest))
	}
	if standard, lenient := hujson.Standardize(slices.Concat(tree.strict, []byte("\n"))); lenient == nil {
		tree.strict = standard[:len(text)]
		if err = tree.readRoot(); err == nil {
			return tree, nil
		}
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil, edit.FaultAt(text, len(text), "ends in the middle of its JSON, as a half-written file does")
	}
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, edit.FaultAt(text, int(fault.ByteOffset), "is not valid JSON: "+fault.Err.Error())
	}
	return nil, err
}

// Whole returns the root with every node built, so that goroutines can share it.
func (t *Tree) Whole() *Node {
	for _, member := range t.Root.children {
		for _, part := range member.children {
			part.Children()
		}
	}
	return t.Root
}

func (t *Tree) readRoot() (err error) {
	t.Root, err = t.read(edit.Span{End: len(t.strict)}, eagerDepth)
	return err
}

// read parses the one value in span, building nodes to the given depth, or all if it is negative.
func (t *Tree) read(span edit.Span, depth int) (*Node, error) {
	node, err := t.reader(span).value(depth)
	if err == nil && len(bytes.TrimSpace(t.strict[node.End:span.End])) > 0 {
		return nil, edit.FaultAt(t.Text, node.End, "has text after the end of its JSON")
	}
	return node, err
}

// Raw returns the node's JSON, with comments blanked.
func (n *Node) Raw() []byte {
	if n == nil {
		return nil
	}
	return n.Of(n.tree.strict)
}

func (n *Node) opens(with string) bool {
	return n != nil && strings.IndexByte(with, n.tree.strict[n.Start]) >= 0
}

// IsObject reports whether the node is an object.
func (n *Node) IsObject() bool { return n != nil && n.tree.strict[n.Start] == '{' }

// IsArray reports whether the node is an array.
func (n *Node) IsArray() bool { return n.opens("[") }

// IsString reports whether the node is a string.
func (n *Node) IsString() bool { return n.opens(`"`) }

// IsNumber reports whether the node is a number.
func (n *Node) IsNumber() bool { return n.opens("-0123456789") }

// Is reports whether the node is spelt as literal, such as true.
func (n *Node) Is(literal string) bool { return string(n.Raw()) == literal }

// String returns a string's value, and "" for anything else.
func (n *Node) String() string {
	if !n.IsString() {
		return ""
	}
	return unquote(n.Raw())
}

// Float returns a number's value, and 0 for anything else.
func (n *Node) Float() float64 {
	value, _ := strconv.ParseFloat(string(n.Raw()), 64)
	return value
}

// Children returns an object's members or an array's items.
func (n *Node) Children() []*Node {
	if n == nil {
		return nil
	}
	if n.unread {
		if whole, err := n.tree.read(n.Span, -1); err == nil { // it was validated when it was skipped
			n.children, n.unread = whole.children, false
		}
	}
	return n.children
}

// IsKept reports whether a value of the second level has the bytes of the one in its place in the tree that was updated.
func (n *Node) IsKept() bool { return n.isKept }

// Release frees the nodes beneath a value of the second level or deeper. They are read anew on next use.
func (n *Node) Release() { n.children, n.unread = nil, n.opens("{[") }

// Get returns an object's member, or nil. Of duplicate keys the last wins, as in JavaScript.
func (n *Node) Get(key string) *Node {
	if n.IsObject() {
		for _, child := range slices.Backward(n.Children()) {
			if child.Key == key {
				return child
			}
		}
	}
	return nil
}

// Peek returns the string at a key of an object, reading no further than that key.
func (n *Node) Peek(key string) string {
	if !n.IsObject() || !n.unread {
		return n.Get(key).String()
	}
	r := n.tree.reader(n.Span)
	for _, err := r.decoder.ReadToken(); err == nil && r.decoder.PeekKind() == '"'; {
		var member *Node
		if member, err = r.child(true, 0); err == nil && member.Key == key {
			return member.String()
		}
	}
	return ""
}
