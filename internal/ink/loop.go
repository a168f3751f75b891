package ink

import "math"

// orbit is how a stroke moves about its own middle, once it is stretched to be as high as wide.
// A flat ellipse and a circle then measure alike.
type orbit struct {
	// laps is the net number of times round, and backwards the share of its turning that goes against that.
	laps, backwards float64
	// inner is the share of the ink that is nearer to the middle than half-way to the edge.
	inner float64
	// start and end are how far from the middle the stroke's ends are, where 1 is the edge, and gap how far from each other.
	start, end, gap float64
	// cusps counts the places where it nearly turns back.
	cusps int
}

func (t *trace) orbit() orbit {
	along, across := t.axes()
	left, right := t.hull.span(along)
	top, bottom := t.hull.span(across)
	round := make(path, len(t.outline))
	for i, p := range t.outline {
		round[i] = vec{ratio(2*p.dot(along)-left-right, right-left), ratio(2*p.dot(across)-top-bottom, bottom-top)}
	}
	const samples = 48
	o := orbit{start: round.first().length(), end: round.last().length(), gap: round.chord().length()}
	var net, gross float64
	even := round.resample(samples)
	for i, p := range even {
		if p.length() < 0.5 {
			o.inner += 1.0 / samples
		}
		turn := even[max(i-1, 0)].turn(p)
		net, gross = net+turn, gross+math.Abs(turn)
	}
	o.laps, o.backwards = math.Abs(net)/360, ratio(gross-math.Abs(net), 2*gross)
	for _, angle := range turns(round.simplify(0.15)) {
		if math.Abs(angle) > 115 {
			o.cusps++
		}
	}
	return o
}

// asLoop looks for a stroke that goes round an empty middle, and tells a ring from a box by how much of its hull
// the largest triangle and quadrilateral fill. Those shares do not change when a shape is stretched or slanted:
//
//	           triangle  quadrilateral
//	ellipse      0.41        0.64
//	rectangle    0.5         1
//	triangle     1           1
func asLoop(t *trace) figure {
	// Most strokes are too short to go round their own hull.
	if len(t.hull) < 4 || t.outline.length() < 0.7*t.hull.closed().length() {
		return figure{margin: broken}
	}
	o := t.orbit()
	goesRound := min(
		rule(o.laps, 0.8, 0.88),                               // a square bracket, with three sides of four, makes 0.75
		max(rule(o.gap, 1.15, 0.9), rule(o.laps, 0.95, 1.05)), // a question mark goes as far round, but away from its start
		rule(o.laps, 3.5, 3.2),
		rule(o.backwards, 0.12, 0.05),
		rule(o.inner, 0.15, 0.08),
		rule(float64(o.cusps), 2.5, 1.5),                                  // a star has four or five
		max(rule(min(o.start, o.end), 0.3, 0.45), rule(o.laps, 1.6, 1.4)), // a spiral winds out from its middle
		max(rule(max(o.start, o.end), 0.75, 0.85), rule(o.gap, 0.35, 0.5), rule(o.laps, 1.2, 1.3)), // a heart starts and ends in its cleft
	)
	if goesRound <= 0 {
		return figure{margin: goesRound}
	}
	hull := t.body.hull()
	quad, triangle := inscribed(hull)
	squareness := ratio(quad.area(), hull.area())
	goesRound = min(goesRound, rule(ratio(triangle, hull.area()), 0.68, 0.6))
	const between = 0.79
	if squareness < between {
		return figure{shape: Circle, margin: min(goesRound, rule(squareness, between+0.02, 0.73), rule(t.dent(hull), 0.3, 0.2))}
	}
	return figure{shape: Rectangle, margin: min(
		goesRound,
		rule(squareness, between-0.02, 0.85),
		rule(tilt(quad), 30, 18),
		rule(strayShare(t.body, quad), 0.25, 0.12),
	)}
}

// strayShare is the share of p that is nowhere near a side of a quadrilateral.
func strayShare(p, quad path) float64 {
	near := max(3, math.Sqrt(quad.area())/7)
	stray := 0.0
	for _, point := range p {
		if min(point.toSegment(quad[0], quad[1]), point.toSegment(quad[1], quad[2]),
			point.toSegment(quad[2], quad[3]), point.toSegment(quad[3], quad[0])) > near {
			stray++
		}
	}
	return stray / float64(len(p))
}

// inscribed finds the largest quadrilateral in a convex polygon, and the area of the largest triangle.
func inscribed(hull path) (quad path, triangle float64) {
	const most = 16
	for tolerance := rectDiagonal(hull.bounds()) / 300; len(hull) > most; tolerance *= 1.5 {
		hull = hull.closed().simplify(tolerance)[1:]
	}
	quad = make(path, 4)
	largest := 0.0
	for i, a := range hull {
		for _, c := range hull[i+1:] {
			b, d, left, right := a, a, 0.0, 0.0
			for _, p := range hull {
				if side := c.sub(a).cross(p.sub(a)) / 2; side < left {
					b, left = p, side
				} else if side > right {
					d, right = p, side
				}
			}
			triangle = max(triangle, -left, right)
			if right-left > largest {
				largest, quad[0], quad[1], quad[2], quad[3] = right-left, a, b, c, d
			}
		}
	}
	return quad, triangle
}

// tilt is the mean angle in degrees between the sides of a polygon and the page's axes, by length. A diamond has 45.
func tilt(polygon path) float64 {
	sum := 0.0
	sides := polygon.closed()
	for i := range polygon {
		side := sides[i+1].sub(sides[i])
		angle := math.Mod(side.angle(vec{1, 0}), 90)
		sum += min(angle, 90-angle) * side.length()
	}
	return ratio(sum, sides.length())
}

// dent is the depth of the deepest notch in a loop that goes round once, as a share of its radius: a heart's cleft,
// a flower's petals. The ends of a ring often curl inwards, and are no notch.
func (t *trace) dent(hull path) float64 {
	deepest := 0.0
	outline := t.outline.simplify(t.size / 40)
	angles := turns(outline)
	net := 0.0
	for _, angle := range angles {
		net += angle
	}
	for i, angle := range angles {
		if angle*net < 0 {
			deepest = max(deepest, outline[i+1].toSegment(outline[i], outline[i+2]))
		}
	}
	return ratio(deepest, math.Sqrt(hull.area()/math.Pi))
}
