// Package css reads stylesheets as nested rules and declarations with byte spans. It knows
// only blocks and semicolons, so Tailwind's at-rules, nesting and SCSS need no special case.
package css

import (
	"bytes"
	"fmt"
	"iter"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"

	"s2c/internal/edit"
)

// deepest is far past any real nesting, and keeps recursion over rules and values bounded.
const deepest = 200

// Rule is a block with what stands before it. A whole sheet is a Rule with no Parent.
type Rule struct {
	// Prelude is the selector or at-rule, without comments and with white space folded.
	Prelude string
	// Body lies between the braces.
	Body         edit.Span
	Parent       *Rule
	Rules        []*Rule
	Declarations []*Declaration
}

// Declaration is `name: value`, or a statement such as `@apply p-4`, whose Name is "@apply".
type Declaration struct {
	// Span includes the semicolon, if there is one.
	edit.Span
	Name string
	// Value is the text of ValueSpan, which leaves out `!important`.
	Value     string
	ValueSpan edit.Span
	Important bool
	Rule      *Rule
}

type token struct {
	edit.Span
	kind lexer.TokenType
}

// Parse reads the CSS that lies in a span of text.
func Parse(text []byte, span edit.Span) (*Rule, error) {
	p := parser{text: text, rule: &Rule{Body: span}}
	for t := range tokens(text, span) {
		if err := p.take(t); err != nil {
			return nil, err
		}
	}
	if p.rule.Parent != nil {
		return nil, edit.FaultAt(text, p.rule.Body.Start, "this block is never closed")
	}
	p.endDeclaration(-1)
	return p.rule, nil
}

// tokens yields all but white space and comments, the `//` comments of SCSS included.
func tokens(text []byte, span edit.Span) iter.Seq[token] {
	return func(yield func(token) bool) {
		at := span.End - len(bytes.TrimPrefix(span.Of(text), []byte(edit.BOM)))
		// With no spare capacity the input is copied, and its terminator stays out of text.
		input := parse.NewInputBytes(text[at:span.End:span.End])
		for scanner := lexer.NewLexer(input); ; {
			if bytes.HasPrefix(text[at:span.End], []byte("//")) {
				end := min(span.End, edit.LineEnd(text, at))
				input.Move(end - at)
				input.Skip()
				at = end
			}
			kind, raw := scanner.Next()
			t := token{edit.Span{Start: at, End: at + len(raw)}, kind}
			at = t.End
			if kind == lexer.ErrorToken || kind != lexer.WhitespaceToken && kind != lexer.CommentToken && !yield(t) {
				return
			}
		}
	}
}

type parser struct {
	text    []byte
	rule    *Rule
	depth   int
	pending []token
	// brackets counts what is open inside the pending statement: (, and the #{ or ${ of a template.
	brackets int
}

func (p *parser) take(t token) error {
	interpolates := t.kind == lexer.LeftBraceToken && t.Start > 0 && strings.IndexByte("#$", p.text[t.Start-1]) >= 0
	switch {
	case t.kind == lexer.LeftParenthesisToken, t.kind == lexer.FunctionToken, interpolates,
		t.kind == lexer.LeftBraceToken && p.brackets > 0:
		if p.brackets++; p.brackets > deepest {
			return p.tooDeep(t, "brackets")
		}
	case p.brackets > 0:
		if t.kind == lexer.RightParenthesisToken || t.kind == lexer.RightBraceToken {
			p.brackets--
		}
	case t.kind == lexer.SemicolonToken:
		p.endDeclaration(t.End)
		return nil
	case t.kind == lexer.LeftBraceToken:
		return p.openRule(t)
	case t.kind == lexer.RightBraceToken:
		return p.closeRule(t)
	}
	p.pending = append(p.pending, t)
	return nil
}

func (p *parser) tooDeep(at token, what string) error {
	return edit.FaultAt(p.text, at.Start, fmt.Sprintf("%s are nested too deeply: the limit is %d levels", what, deepest))
}

func (p *parser) openRule(brace token) error {
	if p.depth++; p.depth > deepest {
		return p.tooDeep(brace, "blocks")
	}
	var prelude strings.Builder
	for i, t := range p.pending {
		if i > 0 && t.Start > p.pending[i-1].End {
			prelude.WriteByte(' ')
		}
		prelude.Write(t.Of(p.text))
	}
	rule := &Rule{Prelude: prelude.String(), Body: edit.Span{Start: brace.End}, Parent: p.rule}
	p.rule.Rules = append(p.rule.Rules, rule)
	p.rule, p.pending = rule, p.pending[:0]
	return nil
}

func (p *parser) closeRule(brace token) error {
	if p.rule.Parent == nil {
		return edit.FaultAt(p.text, brace.Start, "this } closes nothing")
	}
	p.endDeclaration(-1)
	p.rule.Body.End = brace.Start
	p.rule = p.rule.Parent
	p.depth--
	return nil
}

// endDeclaration takes the offset after the semicolon, or -1 when there is none.
func (p *parser) endDeclaration(end int) {
	statement := p.pending
	p.pending = p.pending[:0]
	if len(statement) == 0 {
		return
	}
	d := &Declaration{Span: edit.Span{Start: statement[0].Start, End: max(end, statement[len(statement)-1].End)}, Rule: p.rule}
	nameEnd, value := statement[0].End, statement[1:]
	if statement[0].kind != lexer.AtKeywordToken {
		for len(value) > 0 && value[0].kind != lexer.ColonToken {
			nameEnd, value = value[0].End, value[1:]
		}
		if len(value) == 0 {
			return
		}
		value = value[1:]
	}
	if n := len(value); n > 1 && p.text[value[n-2].Start] == '!' && bytes.EqualFold(value[n-1].Of(p.text), []byte("important")) {
		d.Important, value = true, value[:n-2]
	}
	d.ValueSpan = edit.Span{Start: statement[len(statement)-1].End, End: statement[len(statement)-1].End}
	if len(value) > 0 {
		d.ValueSpan = edit.Span{Start: value[0].Start, End: value[len(value)-1].End}
	}
	d.Name, d.Value = string(p.text[d.Start:nameEnd]), string(d.ValueSpan.Of(p.text))
	p.rule.Declarations = append(p.rule.Declarations, d)
}

// All yields r and every rule inside it, in source order.
func (r *Rule) All() iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) { r.walk(yield) }
}

func (r *Rule) walk(yield func(*Rule) bool) bool {
	if !yield(r) {
		return false
	}
	for _, rule := range r.Rules {
		if !rule.walk(yield) {
			return false
		}
	}
	return true
}

// Get returns the value that the rule last gives a property, or "".
func (r *Rule) Get(name string) (value string) {
	for _, d := range r.Declarations {
		if strings.EqualFold(d.Name, name) {
			value = d.Value
		}
	}
	return value
}
