package render

import (
	"slices"
	"strings"

	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// call evaluates a call expression.
func (r *renderer) call(n *script.Node, s *scope) value {
	callee, args := n.Get("function"), r.arguments(n.Get("arguments"), s)
	name := callee.Text()
	var target value
	switch {
	case callee.Is("import"):
		specifier, _ := plain(args.at(0))
		return r.follow(reference{specifier: specifier, name: "*"}, "", s.module)
	case callee.Is("member_expression"):
		name = callee.Get("property").Text()
		receiver := r.eval(callee.Get("object"), s)
		if result, ok := r.method(receiver, name, args, s); ok {
			return result
		}
		target = r.property(receiver, callee, s)
	default:
		target = r.eval(callee, s)
	}
	result := r.apply(target, args, s)
	// However a project makes its `t`, a key that the locale files hold is that message.
	if _, ok := target.(translator); !ok && isTranslatorName(name) && !isMessage(result) {
		if message, ok := r.translate(translator{}, args); ok {
			return message
		}
	}
	switch made := result.(type) {
	case unknown:
		return r.byConvention(name, args, n, s)
	case created:
		if made.at.node == nil {
			made.at = site{&markup.Node{Span: n.Span, AttrsEnd: n.End, Script: n}, s}
		}
		return made
	}
	return result
}

// byConvention gives the result of a call that could not be followed, going by what it is called.
func (r *renderer) byConvention(name string, args arguments, n *script.Node, s *scope) value {
	switch {
	case isClassJoiner(name):
		return joinClasses(args, name == "cn")
	case isTranslatorMaker(name):
		return newTranslator(args)
	case name == "createContext":
		return r.newContext(n, s)
	}
	if message, ok := r.messageAt(n.Get("function")); ok {
		return message
	}
	if isWrapperName(name) || strings.HasPrefix(name, "connect(") {
		switch wrapped := args.at(0).(type) {
		case function, *module:
			return wrapped
		}
	}
	return unknown{}
}

func isWrapperName(name string) bool {
	rest, ok := strings.CutPrefix(name, "with")
	return ok && isComponentName(rest) || slices.Contains([]string{"memo", "forwardRef", "observer", "useCallback", "component$"}, name)
}

func (r *renderer) arguments(n *script.Node, s *scope) (args arguments) {
	if !n.Is("arguments") {
		return arguments{r.eval(n, s)} // a tagged template
	}
	for _, child := range n.Children {
		if !child.Is("spread_element") {
			args = append(args, r.eval(child, s))
			continue
		}
		for _, it := range itemsOf(r.eval(child.First(), s)) {
			args = append(args, it.possibly())
		}
	}
	return args
}

// apply calls a value from a scope.
func (r *renderer) apply(target value, args arguments, from *scope) value {
	switch f := target.(type) {
	case nil:
		return nil
	case either:
		return f.each(func(arm value) value { return r.apply(arm, args, from) })
	case function:
		owner := f.scope.frame
		if owner == nil {
			owner = from.frame
		}
		return r.invoke(f, args, owner)
	case builtin:
		return f(args)
	case foreign:
		return r.library(f, args, from)
	case styled:
		return f.with(args.at(0))
	case translator:
		if message, ok := r.translate(f, args); ok {
			return message
		}
		if fallback, ok := args.at(1).(text); ok {
			return filledIn(fallback, "")
		}
	case fragment:
		inner := f.scope.child()
		r.bindParameters(f.parameters, args, inner)
		return fragment{nodes: f.nodes, scope: inner}
	case nested:
		return f
	}
	return unknown{}
}

// mostNested is how often a function or component may be open within itself.
const mostNested = 3

// invoke returns what a function returns, as part of a component.
func (r *renderer) invoke(f function, args arguments, owner *frame) value {
	if r.running[f.node] == mostNested {
		return unknown{}
	}
	r.running[f.node]++
	defer func() { r.running[f.node]-- }()
	s, body := f.scope.child(), f.node.Get("body")
	s.frame = owner
	if f.node.Is("class_declaration") {
		s.define("this", known(r.instance(body, args.at(0), s)))
		return r.apply(r.member(s.values["this"].get(), "render"), nil, s)
	}
	r.bindParameters(f.node.Get("parameter"), args, s)
	r.bindParameters(f.node.Get("parameters"), args, s)
	if !body.Is("statement_block") {
		return r.eval(body, s)
	}
	results, returns := r.run(body, s)
	if !returns {
		results = append(results, nil)
	}
	return oneOf(results...)
}

// instance returns the `this` of a class component.
func (r *renderer) instance(body *script.Node, props value, s *scope) *object {
	this := &object{isOpen: true}
	this.set("props", known(props))
	for _, m := range body.Children {
		if m.Is("method_definition") {
			this.set(m.Get("name").Text(), known(function{m, s}))
		} else if m.Get("value").Is("arrow_function") {
			this.set(m.Get("name").Text(), r.deferred(m.Get("value"), s))
		}
	}
	return this
}

func (r *renderer) bindParameters(parameters *script.Node, args arguments, s *scope) {
	if !parameters.Is("formal_parameters") {
		r.bind(parameters, known(args.at(0)), s)
		return
	}
	for i, parameter := range parameters.Children {
		pattern, v := parameter.Get("pattern"), known(args.at(i))
		if fallback := parameter.Get("value"); fallback != nil {
			v = withDefault(v, r.deferred(fallback, s))
		}
		if pattern.Is("rest_pattern") {
			pattern, v = pattern.First(), known(listOf(args[min(i, len(args)):]...))
		}
		r.bind(pattern, v, s)
	}
}

// run returns what a statement may return, and whether it is certain to leave the function.
func (r *renderer) run(n *script.Node, s *scope) (results []value, returns bool) {
	switch {
	case n.Is("return_statement"):
		return []value{r.eval(n.First(), s)}, true
	case n.Is("throw_statement"):
		return nil, true
	case n.Is("statement_block"):
		return r.runAll(n.Children, s.block(n.Children))
	case n.Is("else_clause"):
		return r.run(n.First(), s)
	case !holdsReturn(n):
		return nil, false
	case n.Is("if_statement"):
		holds, isCertain := truth(r.eval(n.Get("condition"), s))
		if isCertain && holds {
			return r.run(n.Get("consequence"), s)
		}
		if isCertain {
			return r.run(n.Get("alternative"), s)
		}
		return r.runEither(n.Get("consequence"), n.Get("alternative"), s)
	case n.Is("try_statement"):
		return r.runEither(n.Get("body"), n.Get("handler").Get("body"), s)
	case n.Is("switch_statement"):
		return r.runSwitch(r.eval(n.Get("value"), s), n.Get("body").Children, s)
	}
	return []value{unknown{}}, false // a loop
}

func holdsReturn(n *script.Node) bool {
	return n.Is("return_statement") || n != nil && !n.Is("expression_statement", "lexical_declaration", "function_declaration") &&
		slices.ContainsFunc(n.Children, holdsReturn)
}

func (r *renderer) runAll(statements []*script.Node, s *scope) (results []value, returns bool) {
	for _, statement := range statements {
		more, returns := r.run(statement, s)
		if results = append(results, more...); returns {
			return results, true
		}
	}
	return results, false
}

func (r *renderer) runEither(a, b *script.Node, s *scope) (results []value, returns bool) {
	first, firstReturns := r.run(a, s)
	second, secondReturns := r.run(b, s)
	return append(first, second...), firstReturns && secondReturns
}

func (r *renderer) runSwitch(subject value, cases []*script.Node, s *scope) (results []value, returns bool) {
	isMatched, mayFallIn := false, false
	var shown []string
	for _, c := range cases {
		statements, isEqual, isCertain := c.Children, true, true
		if c.Is("switch_case") {
			isEqual, isCertain = equal(subject, r.eval(c.Get("value"), s))
			statements = statements[1:]
		} else if len(statements) == 1 && slices.Contains(shown, statements[0].Text()) && c == cases[len(cases)-1] {
			return results, true // the default only repeats a case
		}
		if isMatched = isMatched || isEqual && isCertain; !isMatched && isCertain && !mayFallIn {
			continue
		}
		if len(statements) == 1 && statements[0].Is("return_statement") {
			shown = append(shown, statements[0].Text())
		}
		more, returns := r.runAll(statements, s.block(statements))
		results, mayFallIn = append(results, more...), len(statements) == 0
		if isMatched && !mayFallIn {
			return results, returns
		}
	}
	return results, false
}
