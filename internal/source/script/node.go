// Package script reads JavaScript and TypeScript as plain Go trees with byte spans.
// Kinds and fields are those of tree-sitter's TypeScript grammar. Each crossing into C is
// dear and its trees need closing, so [Parse] copies the tree once and lets it go.
package script

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	sitter "github.com/tree-sitter/go-tree-sitter"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"s2c/internal/edit"
)

// Node is a named node of the syntax tree. The methods that read it accept nil.
type Node struct {
	edit.Span
	Kind string
	// Field is the node's role in its parent, such as "key" or "body".
	Field    string
	Parent   *Node
	Children []*Node

	source *source
}

// source is the part of a file that a tree was read from.
type source struct {
	text string
	// start is where that lies in the file.
	start int
}

func (s *source) of(span edit.Span) string { return s.text[span.Start-s.start : span.End-s.start] }

type grammar struct {
	language      *sitter.Language
	kinds, fields []string // "" for a kind that is left out of the tree
}

var (
	withJSX    = sync.OnceValue(func() grammar { return newGrammar(sitter.NewLanguage(typescript.LanguageTSX())) })
	withoutJSX = sync.OnceValue(func() grammar { return newGrammar(sitter.NewLanguage(typescript.LanguageTypescript())) })
)

func newGrammar(language *sitter.Language) grammar {
	g := grammar{language, make([]string, language.NodeKindCount()), make([]string, language.FieldCount()+1)}
	for id := range g.kinds {
		if kind := language.NodeKindForId(uint16(id)); language.NodeKindIsNamed(uint16(id)) && kind != "comment" {
			g.kinds[id] = kind
		}
	}
	for id := range g.fields {
		g.fields[id] = language.FieldNameForId(uint16(id))
	}
	return g
}

func grammarFor(file string) grammar {
	if allowsJSX(file) {
		return withJSX()
	}
	return withoutJSX()
}

// allowsJSX is false only for TypeScript proper, where <T>x is a cast.
func allowsJSX(file string) bool {
	return !slices.Contains([]string{".ts", ".mts", ".cts"}, strings.ToLower(path.Ext(file)))
}

// Parse reads the code in a span of a file's text. What the grammar cannot place becomes
// a node of kind "ERROR", which is no proof of a broken file: ask [Check].
func Parse(file string, text []byte, span edit.Span) *Node {
	return ParseAs(file, text, span.Of(text), span.Start)
}

// ParseAs reads code as if it stood at an offset of text, from which nodes take their Text.
// It serves fragments that parse only once they are wrapped, or parts of them masked.
func ParseAs(file string, text, code []byte, offset int) *Node {
	span := edit.Span{Start: offset, End: offset + len(code)}
	start := max(0, span.Start)
	root := &Node{Span: span, Kind: "program", source: &source{string(text[start:min(len(text), span.End)]), start}}
	open := []*Node{root} // the nodes around the next one, by their depth
	for v := range grammarFor(file).parse(code) {
		parent := open[v.depth-1]
		node := &Node{Span: edit.Span{Start: offset + v.Start, End: offset + v.End}, Kind: v.kind, Field: v.field, Parent: parent, source: root.source}
		if v.depth > deepest {
			node.Kind = "ERROR"
		}
		parent.Children, open = append(parent.Children, node), append(open[:v.depth], node)
	}
	return root
}

// visit is a node of tree-sitter's. The root's children are at depth 1.
type visit struct {
	edit.Span
	depth       int
	kind, field string
}

// parse yields the nodes of code in source order, but for those that are left out of the tree.
func (g grammar) parse(code []byte) iter.Seq[visit] {
	return func(yield func(visit) bool) {
		parser := sitter.NewParser()
		defer parser.Close()
		_ = parser.SetLanguage(g.language) // fails only for a grammar of another ABI
		tree := parser.Parse(withoutTagTypes(withoutLoneAmpersands(code)), nil)
		defer tree.Close()
		cursor := tree.Walk()
		defer cursor.Close()
		g.visitChildren(cursor, 1, yield)
	}
}

func (g grammar) visitChildren(cursor *sitter.TreeCursor, depth int, yield func(visit) bool) bool {
	if !cursor.GotoFirstChild() {
		return true
	}
	for more := true; more; more = cursor.GotoNextSibling() {
		node, kind := cursor.Node(), "ERROR"
		if id := int(node.KindId()); id < len(g.kinds) {
			kind = g.kinds[id]
		}
		if kind == "" {
			continue
		}
		v := visit{edit.Span{Start: int(node.StartByte()), End: int(node.EndByte())}, depth, kind, g.fields[cursor.FieldId()]}
		if !yield(v) || depth <= deepest && !g.visitChildren(cursor, depth+1, yield) {
			return false
		}
	}
	return cursor.GotoParent()
}

// withoutLoneAmpersands works around the grammar, which rejects a bare & in JSX text.
// A | parses wherever a & does, and keeps every offset.
func withoutLoneAmpersands(text []byte) []byte {
	masked := slices.Clone(text)
	for i, c := range text {
		if c == '&' && (i == 0 || text[i-1] != '&') && (i+1 == len(text) || text[i+1] != '&') {
			masked[i] = '|'
		}
	}
	return masked
}

// withoutTagTypes blanks, in place, the type in styled.div<Props>`…`, which the grammar cannot read.
func withoutTagTypes(code []byte) []byte {
	for rest := code; ; {
		_, after, found := bytes.Cut(rest, []byte("= styled"))
		if !found {
			return code
		}
		rest = after
		tag, _, _ := bytes.Cut(after, []byte("`"))
		if open := bytes.IndexByte(tag, '<'); open >= 0 && bytes.HasSuffix(tag, []byte(">")) && !bytes.ContainsAny(tag[:open], ";\n") {
			copy(tag[open:], bytes.Repeat([]byte(" "), len(tag)-open))
		}
	}
}

// Is reports whether the node is of one of the kinds.
func (n *Node) Is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Text returns the node's source.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.source.of(n.Span)
}

// Get returns the first child that has a field, or nil.
func (n *Node) Get(field string) *Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Field == field {
				return child
			}
		}
	}
	return nil
}

// All yields n and everything beneath it, in source order.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { _ = n == nil || n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Mentioning is [Node.All] less the nodes whose text lacks a word. It takes a search of the text, not a walk of the tree.
func (n *Node) Mentioning(word string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		next := -1 // where the word is next written
		var visit func(*Node) bool
		visit = func(inner *Node) bool {
			if next < inner.Start {
				at := strings.Index(n.source.of(edit.Span{Start: inner.Start, End: n.End}), word)
				if at < 0 {
					return false
				}
				next = inner.Start + at
			}
			return next+len(word) > inner.End || yield(inner) && !slices.ContainsFunc(inner.Children, func(child *Node) bool { return !visit(child) })
		}
		_ = n == nil || visit(n)
	}
}

// First returns the node's first child, or nil.
func (n *Node) First() *Node {
	if n == nil || len(n.Children) == 0 {
		return nil
	}
	return n.Children[0]
}

// Operator returns the operator of a unary, binary or assignment expression.
func (n *Node) Operator() string {
	span := edit.Span{Start: n.Start, End: n.Children[len(n.Children)-1].Start}
	if len(n.Children) > 1 {
		span.Start = n.Children[0].End
	}
	operator := ""
	// Comments are no nodes, so they may lie on either side of it.
	for rest := strings.TrimSpace(n.source.of(span)); rest != "" && operator == ""; rest = strings.TrimSpace(rest) {
		switch {
		case strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			_, rest, _ = strings.Cut(rest, "*/")
		default:
			operator = strings.Fields(rest)[0]
		}
	}
	return operator
}
