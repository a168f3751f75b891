package script

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/lazy"
)

// plainWords are a line of words or classes that no token can start or end in, with white space around it.
var plainWords = lazy.Regexp(`^([ \t\r\n]*)[\pL\pN](?:[\pL\pN _.,:#%!?/()\[\]-]*[\pL\pN_.,:#%!?)\]-])?([ \t\r\n]*)$`)

// Retyped returns what [Parse] would for a new version of the file that n is the whole program of, if that
// only has other plain words in one string or JSX text; or else nil. Most edits do, and need no parser.
func (n *Node) Retyped(file []byte) *Node {
	text := string(file)
	changed, growth := changedSpan(n.source.text, text), len(text)-len(n.source.text)
	var leaf *Node
	for inner := range n.All() {
		if inner.Is("ERROR") {
			return nil // how the parser recovers depends on lengths
		}
		if inner.Start <= changed.Start && changed.End <= inner.End && inner.Is("string_fragment", "jsx_text") {
			leaf = inner
		}
	}
	if leaf == nil {
		return nil
	}
	was, now := plainWords().FindStringSubmatch(leaf.Text()), plainWords().FindStringSubmatch(text[leaf.Start:leaf.End+growth])
	if was == nil || now == nil || !slices.Equal(was[1:], now[1:]) {
		return nil
	}
	retyped := *n
	retyped.shift(&source{text: text}, leaf.End, growth)
	return &retyped
}

// shift moves a copy of a node into another text, with copies of all beneath it. The offsets grow from one on.
func (n *Node) shift(into *source, from, growth int) {
	if n.source = into; n.Start >= from {
		n.Start += growth
	}
	if n.End >= from {
		n.End += growth
	}
	copies := make([]Node, len(n.Children))
	n.Children = slices.Clone(n.Children)
	for i, child := range n.Children {
		copies[i], n.Children[i] = *child, &copies[i]
		copies[i].Parent = n
		copies[i].shift(into, from, growth)
	}
}

// changedSpan returns the part of old that is left between what it shares with text at both ends.
func changedSpan(old, text string) edit.Span {
	shortest := min(len(old), len(text))
	prefix, suffix := 0, 0
	for _, step := range []int{4096, 1} {
		for prefix+step <= shortest && old[prefix:prefix+step] == text[prefix:prefix+step] {
			prefix += step
		}
	}
	for _, step := range []int{4096, 1} {
		for prefix+suffix+step <= shortest && old[len(old)-suffix-step:][:step] == text[len(text)-suffix-step:][:step] {
			suffix += step
		}
	}
	return edit.Span{Start: prefix, End: len(old) - suffix}
}
