package pen

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/jsontree"
)

func (d *Document) listScreens(previous *Document) {
	known := map[int][]*screen{}
	for _, s := range previous.screens {
		known[len(s.node.Raw())] = append(known[len(s.node.Raw())], s)
	}
	for _, node := range d.tree.Root.Get("children").Children() {
		next := screen{node: node, owner: d}
		alike := known[len(node.Raw())]
		if i := slices.IndexFunc(alike, next.sameBytes); i >= 0 {
			next.heading = alike[i].heading
		} else if node.IsObject() && !isAnnotation(node.Peek("type")) {
			next.heading = &heading{d.prefix + node.Peek("id"), node.Peek("name"), bytes.Contains(node.Raw(), []byte(`"reusable"`))}
		} else {
			continue
		}
		d.screens = append(d.screens, &next)
	}
}

func (s *screen) sameBytes(other *screen) bool {
	return other != nil && (s.heading == other.heading || bytes.Equal(s.node.Raw(), other.node.Raw()))
}

// changedFrom returns the screens whose bytes the other version does not have.
func (d *Document) changedFrom(other *Document) []*screen {
	return slices.DeleteFunc(slices.Clone(d.all), func(s *screen) bool { return s.sameBytes(other.byID[s.id]) })
}

// keepScreens takes over the built screens that nothing has touched: not their own
// bytes, nor the variables and components that they draw on.
func (d *Document) keepScreens(previous *Document) {
	if previous == nil || !slices.EqualFunc(d.parts(), previous.parts(), sameVariables) {
		return
	}
	if slices.ContainsFunc(append(previous.changedFrom(d), d.changedFrom(previous)...), func(s *screen) bool { return s.hasComponents }) {
		return
	}
	for _, s := range d.all {
		if before := previous.byID[s.id]; s.sameBytes(before) {
			s.built, s.index = before.built, before.index
		}
	}
}

func sameVariables(a, b *Document) bool {
	same := func(key string) bool { return bytes.Equal(a.tree.Root.Get(key).Raw(), b.tree.Root.Get(key).Raw()) }
	return same("variables") && same("themes")
}

func (s *screen) element() *element.Element {
	if s.built == nil {
		b := builder{}
		s.built = b.build(s.node, &scope{doc: s.owner, prefix: s.owner.prefix}, nil)
	}
	return s.built
}

func (s *screen) find(id string) *element.Element {
	if s.index == nil {
		s.index = element.Index([]*element.Element{s.element()})
	}
	return s.index[id]
}

func elements(screens []*screen) []*element.Element {
	roots := make([]*element.Element, len(screens))
	for i, s := range screens {
		roots[i] = s.element()
	}
	return roots
}

// Screens returns every top-level node, with instances expanded.
func (d *Document) Screens() []*element.Element { return elements(d.all) }

// Release frees what was built of a top-level node. It is built anew when it is next asked for.
func (d *Document) Release(id string) {
	if s := d.byID[id]; s != nil && !s.hasComponents {
		s.built, s.index, s.sites = nil, nil, nil
		s.node.Release()
	}
}

// ScreenName returns the name of the top-level node with the given ID.
func (d *Document) ScreenName(id string) string {
	if s := d.byID[id]; s != nil {
		return s.name
	}
	return ""
}

// HoldsComponents reports whether a top-level node defines components, which serve other screens.
func (d *Document) HoldsComponents(id string) bool {
	return d.byID[id] != nil && d.byID[id].hasComponents
}

// component finds the node that a ref names, and the file that holds it.
func (d *Document) component(ref string) (*jsontree.Node, *Document) {
	if alias, id, imported := strings.Cut(ref, ":"); imported {
		for _, library := range d.libraries {
			if library.prefix == d.prefix+alias+":" {
				return library.component(id)
			}
		}
	}
	if d.components == nil {
		d.components = map[string]*jsontree.Node{}
		for _, s := range d.screens {
			if s.hasComponents {
				walkNodes(s.node, func(node *jsontree.Node) {
					if node.Get("reusable").Is("true") {
						d.components[node.Get("id").String()] = node
					}
				})
			}
		}
	}
	return d.components[ref], d
}

// walkNodes visits a node and those written inside it, overrides included.
func walkNodes(node *jsontree.Node, visit func(*jsontree.Node)) {
	visit(node)
	for _, key := range []string{"children", "descendants"} {
		for _, child := range node.Get(key).Children() {
			walkNodes(child, visit)
		}
	}
}

func isAnnotation(nodeType string) bool {
	return nodeType == "note" || nodeType == "prompt" || nodeType == "context"
}
