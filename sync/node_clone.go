package sync

import (
	"errors"
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/codemod"
)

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

func (j *job) cloneInCode(e codeEdit, node, like *element.Element, before bool) error {
	track := j.track(e.view())
	model := extent(e.screen, track, track.Of(e.screen.Certain(like.ID).Source))
	patch, err := codemod.Clone(track.View, model, before)
	if err != nil {
		return err
	}
	e.source, e.note = model, codemod.LeftOpen(track.View, model)
	at, copying := slot{model.Parent, slices.Index(model.Parent.Children, model)}, e
	if copying.goesAlone = j.riding != nil && !j.isVerbatim(patch); !before {
		at.index++
	}
	added, err := j.add(copying, at, patch)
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
