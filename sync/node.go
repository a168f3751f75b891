package sync

import (
	"cmp"
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/state"
)

// stage orders the changes to nodes. Values and order go first, while elements are where they were
// linked; then what arrives, so that nothing is deleted with its old parent.
func (t *task) stage() int {
	switch {
	case t.follows:
		return 4
	case t.Op() == element.Delete:
		return 3
	case t.arrives():
		return 2
	case t.Property == element.Order:
		return 1
	default:
		return 0
	}
}

// arrives reports whether a change gives a parent a new child.
func (t *task) arrives() bool {
	return !t.follows && (t.Op() == element.Insert || t.Property == element.Parent)
}

func (j *job) routeNodes(tasks []*task) {
	slices.SortStableFunc(tasks, func(a, b *task) int { return cmp.Or(a.stage()-b.stage(), len(a.Within)-len(b.Within)) })
	// Each of several new neighbours goes right behind the old one before them, so the last goes first.
	if first := slices.IndexFunc(tasks, (*task).arrives); first >= 0 {
		slices.Reverse(tasks[first:][:len(slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return !t.arrives() }))])
	}
	j.orderNewSiblings(tasks)
	j.batch = tasks
	j.routeRedrawn(tasks)
	j.carryInConvoys(slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.done }))
}

func (j *job) carryNode(t *task) error {
	design, err := j.designBefore(t.Pending)
	if err != nil {
		return err
	}
	if err := j.ensureMatters(t, design); err != nil {
		return err
	}
	if t.Side == state.Code {
		return j.carryToDesign(t, design)
	}
	switch t.Op() {
	case element.Insert:
		return j.insertInCode(t, design)
	case element.Delete:
		return j.deleteInCode(t, design)
	case element.Move:
		if t.Property == element.Order {
			return j.reorderInCode(t, design)
		}
		return j.moveInCode(t, design, func(e codeEdit) *element.Element { return j.now.design.Element(e.Design.ID) })
	default:
		return j.setInCode(t, design)
	}
}

// ensureMatters returns why a node's change has no bearing on the other side, if so.
func (j *job) ensureMatters(t *task, design *pen.Document) error {
	pendingAround := func(other *task) bool {
		return other != t && other.Side == t.Side && other.Op() == element.Insert && !other.Requested && (other.Node == t.Node || slices.Contains(t.Within, other.Node))
	}
	switch {
	case t.Property == element.LayerName:
		return needless("layer names are not in the code")
	case t.Property == element.Canvas:
		return needless("a move on the canvas")
	case t.Property == "theme", t.Side == state.Design && isFrameSize(t, design):
		return needless("it only sets how the screen is previewed")
	case !j.covers(j.now.design, t.Screen()) && !j.covers(design, t.Screen()):
		return needless("the screen is not in penScreens")
	case t.Requested && j.now.design.Screen(t.Node) != nil:
		return element.Refuse("only the model builds a whole screen")
	case t.Op() == element.Insert && len(t.Within) == 0 && t.Side == state.Design:
		j.next.Drafts = append(j.next.Drafts, t.Node)
		return needless("a new screen is not built unasked")
	case t.Side == state.Design && slices.ContainsFunc(j.unbuilt(), pendingAround):
		return needless("it is part of a new element, which goes as a whole")
	case t.follows && j.now.design.Element(placeOf(t.Pending)) == nil:
		return waitFor("what holds it could not be brought back")
	case t.Op() != element.Insert && t.Op() != element.Delete && j.now.design.Element(t.Node) == nil:
		return needless("the node is gone")
	default:
		return nil
	}
}

func isFrameSize(t *task, design *pen.Document) bool {
	screen := design.Screen(t.Node)
	return len(t.Within) == 0 && (t.Property == element.Width || t.Property == element.Height) && screen != nil && !screen.Reusable
}

// unbuilt returns the insertions that are on their way or pending.
func (j *job) unbuilt() []*task {
	insertions := slices.DeleteFunc(slices.Clone(j.batch), func(t *task) bool { return t.Op() != element.Insert })
	for _, pending := range j.next.Pending {
		if pending.Op() == element.Insert {
			insertions = append(insertions, &task{Pending: pending})
		}
	}
	return insertions
}

// carrierNow returns the element of the code that holds a linked node's property now, or refuses.
func (j *job) carrierNow(b binding, property element.Property) (*mirror.Track, *element.Element, error) {
	track := j.track(b.view())
	source := track.Of(mirror.Carrier(b.Link, property))
	if source == nil || source.Source == nil {
		return nil, nil, element.Refuse("the code has no element for %s any more; make the change there by hand", b.Design.Label())
	}
	return track, source, nil
}
