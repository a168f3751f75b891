package markup

import (
	"s2c/internal/edit"
	"s2c/internal/source/script"
)

// JSX returns the markup that a script node stands for, or nil. That is a jsx_element or
// jsx_self_closing_element, which is also how markup inside an Astro expression appears, or a
// jsx_expression. The outermost tag of a piece of JSX has no Parent: follow its Script instead.
func (f *File) JSX(n *script.Node) *Node { return f.embedded[n] }

// readJSX reads all the JSX under n.
func (f *File) readJSX(n *script.Node) {
	for inner := range n.All() {
		if isTag(inner) && f.embedded[inner] == nil {
			f.jsxTag(inner)
		}
	}
}

func isTag(n *script.Node) bool { return n.Is("jsx_element", "jsx_self_closing_element") }

func (f *File) jsxTag(n *script.Node) *Node {
	node := &Node{Span: n.Span, Script: n}
	f.embedded[n] = node
	opening := n
	if open, closing := n.Get("open_tag"), n.Get("close_tag"); open != nil && closing != nil {
		opening, node.Inner = open, edit.Span{Start: open.End, End: closing.Start}
		node.adopt(f.jsxChildren(n, node.Inner))
	}
	node.Tag, node.AttrsEnd = opening.Get("name").Text(), opening.Start+1
	if node.Tag == "" || node.Tag == "Fragment" || node.Tag == "React.Fragment" {
		node.Kind = Fragment
	}
	for _, part := range opening.Children {
		node.AttrsEnd = part.End
		if part.Field == "attribute" && len(part.Children) > 0 {
			node.addAttr(f.jsxAttr(part))
		}
	}
	return node
}

func (n *Node) addAttr(attr *Attr) {
	for _, part := range attr.Parts {
		part.Parent = n
	}
	n.Attrs = append(n.Attrs, attr)
}

// jsxChildren takes text from the gaps between the other children, as the grammar splits and trims it.
func (f *File) jsxChildren(n *script.Node, inner edit.Span) (children []*Node) {
	at := inner.Start
	for _, child := range n.Children {
		if !isTag(child) && !child.Is("jsx_expression") {
			continue
		}
		children = append(children, f.textIn(edit.Span{Start: at, End: child.Start}))
		at = child.End
		if isTag(child) {
			children = append(children, f.jsxTag(child))
		} else if len(child.Children) > 0 {
			children = append(children, f.jsxExpression(child))
		}
	}
	return append(children, f.textIn(edit.Span{Start: at, End: inner.End}))
}

func (f *File) jsxExpression(n *script.Node) *Node {
	node := &Node{Span: n.Span, Kind: Expression, Expr: n.Children[0], Script: n}
	if node.Expr.Is("spread_element") && len(node.Expr.Children) > 0 {
		node.Expr = node.Expr.Children[0]
	}
	f.embedded[n] = node
	return node
}

func (f *File) jsxAttr(n *script.Node) *Attr {
	if n.Is("jsx_expression") {
		return &Attr{Span: n.Span, Name: "...", Parts: []*Node{f.jsxExpression(n)}}
	}
	attr := &Attr{Span: n.Span, Name: n.Children[0].Text()}
	switch value := n.Children[len(n.Children)-1]; {
	case value.Is("string") && value.End-value.Start >= 2:
		attr.Quote = f.Text[value.Start]
		attr.Parts = []*Node{f.verbatim(edit.Span{Start: value.Start + 1, End: value.End - 1})}
	case value.Is("jsx_expression") && len(value.Children) > 0:
		attr.Parts = []*Node{f.jsxExpression(value)}
	case isTag(value):
		attr.Parts = []*Node{{Span: value.Span, Kind: Expression, Expr: value}}
	}
	return attr
}
