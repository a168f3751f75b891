package retouch

import (
	"errors"
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/codemod"
	"s2c/internal/source/render"
)

func (t *task) delete() error {
	t.From = element.Text(string(t.e.Kind))
	e := t.now()
	if e == nil {
		return nil // it went with an earlier one
	}
	err := t.remove(e)
	// The link in an item of a menu cannot go alone, but the item can.
	for errors.Is(err, ErrShared) && isOnlyChild(e) && len(t.track().View.Traces[e.Parent].Entries) > 0 {
		e = e.Parent
		err = moreTelling(err, t.remove(e))
	}
	return err
}

func isOnlyChild(e *element.Element) bool {
	return e.Parent.Parent != nil && len(e.Parent.Children) == 1 && !e.Parent.Source.Open && !e.Source.Repeated
}

func (t *task) remove(e *element.Element) error {
	view := t.track().View
	patches, err := codemod.Delete(view, e)
	if err != nil {
		return err
	}
	if t.All {
		patches = patches[len(patches)-1:]
	}
	ways := make([]way, len(patches))
	for i, patch := range patches {
		ways[i].patch = patch
	}
	isMeant := t.isMeant(e)
	return t.try(trial{
		subject:  e,
		children: func(parent *element.Element) []*element.Element { return without(parent.Children, e) },
		readsBack: func(after *mirror.Track) error {
			for _, gone := range after.Removed() {
				if !mirror.GoesWith(gone, e) && !mirror.SameMarkup(gone, e) && !sharesEntry(view.Traces[gone], view.Traces[e]) {
					return element.Refuse("the edit would also remove %s; make it by hand", where(gone))
				}
			}
			if len(after.Removed()) == 0 || len(after.Added()) > 0 {
				return mirror.ErrNoReadBack
			}
			return nil
		},
		stray: func(before *render.View, after *mirror.Track) *element.Element {
			for _, gone := range after.Removed() {
				if !isMeant(before, gone) && (!mirror.GoesWith(gone, e) || mirror.SameMarkup(gone, e)) {
					return gone
				}
			}
			return nil
		},
	}, ways...)
}

// sharesEntry reports whether a is all that the data entry of b shows somewhere else, as in a second menu.
func sharesEntry(a, b *render.Trace) bool {
	return len(a.Entries) > 0 && len(b.Entries) > 0 && b.Entries[0].IsRoot && a.Entries[0].Item == b.Entries[0].Item
}

func without(elements []*element.Element, gone ...*element.Element) []*element.Element {
	return slices.DeleteFunc(slices.Clone(elements), func(e *element.Element) bool { return slices.Contains(gone, e) })
}
