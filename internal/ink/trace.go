package ink

import (
	"math"

	"s2c/internal/page"
)

// trace is a stroke made ready for measuring.
type trace struct {
	// points are evenly spaced, and body is those without a hook at either end.
	points, body path
	// outline is the body without the hand's tremor, and hull the convex polygon around it.
	outline, hull path
	bounds        page.Rect
	// size is the diagonal of bounds.
	size float64
}

func newTrace(raw path) *trace {
	t := &trace{bounds: raw.bounds()}
	t.size = rectDiagonal(t.bounds)
	// A point every 4 pixels shows the smallest arrowhead, and the cap bounds the work.
	t.points = raw.resample(int(clamp(raw.length()/4, 32, 200)))
	t.body = withoutHooks(t.points, t.size)
	t.outline = t.body.simplify(clamp(t.size/100, 1, 3))
	t.hull = t.outline.hull()
	return t
}

// withoutHooks cuts off the flicks that a pen makes as it lands and lifts: short ends at a sharp angle to the rest.
func withoutHooks(p path, size float64) path {
	reach := int(ratio(min(size/8, 14), p.length()/float64(len(p)-1)))
	reach = min(reach, len(p)/8)
	hook := func(p path) int {
		cut, sharpest := 0, 60.0
		for i := 1; i <= reach; i++ {
			if angle := p[i].sub(p[0]).angle(p[i+reach].sub(p[i])); angle > sharpest {
				cut, sharpest = i, angle
			}
		}
		return cut
	}
	return p[hook(p) : len(p)-hook(p[len(p)-2*reach-1:].reversed())]
}

// turns are the angles at the inner points of p, positive clockwise.
func turns(p path) []float64 {
	angles := make([]float64, 0, len(p))
	for i := 2; i < len(p); i++ {
		angles = append(angles, p[i-1].sub(p[i-2]).turn(p[i].sub(p[i-1])))
	}
	return angles
}

// corners counts where the stroke turns by more than some degrees, seen from a distance.
func (t *trace) corners(degrees float64) int {
	count := 0
	for _, angle := range turns(t.outline.simplify(t.size / 25)) {
		if math.Abs(angle) > degrees {
			count++
		}
	}
	return count
}

// closedness is 1 where the stroke ends at its start, and 0 where its ends are as far apart as can be.
func (t *trace) closedness() float64 { return 1 - ratio(t.body.chord().length(), t.size) }

// axes returns the direction in which the hull is thinnest, and the one at right angles to it.
func (t *trace) axes() (along, across vec) {
	across = vec{0, 1}
	thinnest := math.Inf(1)
	from := t.hull.last()
	for _, to := range t.hull {
		normal := to.sub(from).unit().normal()
		if low, high := t.hull.span(normal); to != from && high-low < thinnest {
			across, thinnest = normal, high-low
		}
		from = to
	}
	return across.normal(), across
}

// swings counts the passes of p back and forth along a direction that go at least a share of its whole reach.
func swings(p path, direction vec, share float64) int { return len(reversals(p, direction, share)) }

// reversals are the points at which those passes start.
func reversals(p path, direction vec, share float64) path {
	bottom, top := p.span(direction)
	// Less than this is tremor, whatever the stroke's size.
	least := max(share*(top-bottom), 3)
	var starts path
	heading, low, high := 0, p[0], p[0]
	for _, point := range p {
		above, below := point.sub(low).dot(direction), high.sub(point).dot(direction)
		if above < 0 {
			low = point
		} else if below < 0 {
			high = point
		}
		switch {
		case heading <= 0 && above >= least:
			starts, heading, high = append(starts, low), 1, point
		case heading >= 0 && below >= least:
			starts, heading, low = append(starts, high), -1, point
		}
	}
	return starts
}
