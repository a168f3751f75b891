package jsontree

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/edit"
)

// reader builds nodes. A screen has thousands, with the same few keys, so it allocates both sparingly.
type reader struct {
	tree    *Tree
	decoder *jsontext.Decoder
	base    int

	block []Node
	// open holds the children so far of the objects and arrays that are being read.
	open []*Node
	keys [64]string
}

func (t *Tree) reader(span edit.Span) *reader {
	return &reader{tree: t, decoder: jsontext.NewDecoder(bytes.NewBuffer(span.Of(t.strict)), asJavaScript...), base: span.Start}
}

func (r *reader) offset() int { return r.base + int(r.decoder.InputOffset()) }

func (r *reader) node(start int) *Node {
	if len(r.block) == cap(r.block) {
		r.block = make([]Node, 0, min(2*cap(r.block)+2, 128))
	}
	r.block = append(r.block, Node{Span: edit.Span{Start: start, End: r.offset()}, KeyStart: start, tree: r.tree})
	return &r.block[len(r.block)-1]
}

func (r *reader) value(depth int) (*Node, error) {
	kind := r.decoder.PeekKind()
	nested := kind == '{' || kind == '['
	if !nested || depth == 0 {
		raw, err := r.decoder.ReadValue()
		node := r.node(r.offset() - len(raw))
		node.unread = nested
		return node, err
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		return nil, err
	}
	node, first := r.node(r.offset()-1), len(r.open)
	for next := r.decoder.PeekKind(); next != '}' && next != ']'; next = r.decoder.PeekKind() {
		child, err := r.child(kind == '{', depth-1)
		if err != nil {
			return nil, err
		}
		r.open = append(r.open, child)
	}
	_, err := r.decoder.ReadToken()
	node.End, node.children, r.open = r.offset(), slices.Clip(slices.Clone(r.open[first:])), r.open[:first]
	return node, err
}

func (r *reader) child(named bool, depth int) (*Node, error) {
	if !named {
		return r.value(depth)
	}
	name, err := r.decoder.ReadValue()
	if err != nil {
		return nil, err
	}
	key, keyStart := r.key(name), r.offset()-len(name)
	child, err := r.value(depth)
	if err != nil {
		return nil, err
	}
	child.Key, child.KeyStart = key, keyStart
	return child, nil
}

func (r *reader) key(raw []byte) string {
	known := &r.keys[(int(raw[1])+7*int(raw[len(raw)-2])+len(raw))%len(r.keys)]
	if *known != string(raw[1:len(raw)-1]) || bytes.IndexByte(raw, '\\') >= 0 {
		*known = unquote(raw)
	}
	return *known
}

func unquote(raw []byte) string {
	if len(raw) > 1 && bytes.IndexByte(raw, '\\') < 0 {
		return string(raw[1 : len(raw)-1])
	}
	text, _ := jsontext.AppendUnquote(nil, raw)
	return string(text)
}
