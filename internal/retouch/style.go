package retouch

import (
	"errors"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
)

var (
	textProperties = []element.Property{element.TextColor, element.FontSize, element.FontWeight}
	boxProperties  = []element.Property{element.Fill, element.Stroke, element.Padding, element.Gap, element.Radius, element.Width, element.Height}
)

func (t *task) styler() *styling.Styler { return t.project.Code().Styler }

func (t *task) setStyle() (err error) {
	if !slices.Contains(textProperties, t.Property) && !slices.Contains(boxProperties, t.Property) {
		return element.Refuse("no fast path writes %q; make the change in the code", t.Property)
	}
	if t.To, err = t.code.Styler.Resolve(t.view, t.Property, t.Value); err != nil {
		return err
	}
	t.From, t.Value = t.code.Styler.Value(t.view, t.e, t.Property), computed(t.Property, t.To)
	if t.code.Styler.MayBeSetBy(t.view, t.e, t.Property, t.target.runtimeClasses(t.view.Traces[t.e])) {
		return element.Refuse("a class that the code at %s picks at run time decides its %s; make the edit there", where(t.e), t.Property)
	}
	return t.forInstances(func(e *element.Element) error {
		for _, carrier := range t.carriers(e) {
			if err := t.restyle(t.track().Of(carrier)); err != nil {
				return err
			}
		}
		return nil
	})
}

// computed spells a value as the page will compute it.
func computed(property element.Property, value element.Value) string {
	if value.Type == element.TypeColor || property == element.FontWeight {
		return value.Text
	}
	return strings.ReplaceAll(value.Text, " ", "px ") + "px"
}

// forInstances edits the picked element, and with All then the other instances, of which most
// have followed already. Those that another call gives a look of its own keep it, unless this one had its own too.
func (t *task) forInstances(change func(*element.Element) error) error {
	if err := change(t.now()); err != nil || !t.All {
		return err
	}
	wasOwn := t.depth > 0
	for _, other := range instancesOf(t.view, t.e) {
		if e := t.track().Of(other); e != nil && other != t.e && (wasOwn || samePlaces(t.view.Traces[other].Calls, t.view.Traces[t.e].Calls)) {
			if err := change(e); err != nil {
				return err
			}
		}
	}
	return nil
}

// carriers returns the tags to restyle: the element, or for a text property the tags inside it if all its text takes the value from those.
func (t *task) carriers(e *element.Element) (tags []*element.Element) {
	if !slices.Contains(textProperties, t.Property) {
		return []*element.Element{e}
	}
	for _, run := range runsIn(e) {
		from := t.styler().Origin(t.track().View, run, t.Property)
		if from == e || !mirror.Holds(e, from) {
			return []*element.Element{e}
		}
		if !slices.Contains(tags, from) {
			tags = append(tags, from)
		}
	}
	if len(tags) == 0 {
		return []*element.Element{e}
	}
	return tags
}

func (t *task) restyle(e *element.Element) error {
	view, styler := t.track().View, t.styler()
	from := styler.Value(view, e, t.Property)
	edits, err := styler.Edits(view, e, t.Property, from, t.To)
	if err != nil {
		return err
	}
	tr := trial{subject: e, stray: t.strayStyle(styler), readsBack: func(after *mirror.Track) error {
		now := after.Of(e)
		for _, other := range mirror.Properties(e.Kind) {
			if other != t.Property && !styling.Follows(other, t.Property) && !element.SameProperty(e.Get(other), now.Get(other)) {
				return element.Refuse("the edit would also change its %s; make it in the code at %s", other, where(e))
			}
		}
		if !mirror.Agree(t.Property, t.To, t.styler().Value(after.View, now, t.Property)) {
			return mirror.ErrNoReadBack
		}
		return nil
	}}
	return t.tryStyles(tr, edits, func() []styling.Edit { return styler.Exceptions(view, e, t.Property, from, t.To) })
}

// strayStyle also asks for the property where a view does not carry it, as for the size of an image.
func (t *task) strayStyle(old *styling.Styler) func(*render.View, *mirror.Track) *element.Element {
	strayChange, isMeant := t.strayChange(), t.isMeant()
	return func(before *render.View, after *mirror.Track) *element.Element {
		if stray := strayChange(before, after); stray != nil {
			return stray
		}
		for e := range before.Root.All() {
			if e == before.Root || e.Kind == element.KindText || slices.Contains(mirror.Properties(e.Kind), t.Property) || isMeant(before, e) {
				continue
			}
			if old.Value(before, e, t.Property) != t.styler().Value(after.View, after.Of(e), t.Property) {
				return e
			}
		}
		return nil
	}
}

// tryStyles tries the plain edits, and where those are shared, the exceptions.
func (t *task) tryStyles(tr trial, edits []styling.Edit, exceptions func() []styling.Edit) error {
	if t.All {
		slices.SortStableFunc(edits, func(a, b styling.Edit) int { return a.Depth - b.Depth })
	}
	err := t.try(tr, waysOf(edits)...)
	if errors.Is(err, ErrShared) {
		err = moreTelling(err, t.try(tr, waysOf(exceptions())...))
	}
	if err == nil {
		t.tidy(t.track().Of(tr.subject))
	}
	return err
}

// tidy takes away the conditions that no longer make a difference. One that cannot go does no harm.
func (t *task) tidy(e *element.Element) {
	changesNothing := func(after *mirror.Track) error {
		for range after.Changed {
			return mirror.ErrNoReadBack
		}
		return nil
	}
	for {
		e = t.track().Of(e)
		patch := styling.Tidy(t.track().View.Traces[e])
		if patch == nil || t.try(trial{subject: e, readsBack: changesNothing, stray: t.strayChange()}, way{patch, t.depth}) != nil {
			return
		}
	}
}

func waysOf(edits []styling.Edit) []way {
	ways := make([]way, len(edits))
	for i, e := range edits {
		ways[i] = way{e.Patch, e.Depth}
	}
	return ways
}
