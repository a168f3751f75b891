package render

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// templateScope returns the scope of one use of a Vue, Svelte or Astro component.
func (r *renderer) templateScope(m *module, f *frame) *scope {
	r.noteSheets(m)
	globals := &scope{module: m, frame: f}
	s := globals.child()
	s.declared = m.declared
	slots := &object{}
	for _, member := range f.props.members {
		if name, ok := strings.CutPrefix(member.key, "#"); ok {
			slots.set(name, known(true))
		} else if member.key == "children" {
			slots.set("default", known(true))
		}
	}
	switch m.file.Syntax {
	case markup.Vue:
		globals.define("$slots", known(slots))
		globals.define("useSlots", known(builtin(func(arguments) value { return slots })))
		globals.define("$style", known(sheet(m.path)))
		globals.define("useCssModule", known(builtin(func(arguments) value { return sheet(m.path) })))
		r.declareVueProps(s)
	case markup.Svelte:
		globals.define("$$slots", known(slots))
		globals.define("$$props", known(f.props))
		globals.define("$$restProps", known(f.props.without("class", "children")))
	case markup.Astro:
		slots.set("has", known(builtin(func(args arguments) value {
			name, _ := plain(args.at(0))
			return slots.find(name) != nil
		})))
		astro := &object{isOpen: true}
		astro.set("props", known(f.props))
		astro.set("slots", known(slots))
		globals.define("Astro", known(astro))
	}
	return s
}

// declareVueProps gives the props their defaults, and lets the template see them by name.
func (r *renderer) declareVueProps(s *scope) {
	m, f, globals := s.module, s.frame, s.parent
	given, defaults := f.props, r.vueProps(s)
	f.props = given.without()
	var names []string
	for _, prop := range defaults.members {
		names = append(names, prop.key)
		f.props.set(prop.key, withDefault(later(func() value { return r.member(given, prop.key) }), prop.lazy))
		globals.define(prop.key, f.props.find(prop.key))
	}
	for _, prop := range given.members { // those declared by a type from another file
		if globals.values[prop.key] == nil && m.imports[prop.key].specifier == "" && bytes.Contains(m.text, []byte("defineProps<")) {
			globals.define(prop.key, prop.lazy)
		}
	}
	globals.define("$props", known(f.props))
	globals.define("$attrs", known(given.without(append(names, "children")...)))
	if !slices.Contains(names, "class") && !bytes.Contains(m.text, []byte("inheritAttrs: false")) && !bytes.Contains(m.text, []byte("props.class")) {
		f.heirs = rootsOf(m.file.Template)
	}
}

// vueProps returns the props that a component declares, each with its default.
func (r *renderer) vueProps(s *scope) *object {
	props := &object{}
	options := objectOf(r.eval(s.module.exports["default"].value, s))
	declared := options.own("props")
	if data := options.own("data"); data != nil {
		for _, m := range objectOf(r.apply(data, nil, s)).members {
			s.parent.define(m.key, later(func() value { return state(m.get()) }))
		}
	}
	var defaults value
	for _, program := range s.module.file.Scripts {
		if call := callTo("defineProps", program); call != nil {
			declared = r.eval(call.Get("arguments").First(), s)
			for _, name := range typeMembers(call.Get("type_arguments").First(), program) {
				props.set(name, known(nil))
			}
		}
		if call := callTo("withDefaults", program); call != nil {
			defaults = r.arguments(call.Get("arguments"), s).at(1)
		}
	}
	made := func(v value) value { // the default of an array or object is a function that makes it
		if _, ok := v.(function); ok {
			return r.apply(v, nil, s)
		}
		return v
	}
	if names, ok := declared.(list); ok {
		for _, it := range names {
			name, _ := plain(it.get())
			props.set(name, known(nil))
		}
	}
	for _, m := range objectOf(declared).members {
		props.set(m.key, later(func() value { return made(objectOf(m.get()).own("default")) }))
	}
	for _, m := range objectOf(defaults).members {
		props.set(m.key, later(func() value { return made(m.get()) }))
	}
	return props
}

// typeMembers returns the members of a type that is written out, or declared in the same script.
func typeMembers(n, program *script.Node) (names []string) {
	if n.Is("type_identifier") {
		for declaration := range program.All() {
			if declaration.Is("interface_declaration", "type_alias_declaration") && declaration.Get("name").Text() == n.Text() {
				return append(typeMembers(declaration.Get("body"), nil), typeMembers(declaration.Get("value"), nil)...)
			}
		}
	}
	if n.Is("property_signature") {
		return []string{strings.Trim(n.Get("name").Text(), `"'`)}
	}
	if n != nil {
		for _, child := range n.Children {
			names = append(names, typeMembers(child, program)...)
		}
	}
	return names
}

// rootsOf returns the tags that may each be all that a node shows.
func rootsOf(node *markup.Node) (roots []*markup.Node) {
	switch {
	case node.Kind == markup.Element:
		return []*markup.Node{node}
	case node.Kind == markup.Choice || len(node.Children) == 1 && node.Kind != markup.Each:
		for _, child := range node.Children {
			roots = append(roots, rootsOf(child)...)
		}
	}
	return roots
}

// inherit adds the class and style of a Vue component's tag to the props of its root.
func inherit(props, outer *object) {
	class, style := props.find("class"), props.find("style")
	props.set("class", later(func() value { return joinClasses(arguments{valueOf(class), outer.own("class")}, false) }))
	props.set("style", later(func() value { return listOf(valueOf(style), outer.own("style")) }))
	for _, key := range []string{"placeholder", "id"} {
		if props.find(key) == nil {
			props.set(key, later(func() value { return outer.own(key) }))
		}
	}
}

// withLocals returns the scope in which nodes see the snippets and constants among them.
func (r *renderer) withLocals(nodes []*markup.Node, outer *scope) *scope {
	s := outer
	for _, node := range nodes {
		if node.Kind != markup.Snippet && node.Kind != markup.Const {
			continue
		}
		if s == outer {
			s = outer.child()
		}
		if node.Kind == markup.Snippet {
			s.define(node.Tag, known(fragment{node.Children, s, node.Item}))
		} else {
			r.bind(node.Item, r.deferred(node.Expr, s), s)
		}
	}
	return s
}

func (r *renderer) showChoice(choice *markup.Node, s *scope) (shown []*element.Element) {
	isDecided := true
	for _, branch := range choice.Children {
		holds, isCertain := true, true
		if branch.Expr != nil {
			holds, isCertain = truth(r.eval(branch.Expr, s))
		}
		if isDecided = isDecided && isCertain; holds || !isCertain {
			shown = append(shown, r.show(branch.Children, s)...)
		}
		if holds && isCertain {
			break
		}
	}
	if !isDecided {
		optional(shown)
	}
	return shown
}

func (r *renderer) showEach(at site) []*element.Element {
	over := r.eval(at.node.Expr, at.scope)
	body := func(v, index value) value {
		s := at.scope.child()
		r.bind(at.node.Item, known(v), s)
		r.bind(at.node.Index, known(index), s)
		return fragment{nodes: at.node.Children, scope: s}
	}
	var items list
	switch v := over.(type) {
	case number:
		items = counted(v, 1).mapped(body)
	case *object:
		if length := v.own("length"); length != nil {
			items = counted(length, 0).mapped(body)
			break
		}
		items = entries(v, "entries").mapped(func(pair, _ value) value {
			return body(r.member(pair, "1"), r.member(pair, "0"))
		})
	default:
		items = itemsOf(over).mapped(body)
	}
	shown := r.showValue(items, at)
	if otherwise := at.node.Otherwise; otherwise != nil && (len(items) == 0 || !items.isExact()) {
		shown = append(shown, optional(r.show(otherwise.Children, at.scope))...)
	}
	return shown
}
