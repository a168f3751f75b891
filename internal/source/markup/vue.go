package markup

import (
	"slices"
	"strings"

	"s2c/internal/edit"
)

// directive gives a Vue attribute its plain name, and reads its value as code where it is.
func (s *scanner) directive(attr *Attr) {
	name := attr.Name
	switch {
	case name == "v-bind":
		attr.Name = "..."
	case name == "v-slot":
		attr.Name = "#default"
	case strings.HasPrefix(name, "v-slot:"):
		attr.Name = "#" + strings.TrimPrefix(name, "v-slot:")
	case strings.HasPrefix(name, ":"), strings.HasPrefix(name, "v-bind:"):
		_, attr.Name, _ = strings.Cut(name, ":")
		if len(attr.Parts) == 0 && attr.Name != "" && !strings.ContainsAny(attr.Name, "-.[") && !among(attr.Name, "class for") {
			attr.Parts = []*Node{{Span: edit.Span{Start: attr.End - len(attr.Name), End: attr.End}}} // :id is :id="id"
		}
	case name == "v-for", strings.HasPrefix(name, "v-on:"), !strings.HasPrefix(name, "v-") && name[0] != '#':
		return
	}
	if len(attr.Parts) == 0 {
		return
	}
	part := attr.Parts[0]
	code := s.trimmed(part.Span)
	if code.Start == code.End {
		attr.Parts = nil
		return
	}
	part.Kind, part.Text = Expression, ""
	switch {
	case strings.HasPrefix(attr.Name, "#"):
		s.queuePattern(code, &part.Expr)
	case !among(name, "v-if v-else-if"): // those go to their Branch
		s.queue(expression{Span: code}, &part.Expr)
	}
}

// chained wraps the siblings that have v-for in an Each, and those of a v-if chain in a Choice.
func (s *scanner) chained(siblings []*Node) (nodes []*Node) {
	var choice *Node // while it can take another branch
	for _, node := range siblings {
		condition := node.takeAttr("v-if", "v-else-if", "v-else")
		node = s.repeated(node)
		if condition == nil {
			if node.Start < node.End {
				choice = nil
			}
			nodes = append(nodes, node)
			continue
		}
		if condition.Name == "v-if" || choice == nil {
			if condition.Name != "v-if" {
				s.complain(node.Start, "%s follows no v-if", condition.Name)
			}
			choice = &Node{Kind: Choice, Span: node.Span}
			nodes = append(nodes, choice)
		}
		nodes = nodes[:slices.Index(nodes, choice)+1]
		branch := (&Node{Kind: Branch, Span: node.Span, Directive: condition.Span}).adopt([]*Node{node})
		choice.adopt([]*Node{branch}).End = node.End
		if len(condition.Parts) > 0 {
			s.queue(expression{Span: s.trimmed(condition.Parts[0].Span)}, &branch.Expr)
		} else {
			choice = nil
		}
	}
	return nodes
}

// repeated reads v-for="(item, index) in list".
func (s *scanner) repeated(node *Node) *Node {
	loop := node.takeAttr("v-for")
	if loop == nil || len(loop.Parts) == 0 {
		return node
	}
	value := s.trimmed(loop.Parts[0].Span)
	head := &scanner{File: &File{Text: s.Text[:value.End], Syntax: Vue}, at: value.Start}
	seesKeyword := func() bool { return head.seesWord("in") || head.seesWord("of") }
	bracketed := head.take("(")
	item := head.code(func() bool { return head.sees(",") || seesKeyword() })
	var index expression
	if head.take(",") {
		index = head.code(func() bool { return head.sees(",") || seesKeyword() })
		head.code(seesKeyword)
	}
	if bracketed {
		head.take(")")
	}
	if head.skipSpace(); !head.take("in") && !head.take("of") {
		s.complain(loop.Start, "v-for needs the form \"item in list\"")
		return node
	}
	each := &Node{Kind: Each, Span: node.Span, Directive: loop.Span}
	s.queuePattern(item.Span, &each.Item)
	s.queuePattern(index.Span, &each.Index)
	s.queue(expression{Span: s.trimmed(edit.Span{Start: head.at, End: value.End})}, &each.Expr)
	return each.adopt([]*Node{node})
}

// seesWord reports whether a keyword comes next, with white space before it.
func (s *scanner) seesWord(word string) bool {
	return s.sees(word) && isSpace(rune(s.Text[s.at-1])) && strings.IndexByte(Space+"[{}(", s.peek(len(word))) >= 0
}

// takeAttr removes and returns the first attribute that has one of the names.
func (n *Node) takeAttr(names ...string) *Attr {
	i := slices.IndexFunc(n.Attrs, func(attr *Attr) bool { return slices.Contains(names, attr.Name) })
	if i < 0 {
		return nil
	}
	attr := n.Attrs[i]
	n.Attrs = slices.Delete(n.Attrs, i, i+1)
	return attr
}
