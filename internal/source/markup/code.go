package markup

import (
	"bytes"
	"strings"

	"s2c/internal/edit"
)

// braces reads {code}; nil if it holds only comments.
func (s *scanner) braces() *Node {
	start := s.at
	s.at++
	code := s.codeToBrace()
	return s.expressionNode(s.since(start), code)
}

// codeToBrace reads code and the brace that closes it.
func (s *scanner) codeToBrace() expression {
	code := s.code(nil)
	if !s.take("}") {
		s.fail(code.Start, "} is missing")
	}
	return code
}

// code reads up to a bracket that it did not open, or to where stop holds outside all
// brackets. The span that it returns leaves out the comments and white space at its ends.
func (s *scanner) code(stop func() bool) expression {
	defer s.descend()()
	code := expression{Span: s.since(s.at)}
	for depth := 0; s.more() && (depth > 0 || stop == nil || !stop()); {
		start, c := s.at, s.peek(0)
		switch {
		case isSpace(rune(c)):
			s.at++
			continue
		case s.skipComment():
			continue
		case c == '(' || c == '[' || c == '{':
			depth++
			s.at++
		case c == ')' || c == ']' || c == '}':
			if depth--; depth < 0 {
				return code
			}
			s.at++
		case c == '"' || c == '\'':
			s.skipQuoted(c)
		case c == '`':
			s.skipTemplate()
		case c == '/' && expectsOperand(code.Of(s.Text)):
			s.skipQuoted(c)
		case s.Syntax == Astro && (s.seesTag() || s.sees("<!--")) && expectsOperand(code.Of(s.Text)):
			code.islands = append(code.islands, s.island())
		default:
			s.at++
		}
		if code.Start == code.End {
			code.Start = start
		}
		code.End = s.at
	}
	return code
}

// expectsOperand reports whether a / after code opens a pattern, and a < a tag.
func expectsOperand(code []byte) bool {
	return len(code) == 0 || strings.IndexByte("([{,;:?=&|", code[len(code)-1]) >= 0 ||
		bytes.HasSuffix(code, []byte("=>")) || bytes.HasSuffix(code, []byte("return")) ||
		bytes.HasSuffix(code, []byte("!")) && expectsOperand(bytes.TrimRight(code, "!"+Space))
}

func (s *scanner) skipComment() bool {
	switch {
	case s.take("//"):
		s.at = edit.LineEnd(s.Text, s.at)
	case s.take("/*"):
		s.through("*/")
	default:
		return false
	}
	return true
}

// skipQuoted reads a string or a regular expression.
func (s *scanner) skipQuoted(quote byte) {
	start, inClass := s.at, false
	for s.at++; s.more() && s.peek(0) != '\n'; s.at++ {
		switch c := s.peek(0); {
		case c == '\\':
			s.at++
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == quote && !inClass:
			s.at++
			return
		}
	}
	s.fail(start, "the closing %c is missing", quote)
}

func (s *scanner) skipTemplate() {
	start := s.at
	for s.at++; s.more(); {
		switch {
		case s.take("`"):
			return
		case s.take("${"):
			s.codeToBrace()
		case s.sees(`\`):
			s.at += 2
		default:
			s.at++
		}
	}
	s.fail(start, "the closing ` is missing")
}

// island reads the markup in an Astro expression. Unlike JSX it may be several siblings, and comments.
func (s *scanner) island() *Node {
	outer := s.open
	s.open = nil
	s.level++
	defer func() { s.open = outer; s.level-- }()

	group := &Node{Kind: Fragment, Span: s.since(s.at)}
	var nodes []*Node
	for s.seesTag() || s.sees("<!--") || s.sees("{") {
		if node := s.node(); node != nil {
			nodes = append(nodes, node)
		}
		group.End = s.at
		s.skipSpace()
	}
	if !s.isStuck {
		s.at = group.End
	}
	if len(nodes) == 1 && nodes[0].Span == group.Span {
		return nodes[0]
	}
	return group.adopt(nodes)
}
