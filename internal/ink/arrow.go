package ink

import (
	"iter"
	"math"
	"slices"
)

// asArrow looks for a shaft that ends in a sharp turn, after which the pen draws a head.
func asArrow(t *trace) figure {
	best := figure{margin: broken}
	for shaft, head := range t.splits() {
		turn := shaft.last()
		reach := reachFrom(turn, head)
		// A head is two or three lines, and each may be drawn twice.
		simple := rule(ratio(head.length(), reach), 6, 4.5)
		if simple <= 0 || reach > 1.5*shaft.chord().length() {
			continue
		}
		found := arrowOf(shaft, head)
		away := slices.IndexFunc(head, func(p vec) bool { return p.distance(turn) > reach/2 })
		miss, size := ratio(nearestTo(turn, head[max(away, 0):]), reach), ratio(reach, shaft.length())
		// An "x" and a star in one stroke are a line and then both its sides too. So the larger a head is,
		// the more exactly it must come back to the tip.
		comesBack := max(rule(miss, 0.2, 0.12), min(rule(miss, 0.35, 0.22), rule(size, 0.75, 0.6)))
		// A brace goes on beyond its point.
		staysBehind := rule(ratio(found.tip.distance(turn), reach), 0.45, 0.3)
		found.margin = min(found.margin, simple, max(min(comesBack, staysBehind), rule(size, 0.3, 0.2)))
		if found.margin > best.margin {
			best = found
		}
	}
	return best
}

// splits cuts a stroke at each of its first two sharp turns: a shaft may have an elbow before its tip.
func (t *trace) splits() iter.Seq2[path, path] {
	// What looks like a hook at the end may be a barb.
	p := t.points[slices.Index(t.points, t.body[0]):]
	window := max(2, int(ratio(clamp(t.size/14, 4, 12), t.points.length()/float64(len(t.points)))))
	cosine := func(i int) float64 {
		return p[i].sub(p[i-window]).unit().dot(p[min(i+window, len(p)-1)].sub(p[i]).unit())
	}
	return func(yield func(shaft, rest path) bool) {
		const sharp = 0.4 // 66 degrees
		// Nothing in the first fifth is a tip: a head is smaller than its shaft.
		for i, left := max(window, len(p)/5), 2; i < len(p)-1 && left > 0; i++ {
			if cosine(i) > sharp {
				continue
			}
			for i < len(p)-2 && cosine(i+1) < cosine(i) {
				i++
			}
			if !yield(p[:i+1], p[i:]) {
				return
			}
			i, left = i+window, left-1
		}
	}
}

// arrowOf judges points as the head at the end of a shaft: barbs that trail on both sides.
// The last barb often runs on, but the other is shorter than the shaft.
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
	var left, right, width, leftReach, rightReach float64
	for _, p := range head {
		if barb := p.sub(tip); barb.length() > 0.4*reach {
			turn := back.turn(barb)
			if turn < 0 {
				left, leftReach = min(left, turn), max(leftReach, barb.length())
			} else {
				right, rightReach = max(right, turn), max(rightReach, barb.length())
			}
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
		rule(ratio(min(leftReach, rightReach), shaft.chord().length()), 0.8, 0.65),
		rule(ratio(reach, shaft.chord().length()), 1.15, 0.8),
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
		if d := q.distance(point); d > reach {
			reach = d
		}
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
