package render

import (
	"bytes"
	"strconv"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// scope holds the names of a block. Each is evaluated only when something shown needs it.
type scope struct {
	parent *scope
	module *module
	// frame is the component being expanded; nil at the top of a script.
	frame    *frame
	declared map[string]*script.Node
	values   map[string]*lazy
}

// frame is one use of a component.
type frame struct {
	// caller is the component in whose code the tag is written; nil for a target.
	caller *frame
	place  Place
	props  *object
	// component is the function or template that is called.
	component any
	// heirs are the root tags of a Vue template, which inherit its class and style.
	heirs []*markup.Node
}

// distance returns how many calls out from f another frame lies, or -1.
func (f *frame) distance(outer *frame) int {
	for depth := 0; f != nil; f, depth = f.caller, depth+1 {
		if f == outer {
			return depth
		}
	}
	return -1
}

// calls returns the component tags that were expanded to reach f, innermost first.
func (f *frame) calls() []Call {
	var room [16]Call
	calls := room[:0]
	for ; f != nil && f.place.Markup != nil; f = f.caller {
		calls = append(calls, Call{Place: f.place})
	}
	return append([]Call(nil), calls...)
}

func (s *scope) child() *scope { return &scope{parent: s, module: s.module, frame: s.frame} }

// block returns the scope of a list of statements.
func (s *scope) block(statements []*script.Node) *scope {
	inner := s.child()
	inner.declared = map[string]*script.Node{}
	for _, statement := range statements {
		declare(statement, inner.declared)
	}
	return inner
}

func (s *scope) define(name string, v *lazy) {
	if s.values == nil {
		s.values = map[string]*lazy{}
	}
	s.values[name] = v
}

// lookup returns what a name stands for, where it is written at an offset.
func (r *renderer) lookup(name string, at int, s *scope) value {
	for in := s; in != nil; in = in.parent {
		if declaration := in.declared[name]; declaration != nil && in.values[name] == nil {
			r.bindDeclaration(name, declaration, in)
		}
		if found := in.values[name]; found != nil {
			return found.get()
		}
	}
	if imported, ok := s.module.imports[name]; ok {
		return pickedAt(r.imported(name, imported, s.module), name, at, s)
	}
	if name == "undefined" {
		return nil
	}
	if s.module.file.Syntax == markup.Vue && s.frame != nil {
		if found, ok := r.automaticImport(name); ok {
			return found
		}
	}
	return foreign{name: name}
}

func (r *renderer) imported(name string, from reference, m *module) value {
	key := importKey{m, name}
	v, ok := r.imports[key]
	if !ok {
		v = r.follow(from, name, m)
		r.imports[key] = v
	}
	return v
}

type importKey struct {
	module *module
	name   string
}

// pickedAt notes where something foreign is named, which is where an icon is changed.
func pickedAt(v value, name string, at int, s *scope) value {
	f, ok := v.(foreign)
	if !ok {
		return v
	}
	f.written = mention{name, at, s}
	return f
}

// mention is an identifier at an offset; the zero one is written nowhere.
type mention struct {
	name  string
	at    int
	scope *scope
}

func (m mention) part() part {
	if m.scope == nil {
		return part{}
	}
	span := edit.Span{Start: m.at, End: m.at + len(m.name)}
	return part{Piece: Piece{Path: m.scope.module.path, Span: span, Quoting: InName, Text: m.name}, owner: m.scope.frame}
}

func (r *renderer) bindDeclaration(name string, declaration *script.Node, s *scope) {
	switch declaration.Kind {
	case "function_declaration", "class_declaration":
		s.define(name, known(function{declaration, s}))
	case "enum_declaration":
		s.define(name, known(r.enum(declaration, s)))
	case "assignment_expression":
		s.define(name, r.deferred(declaration.Get("right"), s))
	default:
		r.bind(declaration.Get("name"), later(func() value { return r.variable(declaration, s) }), s)
	}
}

func (r *renderer) deferred(n *script.Node, s *scope) *lazy {
	return later(func() value { return r.eval(n, s) })
}

func (r *renderer) enum(declaration *script.Node, s *scope) *object {
	members := &object{}
	for _, m := range declaration.Get("body").Children {
		if m.Is("enum_assignment") {
			members.set(m.Get("name").Text(), r.deferred(m.Get("value"), s))
		} else {
			members.set(m.Text(), known(computed(m.Text())))
		}
	}
	return members
}

// bind defines the names of a pattern as the parts of a value.
func (r *renderer) bind(pattern *script.Node, v *lazy, s *scope) {
	switch {
	case pattern.Is("identifier", "shorthand_property_identifier_pattern"):
		s.define(pattern.Text(), v)
	case pattern.Is("assignment_pattern", "object_assignment_pattern"):
		r.bind(pattern.Get("left"), withDefault(v, r.deferred(pattern.Get("right"), s)), s)
	case pattern.Is("object_pattern"):
		r.bindMembers(pattern, v, s)
	case pattern.Is("array_pattern"):
		for _, child := range pattern.Children {
			// Counting commas, as an item may be left out.
			position := bytes.Count(s.module.text[pattern.Start:child.Start], []byte(","))
			if child.Is("rest_pattern") {
				r.bind(child.First(), later(func() value { return slice(itemsOf(v.get()), arguments{number{n: float64(position)}}) }), s)
			} else {
				r.bind(child, later(func() value { return r.member(v.get(), strconv.Itoa(position)) }), s)
			}
		}
	}
}

func (r *renderer) bindMembers(pattern *script.Node, v *lazy, s *scope) {
	var taken []string
	for _, child := range pattern.Children {
		key, target := child.Text(), child
		switch child.Kind {
		case "rest_pattern":
			r.bind(child.First(), later(func() value { return objectOf(v.get()).without(taken...) }), s)
			continue
		case "pair_pattern":
			key, _ = child.Key()
			target = child.Get("value")
		case "object_assignment_pattern":
			key = child.Get("left").Text()
		}
		taken = append(taken, key)
		r.bind(target, later(func() value { return r.member(v.get(), key) }), s)
	}
}

// objectOf returns a value as an object, of which nothing may be known.
func objectOf(v value) *object {
	if o, ok := v.(*object); ok {
		return o
	}
	return &object{isOpen: v != nil}
}

func withDefault(v, fallback *lazy) *lazy {
	return later(func() value {
		return armsOf(v.get()).each(func(arm value) value {
			if u, ok := arm.(unknown); arm == nil || ok && u.mayBeUnset || isProbe(arm) && !isFalse(fallback.get()) {
				return fallback.get()
			}
			return arm
		})
	})
}
