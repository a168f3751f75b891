package pen

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// scope is where a node is being drawn: in which file, and inside which instances.
type scope struct {
	doc *Document
	// prefix goes before ids: "instance/" for each instance entered.
	prefix    string
	overrides []overrides // innermost instance first
	entered   []*jsontree.Node
}

// overrides is an instance's `descendants`, seen from some depth inside it.
type overrides struct {
	layer
	path string
}

// layer is an object that gives a node properties, with the scope it was written in.
type layer struct {
	node  *jsontree.Node
	scope *scope
}

// layers stack up to one node, the strongest last.
type layers []layer

func (ls layers) find(key string) (*jsontree.Node, *scope) {
	for _, l := range slices.Backward(ls) {
		if value := l.node.Get(key); value != nil {
			return value, l.scope
		}
	}
	return nil, nil
}

func (ls layers) get(key string) *jsontree.Node {
	value, _ := ls.find(key)
	return value
}

type builder struct {
	count int
	// inherited is the last theme that a node took from its parent, which its children take as it is.
	inherited element.Theme
	// visit, if set, is told what each element is built from.
	visit func(*element.Element, layers)
}

// build returns a node as an element, or nil for an annotation.
func (b *builder) build(node *jsontree.Node, in *scope, parent *element.Element) *element.Element {
	id := node.Get("id").String()
	e := &element.Element{ID: in.prefix + id, Parent: parent}
	for _, rest, nested := strings.Cut(e.ID, "/"); nested; _, rest, nested = strings.Cut(rest, "/") {
		e.Origins = append(e.Origins, in.doc.prefix+rest)
	}
	stack := b.expand(in.overridden(node, id), e, in, id)
	nodeType := stack[0].node.Get("type").String()
	if isAnnotation(nodeType) {
		return nil
	}
	b.count++
	e.Name, e.Kind = stack.get("name").String(), kindOf(nodeType)
	e.Reusable = in.prefix == in.doc.prefix && node.Get("reusable").Is("true")
	switch own := stack.get("theme"); {
	case parent == nil:
		e.Theme = in.doc.tokens.Complete(in.doc.themes.of(own), "")
	case own == nil && parent.Theme == b.inherited:
		e.Theme = parent.Theme
	default:
		e.Theme = in.doc.tokens.Complete(in.doc.themes.of(own), parent.Theme)
		if own == nil {
			b.inherited = e.Theme
		}
	}
	readProperties(e, nodeType, stack)
	if b.visit != nil {
		b.visit(e, stack)
	}
	children, within := stack.find("children")
	for _, child := range children.Children() {
		if built := b.build(child, within, e); built != nil {
			e.Append(built)
		}
	}
	return e
}

// overridden returns a node with what the instances around it say of it.
func (s *scope) overridden(node *jsontree.Node, id string) layers {
	stack := layers{{node, s}}
	for _, set := range s.overrides {
		override := set.node.Get(set.path + id)
		if override.Get("type") != nil {
			stack = nil // a replacement
		}
		if override != nil {
			stack = append(stack, layer{override, set.scope})
		}
	}
	return stack
}

// expand puts the component beneath the layers of an instance.
func (b *builder) expand(stack layers, e *element.Element, in *scope, id string) layers {
	entered := in.entered
	for stack[0].node.Get("type").String() == "ref" && b.count < mostExpanded {
		ref := stack[0].node.Get("ref").String()
		component, doc := stack[0].scope.doc.component(ref)
		if component == nil || slices.Contains(entered, component) {
			break
		}
		entered = append(slices.Clip(entered), component)
		inside := &scope{doc: doc, prefix: e.ID + "/", entered: entered}
		for _, l := range stack {
			if descendants := l.node.Get("descendants"); descendants != nil {
				inside.overrides = append(inside.overrides, overrides{layer{descendants, l.scope}, ""})
			}
		}
		for _, outer := range in.overrides {
			inside.overrides = append(inside.overrides, overrides{outer.layer, outer.path + id + "/"})
		}
		e.Origins = append(e.Origins, doc.prefix+component.Get("id").String())
		stack = append(layers{{component, inside}}, stack...)
	}
	return stack
}

func kindOf(nodeType string) element.Kind {
	switch nodeType {
	case "frame", "group", "rectangle", "ellipse", "line":
		return element.KindBox
	case "text":
		return element.KindText
	case "icon", "icon_font":
		return element.KindIcon
	default:
		return element.KindVector
	}
}
