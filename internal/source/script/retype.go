package script

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"s2c/internal/edit"
)

// plainWords are a line of words or classes that no token can start or end in, with white space around it.
var plainWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([ \t\r\n]*)[\pL\pN](?:[\pL\pN _.,:#%!?/()\[\]-]*[\pL\pN_.,:#%!?)\]-])?([ \t\r\n]*)$`)
})

// Retyped returns what [Parse] would for a new version of the file that n is the whole program of, if that
// only has other plain words in one string or JSX text; or else nil. Most edits do, and need no parser.
func (n *Node) Retyped(text []byte) *Node {
	changed, growth := changedSpan(n.source, text), len(text)-len(n.source)
	var leaf *Node
	for inner := range n.All() {
		if inner.Is("ERROR") {
			return nil // how the parser recovers depends on lengths
		}
		if inner.Is("string_fragment", "jsx_text") && inner.Start <= changed.Start && changed.End <= inner.End {
			leaf = inner
		}
	}
	if leaf == nil {
		return nil
	}
	was, now := plainWords().FindSubmatch(leaf.Of(n.source)), plainWords().FindSubmatch(text[leaf.Start:leaf.End+growth])
	if was == nil || now == nil || !slices.EqualFunc(was[1:], now[1:], bytes.Equal) {
		return nil
	}
	return n.shifted(nil, text, leaf.End, growth)
}

// shifted copies a subtree into another text, moving the offsets from one on.
func (n *Node) shifted(parent *Node, text []byte, from, growth int) *Node {
	copied := *n
	copied.Parent, copied.source, copied.Children = parent, text, slices.Clone(n.Children)
	if n.Start >= from {
		copied.Start += growth
	}
	if n.End >= from {
		copied.End += growth
	}
	for i, child := range n.Children {
		copied.Children[i] = child.shifted(&copied, text, from, growth)
	}
	return &copied
}

// changedSpan returns the part of old that is left between what it shares with text at both ends.
func changedSpan(old, text []byte) edit.Span {
	shortest := min(len(old), len(text))
	prefix, suffix := 0, 0
	for _, step := range []int{4096, 1} {
		for prefix+step <= shortest && bytes.Equal(old[prefix:prefix+step], text[prefix:prefix+step]) {
			prefix += step
		}
	}
	for _, step := range []int{4096, 1} {
		for prefix+suffix+step <= shortest && bytes.Equal(old[len(old)-suffix-step:][:step], text[len(text)-suffix-step:][:step]) {
			suffix += step
		}
	}
	return edit.Span{Start: prefix, End: len(old) - suffix}
}
