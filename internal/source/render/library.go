package render

import (
	"slices"
	"strings"
)

// compound is a component with others attached, as Object.assign(Card, {Header}) makes.
type compound struct {
	component value
	parts     *object
}

// styled is a component of styled-components or Emotion.
type styled struct {
	base value
	css  []part
}

func (s styled) with(template value) styled {
	if t, ok := template.(text); ok {
		s.css = slices.Concat(s.css, t.parts)
	}
	return s
}

// created is what createElement returns.
type created struct {
	kind  value
	props *object
	// at is a stand-in for the tag that is not written.
	at site
}

func (f foreign) isStyled() bool {
	return f.name == "styled" && f.from != ""
}

// member returns a member of something foreign. That of a global other than a constructor is plain data.
func (f foreign) member(key string) value {
	switch {
	case f.isStyled():
		return styled{base: computed(key)}
	case f.from == "" && !isComponentName(f.name) && f.name != "$derived":
		return unknown{}
	case f.from == "" && f.name != "React":
		return foreign{name: f.name + "." + key}
	}
	return foreign{from: f.from, name: key}
}

// library calls a function of a framework or of the language.
func (r *renderer) library(f foreign, args arguments, s *scope) value {
	first := args.at(0)
	switch f.name {
	case "useMemo", "computed", "$derived.by", "createMemo":
		if getter := objectOf(first).own("get"); getter != nil {
			first = getter
		}
		return r.apply(first, nil, s)
	case "$derived", "$bindable", "unref", "$rt", "toRefs", "markRaw", "readonly", "Object.freeze", "String", "Boolean", "createPortal", "css", "defineComponent":
		return first
	case "lazy", "dynamic", "defineAsyncComponent":
		loaded := r.apply(first, nil, s)
		switch loaded.(type) {
		case namespace, *object:
			return r.member(loaded, "default")
		}
		return loaded
	case "resolveComponent":
		name, _ := plain(first)
		return r.automaticComponent(name)
	case "defineProps", "withDefaults", "$props", "useAttrs":
		if s.frame != nil {
			return s.frame.props
		}
	case "createElement", "h":
		props := &object{}
		if props.spread(args.at(1)); len(args) > 2 {
			props.set("children", known(listOf(args[2:]...)))
		}
		return created{kind: first, props: props}
	case "useRender":
		options := objectOf(first)
		props := objectOf(options.own("props")).without("render")
		props.set("render", known(options.own("render")))
		return created{kind: withDefault(known(options.own("defaultTagName")), known(computed("div"))).get(), props: props}
	case "mergeProps":
		props := &object{}
		var classes arguments
		for _, arg := range args {
			props.spread(arg)
			classes = append(classes, objectOf(arg).own("className"))
		}
		props.set("className", known(joinClasses(classes, false)))
		return props
	case "cloneElement":
		return first
	case "Object.assign":
		if _, isObject := first.(*object); !isObject {
			return compound{first, objectOf(args.at(1))}
		}
	case "Object.entries", "Object.keys", "Object.values":
		return entries(first, strings.TrimPrefix(f.name, "Object."))
	case "Array":
		return counted(first, 0).mapped(func(_, _ value) value { return nil })
	case "Array.from":
		items := itemsOf(first)
		if o, ok := first.(*object); ok {
			items = counted(o.own("length"), 0)
		}
		if len(args) > 1 {
			return r.listMethod(items, "map", args[1:], s)
		}
		return items
	case "styled":
		return styled{base: first}
	case "twMerge":
		return joinClasses(args, true)
	case "extendTailwindMerge":
		return foreign{from: f.from, name: "twMerge"}
	case "cva", "tv":
		return r.variants(args, f.name == "tv")
	case "useState":
		if _, isKey := first.(text); isKey && f.from == "" { // Nuxt's, which is a ref
			return unknown{}
		}
		return listOf(r.initialData(first, s), unknown{})
	case "useContext", "use":
		if c, ok := first.(context); ok {
			return c.get()
		}
	}
	if isStateMaker(f.name) {
		return state(first)
	}
	if isTranslatorMaker(f.name) {
		return newTranslator(args)
	}
	if isClassJoiner(f.name) || f.from == "clsx" || f.from == "classnames" {
		return joinClasses(args, f.name == "cn")
	}
	return unknown{}
}

// entries returns the "entries", "keys" or "values" of an object.
func entries(of value, which string) list {
	o := objectOf(of)
	if o.isOpen {
		return runtimeList()
	}
	items := list{}
	for _, m := range o.members {
		it := item{lazy: m.lazy}
		if m.pair != nil {
			it.entry = &Entry{File: m.pair.scope.module.file, Item: m.pair.node}
		}
		switch {
		case o.find(m.key) != m.lazy:
			continue // a later member replaces it
		case which == "keys":
			it.lazy = known(m.keyText())
		case which == "entries":
			it.lazy = known(list{{lazy: known(m.keyText())}, {lazy: m.lazy}})
		}
		items = append(items, it)
	}
	return items
}
