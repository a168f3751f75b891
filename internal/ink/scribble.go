package ink

import "math"

// asScribble looks for a stroke that goes back and forth, in zig-zags or loops, until it has covered an area.
// A scribble deletes, so the rules keep clear of all that is like one: a star and a drawn zig-zag make five passes,
// a ring drawn several times leaves its middle empty, and a word's letters differ in height.
func asScribble(t *trace) figure {
	// density is 0.5 for a line, 1 for a ring, about 1 for a drawn zig-zag, and 1.6 for a star.
	density := ratio(t.outline.length(), t.hull.closed().length())
	if density < 0.9 {
		return figure{margin: broken}
	}
	along, across := t.axes()
	best := broken
	for _, direction := range []vec{along, across, grain(t.outline)} {
		starts := reversals(t.body, direction, 0.3)
		passes := float64(len(starts))
		if passes < 4 {
			continue
		}
		even := rule(ratio(passes, float64(swings(t.body, direction, 0.1))), 0.65, 0.8)
		many := max(min(rule(passes, 6.5, 8), rule(density, 1.1, 1.4)), min(rule(passes, 13, 18), rule(density, 0.9, 1.1)))
		// Fewer passes will do where each nearly retraces the one before.
		tight := min(rule(passes, 4.5, 5.5), rule(float64(t.corners(155)), 3.5, 4), rule(density, 1.6, 1.9))
		// On a line of text they lie so close that no corner shows.
		tight = max(tight, min(rule(passes, 5.5, 6), rule(density, 2.2, 2.6)))
		// A joined-up word has as many passes, but no rhythm. It never covers its ground as thickly as a wild scribble.
		noWord := max(rule(unevenness(starts), 0.32, 0.22), rule(density, 2, 2.4))
		best = max(best, min(even, noWord, max(many, tight)))
	}
	if best > 0 {
		o := t.orbit()
		best = min(best, max(rule(o.inner, 0.08, 0.14), rule(o.backwards, 0.15, 0.25)))
	}
	return figure{shape: Scribble, margin: best}
}

// unevenness is how much each pass differs from the last one in its direction, as a share of their length.
func unevenness(starts path) float64 {
	var difference, length float64
	for i := 3; i < len(starts); i++ {
		this, last := starts[i].sub(starts[i-1]), starts[i-2].sub(starts[i-3])
		difference += this.distance(last)
		length += (this.length() + last.length()) / 2
	}
	return ratio(difference, length)
}

// grain is the direction that most of p runs along or against.
func grain(p path) vec {
	var doubled vec
	for i := 1; i < len(p); i++ {
		step := p[i].sub(p[i-1])
		doubled = doubled.add(vec{step.x*step.x - step.y*step.y, 2 * step.x * step.y}.scale(ratio(1, step.length())))
	}
	sin, cos := math.Sincos(math.Atan2(doubled.y, doubled.x) / 2)
	return vec{cos, sin}
}
