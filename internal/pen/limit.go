package pen

import (
	"cmp"
	"fmt"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
)

// The bounds of a design. Real screens stay under 10,000 nodes and 30 levels.
const (
	// mostExpanded is for one screen, and mostInAll for the design, with instances expanded.
	mostExpanded  = 200_000
	mostInAll     = 5_000_000
	deepest       = 200
	mostLibraries = 200
)

// extent is the size and height of a node once its instances are expanded.
type extent struct{ nodes, levels int }

// EnsureBounded returns an error for a design that cannot be built, as it nests too deeply, has a component
// that holds itself, or has components that multiply each other. checked, which may be nil, is a version that passed.
func (d *Document) EnsureBounded(checked *Document) error {
	if d == checked {
		return nil
	}
	changed := d.changedFrom(cmp.Or(checked, &Document{}))
	total, err := d.measure(changed, checked == nil)
	// A change to a component reaches other screens, but only a large one is worth reading them all for.
	const large = 10_000
	if err == nil && total > large && checked != nil && slices.ContainsFunc(changed, func(s *screen) bool { return s.hasComponents }) {
		return d.EnsureBounded(nil)
	}
	return err
}

// measure reads some screens at a time. Read, they take three times their size, so of a large design it may keep only the first.
func (d *Document) measure(screens []*screen, mayRelease bool) (total int, err error) {
	const atOnce = 128
	m := measurer{}
	for some := range slices.Chunk(screens, atOnce) {
		d.inParallel(some, func(s *screen) { s.node.Children() })
		for _, s := range some {
			size, err := m.measure(s.node, s.owner, 0)
			if err != nil {
				return 0, err
			}
			if total += size.nodes; total > mostInAll {
				return 0, fmt.Errorf("%s has more than %d nodes once its instances are expanded; split it", d.Path, mostInAll)
			}
			if mayRelease && some[0] != screens[0] && s.built == nil && !s.hasComponents {
				s.node.Release()
			}
		}
	}
	return total, nil
}

// measurer knows the extent of each component, which is zero while it is being measured.
type measurer map[*jsontree.Node]extent

func (m measurer) measure(node *jsontree.Node, in *Document, depth int) (size extent, err error) {
	if depth > deepest {
		return size, in.faultAt(node, "is nested too deeply: the limit is %d levels, those inside instances included", deepest)
	}
	if ref := node.Get("ref"); ref.IsString() {
		if size, err = m.instance(ref, in, depth); err != nil {
			return size, err
		}
	}
	for _, key := range []string{"children", "descendants"} {
		for _, child := range node.Get(key).Children() {
			inner, err := m.measure(child, in, depth+1)
			if err != nil {
				return size, err
			}
			size = extent{size.nodes + inner.nodes, max(size.levels, inner.levels)}
		}
	}
	if size.nodes >= mostExpanded {
		return size, in.faultAt(node, "holds more than %d nodes once its instances are expanded; split it", mostExpanded)
	}
	return extent{size.nodes + 1, size.levels + 1}, nil
}

func (m measurer) instance(ref *jsontree.Node, in *Document, depth int) (size extent, err error) {
	component, owner := in.component(ref.String())
	size, isKnown := m[component]
	switch {
	case component == nil:
	case isKnown && size == extent{}:
		err = in.faultAt(ref, "puts the component %q inside itself; remove this instance", ref.String())
	case !isKnown || depth+size.levels > deepest:
		m[component] = extent{}
		size, err = m.measure(component, owner, depth+1)
		m[component] = size
	}
	return size, err
}

func (d *Document) faultAt(node *jsontree.Node, format string, args ...any) error {
	return edit.InFile(d.Path, edit.FaultAt(d.tree.Text, node.Start, fmt.Sprintf(format, args...)))
}
