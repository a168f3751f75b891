package sync

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/state"
)

// liftToComponents moves changes from instances to the component that they inherit from, where
// they hold for all of them. Otherwise an edit to a shared component would litter the design with overrides.
func (j *job) liftToComponents(changes, inDesign []state.Pending) (lifted []state.Pending) {
	design := j.before.design
	for _, change := range changes {
		if node := design.Element(placeOf(change)); node != nil {
			for _, id := range slices.Backward(node.Origins) {
				if origin := design.Element(id); origin != nil && j.holdsForComponent(change, node, origin, changes, inDesign) {
					change = lift(change, node, origin)
					break
				}
			}
		}
		if !slices.ContainsFunc(lifted, func(other state.Pending) bool { return other.Key == change.Key }) {
			lifted = append(lifted, change)
		}
	}
	return lifted
}

// placeOf returns the node that a change in the code is made to; for an insertion, the parent.
func placeOf(change state.Pending) string {
	if change.Op() == element.Insert && change.Insertion != nil {
		return change.Insertion.Parent
	}
	return change.Node
}

func (j *job) holdsForComponent(change state.Pending, node, origin *element.Element, changes, inDesign []state.Pending) bool {
	isValue := change.Op() <= element.SetStyle
	inherits := func(e *element.Element) bool {
		return !isValue || element.SameProperty(e.Get(change.Property), origin.Get(change.Property))
	}
	changedAlike := func(e *element.Element) bool {
		return slices.ContainsFunc(changes, func(other state.Pending) bool {
			return placeOf(other) == e.ID && other.Property == change.Property && other.Op() == change.Op() && (!isValue || element.SameProperty(other.To, change.To))
		})
	}
	switch {
	case !inherits(node), change.Op() == element.Delete && origin.Reusable, change.Property == element.Parent && origin.Reusable:
		return false
	case slices.ContainsFunc(inDesign, func(other state.Pending) bool {
		return other.Side == state.Design && other.Key == element.Key{Node: origin.ID, Property: change.Property}
	}):
		return true // so that the two meet, and agree or conflict
	}
	instances := slices.DeleteFunc(j.before.design.Instances(origin), func(e *element.Element) bool { return !inherits(e) })
	staysAsItIs := func(e *element.Element) bool { return !changedAlike(e) && j.linked(e.Root()).Certain(e.ID) != nil }
	if slices.ContainsFunc(append(instances, origin), staysAsItIs) {
		return false
	}
	return changedAlike(origin) || !slices.ContainsFunc(instances, func(e *element.Element) bool { return !changedAlike(e) }) ||
		len(slices.DeleteFunc(instances, func(e *element.Element) bool { return !changedAlike(e) })) > 1
}

// lift restates a change to an instance's node as one to its origin.
func lift(change state.Pending, node, origin *element.Element) state.Pending {
	inner, outer := strings.TrimSuffix(node.ID, origin.ID), ""
	if !strings.HasSuffix(node.ID, "/"+origin.ID) {
		inner = node.ID + "/" // the instance itself, whose children are the component's
		if at := strings.LastIndexByte(origin.ID, ':'); at >= 0 {
			outer = origin.ID[:at+1]
		}
	}
	rename := func(id string) string {
		if id == node.ID {
			return origin.ID
		}
		if rest, ok := strings.CutPrefix(id, inner); ok {
			return outer + rest
		}
		return id
	}
	lifted := origin.Change(change.Property, change.From, change.To)
	if change.Op() == element.Move {
		for _, value := range []*element.Value{&lifted.From, &lifted.To} {
			ids := value.IDs()
			for i, id := range ids {
				ids[i] = rename(id)
			}
			*value = element.OrderOf(ids)
		}
	}
	if change.Insertion != nil {
		insertion := *change.Insertion
		insertion.Parent, insertion.After, insertion.Like = rename(insertion.Parent), rename(insertion.After), rename(insertion.Like)
		change.Insertion = &insertion
	}
	if change.Op() == element.Insert {
		lifted.Node, lifted.Within = origin.ID+strings.TrimPrefix(change.Node, node.ID), append(lifted.Within, origin.ID)
	}
	change.Change = lifted
	return change
}
