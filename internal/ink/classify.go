package ink

import (
	"math"

	"s2c/internal/page"
)

// Each shape is a few geometric rules, and a stroke is the shape whose rules it keeps by the widest margin.
// Template matching was turned down: it calls every stroke the nearest thing that it knows, and most ink is no command.

// Shape is what a stroke, or a few together, look like.
type Shape string

// The shapes. Only several strokes together, or one in its context, are Writing.
const (
	Line      Shape = "line"
	Scribble  Shape = "scribble"
	Circle    Shape = "circle"
	Rectangle Shape = "rectangle"
	Caret     Shape = "caret"
	Arrow     Shape = "arrow"
	Writing   Shape = "writing"
	Other     Shape = "other"
)

// Classify says what one stroke looks like, with a confidence from 0.5 (at a rule's limit) to 1.
func Classify(stroke page.Stroke) (Shape, float64) {
	if len(stroke.Points) == 0 {
		return Other, 1
	}
	found := recognize(newTrace(pathOf(stroke)))
	return found.shape, found.confidence()
}

// margin is how well a rule is kept: 0 at its limit, 1 or more where there is no doubt, and negative where it is broken.
// The margin of several rules is the least of them.
type margin = float64

const broken margin = -1

// rule is the margin of a value that must be on the same side of limit as safe is.
func rule(value, limit, safe float64) margin { return (value - limit) / (safe - limit) }

// figure is a recognised shape.
type figure struct {
	shape  Shape
	margin margin
	// tail and tip are the ends of an arrow. A caret has only a tip.
	tail, tip vec
}

func (f figure) confidence() float64 { return math.Round(50+50*clamp(f.margin, 0, 1)) / 100 }

// dotSize is the size in pixels under which a stroke has no shape.
const dotSize = 6

func recognize(t *trace) figure {
	if t.size < dotSize {
		return figure{shape: Other, margin: 1}
	}
	best := figure{shape: Other, margin: broken}
	for _, test := range []func(*trace) figure{asArrow, asLoop, asScribble, asCaret, asLine} {
		found := test(t)
		if found.margin > best.margin {
			best = found
		}
		// A long arrow is nearly a line, so the shape with more to it goes first.
		if best.margin > 0 {
			return best
		}
	}
	return figure{shape: Other, margin: -best.margin}
}

func asLine(t *trace) figure {
	return figure{shape: Line, margin: min(
		rule(bow(t.body), 0.1, 0.05),
		rule(ratio(t.body.chord().length(), t.outline.length()), 0.85, 0.95),
	)}
}

// asCaret looks for two straight legs of like length that meet at the top. Turned over, that is a "v" or a tick.
func asCaret(t *trace) figure {
	apex, _ := t.body.farthest()
	tip := t.body[apex]
	left, right := t.body.first().sub(tip), t.body.last().sub(tip)
	return figure{shape: Caret, tip: tip, margin: min(
		rule(max(bow(t.body[:apex+1]), bow(t.body[apex:])), 0.18, 0.12),
		rule(ratio(left.length()+right.length(), t.outline.length()), 0.85, 0.92),
		rule(ratio(min(left.length(), right.length()), max(left.length(), right.length())), 0.45, 0.6),
		rule(t.hull.area()/max(math.Abs(left.cross(right))/2, 1), 1.55, 1.35), // an arch is fuller than its triangle
		rule(left.angle(right), 15, 25),
		rule(left.angle(right), 130, 110),
		rule(left.unit().add(right.unit()).angle(vec{0, 1}), 40, 25),
	)}
}

// bow is how far p strays from its chord, as a share of the chord. A quarter circle has 0.21.
func bow(p path) float64 {
	_, distance := p.farthest()
	return distance / max(p.chord().length(), 1)
}
