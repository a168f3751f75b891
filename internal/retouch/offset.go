package retouch

import (
	"math"
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
)

const farthestOffset = 100_000

// offset aims at where the page showed each element plus the offset, so that one which has moved along with another stays.
func (t *task) offset() error {
	switch {
	case !(math.Abs(t.X) <= farthestOffset && math.Abs(t.Y) <= farthestOffset):
		return element.Refuse("the offset is beyond any page; give one in pixels")
	case t.pick.Styles["display"] == "inline" && t.e.Kind == element.KindBox && t.target.Tag != "img":
		return element.Refuse("it flows with its line of text, where no translation applies; make it inline-block at %s first", where(t.e))
	case slices.ContainsFunc(t.target.runtimeClasses(t.view.Traces[t.e]), styling.Pushes):
		return element.Refuse("a class that the code at %s picks at run time places it; make the edit there", where(t.e))
	}
	shown := t.code.Styler.Offsets(t.view)
	return t.forInstances(func(e *element.Element) error {
		from := shown[t.track().Original(e)]
		return t.shift(e, styling.Offset{rounded(from[0] + t.X), rounded(from[1] + t.Y)})
	})
}

func rounded(pixels float64) float64 { return math.Round(pixels*100) / 100 }

func (t *task) shift(e *element.Element, to styling.Offset) error {
	view, styler := t.track().View, t.styler()
	from := styler.Offsets(view)[e]
	by := styling.Offset{rounded(to[0] - from[0]), rounded(to[1] - from[1])}
	if by == (styling.Offset{}) {
		return nil
	}
	edits, exceptions, err := styler.Shift(view, e, by)
	if err != nil {
		return err
	}
	isMeant := t.isMeant()
	return t.tryStyles(trial{
		subject: e,
		readsBack: func(after *mirror.Track) error {
			if now := t.styler().Offsets(after.View)[after.Of(e)]; math.Hypot(now[0]-to[0], now[1]-to[1]) > 0.02 {
				return mirror.ErrNoReadBack
			}
			return nil
		},
		stray: func(before *render.View, after *mirror.Track) *element.Element {
			old, now := styler.Offsets(before), t.styler().Offsets(after.View)
			for other := range before.Root.All() {
				// What lies inside moves along anyway, and must not move twice.
				if old[other] != now[after.Of(other)] && (!isMeant(before, other) || isMeant(before, other.Parent)) {
					return other
				}
			}
			return nil
		},
	}, edits, func() []styling.Edit { return exceptions })
}
