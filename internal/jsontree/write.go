package jsontree

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/edit"
)

// JSON is an encoded value, to be laid out like its neighbours when it is written.
type JSON string

// Quote encodes a string as JSON.stringify does.
func Quote(text string) JSON {
	quoted, _ := jsontext.AppendQuote(nil, text) // invalid UTF-8 becomes U+FFFD
	return JSON(quoted)
}

// Member is a key and its value.
type Member struct {
	Key   string
	Value JSON
}

// Object encodes members in the order given.
func Object(members ...Member) JSON {
	parts := make([]string, len(members))
	for i, member := range members {
		parts[i] = string(Quote(member.Key) + ":" + member.Value)
	}
	return JSON("{" + strings.Join(parts, ",") + "}")
}

// Array encodes items.
func Array(items ...JSON) JSON {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = string(item)
	}
	return JSON("[" + strings.Join(parts, ",") + "]")
}

// JSON returns the node's value, to be written elsewhere.
func (n *Node) JSON() JSON { return JSON(n.Raw()) }

// Replace returns a splice that gives the node a new value.
func (n *Node) Replace(value JSON) edit.Splice {
	return edit.Replace(n.Span, n.tree.layOut(value, edit.Indent(n.tree.strict, n.Start)))
}

// Rename returns a splice that gives a member a new key.
func (n *Node) Rename(key string) edit.Splice {
	end := n.KeyStart + bytes.LastIndexByte(n.tree.strict[n.KeyStart:n.Start], '"') + 1
	return edit.Replace(edit.Span{Start: n.KeyStart, End: end}, string(Quote(key)))
}

// Set returns a splice that gives an object's member a value, adding the member last if it is new.
func (n *Node) Set(key string, value JSON) edit.Splice {
	if member := n.Get(key); member != nil {
		return member.Replace(value)
	}
	return n.InsertMember(len(n.Children()), Member{key, value})
}

// InsertMember returns a splice that adds a member to an object at an index.
func (n *Node) InsertMember(index int, member Member) edit.Splice {
	if len(n.Children()) == 0 {
		return n.Replace(Object(member))
	}
	colon := ": "
	if n.tree.indentStep() == "" {
		colon = ":"
	}
	return n.insert(index, string(Quote(member.Key))+colon, member.Value)
}

// InsertItem returns a splice that adds an item to an array at an index.
func (n *Node) InsertItem(index int, item JSON) edit.Splice {
	if len(n.Children()) == 0 {
		return n.Replace(Array(item))
	}
	return n.insert(index, "", item)
}

func (n *Node) insert(index int, label string, value JSON) edit.Splice {
	text, neighbour := n.tree.strict, n.children[max(0, index-1)]
	space := ""
	if text[neighbour.KeyStart-1] == ' ' {
		space = " "
	}
	separator := "," + edit.Break(text, neighbour.KeyStart, space)
	item := label + n.tree.layOut(value, edit.Indent(text, neighbour.KeyStart))
	if index == 0 {
		return edit.Insert(neighbour.KeyStart, item+separator)
	}
	return edit.Insert(neighbour.End, separator+item)
}

// Remove returns a splice that takes a child out of an object or array, with its comma.
func (n *Node) Remove(child *Node) edit.Splice {
	switch i := slices.Index(n.children, child); {
	case len(n.children) == 1:
		return edit.Splice{Span: edit.Span{Start: n.Start + 1, End: n.End - 1}}
	case i == 0:
		return edit.Splice{Span: edit.Span{Start: child.KeyStart, End: n.children[1].KeyStart}}
	default:
		return edit.Splice{Span: edit.Span{Start: n.children[i-1].End, End: child.End}}
	}
}

// indentStep returns one level of the file's indentation, or "" for a file on one line.
func (t *Tree) indentStep() string {
	if members := t.Root.Children(); len(members) > 0 && edit.OpensLine(t.strict, members[0].KeyStart) {
		return edit.Indent(t.strict, members[0].KeyStart)
	}
	return ""
}

func (t *Tree) layOut(value JSON, indent string) string {
	formatted := jsontext.Value(value)
	var err error
	if step := t.indentStep(); step == "" {
		err = formatted.Compact()
	} else {
		err = formatted.Indent(jsontext.WithIndentPrefix(indent), jsontext.WithIndent(step))
	}
	if err != nil {
		return string(value) // reading the edit back reports it
	}
	return strings.ReplaceAll(string(formatted), "\n", edit.Newline(t.Text))
}
