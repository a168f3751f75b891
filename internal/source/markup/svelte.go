package markup

import "strings"

// seesSigil reports whether a brace and one of the sigils come next, as in {#if}.
func (s *scanner) seesSigil(sigils string) bool {
	return s.peek(0) == '{' && strings.IndexByte(sigils, s.peek(1)) >= 0 && isLetter(s.peek(2))
}

// keyword reads a brace and the word after it, such as "#if".
func (s *scanner) keyword() string {
	s.at++
	return s.word("}(")
}

// svelteTag reads a block, or a tag such as {@render row()}.
func (s *scanner) svelteTag() *Node {
	node := &Node{Span: s.since(s.at)}
	keyword := s.keyword()
	switch keyword {
	case "@render", "@html":
		node.Kind, node.Tag = Expression, keyword
		s.queue(s.codeToBrace(), &node.Expr)
	case "@const":
		node.Kind = Const
		s.queuePattern(s.code(func() bool { return s.sees("=") }).Span, &node.Item)
		s.take("=")
		s.queue(s.codeToBrace(), &node.Expr)
	case "#if", "#await":
		s.branches(node, keyword)
	case "#each":
		s.each(node)
	case "#key":
		node.Kind = Fragment
		s.codeToBrace()
		s.body(node)
	case "#snippet":
		s.snippet(node)
	default:
		if s.codeToBrace(); keyword != "@debug" {
			s.complain(node.Start, "{%s} is out of place", keyword)
		}
		return nil
	}
	if keyword[0] == '#' {
		if s.take("{/" + keyword[1:]) {
			s.codeToBrace()
		} else {
			s.complain(node.Start, "{%s} is not closed", keyword)
		}
	}
	node.End = s.at
	return node
}

func (s *scanner) body(node *Node) {
	start := s.at
	node.adopt(s.within("#"))
	node.Inner, node.End = s.since(start), s.at
}

// branches reads {#if} or {#await}. The first arm of an await has the promise as its condition.
func (s *scanner) branches(choice *Node, keyword string) {
	choice.Kind = Choice
	for start := choice.Start; ; keyword = s.keyword() {
		branch := &Node{Kind: Branch, Span: s.since(start)}
		s.skipSpace()
		switch {
		case keyword == "#if", keyword == ":else" && s.take("if"):
			s.queue(s.code(nil), &branch.Expr)
		case keyword == "#await":
			s.queue(s.code(func() bool { return s.seesWord("then") || s.seesWord("catch") }), &branch.Expr)
		}
		s.codeToBrace()
		s.body(branch)
		choice.adopt([]*Node{branch})
		if start = s.at; !s.seesSigil(":") {
			return
		}
	}
}

// each reads {#each list as item, index (key)}.
func (s *scanner) each(node *Node) {
	node.Kind = Each
	endsList := func() bool { return s.seesWord("as") && !s.sees("as const") || s.sees(",") }
	endsPattern := func() bool { return s.sees(",") || s.sees("(") }
	list := s.code(endsList)
	var item expression
	for s.take("as") { // all but the last are TypeScript's
		item = s.code(func() bool { return endsList() || endsPattern() })
	}
	s.queue(list, &node.Expr)
	s.queuePattern(item.Span, &node.Item)
	if s.take(",") {
		s.queuePattern(s.code(endsPattern).Span, &node.Index)
	}
	s.codeToBrace()
	s.body(node)
	if start := s.at; s.take("{:else") {
		s.codeToBrace()
		node.Otherwise = &Node{Kind: Branch, Span: s.since(start), Parent: node}
		s.body(node.Otherwise)
	}
}

func (s *scanner) snippet(node *Node) {
	s.skipSpace()
	node.Kind, node.Tag = Snippet, s.word("(<}")
	s.code(func() bool { return s.sees("(") })
	if s.take("(") {
		if list := s.code(nil); list.Start < list.End {
			node.Item = s.parameters(list.Span)
		}
		s.take(")")
	}
	s.codeToBrace()
	s.body(node)
}
