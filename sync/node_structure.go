package sync

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/internal/source/codemod"
	"s2c/internal/source/render"
)

// extent returns a linked element together with the wrappers around it that hold nothing else,
// and that stand for no other node: a design's text is the whole <h1>.
func extent(screen *mirror.Screen, track *mirror.Track, source *element.Element) *element.Element {
	for up := source.Parent; up != nil && up.Source != nil && len(up.Children) == 1 && !up.Source.Open; up = up.Parent {
		if len(screen.Shows(track.Original(up))) > 0 || source.Source.Repeated {
			break
		}
		source = up
	}
	return source
}

func (j *job) deleteInCode(t *task, design *pen.Document) error {
	if _, err := j.bind(t); err != nil {
		return j.unlessAbsent(t, design, err)
	}
	switch isScreen := len(t.Within) == 0; {
	case isScreen && slices.Contains(j.next.Drafts, t.Node):
		return needless("the screen was never built")
	case t.Held:
		return errHeld
	case isScreen:
		return needless("the code of a screen or a component stays; remove its file and its route by hand")
	}
	return j.forEachBinding(t, design, func(e codeEdit) error {
		track := j.track(e.view())
		source := track.Of(e.Source)
		if source == nil {
			return nil
		}
		if j.isOneOfSeveralSamples(e.binding) {
			return sampleData
		}
		if j.hasPassedToAnother(e) {
			return alreadySo
		}
		e.source = extent(e.screen, track, source)
		if slices.ContainsFunc(track.View.Traces[e.source].Entries, func(entry render.Entry) bool { return entry.IsRoot && len(entry.Item.Parent.Children) == 1 }) {
			return element.Refuse("it is the last entry of its list; empty the list or remove its loop by hand")
		}
		if control := undrawnControl(e.screen, track, e.source); control != nil && j.Approve {
			j.report.approved = true
		} else if control != nil {
			return waitFor("it holds a <%s> at %s:%d that the design never showed; run `s2c apply` to delete that too", control.Source.Tag, control.Source.File, control.Source.Line)
		}
		patches, err := codemod.Delete(track.View, e.source)
		if err != nil {
			return err
		}
		if mirror.IsSample(e.source) {
			patches = patches[len(patches)-1:] // gone from every row, it goes from the row's own markup
		}
		// While a list's last entry waits, the others cannot empty it.
		e.goesAlone = slices.ContainsFunc(track.View.Traces[e.source].Entries, func(entry render.Entry) bool {
			return entry.IsRoot && entry.Item == entry.Item.Parent.Children[len(entry.Item.Parent.Children)-1]
		})
		e.readsBack = func(after *mirror.Track) error { return ensureOnlyRemoved(after, e.source) }
		return j.try(e, patches...)
	})
}

// undrawnControl returns a form control inside an element that stands beside, not for, what the design shows there.
func undrawnControl(screen *mirror.Screen, track *mirror.Track, root *element.Element) *element.Element {
	isDrawn := func(e *element.Element) bool { return len(screen.Shows(track.Original(e))) > 0 }
	for e := range root.All() {
		if e != root && len(e.Parent.Children) > 1 && slices.Contains([]string{"input", "select", "textarea", "form"}, e.Source.Tag) && !slices.ContainsFunc(slices.Collect(e.All()), isDrawn) {
			return e
		}
	}
	return nil
}

// hasPassedToAnother is for a deletion that has waited. Its node is linked anew at each try, and once its own
// source has gone, it may be taken for that of a node which has been drawn since.
func (j *job) hasPassedToAnother(e codeEdit) bool {
	now := j.before.design.Screen(e.screen.Design.ID)
	if e.design == j.before.design || now == nil {
		return false
	}
	screen, words := j.linked(now), mirror.Words(e.Source)
	return words != mirror.Words(e.Design) && slices.ContainsFunc(slices.Collect(now.All()), func(node *element.Element) bool {
		l := screen.Certain(node.ID)
		return l != nil && e.design.Element(node.ID) == nil && mirror.Words(node) == words && placeInCode(l.Source) == placeInCode(e.Source)
	})
}

// unlessAbsent returns why a deleted node has no link, unless that is because the code does not show it anyway.
func (j *job) unlessAbsent(t *task, design *pen.Document, unbound error) error {
	node := design.Element(t.Node)
	if node == nil || mirror.Words(node) == "" || j.linked(node.Root()).Of(node.ID) != nil {
		return unbound
	}
	for _, view := range j.linked(node.Root()).LinkedViews() {
		shown := mirror.Words(j.track(view).View.Root)
		for inner := range node.All() {
			if words := mirror.Words(inner); strings.Contains(shown, element.Hole) || words != "" && strings.Contains(shown, words) {
				return unbound
			}
		}
	}
	return needless("the code does not show it")
}

// isOneOfSeveralSamples reports whether a node is a row of a run-time list of which the design keeps others.
func (j *job) isOneOfSeveralSamples(b binding) bool {
	row := extent(b.screen, mirror.NewTrack(b.view()), b.Source)
	return row.Source.Repeated && slices.ContainsFunc(b.screen.Shows(b.Source), func(l *link.Link) bool { return j.now.design.Element(l.Design.ID) != nil })
}

// ensureOnlyRemoved accepts the loss of an element, and of other renderings of the same markup.
func ensureOnlyRemoved(after *mirror.Track, e *element.Element) error {
	removed := after.Removed()
	for _, gone := range removed {
		if !mirror.GoesWith(gone, e) && !mirror.SameMarkup(gone, e) {
			return element.Refuse("the edit would also remove %s:%d; make it by hand", gone.Source.File, gone.Source.Line)
		}
	}
	if len(removed) == 0 || len(after.Added()) > 0 {
		return errNoReadBack
	}
	return nil
}

func ensureSameElements(after *mirror.Track) error {
	if !after.KeepsElements() {
		return errNoReadBack
	}
	return nil
}

func (j *job) reorderInCode(t *task, design *pen.Document) error {
	return j.forEachBinding(t, design, func(e codeEdit) error {
		track, now := j.track(e.view()), j.now.design.Element(e.Design.ID)
		if now == nil {
			return nil
		}
		if now.Get(element.Direction).Text == "none" {
			return element.Refuse("the order of layers placed by hand is their stacking, which no fast path writes")
		}
		wanted, complete := j.childSources(e, track, now)
		positions := mirror.Positions(track.View.Root)
		inOrder := func(positions map[*element.Element]int, of func(*element.Element) *element.Element) bool {
			return slices.IsSortedFunc(wanted, func(a, b *element.Element) int { return positions[of(a)] - positions[of(b)] })
		}
		switch {
		case !complete:
			return element.Refuse("what moved in %s is not linked to any source; `s2c link` shows why", now.Label())
		case len(wanted) == 1 && mirror.IsSample(wanted[0]):
			return sampleData
		case inOrder(positions, track.Of):
			return nil
		}
		patch, err := codemod.Reorder(track.View, wanted)
		if err != nil {
			return err
		}
		e.source = track.Of(e.Source)
		e.readsBack = func(after *mirror.Track) error {
			if !inOrder(mirror.Positions(after.View.Root), after.Of) {
				return errNoReadBack
			}
			return ensureSameElements(after)
		}
		return j.try(e, patch)
	})
}

// childSources returns the elements for a node's children, in the design's new order, and whether
// that accounts for the change: what has no link must have kept its place among the others.
func (j *job) childSources(e codeEdit, track *mirror.Track, now *element.Element) (sources []*element.Element, complete bool) {
	drawn := element.Index(e.Design.Children)
	var linked []string
	for _, child := range now.Children {
		if drawn[child.ID] == nil {
			continue
		}
		if l := e.screen.Anchor(drawn[child.ID], e.View); l != nil && track.Of(l.Source) != nil {
			linked = append(linked, child.ID)
			for _, source := range e.screen.Spread(drawn[child.ID], e.View) {
				if source = track.Of(source); source != nil && !slices.Contains(sources, source) {
					sources = append(sources, source)
				}
			}
		}
	}
	return sources, e.drifted || !element.SameOrder(e.Design.ChildIDs(), linked)
}

// moveInCode puts a node's source where the design now has the node that moved returns.
func (j *job) moveInCode(t *task, design *pen.Document, moved func(codeEdit) *element.Element) error {
	return j.forEachBinding(t, design, func(e codeEdit) error {
		track, now := j.track(e.view()), moved(e)
		if now == nil || now.Parent == nil || track.Of(e.Source) == nil {
			return element.Refuse("it has left its screen; move it in the code by hand")
		}
		parent, after, err := j.placeOf(e, track, now)
		if err != nil {
			return err
		}
		e.source = extent(e.screen, track, track.Of(e.Source))
		if at := slices.Index(parent.Children, e.source); at >= 0 && at == slices.Index(parent.Children, after)+1 {
			return nil
		}
		patch, err := codemod.Move(track.View, e.source, parent, after)
		if err != nil {
			return err
		}
		e.readsBack = func(after *mirror.Track) error {
			if !mirror.Holds(after.Of(parent), after.Of(e.source)) {
				return errNoReadBack
			}
			for old, moved := range after.Changed {
				if mirror.Holds(e.source, old) && !old.Get(element.FontSize).Equal(moved.Get(element.FontSize)) {
					return element.Refuse("it gets its style from where it is, and would look different there; move it by hand")
				}
			}
			return ensureSameElements(after)
		}
		return j.try(e, patch)
	})
}

// placeOf returns where the code has a design node's place: in which element, and after which of its children.
func (j *job) placeOf(e codeEdit, track *mirror.Track, node *element.Element) (parent, after *element.Element, err error) {
	holder := e.screen.Certain(node.Parent.ID)
	if holder == nil || holder.View != e.View || track.Of(holder.Source) == nil {
		return nil, nil, element.Refuse("its new parent, %s, is not linked to source on the same page", node.Parent.Label())
	}
	if node.Parent.Get(element.Direction).Text == "none" || node.Get("layoutPosition").Text == "absolute" {
		return nil, nil, element.Refuse("it is placed by hand, which no fast path writes")
	}
	parent = track.Of(holder.Carrier(element.Gap))
	siblings, drawn := node.Parent.Children, element.Index(holder.Design.Children)
	for _, sibling := range slices.Backward(siblings[:slices.Index(siblings, node)]) {
		if drawn[sibling.ID] == nil || sibling.ID == e.Design.ID {
			continue // new as well, and placed after this one
		}
		spread := e.screen.Spread(drawn[sibling.ID], e.View)
		if len(spread) == 0 {
			continue
		}
		for after = track.Of(spread[len(spread)-1]); after != nil && after.Parent != parent; {
			after = after.Parent
		}
		if after == nil {
			return nil, nil, element.Refuse("the code nests %s differently, so the place is not certain", node.Parent.Label())
		}
		break
	}
	return parent, after, nil
}
