package markup

// A template holds hundreds of small expressions, and starting the script parser costs more
// than parsing one. So they are parsed together, as the items of one array: a copy of the
// file in which all else is blank, which keeps every offset.

import (
	"bytes"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/source/script"
)

// typeScript stands for the name of the file that a template's code would be in.
const typeScript = "script.ts"

// expression is code in a template that waits to be parsed.
type expression struct {
	edit.Span
	into   **script.Node
	holder *Node
	// islands are the markup inside it, whose own expressions are one level down.
	islands []*Node
	level   int
}

func (s *scanner) expressionNode(span edit.Span, code expression) *Node {
	if code.Start == code.End {
		return nil
	}
	node := &Node{Kind: Expression, Span: span}
	code.holder = node
	s.queue(code, &node.Expr)
	return node
}

func (s *scanner) queue(code expression, into **script.Node) {
	if code.Start == code.End {
		s.complain(code.Start, "an expression is missing")
		return
	}
	code.into, code.level = into, s.level
	s.expressions = append(s.expressions, code)
}

// queuePattern has the pattern in a span read. Only a plain name reads the same as an expression.
func (s *scanner) queuePattern(span edit.Span, into **script.Node) {
	if span = s.trimmed(span); span.Start == span.End {
		return
	}
	if !bytes.ContainsAny(span.Of(s.Text), "{[:=") {
		s.queue(expression{Span: span}, into)
	} else if list := s.parameters(span); list != nil && len(list.Children) > 0 {
		if *into = list.Children[0].Get("pattern"); *into != nil {
			(*into).Parent = nil
		}
	}
}

// parameters parses a span as what stands between the brackets of a function.
func (s *scanner) parameters(span edit.Span) *script.Node {
	code := slices.Concat([]byte("("), span.Of(s.Text), []byte(")=>0"))
	for n := range script.ParseAs(typeScript, s.Text, code, span.Start-1).All() {
		if n.Is("formal_parameters") && n.End <= len(s.Text) {
			n.Parent = nil
			return n
		}
	}
	s.complain(span.Start, "%s is not a pattern", span.Of(s.Text))
	return nil
}

// levels groups the expressions so that none in a group overlap, each in source order.
func (s *scanner) levels() (levels [][]expression) {
	slices.SortFunc(s.expressions, func(a, b expression) int { return a.Start - b.Start })
	for _, code := range s.expressions {
		for len(levels) <= code.level {
			levels = append(levels, nil)
		}
		levels[code.level] = append(levels[code.level], code)
	}
	return slices.DeleteFunc(levels, func(level []expression) bool { return len(level) == 0 })
}

// masked returns the file from one byte before the first expression, with the expressions
// listed between two brackets, and a name in place of each island.
func (s *scanner) masked(list []expression, brackets string) (code []byte, offset int) {
	offset = list[0].Start - 1
	code = bytes.Repeat([]byte(" "), list[len(list)-1].End+1-offset)
	for i := range code[:len(code)-1] {
		if s.Text[offset+i] == '\n' {
			code[i] = '\n'
		}
	}
	for _, item := range list {
		copy(code[item.Start-offset:], item.Of(s.Text))
		for _, island := range item.islands {
			copy(code[island.Start-offset:], bytes.Repeat([]byte("_"), island.End-island.Start))
		}
		code[item.End-offset] = ','
	}
	code[0], code[len(code)-1] = brackets[0], brackets[1]
	return code, offset
}

func (s *scanner) parseExpressions() {
	for _, level := range s.levels() {
		_, items := s.parseList(level, "[]")
		for _, code := range level {
			node := items[code.Span]
			if node == nil { // it holds a comma, or it or a neighbour is faulty
				node = s.parseAlone(code)
			}
			node.Parent, *code.into = nil, node
			s.embed(node, code)
		}
	}
}

func (s *scanner) parseList(list []expression, brackets string) (program *script.Node, items map[edit.Span]*script.Node) {
	code, offset := s.masked(list, brackets)
	program, items = script.ParseAs(typeScript, s.Text, code, offset), map[edit.Span]*script.Node{}
	for n := range program.All() {
		if n.Is("array", "parenthesized_expression") {
			for _, item := range n.Children {
				items[item.Span] = item
			}
			break
		}
	}
	return program, items
}

func (s *scanner) parseAlone(code expression) *script.Node {
	program, items := s.parseList([]expression{code}, "()")
	if node := items[code.Span]; node != nil {
		return node
	}
	program.Span, program.Kind, program.Children = code.Span, "ERROR", nil
	return program
}

// embed turns the names that stood for islands into nodes that [File.JSX] knows.
func (s *scanner) embed(root *script.Node, code expression) {
	for _, island := range code.islands {
		s.holders[root] = code.holder
		for n := range root.All() {
			if n.Span == island.Span && n.Is("identifier") {
				n.Kind, island.Script, s.embedded[n] = "jsx_element", n, island
			}
		}
	}
}

func (s *scanner) checkExpressions() error {
	for _, level := range s.levels() {
		code, offset := s.masked(level, "[]")
		if s.Syntax == Vue {
			code = []byte(Decode(string(code)))
		}
		text := slices.Concat(s.Text[:offset], code)
		if err := script.Check(typeScript, text, edit.Span{Start: offset, End: len(text)}); err != nil {
			return err
		}
	}
	return nil
}
