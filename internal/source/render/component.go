package render

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/markup"
)

// showComponent expands the component that the tag at a site calls.
func (r *renderer) showComponent(component value, props *object, at site) []*element.Element {
	f := &frame{caller: at.scope.frame, place: at.place(), props: props}
	f.props = withProbe(props, f, at.scope.module.file.Syntax)
	shown := r.expand(component, f)
	if len(shown) == 1 {
		trace := r.view.Traces[shown[0]]
		if depth := trace.frame.distance(f); depth >= 0 && depth < len(trace.Calls) {
			trace.Calls[depth].IsRoot = true
		}
	}
	return shown
}

// expand shows what a component renders in a frame.
func (r *renderer) expand(component value, f *frame) []*element.Element {
	switch c := component.(type) {
	case compound:
		return r.expand(c.component, f)
	case function:
		result := r.invoke(c, arguments{f.props, unknown{}}, f)
		at := site{f.place.Markup, &scope{module: c.scope.module, frame: f}}
		if at.node != nil {
			at.scope = &scope{module: r.module(f.place.File.Path), frame: f.caller}
		}
		if _, ok := result.(unknown); ok {
			r.leaveOpen()
		}
		return r.showOnce(c.node, f, func() []*element.Element { return r.showValue(result, at) })
	case *module:
		return r.showOnce(c, f, func() []*element.Element { return r.show(c.file.Template.Children, r.templateScope(c, f)) })
	}
	return r.leaveOpen()
}

// showOnce stops a component that calls itself. One that is only nested in its own children goes on.
func (r *renderer) showOnce(component any, f *frame, show func() []*element.Element) []*element.Element {
	f.component = component
	open := 0
	for outer := f.caller; outer != nil; outer = outer.caller {
		if outer.component == component {
			open++
		}
	}
	if open >= mostNested || open > 0 && f.props.isRuntime() {
		return r.leaveOpen()
	}
	return show()
}

// isRuntime reports whether the props hold no literal data, so that going deeper would show nothing new.
func (o *object) isRuntime() bool {
	return !slices.ContainsFunc(o.members, func(m member) bool {
		switch m.get().(type) {
		case *object, list, fragment:
			return true
		}
		return false
	})
}

// fillSlots sorts a tag's children into props: "children", "#name" for a named slot, and snippets.
func (r *renderer) fillSlots(props *object, at site) {
	children, s := at.node.Children, at.scope
	syntax := s.module.file.Syntax
	if len(children) == 1 && children[0].Kind == markup.Expression && children[0].Expr.Is("arrow_function") {
		props.set("children", r.deferred(children[0].Expr, s))
		return
	}
	content := fragment{scope: s}
	if attr := at.node.Attr("#default"); attr != nil && len(attr.Parts) > 0 {
		content.parameters = attr.Parts[0].Expr
	}
	isComponent := isComponentName(at.node.Tag) || strings.ContainsAny(at.node.Tag, "-.")
	for _, child := range children {
		if syntax == markup.JSX || syntax == markup.HTML || !isComponent {
			content.nodes = children
			break
		}
		if key, filling := slotFilled(child, s); key != "" {
			props.set(key, known(filling))
		} else {
			content.nodes = append(content.nodes, child)
		}
	}
	if len(content.nodes) > 0 {
		props.set("children", known(content))
	}
}

// slotFilled returns the prop that a component's child stands for, if it is not plain content.
func slotFilled(child *markup.Node, s *scope) (key string, filling fragment) {
	if child.Kind == markup.Snippet {
		return child.Tag, fragment{child.Children, s, child.Item}
	}
	tag := child
	if child.Kind == markup.Choice && len(child.Children[0].Children) > 0 {
		tag = child.Children[0].Children[0] // <template v-if="…" #name>
	}
	filling = fragment{nodes: []*markup.Node{child}, scope: s}
	for _, attr := range tag.Attrs {
		switch {
		case attr.Name == "slot" && len(attr.Parts) == 1:
			return slotKey(attr.Parts[0].Text), filling
		case strings.HasPrefix(attr.Name, "#") && tag.Tag == "template":
			if len(attr.Parts) > 0 {
				filling.parameters = attr.Parts[0].Expr
			}
			return slotKey(attr.Name[1:]), filling
		}
	}
	return "", filling
}

func slotKey(name string) string {
	if name == "" || name == "default" {
		return "children"
	}
	return "#" + name
}

// slot returns what a <slot> shows.
func (r *renderer) slot(at site) value {
	props := r.props(at)
	called, _ := plain(props.own("name"))
	if filling := at.scope.frame.props.own(slotKey(called)); filling != nil {
		if _, isText := filling.(text); isText {
			return filling
		}
		return r.apply(filling, arguments{props}, at.scope)
	}
	if at.scope.frame.props.isOpen && len(at.node.Children) == 0 {
		r.leaveOpen()
	}
	return fragment{nodes: at.node.Children, scope: at.scope}
}
