// Package markup reads JSX and the templates of Vue, Svelte, Astro and HTML into one kind
// of tree, so that what follows values and edits them is written once. Start at [Parse].
package markup

import (
	"s2c/internal/edit"
	"s2c/internal/source/script"
)

// Syntax is the language that a file's markup is written in.
type Syntax int

// The syntaxes. JSX also covers plain scripts.
const (
	JSX Syntax = iota
	Vue
	Svelte
	Astro
	HTML
)

// File is a parsed source file. It never changes, so versions of a project share it.
type File struct {
	Path   string
	Text   []byte
	Syntax Syntax
	// Scripts are the whole of a script file, or a template's <script> blocks and front matter.
	Scripts []*script.Node
	// Isolated are the insides of the <script> blocks that its markup does not see, as in Astro and HTML.
	Isolated []edit.Span
	// Template is a fragment that holds the file's markup; nil for a script file.
	Template *Node
	Styles   []Style

	// embedded holds the markup that script nodes stand for; holders, the node whose Expr each one is.
	embedded, holders map[*script.Node]*Node
}

// Style is the inside of a <style> element.
type Style struct {
	edit.Span
	// Scoped is true when the rules reach only this file's markup.
	Scoped bool
	// IsModule is true for Vue's <style module>, whose classes the markup takes from $style.
	IsModule bool
}

// Kind is what a [Node] is.
type Kind int

// The kinds of node.
const (
	// Element is an HTML tag, a component or a <slot>.
	Element Kind = iota
	// Fragment only groups its Children: <>, or a <template> wrapper.
	Fragment
	// Text is literal text.
	Text
	// Expression is {Expr} or {{ Expr }}. JSX inside Expr is read with [File.JSX].
	Expression
	// Choice is a chain of v-if or {#if}. Its Children are of kind Branch.
	Choice
	// Branch shows its Children when Expr holds; Expr is nil for the else.
	Branch
	// Each is v-for or {#each}: its Children once for each Item of Expr.
	Each
	// Snippet is {#snippet Tag(Item)}, where Item holds the formal parameters. It shows
	// nothing where it stands; {@render Tag()} is an Expression that calls it.
	Snippet
	// Const is {@const Item = Expr}.
	Const
)

// Node is a piece of markup. Comments and white space that renders as nothing are left out.
type Node struct {
	// Span is the whole node; for Text, without the white space around it.
	edit.Span
	Kind     Kind
	Parent   *Node
	Children []*Node

	Tag   string
	Attrs []*Attr
	// AttrsEnd is where another attribute can go.
	AttrsEnd int
	// Inner lies between an element's tags; it is zero for one that closes itself.
	Inner edit.Span

	// Text is what a Text node renders as: entities decoded, white space folded, and a
	// space at either end where one separates it from a neighbour.
	Text string

	Expr *script.Node
	// Item and Index are the patterns that an Each binds.
	Item, Index *script.Node
	// Directive is the attribute that a Vue Branch or Each was read from.
	Directive edit.Span
	// Otherwise is the Branch that an Each shows for an empty list, if any.
	Otherwise *Node
	// Script is the JSX node that this one was read from, if any.
	Script *script.Node
}

// Attr is an attribute or a prop.
type Attr struct {
	edit.Span
	// Name is without Vue's `:` or `v-bind:`, and "..." for a spread. Other directives keep
	// their spelling: `v-show`, `#header`, `class:active`, `class:list`, `@click`. But `v-slot:x` is
	// `#x`, whose Expr is a pattern; v-if and v-for become nodes; a Vue handler's value is Text.
	Name string
	// Parts make up the value: Text nodes, whose spans lie inside the quotes, and Expression
	// nodes. A bare attribute has none.
	Parts []*Node
	// Quote is the quote around the value, or 0.
	Quote byte
}

// Holder returns the Expression whose Expr is n, for any n that has markup inside it.
func (f *File) Holder(n *script.Node) *Node {
	if n.Parent.Is("jsx_expression") {
		return f.embedded[n.Parent]
	}
	return f.holders[n]
}

// Around returns the node that n lies in, looking through any script between them; nil at the top.
func (f *File) Around(n *Node) *Node {
	if n.Parent != nil {
		return n.Parent
	}
	for code := n.Script; code != nil; code = code.Parent {
		if holder := f.Holder(code); holder != nil {
			return holder
		}
	}
	return nil
}

// Attr returns the node's first attribute of a name, or nil.
func (n *Node) Attr(name string) *Attr {
	for _, attr := range n.Attrs {
		if attr.Name == name {
			return attr
		}
	}
	return nil
}

// adopt makes children the children of n, less the white space that shows as nothing.
func (n *Node) adopt(children []*Node) *Node {
	for i, child := range children {
		if child.Kind == Text && child.Start == child.End {
			isBetween := i > 0 && i < len(children)-1
			if child.Text == "" || !isBetween || children[i-1].Kind != Expression && children[i+1].Kind != Expression {
				continue
			}
		}
		child.Parent = n
		n.Children = append(n.Children, child)
	}
	return n
}
