package retouch

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/element"
	"s2c/internal/ink"
	"s2c/internal/lazy"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/source/codemod"
	"s2c/internal/source/render"
)

const (
	mostStrokes = 500
	mostPoints  = 100_000
)

// holdsNoDrawing lists the tags that show no SVG put into them, or have no box to place it by.
var holdsNoDrawing = strings.Fields("table thead tbody tfoot tr colgroup select option optgroup textarea video audio canvas iframe object picture progress meter slot")

// draw lays an SVG that is fitted to the strokes over the element.
func (t *task) draw() error {
	if err := ensureDrawable(t.Strokes); err != nil {
		return err
	}
	t.To = element.Text("svg")
	if tag := knownTag(t.e); t.e.Kind != element.KindBox || tag == "" || slices.Contains(holdsNoDrawing, tag) || t.pick.Styles["display"] == "contents" {
		return element.Refuse("the <%s> at %s cannot hold a drawing; draw on the element around it", t.e.Source.Tag, where(t.e))
	}
	drawing, err := t.drawing()
	if err != nil {
		return err
	}
	if err := t.anchor(); err != nil {
		return err
	}
	view, e := t.track().View, t.now()
	at := len(e.Children)
	if t.styler().MindsLast(view, e) {
		for at--; at > 0 && areWrittenAsOne(view, e.Children[at-1], e.Children[at]); {
			at--
		}
	}
	var after *element.Element
	if at > 0 {
		after = e.Children[at-1]
	}
	patch, err := codemod.Decorate(view, e, after, drawing, t.project.Create)
	if err != nil {
		return err
	}
	return t.try(t.adding(e, e, at, func(parent *element.Element) []*element.Element {
		if parent != e {
			return parent.Children
		}
		return slices.Insert(slices.Clone(e.Children), at, nil)
	}), way{patch: patch})
}

// areWrittenAsOne reports whether two neighbours may be items of one list, or arms of one condition.
func areWrittenAsOne(view *render.View, a, b *element.Element) bool {
	return isEntry(view, a) && isEntry(view, b) && mirror.SameMarkup(a, b) || a.Source.Optional && b.Source.Optional
}

var penColor = lazy.Regexp(`^(|--[\w-]{1,100}|#[[:xdigit:]]{3,8})$`)

func ensureDrawable(strokes []page.Stroke) error {
	points := 0
	for _, stroke := range strokes {
		points += len(stroke.Points)
		if !penColor().MatchString(stroke.Color) {
			return element.Refuse("%.40q is no colour for a stroke; give a token such as --color-primary, or a hex colour", stroke.Color)
		}
		if slices.ContainsFunc(stroke.Points, func(p page.Point) bool {
			return !(math.Abs(p[0]) <= farthestOffset && math.Abs(p[1]) <= farthestOffset)
		}) {
			return element.Refuse("a stroke is beyond any page; give its points in pixels")
		}
	}
	switch {
	case points == 0:
		return element.Refuse("the drawing is empty; draw something")
	case len(strokes) > mostStrokes || points > mostPoints:
		return element.Refuse("the drawing has more than %d strokes or %d points; draw it in parts", mostStrokes, mostPoints)
	}
	return nil
}

func (t *task) drawing() (codemod.Drawing, error) {
	fitted := ink.Fit(t.Strokes)
	// The strokes start from the outer edge of the border, and an absolute child from the inner.
	border := t.e.Get(element.StrokeWidth).Sides()
	shown, _, _ := strings.Cut(t.pick.Styles["border"], "px")
	if width, err := strconv.ParseFloat(shown, 64); err == nil && width >= 0 && width <= farthestOffset {
		border[0], border[3] = width, width
	}
	box := fitted.Box
	drawing := codemod.Drawing{Left: box.X - border[3], Top: box.Y - border[0], Width: box.Width, Height: box.Height}
	for _, path := range fitted.Paths {
		drawn := codemod.DrawnPath{Data: path.Data}
		if path.Color != "" {
			var err error
			if drawn.Paint, err = t.code.Styler.Paint(t.view, t.e, path.Color); err != nil {
				return drawing, err
			}
		}
		drawing.Paths = append(drawing.Paths, drawn)
	}
	return drawing, nil
}

// anchor makes the element relative, unless the page or the code has it positioned.
func (t *task) anchor() error {
	view, e, styler := t.track().View, t.now(), t.styler()
	if shown := t.pick.Styles["position"]; shown != "" && shown != "static" || styler.Position(view, e) != "static" {
		return nil
	}
	if t.HoldsLoose {
		return element.Refuse("something in the markup at %s is placed absolutely, and would move if that were positioned; draw on the element around it", where(e))
	}
	edits, err := styler.Anchor(view, e)
	if err != nil {
		return err
	}
	return t.try(trial{
		subject: e,
		readsBack: func(after *mirror.Track) error {
			if t.styler().Position(after.View, after.Of(e)) != "relative" {
				return mirror.ErrNoReadBack
			}
			return nil
		},
		stray: func(before *render.View, after *mirror.Track) *element.Element {
			for other := range before.Root.All() {
				isItself := other == e || before != view && other != before.Root && mirror.SameMarkup(other, e)
				if other.Kind != element.KindText && other != before.Root && !isItself && styler.Position(before, other) != t.styler().Position(after.View, after.Of(other)) {
					return other
				}
			}
			return nil
		},
	}, waysOf(edits)...)
}
