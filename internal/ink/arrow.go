package ink

import (
	"math"
	"slices"
)

// asArrow looks for a shaft that ends in a sharp turn, after which the pen draws a head.
func asArrow(t *trace) figure {
	shaft, head := t.splitAtTip()
	if len(head) == 0 {
		return figure{margin: broken}
	}
	found := arrowOf(shaft, head)
	if found.margin <= 0 {
		return found
	}
	// An "x" in one stroke is a line and then both its sides too, but it never comes back to the tip.
	reach := reachFrom(found.tip, head)
	away := slices.IndexFunc(head, func(p vec) bool { return p.distance(found.tip) > reach/2 })
	nearest := nearestTo(found.tip, head[max(away, 0):])
	found.margin = min(found.margin, max(rule(ratio(nearest, reach), 0.45, 0.3), rule(ratio(reach, shaft.length()), 0.3, 0.2)))
	return found
}

// splitAtTip cuts a stroke at its first sharp turn. With none, it is all shaft.
func (t *trace) splitAtTip() (shaft, rest path) {
	p := t.points[slices.Index(t.points, t.body[0]):]
	window := max(2, int(ratio(clamp(t.size/14, 4, 12), t.points.length()/float64(len(t.points)))))
	sharpness := func(i int) float64 {
		return -p[i].sub(p[i-window]).unit().dot(p[min(i+window, len(p)-1)].sub(p[i]).unit())
	}
	// Nothing in the first quarter is a tip: a head is smaller than its shaft.
	for i := max(window, len(p)/4); i < len(p)-1; i++ {
		if sharpness(i) > 0 {
			for i < len(p)-2 && sharpness(i+1) > sharpness(i) {
				i++
			}
			return p[:i+1], p[i:]
		}
	}
	return p, nil
}

// arrowOf judges points as the head at the end of a shaft: barbs that trail on both sides, and are shorter than it.
func arrowOf(shaft, head path) figure {
	tip := shaft.last()
	reach := reachFrom(tip, head)
	behind := len(shaft) - 1
	for behind > 0 && shaft[behind].distance(tip) < reach {
		behind--
	}
	back := shaft[behind].sub(tip).unit()

	// A head that is drawn apart may start beyond the shaft's end.
	foremost, _ := head.span(back)
	lead := max(0, tip.dot(back)-foremost)
	tip = tip.sub(back.scale(lead))
	reach = reachFrom(tip, head)
	var left, right, width float64
	for _, p := range head {
		if barb := p.sub(tip); barb.length() > 0.4*reach {
			left, right = min(left, back.turn(barb)), max(right, back.turn(barb))
			width = max(width, math.Abs(back.cross(barb)))
		}
	}
	outline := shaft.simplify(max(2, shaft.length()/30))
	sharpest := 0.0
	for _, angle := range turns(outline) {
		sharpest = max(sharpest, math.Abs(angle))
	}
	return figure{shape: Arrow, tail: shaft.first(), tip: tip, margin: min(
		rule(width, 2.5, 4),
		rule(ratio(reach, outline.length()), 0.85, 0.65),
		rule(ratio(lead, reach), 1.3, 0.9),
		rule(min(-left, right), 4, 12),
		rule(right-left, 25, 40),
		rule(right-left, 165, 140),
		rule(ratio(shaft.chord().length(), outline.length()), 0.4, 0.55), // a half circle has 0.64
		rule(sharpest, 110, 95),
	)}
}

// reachFrom is the distance from a point to the farthest of p.
func reachFrom(point vec, p path) float64 {
	reach := 0.0
	for _, q := range p {
		reach = max(reach, q.distance(point))
	}
	return reach
}

// nearestTo is the distance from a point to the nearest of p.
func nearestTo(point vec, p path) float64 {
	nearest := math.Inf(1)
	for _, q := range p {
		nearest = min(nearest, q.distance(point))
	}
	return nearest
}
