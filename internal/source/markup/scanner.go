package markup

// One scanner reads all four template languages. HTML tokenizers were turned down: they
// split `{{ a <b }}` and `onclick={() => x}` in the wrong places, and keep no attribute spans.

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"s2c/internal/edit"
)

// deepest bounds the nesting of tags, blocks and brackets.
const deepest = 500

type scanner struct {
	*File
	at int
	// open holds the tags, and "#" for the blocks, that enclose the offset.
	open []string
	// isLiteral is true where braces are only text, as under v-pre.
	isLiteral bool
	depth     int

	blocks      []block
	expressions []expression
	// level counts the Astro expressions that enclose the offset.
	level int

	fault   error
	isStuck bool
}

// complain records a fault that the scanner can read past.
func (s *scanner) complain(at int, format string, args ...any) {
	if s.fault == nil {
		s.fault = edit.FaultAt(s.Text, at, fmt.Sprintf(format, args...))
	}
}

// fail records a fault and ends the scan.
func (s *scanner) fail(at int, format string, args ...any) {
	s.complain(at, format, args...)
	s.isStuck, s.at = true, len(s.Text)
}

// descend counts a level of nesting until the function that it returns is called.
func (s *scanner) descend() (ascend func()) {
	if s.depth++; s.depth > deepest {
		s.fail(s.at, "markup is nested too deeply: the limit is %d levels", deepest)
	}
	return func() { s.depth-- }
}

func (s *scanner) more() bool { return s.at < len(s.Text) }

// peek returns the byte that lies some way ahead, or 0 past the end.
func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.Text) {
		return s.Text[s.at+ahead]
	}
	return 0
}

func (s *scanner) sees(prefix string) bool { return bytes.HasPrefix(s.Text[s.at:], []byte(prefix)) }

func (s *scanner) take(prefix string) bool {
	seen := s.sees(prefix)
	if seen {
		s.at += len(prefix)
	}
	return seen
}

func (s *scanner) skipSpace() {
	for isSpace(rune(s.peek(0))) {
		s.at++
	}
}

// word reads up to white space or one of the bytes in stops.
func (s *scanner) word(stops string) string {
	start := s.at
	for s.more() && !isSpace(rune(s.peek(0))) && strings.IndexByte(stops, s.peek(0)) < 0 {
		s.at++
	}
	return string(s.Text[start:s.at])
}

// through reads past the next closer, and returns what came before it.
func (s *scanner) through(closer string) edit.Span {
	start := s.at
	if length := bytes.Index(s.Text[start:], []byte(closer)); length >= 0 {
		s.at += length + len(closer)
		return edit.Span{Start: start, End: start + length}
	}
	s.fail(start, "%s is missing", strings.TrimSpace(closer))
	return s.since(s.at)
}

func (s *scanner) since(start int) edit.Span { return edit.Span{Start: start, End: s.at} }

func (s *scanner) trimmed(span edit.Span) edit.Span {
	span.End = span.Start + len(bytes.TrimRight(span.Of(s.Text), Space))
	span.Start = span.End - len(bytes.TrimLeft(span.Of(s.Text), Space))
	return span
}

func (s *scanner) document() {
	s.take(edit.BOM)
	if s.Syntax == Astro {
		s.frontMatter()
	}
	start := s.at
	children := s.children()
	s.Template = &Node{Kind: Fragment, Span: s.since(start), Inner: s.since(start)}
	if s.Syntax != Vue {
		s.Template.adopt(children)
	} else if i := slices.IndexFunc(children, func(n *Node) bool { return n.Tag == "template" }); i >= 0 {
		s.Template = children[i]
	}
}

func (s *scanner) frontMatter() {
	s.skipSpace()
	if s.take("---") {
		span := s.through("\n---")
		span.End = min(span.End+1, len(s.Text))
		s.blocks = append(s.blocks, block{span, typeScript, true})
	}
}

// children reads nodes up to whatever ends their parent, which it leaves unread.
func (s *scanner) children() (nodes []*Node) {
	defer s.descend()()
	for s.more() && !s.seesEnd() {
		if node := s.node(); node != nil {
			nodes = append(nodes, node)
		}
	}
	if s.Syntax == Vue {
		return s.chained(nodes)
	}
	return nodes
}

// node reads one node; nil for a comment and the like.
func (s *scanner) node() *Node {
	start := s.at
	switch {
	case s.take("<!--"):
		s.through("-->")
	case s.sees("<!"), s.sees("<?"):
		s.through(">")
	case s.sees("</"):
		if name := s.tagAhead(); s.Syntax != HTML || name != "p" && !IsVoid(name) {
			s.complain(start, "</%s> closes nothing", name)
		}
		s.through(">")
	case s.seesTag():
		return s.element()
	case !s.seesExpression():
		return s.text()
	case s.Syntax == Vue:
		s.take("{{")
		inside := s.through("}}")
		return s.expressionNode(s.since(start), expression{Span: s.trimmed(inside)})
	case s.Syntax == Svelte && s.seesSigil("#@:/"):
		return s.svelteTag()
	default:
		return s.braces()
	}
	return nil
}

func (s *scanner) text() *Node {
	start := s.at
	for s.at++; s.more(); s.at++ {
		if c := s.peek(0); c == '{' && s.seesExpression() || c == '<' && (s.seesTag() || strings.IndexByte("/!?", s.peek(1)) >= 0) {
			break
		}
	}
	if slices.Contains(s.open, "pre") {
		return s.verbatim(s.since(start))
	}
	return s.textIn(s.since(start))
}

func (s *scanner) seesTag() bool {
	return s.peek(0) == '<' && (isLetter(s.peek(1)) || s.Syntax == Astro && s.peek(1) == '>')
}

func (s *scanner) seesExpression() bool {
	return !s.isLiteral && s.Syntax != HTML && s.peek(0) == '{' && (s.Syntax != Vue || s.peek(1) == '{')
}

// seesEnd reports whether what comes next ends the innermost tag or block.
func (s *scanner) seesEnd() bool {
	switch {
	case len(s.open) == 0:
		return false
	case s.sees("</"):
		return slices.Contains(s.open, s.tagAhead())
	case s.seesTag():
		return (s.Syntax == HTML || s.Syntax == Svelte) && endsBefore(s.open[len(s.open)-1], s.tagAhead())
	default:
		return s.Syntax == Svelte && s.seesSigil(":/") && slices.Contains(s.open, "#")
	}
}

// tagAhead returns the name of the opening or closing tag that comes next.
func (s *scanner) tagAhead() string {
	defer func(at int) { s.at = at }(s.at)
	_ = s.take("</") || s.take("<")
	return s.tagName()
}

func (s *scanner) tagName() string {
	if s.Syntax == HTML {
		return strings.ToLower(s.word("/>"))
	}
	return s.word("/>")
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
