package ink

import (
	"cmp"
	"math"
	"slices"

	"s2c/internal/page"
)

// vec is a point or a direction on the page, where y grows downwards.
type vec struct{ x, y float64 }

func (a vec) add(b vec) vec            { return vec{a.x + b.x, a.y + b.y} }
func (a vec) sub(b vec) vec            { return vec{a.x - b.x, a.y - b.y} }
func (a vec) scale(k float64) vec      { return vec{a.x * k, a.y * k} }
func (a vec) dot(b vec) float64        { return a.x*b.x + a.y*b.y }
func (a vec) cross(b vec) float64      { return a.x*b.y - a.y*b.x }
func (a vec) length() float64          { return math.Sqrt(a.dot(a)) }
func (a vec) distance(b vec) float64   { return a.sub(b).length() }
func (a vec) mix(b vec, t float64) vec { return a.add(b.sub(a).scale(t)) }
func (a vec) normal() vec              { return vec{-a.y, a.x} }

// unit has a's direction and the length 1, or is zero if a is.
func (a vec) unit() vec { return a.scale(ratio(1, a.length())) }

// turn is the angle from a to b in degrees, from -180 to 180, and positive clockwise.
func (a vec) turn(b vec) float64 { return math.Atan2(a.cross(b), a.dot(b)) * 180 / math.Pi }

// angle is [vec.turn] without its sign.
func (a vec) angle(b vec) float64 { return math.Abs(a.turn(b)) }

// toSegment is the distance from a to the nearest point between from and to.
func (a vec) toSegment(from, to vec) float64 {
	along := to.sub(from)
	return a.distance(from.mix(to, clamp(ratio(a.sub(from).dot(along), along.dot(along)), 0, 1)))
}

// ratio is a/b, or 0 where b is 0: a dot has no length, and a straight line no area.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func clamp(x, low, high float64) float64 { return max(low, min(high, x)) }

// path is a polyline. Its methods need at least one point.
type path []vec

func pathOf(stroke page.Stroke) path {
	p := make(path, len(stroke.Points))
	for i, point := range stroke.Points {
		p[i] = vec{point[0], point[1]}
	}
	return p
}

func (p path) first() vec { return p[0] }
func (p path) last() vec  { return p[len(p)-1] }

// chord leads from the first point to the last.
func (p path) chord() vec { return p.last().sub(p.first()) }

func (p path) reversed() path {
	q := slices.Clone(p)
	slices.Reverse(q)
	return q
}

func (p path) length() float64 {
	sum := 0.0
	for i := 1; i < len(p); i++ {
		sum += p[i].distance(p[i-1])
	}
	return sum
}

func (p path) bounds() page.Rect {
	left, right := p.span(vec{1, 0})
	top, bottom := p.span(vec{0, 1})
	return page.Rect{X: left, Y: top, Width: right - left, Height: bottom - top}
}

// span is how far p reaches against and along a unit direction.
func (p path) span(direction vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, point := range p {
		at := point.dot(direction)
		if at < low {
			low = at
		}
		if at > high {
			high = at
		}
	}
	return low, high
}

// resample returns n points, at least 2, evenly spaced along p. It takes out the pen's speed and sample rate.
func (p path) resample(n int) path {
	step := p.length() / float64(n-1)
	out := append(make(path, 0, n), p[0])
	walked := 0.0
	for i := 1; i < len(p); i++ {
		segment := p[i].distance(p[i-1])
		for segment > 0 && len(out) < n-1 && float64(len(out))*step <= walked+segment {
			out = append(out, p[i-1].mix(p[i], (float64(len(out))*step-walked)/segment))
		}
		walked += segment
	}
	for len(out) < n {
		out = append(out, p.last())
	}
	return out
}

// farthest finds the point that strays most from the chord. Most of the time goes here, so it compares squares.
func (p path) farthest() (index int, distance float64) {
	chord := p.chord()
	perSquare := ratio(1, chord.dot(chord))
	for i := 1; i < len(p)-1; i++ {
		off := p[i].sub(p[0])
		if along := off.dot(chord) * perSquare; along >= 1 {
			off = off.sub(chord)
		} else if along > 0 {
			off = off.sub(chord.scale(along))
		}
		if square := off.dot(off); square > distance {
			index, distance = i, square
		}
	}
	return index, math.Sqrt(distance)
}

// simplify keeps the points that p needs to stay within tolerance of itself (Ramer, Douglas and Peucker).
func (p path) simplify(tolerance float64) path {
	return p.appendSimplified(append(make(path, 0, 16), p[0]), tolerance)
}

func (p path) appendSimplified(out path, tolerance float64) path {
	i, distance := p.farthest()
	if distance <= tolerance {
		return append(out, p.last())
	}
	return p[i:].appendSimplified(p[:i+1].appendSimplified(out, tolerance), tolerance)
}

// hull is the convex polygon around p, clockwise on the page (Andrew's monotone chain).
func (p path) hull() path {
	sorted := slices.Clone(p)
	slices.SortFunc(sorted, func(a, b vec) int {
		if a.x != b.x {
			return cmp.Compare(a.x, b.x)
		}
		return cmp.Compare(a.y, b.y)
	})
	hull := make(path, 0, len(p)+1)
	for range 2 {
		start := len(hull)
		for _, point := range sorted {
			for len(hull) >= start+2 && hull.last().sub(hull[len(hull)-2]).cross(point.sub(hull.last())) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, point)
		}
		hull = hull[:max(1, len(hull)-1)]
		slices.Reverse(sorted)
	}
	return hull
}

// closed is p with a last segment back to its start.
func (p path) closed() path { return append(slices.Clip(p), p[0]) }

// area is that of p as a polygon that does not cross itself.
func (p path) area() float64 {
	sum := 0.0
	for i := 2; i < len(p); i++ {
		sum += p[i-1].sub(p[0]).cross(p[i].sub(p[0]))
	}
	return math.Abs(sum) / 2
}

// surrounds reports whether a point is inside p, which is a [path.hull].
func (p path) surrounds(point vec) bool {
	from := p.last()
	for _, to := range p {
		if to.sub(from).cross(point.sub(from)) < 0 {
			return false
		}
		from = to
	}
	return len(p) > 2
}

func rectCenter(r page.Rect) vec       { return vec{r.X + r.Width/2, r.Y + r.Height/2} }
func rectArea(r page.Rect) float64     { return r.Width * r.Height }
func rectDiagonal(r page.Rect) float64 { return vec{r.Width, r.Height}.length() }
func rectAt(point vec) page.Rect       { return page.Rect{X: point.x, Y: point.y} }

func rectGrown(r page.Rect, by float64) page.Rect {
	return page.Rect{X: r.X - by, Y: r.Y - by, Width: r.Width + 2*by, Height: r.Height + 2*by}
}

func rectUnion(a, b page.Rect) page.Rect {
	x, y := min(a.X, b.X), min(a.Y, b.Y)
	return page.Rect{X: x, Y: y, Width: max(a.X+a.Width, b.X+b.Width) - x, Height: max(a.Y+a.Height, b.Y+b.Height) - y}
}

// rectOverlap is how much a and b share along each axis. A gap is negative.
func rectOverlap(a, b page.Rect) vec {
	return vec{min(a.X+a.Width, b.X+b.Width) - max(a.X, b.X), min(a.Y+a.Height, b.Y+b.Height) - max(a.Y, b.Y)}
}

// rectsMeet is [rectGap] == 0, and quick enough to ask of every box for every mark.
func rectsMeet(a, b page.Rect) bool {
	return a.X <= b.X+b.Width && b.X <= a.X+a.Width && a.Y <= b.Y+b.Height && b.Y <= a.Y+a.Height
}

// rectGap is the distance between a and b, and 0 if they touch.
func rectGap(a, b page.Rect) float64 {
	overlap := rectOverlap(a, b)
	return vec{min(0, overlap.x), min(0, overlap.y)}.length()
}

// rectShare is the share of a's area that lies in b.
func rectShare(a, b page.Rect) float64 {
	overlap := rectOverlap(a, b)
	return ratio(max(0, overlap.x)*max(0, overlap.y), rectArea(a))
}

func rectHolds(r page.Rect, point vec) bool {
	return point.x >= r.X && point.x <= r.X+r.Width && point.y >= r.Y && point.y <= r.Y+r.Height
}
