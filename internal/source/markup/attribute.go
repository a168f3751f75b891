package markup

import (
	"bytes"

	"s2c/internal/edit"
)

// attributes reads the rest of an opening tag.
func (s *scanner) attributes(node *Node) (closesItself bool) {
	for node.AttrsEnd = s.at; ; node.AttrsEnd = s.at {
		s.skipSpace()
		switch {
		case s.take("/>"):
			return true
		case s.take(">"):
			return false
		case !s.more():
			s.fail(node.Start, "the tag <%s has no end", node.Tag)
			return true
		case s.Syntax == Svelte && s.skipComment(), s.take("/"):
		case s.usesBraces() && s.sees("{"):
			s.shorthand(node)
		default:
			node.addAttr(s.attribute())
		}
	}
}

func (s *scanner) usesBraces() bool { return s.Syntax == Svelte || s.Syntax == Astro }

// shorthand reads {name}, {...spread} or {@attach action}.
func (s *scanner) shorthand(node *Node) {
	start, name := s.at, ""
	s.at++
	s.skipSpace()
	if s.take("...") {
		name = "..."
	} else if s.take("@attach") {
		name = "@attach"
	}
	code := s.codeToBrace()
	if name == "" {
		name = string(code.Of(s.Text))
	}
	if part := s.expressionNode(s.since(start), code); part != nil {
		node.addAttr(&Attr{Span: part.Span, Name: name, Parts: []*Node{part}})
	}
}

func (s *scanner) attribute() *Attr {
	attr := &Attr{Span: s.since(s.at)}
	s.at++
	s.word("=/>")
	attr.End = s.at
	attr.Name = string(attr.Of(s.Text))
	if s.skipSpace(); s.take("=") {
		s.skipSpace()
		s.value(attr)
		attr.End = s.at
	}
	s.at = attr.End
	if s.Syntax == Vue && !s.isLiteral {
		s.directive(attr)
	}
	return attr
}

func (s *scanner) value(attr *Attr) {
	start := s.at
	if s.Syntax == Astro && s.sees("`") {
		s.skipTemplate()
		attr.Parts = []*Node{s.expressionNode(s.since(start), expression{Span: s.since(start)})}
		return
	}
	if s.take(`"`) || s.take(`'`) {
		attr.Quote = s.Text[start]
	}
	isOver := func() bool {
		if attr.Quote != 0 {
			return s.peek(0) == attr.Quote
		}
		return isSpace(rune(s.peek(0))) || s.sees(">") || s.Syntax != HTML && s.sees("/>")
	}
	seesCode := func() bool { return s.peek(0) == '{' && (s.Syntax == Svelte || s.Syntax == Astro && attr.Quote == 0) }
	for s.more() && !isOver() {
		from := s.at
		if !seesCode() {
			for s.more() && !isOver() && !seesCode() {
				s.at++
			}
			attr.Parts = append(attr.Parts, s.verbatim(s.since(from)))
		} else if part := s.braces(); part != nil {
			attr.Parts = append(attr.Parts, part)
		}
	}
	if len(attr.Parts) == 0 {
		attr.Parts = []*Node{s.verbatim(edit.Span{Start: s.at, End: s.at})}
	}
	if attr.Quote != 0 && (!s.take(string(attr.Quote)) || s.ranIntoNextValue(start)) {
		s.fail(start, "the value of %s has no closing quote", attr.Name)
	}
}

// ranIntoNextValue reports whether the quote that ended a value is the one that opens a later attribute's, as in
// <a class="link href="/">. A browser would take all between the two for the value, other tags included.
func (s *scanner) ranIntoNextValue(start int) bool {
	value := s.Text[start : s.at-1]
	return bytes.HasSuffix(value, []byte("=")) && bytes.ContainsFunc(value, isSpace) && !isSpace(rune(s.peek(0))) && !s.sees(">") && !s.sees("/>")
}
