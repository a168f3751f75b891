package element

import (
	"maps"
	"slices"
	"strings"
)

// Diff returns what differs between two forests, by ID and property. An inserted or
// deleted subtree is one change.
func Diff(before, after []*Element) []Change {
	old, current := Index(before), Index(after)
	var changes []Change
	for _, root := range after {
		for e := range root.All() {
			if was := old[e.ID]; was != nil {
				changes = append(changes, diffElement(was, e)...)
			} else if e.Parent == nil || old[e.Parent.ID] != nil {
				changes = append(changes, e.Change(Presence, Value{}, Text(string(e.Kind))))
			}
		}
	}
	for _, root := range before {
		for e := range root.All() {
			if current[e.ID] == nil && (e.Parent == nil || current[e.Parent.ID] != nil) {
				changes = append(changes, e.Change(Presence, Text(string(e.Kind)), Value{}))
			}
		}
	}
	return changes
}

// Index returns every element of a forest by ID.
func Index(roots []*Element) map[string]*Element {
	index := map[string]*Element{}
	for _, root := range roots {
		for e := range root.All() {
			index[e.ID] = e
		}
	}
	return index
}

// Change returns a change to one property of e.
func (e *Element) Change(property Property, from, to Value) Change {
	return Change{Key: Key{Node: e.ID, Property: property}, Subject: e.Subject(), From: from, To: to, Within: e.Ancestors()}
}

func diffElement(was, now *Element) (changes []Change) {
	compare := func(property Property, from, to Value) {
		if !SameProperty(from, to) {
			changes = append(changes, now.Change(property, from, to))
		}
	}
	compare(LayerName, Text(was.Name), Text(now.Name))
	compare(Parent, was.parentID(), now.parentID())
	if !maps.Equal(was.Props, now.Props) {
		properties := slices.AppendSeq(slices.Collect(maps.Keys(was.Props)), maps.Keys(now.Props))
		slices.Sort(properties)
		for _, property := range slices.Compact(properties) {
			compare(property, was.Get(property), now.Get(property))
		}
	}
	sameID := func(a, b *Element) bool { return a.ID == b.ID }
	if !slices.EqualFunc(was.Children, now.Children, sameID) && !SameOrder(was.ChildIDs(), now.ChildIDs()) {
		compare(Order, OrderOf(was.ChildIDs()), OrderOf(now.ChildIDs()))
	}
	return changes
}

func (e *Element) parentID() Value {
	if e.Parent == nil {
		return Value{}
	}
	return Text(e.Parent.ID)
}

// ChildIDs returns the IDs of e's children.
func (e *Element) ChildIDs() []string {
	ids := make([]string, len(e.Children))
	for i, child := range e.Children {
		ids[i] = child.ID
	}
	return ids
}

// OrderOf returns IDs as the value of [Order].
func OrderOf(ids []string) Value { return Text(strings.Join(ids, "\n")) }

// IDs returns the IDs in a value of [Order].
func (v Value) IDs() []string { return strings.Split(v.Text, "\n") }

// SameOrder reports whether the IDs that a and b share come in the same order.
func SameOrder(a, b []string) bool {
	return slices.Equal(a, b) || slices.Equal(shared(a, b), shared(b, a))
}

func shared(ids, with []string) []string {
	with = slices.Sorted(slices.Values(with))
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		_, found := slices.BinarySearch(with, id)
		return !found
	})
}
