package render

import (
	"strconv"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// eval returns what is known of an expression.
func (r *renderer) eval(n *script.Node, s *scope) value {
	if n == nil {
		return nil
	}
	if !r.enter() {
		return unknown{node: n}
	}
	v := r.evalKind(n, s)
	r.leave()
	if u, ok := v.(unknown); ok && (u.node == nil || n.Is("member_expression")) {
		u.node = n
		return u
	}
	return v
}

func (r *renderer) evalKind(n *script.Node, s *scope) value {
	switch n.Kind {
	case "string", "template_string":
		return r.stringLiteral(n, s)
	case "number":
		if parsed, err := strconv.ParseFloat(strings.ReplaceAll(n.Text(), "_", ""), 64); err == nil {
			return number{parsed, literal{s.module.file, n}}
		}
	case "true", "false":
		return n.Kind == "true"
	case "null", "undefined":
		return nil
	case "identifier", "shorthand_property_identifier", "this":
		return r.lookup(n.Text(), n.Start, s)
	case "parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression", "await_expression":
		return r.eval(n.First(), s)
	case "object":
		return r.objectLiteral(n, s)
	case "array":
		return r.arrayLiteral(n, s)
	case "arrow_function", "function_expression", "method_definition":
		return function{n, s}
	case "jsx_element", "jsx_self_closing_element":
		if tag := s.module.file.JSX(n); tag != nil {
			return fragment{nodes: []*markup.Node{tag}, scope: s}
		}
	case "member_expression":
		return r.property(r.eval(n.Get("object"), s), n, s)
	case "subscript_expression":
		return r.subscript(r.eval(n.Get("object"), s), r.eval(n.Get("index"), s))
	case "call_expression":
		return r.call(n, s)
	case "ternary_expression":
		return choose(r.eval(n.Get("condition"), s), r.deferred(n.Get("consequence"), s), r.deferred(n.Get("alternative"), s))
	case "binary_expression":
		return binary(n.Operator(), r.eval(n.Get("left"), s), r.deferred(n.Get("right"), s))
	case "unary_expression":
		return unary(n.Operator(), r.eval(n.Get("argument"), s), literal{s.module.file, n})
	}
	return unknown{}
}

func (r *renderer) stringLiteral(n *script.Node, s *scope) value {
	if n.End-n.Start < 2 {
		return unknown{}
	}
	source, result := n.Text(), text{}
	from := n.Start + 1
	upTo := func(end int) {
		span := edit.Span{Start: from, End: end}
		written := script.Unescape(strings.ReplaceAll(source[from-n.Start:end-n.Start], "\r\n", "\n"))
		piece := Piece{Path: s.module.path, Span: span, Quoting: InScript, Quote: source[0], Text: written}
		result.parts = append(result.parts, part{Piece: piece, owner: s.frame})
	}
	for _, child := range n.Children {
		if child.Is("template_substitution") {
			if from < child.Start {
				upTo(child.Start)
			}
			result, from = concatenate(result, r.eval(child.First(), s)), child.End
		}
	}
	isWhole := from == n.Start+1
	if isWhole {
		result.literal = literal{s.module.file, n}
	}
	if isWhole || from < n.End-1 {
		upTo(n.End - 1)
	}
	return result
}

func (r *renderer) objectLiteral(n *script.Node, s *scope) *object {
	o := &object{members: make([]member, 0, len(n.Children))}
	pairs := make([]pair, len(n.Children))
	for i, child := range n.Children {
		pairs[i] = pair{node: child, scope: s}
		m := member{pair: &pairs[i]}
		switch child.Kind {
		case "spread_element":
			o.spread(r.eval(child.First(), s))
			continue
		case "shorthand_property_identifier":
			m.key, m.lazy = child.Text(), r.deferred(child, s)
		case "method_definition":
			m.key, m.lazy = child.Get("name").Text(), r.deferred(child, s)
		case "pair":
			key, ok := child.Key()
			if !ok {
				m.pair.computedKey = r.eval(child.Get("key").First(), s)
				key, ok = keyOf(m.pair.computedKey)
				o.isOpen = o.isOpen || !ok
			}
			m.key, m.lazy = key, r.deferred(child.Get("value"), s)
		default:
			continue
		}
		o.members = append(o.members, m)
	}
	return o
}

// keyText returns the key as a string that knows where it is written, if it is.
func (m member) keyText() text {
	if m.pair == nil {
		return computed(m.key)
	}
	if m.pair.computedKey != nil {
		return concatenate(m.pair.computedKey)
	}
	key, s := m.pair.node.Get("key"), m.pair.scope
	if !key.Is("property_identifier", "string") {
		return computed(m.key)
	}
	piece := Piece{Path: s.module.path, Span: key.Span, Quoting: InName, Text: m.key}
	if key.Is("string") {
		piece.Span, piece.Quoting, piece.Quote = edit.Span{Start: key.Start + 1, End: key.End - 1}, InScript, s.module.text[key.Start]
	}
	return text{parts: []part{{Piece: piece, owner: s.frame}}}
}

// spread adds the members of a value.
func (o *object) spread(v value) {
	arms := armsOf(v)
	for _, arm := range arms {
		if isFalse(arm) {
			continue
		}
		from := objectOf(arm)
		o.isOpen = o.isOpen || from.isOpen
		for _, m := range from.members {
			before, after := o.find(m.key), m.lazy
			if len(arms) > 1 {
				if before == nil {
					before = known(nil)
				}
				m.lazy = later(func() value { return oneOf(before.get(), after.get()) })
			} else if before != nil && isClassKey(m.key) && isProbe(after.get()) {
				continue
			}
			o.members = append(o.members, m)
		}
	}
}

func (r *renderer) arrayLiteral(n *script.Node, s *scope) list {
	items := list{}
	for _, child := range n.Children {
		if !child.Is("spread_element") {
			items = append(items, item{lazy: r.deferred(child, s), entry: &Entry{File: s.module.file, Item: child}})
		} else if items = append(items, itemsOf(r.eval(child.First(), s))...); len(items) > mostElements {
			return runtimeList()
		}
	}
	return items
}

func jsonValue(n *jsontree.Node, path string) value {
	switch {
	case n.IsString():
		inside := edit.Span{Start: n.Start + 1, End: n.End - 1}
		return text{parts: []part{{Piece: Piece{Path: path, Span: inside, Quoting: InJSON, Quote: '"', Text: n.String()}}}}
	case n.IsNumber():
		return number{n: n.Float()}
	case n.IsObject():
		o := &object{}
		for _, child := range n.Children() {
			o.set(child.Key, later(func() value { return jsonValue(child, path) }))
		}
		return o
	case n.IsArray():
		items := list{}
		for _, child := range n.Children() {
			items = append(items, item{lazy: later(func() value { return jsonValue(child, path) })})
		}
		return items
	case n.Is("null"):
		return nil
	}
	return n.Is("true")
}
