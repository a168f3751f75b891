package sync

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/internal/source/codemod"
	"s2c/state"
)

// insertInCode builds a new node: as a changed copy of its neighbour where that has its shape, or else from scratch.
func (j *job) insertInCode(t *task, design *pen.Document) error {
	added := j.now.design.Element(t.Node)
	if added == nil || added.Parent == nil {
		return needless("the node is gone")
	}
	if err := j.ensureAllNew(t, added, design); err != nil {
		return err
	}
	position := slices.Index(added.Parent.Children, added)
	return j.forEachBinding(t, design, func(e codeEdit) error {
		parent := j.now.design.Element(e.Design.ID)
		if parent == nil || position >= len(parent.Children) || e.Design.ID != added.Parent.ID && !slices.Contains(parent.Children[position].Origins, added.ID) {
			return nil // an instance with children of its own
		}
		node, track := parent.Children[position], j.track(e.view())
		holder, after, err := j.placeOf(e, track, node)
		if err != nil || j.isBuilt(e, track, node, holder) {
			return err
		}
		if err := j.ensureNoRival(t, node.Parent.ID, predecessorID(node)); err != nil {
			return err
		}
		cameBack := func(old *element.Element) bool {
			return old.Root().ID == added.Root().ID && looksSame(old, added) && (old.ID == added.ID || mirror.Words(old) != "")
		}
		if removal, _ := j.removalOf(state.Design, cameBack); removal != nil {
			return j.restoreInCode(e, removal, holder, after)
		}
		like, before := j.likeNeighbour(e, node)
		if like != nil && extent(e.screen, mirror.NewTrack(e.view()), e.screen.Certain(like.ID).Source).Source.Repeated {
			return sampleData
		}
		for inner := range node.All() {
			if inner.Kind == element.KindVector {
				return element.Refuse("%s is a drawing, which no fast path writes", inner.Label())
			}
		}
		if like != nil {
			tracks := maps.Clone(j.tracks)
			err = j.draft.Attempt(func() error { return j.cloneInCode(e, node, like, before) })
			if !isRefusal(err) {
				return err
			}
			j.tracks, err = tracks, firstError(j.reread(), err)
			if len(track.View.Traces[track.Of(e.screen.Certain(like.ID).Source)].Entries) > 0 {
				return err // beside a list's items, only another entry will do
			}
		}
		return j.renderInCode(e, node, holder, after)
	})
}

// ensureAllNew refuses what would copy elements that the code has, or write one that shows nothing yet.
func (j *job) ensureAllNew(t *task, added *element.Element, before *pen.Document) error {
	if added.Get(element.Visible).Text == "false" {
		return element.Refuse("it is hidden, and follows once it shows")
	}
	if mirror.IsBlank(added) {
		return element.Refuse("it is still empty, and follows once it shows something")
	}
	screen := before.Screen(t.Screen())
	if screen == nil || t.contested {
		return nil
	}
	drawn := element.Index([]*element.Element{screen})
	for inner := range added.All() {
		if drawn[inner.ID] != nil {
			return element.Refuse("it is put around %s, which the code has already; wrap it there by hand", inner.Label())
		}
	}
	return nil
}

func predecessorID(node *element.Element) string {
	if at := slices.Index(node.Parent.Children, node); at > 0 {
		return node.Parent.Children[at-1].ID
	}
	return ""
}

// ensureNoRival refuses an insertion where the other side has added something else, which may be
// the same thing in other words. A direction settles it.
func (j *job) ensureNoRival(t *task, parent, after string) error {
	for _, other := range j.unbuilt() {
		if other.Side == t.Side || j.Request.Direction != "" || other.done && !isRefusal(other.err) {
			continue
		}
		node := j.now.design.Element(other.Node)
		if other.Insertion != nil && other.Insertion.Parent == parent && other.Insertion.After == after ||
			node != nil && idOf(node.Parent) == parent && predecessorID(node) == after {
			return element.Refuse("the %s has added %s in the same place; if they are one thing, word them alike, and if not, sync with -d", other.Side, other.Subject)
		}
	}
	return nil
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[element.Refusal](err)
	return refused
}

// isBuilt reports whether the code has a node already: because it was added on both sides,
// the design is catching up, or another drawing of the same place has just been carried.
func (j *job) isBuilt(e codeEdit, track *mirror.Track, node, holder *element.Element) bool {
	words, drawn := mirror.Words(node), element.Index(e.Design.Children)
	needed := 0
	for _, sibling := range node.Parent.Children[slices.Index(node.Parent.Children, node):] {
		if (drawn[sibling.ID] == nil || sibling == node) && mirror.Words(sibling) == words {
			needed++
		}
	}
	var count func(source *element.Element) int
	count = func(source *element.Element) (found int) {
		isFree := true
		for inner := range source.All() {
			isFree = isFree && len(e.screen.Shows(track.Original(inner))) == 0
		}
		if isFree && mirror.Words(source) == words && (words != "" || track.Original(source) == nil) {
			return 1
		}
		for _, child := range source.Children {
			found += count(child)
		}
		return found
	}
	if count(holder) >= needed {
		return true
	}
	// The code may group the same things otherwise.
	var fresh []string
	for _, child := range holder.Children {
		if track.Original(child) == nil {
			fresh = append(fresh, mirror.Words(child))
		}
	}
	return needed == 1 && len(node.Children) > 1 && words != "" && strings.Contains(" "+strings.Join(fresh, " ")+" ", " "+words+" ")
}

// likeNeighbour returns the linked sibling next to a new node that is most like it, and whether the node goes before it.
func (j *job) likeNeighbour(e codeEdit, node *element.Element) (like *element.Element, before bool) {
	drawn, siblings := element.Index(e.Design.Children), node.Parent.Children
	at, fewest := slices.Index(siblings, node), -1
	previous := at - 1
	for previous >= 0 && drawn[siblings[previous].ID] == nil {
		previous--
	}
	for _, i := range []int{previous, at + 1} {
		if i < 0 || i >= len(siblings) || drawn[siblings[i].ID] == nil {
			continue
		}
		l, differences := e.screen.Certain(siblings[i].ID), 0
		sameShape := mirror.Zip(drawn[siblings[i].ID], node, func(a, b *element.Element) { differences += len(differingProperties(a, b)) })
		// Text of another size plays another part, and would want another tag.
		sameShape = sameShape && drawn[siblings[i].ID].Get(element.FontSize).Equal(node.Get(element.FontSize))
		if l != nil && l.View == e.View && j.track(e.view()).Of(l.Source) != nil && sameShape && (fewest < 0 || differences < fewest) {
			like, before, fewest = siblings[i], i > at, differences
		}
	}
	return like, before
}

func differingProperties(a, b *element.Element) []element.Property {
	return slices.DeleteFunc(mirror.Properties(a.Kind), func(p element.Property) bool { return element.SameProperty(a.Get(p), b.Get(p)) })
}

// add makes an edit that must only add to a holder, and returns the new element.
func (j *job) add(e codeEdit, holder *element.Element, patch edit.Patch) (added *element.Element, err error) {
	e.readsBack = func(after *mirror.Track) error {
		inside := slices.DeleteFunc(after.Added(), func(root *element.Element) bool { return !mirror.Holds(after.Of(holder), root) })
		if len(inside) != 1 || len(after.Removed()) > 1 {
			return errNoReadBack
		}
		added = inside[0]
		return nil
	}
	err = j.try(e, patch)
	return added, err
}

func (j *job) cloneInCode(e codeEdit, node, like *element.Element, before bool) error {
	track := j.track(e.view())
	model := extent(e.screen, track, track.Of(e.screen.Certain(like.ID).Source))
	patch, err := codemod.Clone(track.View, model, before)
	if err != nil {
		return err
	}
	e.source = model
	added, err := j.add(e, model.Parent, patch)
	if err != nil {
		return err
	}
	// The two are alike, so following them cannot tell which is the copy; their order can.
	track = j.track(e.view())
	if stayed := track.Of(model); stayed != nil && stayed.Parent == added.Parent &&
		slices.Index(added.Parent.Children, added) < slices.Index(added.Parent.Children, stayed) != before && mirror.Zip(added, stayed, func(_, _ *element.Element) {}) {
		j.tracks[e.view()] = followed{track.Swapped(added, stayed), j.codeNow()}
		added = stayed
	}
	return j.makeOver(e, binding{e.screen, e.screen.Certain(like.ID)}, node, model, added)
}

// makeOver gives added, a copy of model, what sets node apart from the node that model is linked to.
func (j *job) makeOver(e codeEdit, like binding, node, model, added *element.Element) (err error) {
	twins := map[*element.Element]*element.Element{}
	if model.Kind == element.KindText && len(added.Children) == 1 {
		added = added.Children[0] // bare text is copied into a tag of its own
	}
	if !mirror.Zip(model, added, func(a, b *element.Element) { twins[j.track(like.view()).Original(a)] = b }) {
		return errNoReadBack
	}
	mirror.Zip(like.Design, node, func(old, fresh *element.Element) {
		l := like.screen.Certain(old.ID)
		properties := differingProperties(old, fresh)
		if fresh.Kind == element.KindText && !slices.Contains(properties, element.Content) && l != nil {
			properties = append(properties, element.Content) // the copy must say it, whatever its model says
		}
		for _, property := range properties {
			if err != nil || property == element.Width && fresh.Kind == element.KindText {
				continue
			}
			if l == nil || twins[mirror.Carrier(l, property)] == nil {
				err = element.Refuse("%s differs from its neighbour in a part that is not linked", fresh.Label())
				continue
			}
			err = j.setInNew(e, twins[mirror.Carrier(l, property)], property, old.Get(property), fresh.Get(property))
		}
	})
	return err
}

// setInNew sets a property of an element that was just added, and of no element that was there before.
func (j *job) setInNew(e codeEdit, source *element.Element, property element.Property, from, to element.Value) error {
	track := j.track(e.view())
	if e.source, e.isNew = track.Of(source), true; e.source == nil {
		return errNoReadBack
	}
	if property == element.Content {
		from = e.source.Get(property)
	}
	err := j.setValue(e, track, property, from, to)
	if errors.Is(err, sampleData) {
		return element.Refuse("a copy of its neighbour would show run-time data, not %q", to.Text)
	}
	return err
}

func (j *job) renderInCode(e codeEdit, node, holder, after *element.Element) error {
	track := j.track(e.view())
	holder, after = track.Of(holder), track.Of(after)
	var instances []codemod.Instance
	models := map[*element.Element]binding{}
	for inner := range node.All() {
		if b, ok := j.linkedInstance(e, inner); ok && !slices.ContainsFunc(instances, func(i codemod.Instance) bool { return mirror.Holds(i.Of, inner) }) {
			view := j.track(b.view())
			instances, models[inner] = append(instances, codemod.Instance{Of: inner, Like: view.Of(b.Source), View: view.View}), b
		}
	}
	spell := func(drawn *element.Element) (tag, attrs string, err error) {
		styled := *drawn
		styled.Props = maps.Clone(drawn.Props)
		for property, value := range styled.Props {
			styled.Props[property] = j.forCode(value)
		}
		attrs, err = j.codeNow().Styler.Spell(track.View, holder, &styled)
		return tagFor(drawn, node, holder), attrs, err
	}
	patch, err := codemod.Insert(track.View, holder, after, node, spell, instances...)
	if err != nil {
		return err
	}
	e.source = holder
	added, err := j.add(e, holder, patch)
	if err != nil {
		return err
	}
	if err := j.fillInstances(e, node, added, models); err != nil {
		return err
	}
	if mirror.Words(j.track(e.view()).Of(added)) != mirror.Words(node) {
		return errNoReadBack
	}
	return nil
}

// tagFor keeps the HTML valid: a list holds items, and text holds no blocks. "" leaves the choice open.
func tagFor(drawn, root, holder *element.Element) string {
	switch tag := holder.Source.Tag; {
	case drawn == root && (tag == "ul" || tag == "ol") && drawn.Kind != element.KindIcon:
		return "li"
	case slices.Contains([]string{"p", "span", "button", "label", "h1", "h2", "h3", "h4", "h5", "h6"}, tag):
		return "span"
	case drawn.Kind == element.KindText && drawn.Parent.Get(element.Direction).Text == "vertical":
		return "p"
	default:
		return ""
	}
}

// linkedInstance finds another instance of a node's component that is linked to a call in the code.
func (j *job) linkedInstance(e codeEdit, node *element.Element) (binding, bool) {
	if len(node.Origins) == 0 {
		return binding{}, false
	}
	component := e.design.Element(node.Origins[len(node.Origins)-1])
	if component == nil || !component.Reusable {
		return binding{}, false
	}
	bindings, _ := j.bindNode(e.design, component, func(*element.Element) bool { return true })
	bindings = slices.DeleteFunc(bindings, func(b binding) bool {
		calls := b.view().Traces[b.Source].Calls
		return len(calls) == 0 || !calls[0].IsRoot || j.track(b.view()).Of(b.Source) == nil || !mirror.Zip(b.Design, node, func(_, _ *element.Element) {})
	})
	if len(bindings) == 0 {
		return binding{}, false
	}
	return bindings[max(0, slices.IndexFunc(bindings, func(b binding) bool { return b.screen == e.screen }))], true
}

// fillInstances gives each copied call what its instance overrides. Apart from those calls, the new code has the design's shape.
func (j *job) fillInstances(e codeEdit, node, added *element.Element, models map[*element.Element]binding) error {
	if b, ok := models[node]; ok {
		return j.makeOver(e, b, node, j.track(b.view()).Of(b.Source), added)
	}
	for i, child := range node.Children {
		if len(added.Children) != len(node.Children) {
			return errNoReadBack
		}
		if err := j.fillInstances(e, child, added.Children[i], models); err != nil {
			return err
		}
	}
	return nil
}
