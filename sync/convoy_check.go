package sync

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source"
	"s2c/internal/source/codemod"
	"s2c/internal/source/render"
)

// Several edits that are checked at once get no benefit of the doubt: they must have done just what
// each was meant to do, and whatever else they change must be plainly one edit's doing.

// codeEdits are edits of one kind to one view.
type codeEdits []codeEdit

// slot is the place for a new element: before a parent's child with that index.
type slot struct {
	parent *element.Element
	index  int
}

func (edits codeEdits) sources() (sources []*element.Element) {
	for _, e := range edits {
		sources = append(sources, e.source)
	}
	return sources
}

// byParent returns the insertions in the order that their elements are to have.
func (edits codeEdits) byParent() map[*element.Element]codeEdits {
	groups := map[*element.Element]codeEdits{}
	for _, e := range slices.Backward(edits) {
		groups[e.slot.parent] = append(groups[e.slot.parent], e)
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b codeEdit) int { return a.slot.index - b.slot.index })
	}
	return groups
}

// follow returns a track after the edits, or nil if they did more than change values. own is their view as it was.
func (edits codeEdits) follow(track *mirror.Track, own, now *render.View) *mirror.Track {
	switch e := edits[0]; {
	case e.inPlace:
		return track.ThenInPlace(now)
	case e.Op() == element.Delete:
		return track.ThenWithout(now, own, edits.sources())
	case e.slot != nil && len(edits) > 1 && track.View == own:
		groups := edits.byParent()
		return track.ThenArranged(now, func(parent *element.Element) []*element.Element {
			children := slices.Clone(parent.Children)
			for earlier, e := range groups[parent] {
				children = slices.Insert(children, e.slot.index+earlier, nil)
			}
			return children
		})
	default:
		return track.Then(now)
	}
}

func (edits codeEdits) readBack(after *mirror.Track) error {
	switch isSeveral := len(edits) > 1; {
	case isSeveral && edits[0].slot != nil:
		return edits.ensureSlotsFilled(after)
	case isSeveral && edits[0].Op() == element.Delete:
		removed := after.Removed()
		if len(removed) != len(edits) || len(after.Added()) > 0 || slices.ContainsFunc(edits, func(e codeEdit) bool { return !slices.Contains(removed, e.source) }) {
			return errNoReadBack
		}
		return nil
	}
	for _, e := range edits {
		if err := e.readsBack(after); err != nil {
			return err
		}
	}
	return nil
}

func (edits codeEdits) ensureSlotsFilled(after *mirror.Track) error {
	added := after.Added()
	if len(added) != len(edits) || len(after.Removed()) > 0 {
		return errNoReadBack
	}
	for parent, group := range edits.byParent() {
		children := after.Of(parent).Children
		for earlier, e := range group {
			at := e.slot.index + earlier
			if at >= len(children) || !slices.Contains(added, children[at]) {
				return errNoReadBack
			}
			*e.added = children[at]
		}
	}
	return nil
}

// ensureNoStrays refuses a change of style in what no node draws, unless an edit was made to it or to its tag.
func (edits codeEdits) ensureNoStrays(before, after *mirror.Track) error {
	for old, now := range after.Changed {
		if len(edits[0].screen.Shows(before.Original(old))) > 0 {
			continue // its node has its own say
		}
		for _, property := range differingProperties(old, now) {
			explains := func(e codeEdit) bool {
				return e.source == old && e.Property == property || e.Op() == element.SetStyle && e.source.Kind == element.KindText && old.Kind == element.KindText && e.source.Parent == old.Parent
			}
			if property != element.Content && !slices.ContainsFunc(edits, explains) {
				return errNoReadBack
			}
		}
	}
	return nil
}

// dropUnusedImports removes the imports whose uses several deletions have taken between them.
func (j *job) dropUnusedImports(before *source.Code, made edit.Patch) error {
	unused := edit.Patch{}
	for path := range made {
		old, _ := before.Project.File(path)
		if now, _ := j.codeNow().Project.File(path); old != nil && now != nil {
			unused.Add(path, codemod.DropUnusedImports(old, now)...)
		}
	}
	return j.patch(unused, nil)
}

// causes tells which edits were made to the very use of markup that an effect shows in.
type causes struct{ linked, edited map[string]codeEdits }

func (edits codeEdits) causes(before *mirror.Track) causes {
	c := causes{map[string]codeEdits{}, map[string]codeEdits{}}
	for _, e := range edits {
		linked, edited := mirror.Instance(before.View, before.Of(e.Source)), mirror.Instance(before.View, e.source)
		c.linked[linked], c.edited[edited] = append(c.linked[linked], e), append(c.edited[edited], e)
	}
	return c
}

func (c causes) of(effect mirror.Effect, before *mirror.Track) codeEdits {
	return slices.Concat(c.linked[mirror.Instance(before.View, before.Of(effect.Link.Source))], c.edited[mirror.Instance(before.View, effect.Source)])
}

// ensureTolerated refuses an effect that the design does not want, unless the edit behind it may leave drift.
func (j *job) ensureTolerated(edits, sameUse codeEdits, effect mirror.Effect, on *mirror.Screen) error {
	e := edits[0]
	if len(edits) > 1 {
		i := slices.IndexFunc(sameUse, func(e codeEdit) bool { return e.Property == effect.Property && e.Op() == effect.Op() })
		if i < 0 {
			return errNoReadBack
		}
		e = sameUse[i]
	}
	if j.tolerates(e, effect, on, len(sameUse) > 0) {
		return nil
	}
	return element.Refuse("the same code also draws %s, which the design does not change alike; change that too, or edit %s:%d by hand",
		effect.Subject, e.source.Source.File, e.source.Source.Line)
}
