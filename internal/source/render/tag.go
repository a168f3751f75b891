package render

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/markup"
)

// showTag shows an HTML tag or a component.
func (r *renderer) showTag(at site) []*element.Element {
	props := r.props(at)
	kind := r.kindOf(at, props)
	shows := props.find("v-show")
	if shows != nil && isFalse(shows.get()) {
		return nil
	}
	shown := r.showAs(kind, props, at)
	if shows != nil && !isTrue(shows.get()) {
		optional(shown)
	}
	return shown
}

// kindOf returns what a tag stands for: the name of an HTML tag, or a component.
func (r *renderer) kindOf(at site, props *object) value {
	tag, s := at.node.Tag, at.scope
	isVue := s.module.file.Syntax == markup.Vue
	switch {
	case isVue && (tag == "component" || tag == "Component") && props.find("is") != nil:
		if called, ok := plain(props.own("is")); ok && isComponentName(called) {
			return r.automaticComponent(called)
		}
		return props.own("is")
	case tag == "svelte:component" || tag == "svelte:element":
		return props.own("this")
	case strings.HasPrefix(tag, "svelte:"):
		return foreign{name: pascal(strings.TrimPrefix(tag, "svelte:"))}
	case s.module.file.Syntax == markup.HTML:
		return r.tagName(strings.ToLower(tag))
	case isVue && (strings.Contains(tag, "-") || slices.Contains([]string{"transition", "teleport", "suspense"}, tag)):
		tag = pascal(tag)
	case !isComponentName(tag) && !strings.Contains(tag, "."):
		return r.tagName(tag)
	}
	names := strings.Split(tag, ".")
	start := at.node.Start + len("<")
	kind := r.lookup(names[0], start, s)
	for i, key := range names[1:] {
		start += len(names[i]) + len(".")
		_, isForeign := kind.(foreign)
		if kind = r.member(kind, key); isForeign {
			kind = pickedAt(kind, key, start, s)
		}
	}
	if f, ok := kind.(foreign); ok && f.from == "" && isVue {
		return r.automaticComponent(tag)
	}
	if _, ok := kind.(unknown); ok {
		return foreign{from: runtime, name: names[len(names)-1]}
	}
	return kind
}

func (r *renderer) tagName(tag string) value {
	name := r.tagNames[tag]
	if name == nil {
		name = computed(tag)
		r.tagNames[tag] = name
	}
	return name
}

// props returns a tag's attributes, children and slots.
func (r *renderer) props(at site) *object {
	props, s := &object{members: make([]member, 0, len(at.node.Attrs)+1)}, at.scope
	isTemplate := s.module.file.Syntax != markup.JSX
	for _, attr := range at.node.Attrs {
		v, key := later(func() value { return r.attribute(attr, s) }), attr.Name
		if toggled, ok := strings.CutPrefix(key, "class:"); ok {
			if key = "class"; toggled != "list" {
				v = toggledClass(attr, toggled, v, s)
			}
		}
		switch before := props.find(key); {
		case key == "...":
			props.spread(v.get())
		case isTemplate && key == "class":
			props.set(key, later(func() value { return joinClasses(arguments{valueOf(before), v.get()}, false) }))
		case isTemplate && key == "style" && before != nil:
			props.set(key, known(list{{lazy: before}, {lazy: v}}))
		case s.module.file.Syntax == markup.Vue && strings.Contains(key, "-") && !strings.HasPrefix(key, "v-"):
			props.set(key, v)
			props.set(camel(key), v)
		default:
			props.set(key, v)
		}
	}
	if s.frame != nil && slices.Contains(s.frame.heirs, at.node) {
		inherit(props, s.frame.props)
	}
	r.fillSlots(props, at)
	return props
}

func valueOf(l *lazy) value {
	if l == nil {
		return nil
	}
	return l.get()
}

func (r *renderer) attribute(attr *markup.Attr, s *scope) value {
	var room [4]value
	values := room[:0]
	for _, p := range attr.Parts {
		if p.Kind == markup.Text {
			values = append(values, text{parts: []part{written(site{p, s}, InAttribute, attr.Quote)}})
		} else {
			values = append(values, handedIn(r.eval(p.Expr, s), s.frame))
		}
	}
	switch len(values) {
	case 0:
		return true
	case 1:
		return values[0]
	}
	return concatenate(values...)
}

// handedIn credits a constant's parts to the component that first puts them in an attribute.
func handedIn(v value, f *frame) value {
	switch v := v.(type) {
	case either:
		return v.each(func(arm value) value { return handedIn(arm, f) })
	case text:
		if !slices.ContainsFunc(v.parts, func(p part) bool { return p.owner == nil }) {
			break
		}
		v.parts = slices.Clone(v.parts)
		for i := range v.parts {
			if v.parts[i].owner == nil {
				v.parts[i].owner = f
			}
		}
		return v
	}
	return v
}

// showAs shows the tag at a site as a kind of thing.
func (r *renderer) showAs(kind value, props *object, at site) (shown []*element.Element) {
	if at.node == nil || r.isFull() {
		return r.leaveOpen()
	}
	switch kind.(type) {
	case text, foreign:
		if replacement, ok := props.own("render").(fragment); ok && len(replacement.nodes) == 1 {
			return r.showInstead(site{replacement.nodes[0], replacement.scope}, props)
		}
	}
	switch kind := kind.(type) {
	case nil, bool:
		return nil
	case text:
		tag, _ := plain(kind)
		return r.showHTML(tag, props, at)
	case either:
		return r.showEither(kind, props, at)
	case compound:
		return r.showAs(kind.component, props, at)
	case nested:
		return r.showNested(kind)
	case context:
		return r.showValue(props.own("children"), at)
	case styled:
		shown = r.showAs(kind.base, props, at)
		if len(shown) == 1 {
			trace := r.view.Traces[shown[0]]
			trace.CSS = append(trace.CSS, piecesOf(kind.css, at.scope.frame)...)
		}
	case foreign:
		return r.showForeign(kind, props, at)
	case function, *module:
		shown = r.showComponent(kind, props, at)
	default:
		return r.showForeign(foreign{name: at.node.Tag}, props, at)
	}
	name(shown, at.node.Tag)
	return shown
}

// showEither shows each thing that a tag may be. Of those that would show alike, such as
// a link and a button, it shows one.
func (r *renderer) showEither(kinds either, props *object, at site) (shown []*element.Element) {
	isWrapper := func(kind value) bool {
		switch kind := kind.(type) {
		case foreign:
			return !kind.isIcon()
		case text, unknown:
			return true
		}
		return false
	}
	if !slices.ContainsFunc(kinds, func(kind value) bool { return !isWrapper(kind) }) {
		return r.showAs(kinds[len(kinds)-1], props, at)
	}
	for _, kind := range kinds {
		shown = append(shown, optional(r.showAs(kind, props, at))...)
	}
	return shown
}

func (r *renderer) showHTML(tag string, props *object, at site) []*element.Element {
	inputType, _ := plain(props.own("type"))
	switch {
	case slices.Contains([]string{"script", "head", "meta", "title", "style", "link", "noscript", "template", "source", "datalist"}, tag),
		tag == "input" && inputType == "hidden":
		return nil
	case tag == "html":
		return r.showValue(props.own("children"), at)
	}
	e := r.showBox(props, at)
	if e == nil {
		return nil
	}
	if e.Source.Tag = tag; tag == "svg" {
		e.Kind = element.KindVector
		return []*element.Element{e}
	}
	if called := props.find("data-lucide"); called != nil {
		r.drawIcon(e, called.get())
	} else if !r.drawIconOfClass(e) {
		r.fill(e, func() []*element.Element { return r.showContent(tag, props, at) })
	}
	return []*element.Element{e}
}

// hidesValue is true for an input whose value is submitted, and never shown.
func hidesValue(input *markup.Node) bool {
	kind := input.Attr("type")
	return kind != nil && len(kind.Parts) == 1 && slices.Contains([]string{"radio", "checkbox", "hidden"}, kind.Parts[0].Text)
}

func (r *renderer) showContent(tag string, props *object, at site) []*element.Element {
	switch {
	case tag == "input" && hidesValue(at.node):
		return nil
	case tag == "input" || tag == "textarea":
		if message, ok := r.translate(translator{}, arguments{props.own("data-i18n-placeholder")}); ok {
			return r.showValue(message, at)
		}
		return r.orUnseen(r.showProp(props, at, "placeholder", "value", "defaultValue"), props, at)
	case props.find("dangerouslySetInnerHTML") != nil || props.find("v-html") != nil || props.find("set:html") != nil:
		return r.showRaw(props, at)
	case props.find("data-i18n") != nil:
		return r.showTranslated(props, at)
	case tag == "img" || tag == "hr":
		return nil
	case props.find("children") == nil:
		return r.orUnseen(r.showProp(props, at, "v-text", "set:text"), props, at)
	}
	return r.showValue(props.own("children"), at)
}

// showRaw shows a string of HTML, which can be followed only if it is plain words.
func (r *renderer) showRaw(props *object, at site) []*element.Element {
	html := firstOf(props, "v-html", "set:html")
	if html == nil {
		html = r.member(props.own("dangerouslySetInnerHTML"), "__html")
	}
	return r.showValue(armsOf(html).each(func(arm value) value {
		if whole, ok := plain(arm); !ok || strings.ContainsAny(whole, "<&") {
			r.leaveOpen()
			return unknown{}
		}
		words := concatenate(arm)
		for i := range words.parts {
			words.parts[i].IsHTML = true
		}
		return words
	}), at)
}

// showTranslated shows the message that a script puts in a tag with data-i18n, in place of what is written there.
func (r *renderer) showTranslated(props *object, at site) []*element.Element {
	if message, ok := r.translate(translator{}, arguments{props.own("data-i18n")}); ok {
		return r.showValue(message, at)
	}
	return r.showValue(props.own("children"), at)
}

// orUnseen gives a tag that shows nothing a hole for the text that a spread of unknown props may bring.
func (r *renderer) orUnseen(shown []*element.Element, props *object, at site) []*element.Element {
	if len(shown) > 0 || !props.isOpen {
		return shown
	}
	return optional(r.showValue(unknown{}, at))
}

// showProp shows the first of some props that is set.
func (r *renderer) showProp(props *object, at site, keys ...string) []*element.Element {
	for _, key := range keys {
		if shown := r.showValue(props.own(key), at); len(shown) > 0 {
			return shown
		}
	}
	return nil
}

// showBox makes a tag's element, still empty; nil if only screen readers are to find it.
func (r *renderer) showBox(props *object, at site) *element.Element {
	classes := classParts(joinClasses(arguments{props.own("class"), props.own("className")}, false))
	isHidden := isTrue(props.own("hidden"))
	if isForScreenReaders(classes) || isHidden && at.scope.module.file.Syntax != markup.HTML {
		return nil
	}
	e, trace := r.newElement(element.KindBox, at)
	e.Source.Optional = isHidden // in plain HTML, until a script shows it
	r.setClasses(e, classes)
	trace.ID, _ = plain(props.own("id"))
	addStyle(trace, props.own("style"), at)
	for _, key := range []string{"aria-label", "title", "alt", "id", "name", "data-slot", "data-testid"} {
		label, _ := plain(props.own(key))
		name([]*element.Element{e}, label)
	}
	return e
}

// fill gives an element its children.
func (r *renderer) fill(e *element.Element, children func() []*element.Element) {
	outer := r.parent
	r.parent = e
	for _, child := range children() {
		e.Append(child)
	}
	r.parent = outer
}
