package pen

import (
	"bytes"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"s2c/internal/element"
	"s2c/internal/fault"
	"s2c/internal/jsontree"
)

func (d *Document) listScreens(previous *Document) {
	bySize, byPlace := map[int][]*screen{}, map[int]*screen{}
	for _, s := range previous.screens {
		bySize[len(s.node.Raw())], byPlace[s.place] = append(bySize[len(s.node.Raw())], s), s
	}
	for place, node := range d.tree.Root.Get("children").Children() {
		next := screen{node: node, place: place, owner: d}
		alike := bySize[len(node.Raw())]
		if node.IsKept() && byPlace[place] != nil {
			next.heading = byPlace[place].heading
		} else if i := slices.IndexFunc(alike, next.sameBytes); i >= 0 {
			next.heading = alike[i].heading
		} else if node.IsObject() && !isAnnotation(node.Peek("type")) {
			next.heading = &heading{id: d.prefix + node.Peek("id"), name: node.Peek("name"), hasComponents: bytes.Contains(node.Raw(), []byte(`"reusable"`))}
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

// elements builds screens, on every core.
func (d *Document) elements(screens []*screen) []*element.Element {
	// A screen comes twice where another has its ID.
	unbuilt := slices.DeleteFunc(slices.Clone(d.all), func(s *screen) bool { return s.built != nil || !slices.Contains(screens, s) })
	d.inParallel(unbuilt, func(s *screen) { s.element() })
	roots := make([]*element.Element, len(screens))
	for i, s := range screens {
		roots[i] = s.element()
	}
	return roots
}

// inParallel is for work that changes nothing but its own screen.
func (d *Document) inParallel(screens []*screen, work func(*screen)) {
	const fewest = 4
	if len(screens) < fewest {
		for _, s := range screens {
			work(s)
		}
		return
	}
	for _, part := range d.parts() {
		part.readComponents() // which all screens share
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for some := range slices.Chunk(screens, 1+len(screens)/(4*runtime.GOMAXPROCS(0))) {
		workers.Go(func() (err error) {
			defer fault.Catch(&err)
			for _, s := range some {
				work(s)
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		panic(err) // where the caller can catch it
	}
}

// Screens returns every top-level node, with instances expanded.
func (d *Document) Screens() []*element.Element { return d.elements(d.all) }

// ScreensWith returns the top-level nodes with some of the [Document.ScreenIDs].
func (d *Document) ScreensWith(ids []string) []*element.Element {
	screens := make([]*screen, len(ids))
	for i, id := range ids {
		screens[i] = d.byID[id]
	}
	return d.elements(screens)
}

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
	d.readComponents()
	return d.components[ref], d
}

func (d *Document) readComponents() {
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
