package ink

import (
	"math"
	"slices"

	"s2c/internal/page"
)

// mark is some strokes that belong together, and what they look like.
type mark struct {
	figure
	strokes []int
	traces  []*trace
	bounds  page.Rect
	color   string
	// began and ended are in milliseconds.
	began, ended float64
}

// longestPause is how many milliseconds may pass between the strokes of one shape or word.
const longestPause = 4000

// marksOf groups strokes: first into shapes, and then what is left of a word's letters into writing.
func marksOf(strokes []page.Stroke) []*mark {
	singles := make([]*mark, len(strokes))
	for i, stroke := range strokes {
		t := newTrace(pathOf(stroke))
		singles[i] = &mark{
			figure: recognize(t), strokes: []int{i}, traces: []*trace{t}, bounds: t.bounds, color: stroke.Color,
			began: stroke.Points[0][2], ended: stroke.Points[len(stroke.Points)-1][2],
		}
	}
	var marks []*mark
	for len(singles) > 0 {
		next := leadingShape(singles)
		marks, singles = append(marks, next), singles[len(next.strokes):]
	}
	return withWriting(marks)
}

// follows reports whether m was drawn soon after another mark, with the same pen.
func (m *mark) follows(earlier *mark) bool {
	return m.color == earlier.color && m.began-earlier.ended <= longestPause
}

func merged(parts []*mark, as figure) *mark {
	whole := &mark{figure: as, bounds: parts[0].bounds, color: parts[0].color, began: parts[0].began, ended: parts[len(parts)-1].ended}
	for _, part := range parts {
		whole.strokes = append(whole.strokes, part.strokes...)
		whole.traces = append(whole.traces, part.traces...)
		whole.bounds = rectUnion(whole.bounds, part.bounds)
	}
	return whole
}

// points are those of all its strokes, without tremor.
func (m *mark) points() path {
	var all path
	for _, t := range m.traces {
		all = append(all, t.outline...)
	}
	return all
}

func (m *mark) is(shapes ...Shape) bool { return slices.Contains(shapes, m.shape) }

// leadingShape is the shape that the most of the first strokes make together, or else the first alone.
func leadingShape(singles []*mark) *mark {
	count := 0
	for count < min(len(singles), 4) && singles[count].is(Line, Caret, Other) && (count == 0 || singles[count].follows(singles[count-1])) {
		count++
	}
	for ; count > 1; count-- {
		for _, test := range []func([]*mark) figure{joinedLoop, joinedArrow} {
			if found := test(singles[:count]); found.margin > 0 {
				return merged(singles[:count], found)
			}
		}
	}
	return singles[0]
}

// joinedLoop chains strokes end to nearest end, in whatever order and direction they were drawn, as a box or a ring.
func joinedLoop(parts []*mark) figure {
	chain := slices.Clone(parts[0].traces[0].outline)
	rest := slices.Clone(parts[1:])
	widest := 0.0
	for len(rest) > 0 {
		nearest, backwards, gap := 0, false, math.Inf(1)
		for i, part := range rest {
			p := part.traces[0].outline
			if toFirst, toLast := chain.last().distance(p.first()), chain.last().distance(p.last()); min(toFirst, toLast) < gap {
				nearest, backwards, gap = i, toLast < toFirst, min(toFirst, toLast)
			}
		}
		next := rest[nearest].traces[0].outline
		if backwards {
			next = next.reversed()
		}
		chain, rest, widest = append(chain, next...), slices.Delete(rest, nearest, nearest+1), max(widest, gap)
	}
	bounds := chain.bounds()
	joints := rule(ratio(max(widest, chain.chord().length()), min(bounds.Width, bounds.Height)), 0.5, 0.3)
	if joints <= 0 {
		return figure{margin: broken}
	}
	found := asLoop(newTrace(chain))
	found.margin = min(found.margin, joints)
	return found
}

// joinedArrow takes the longest stroke for a shaft, perhaps with one barb, and one or two others for its head.
func joinedArrow(parts []*mark) figure {
	if len(parts) > 3 {
		return figure{margin: broken}
	}
	longest := parts[0].traces[0]
	for _, part := range parts {
		if part.traces[0].size > longest.size {
			longest = part.traces[0]
		}
	}
	var head path
	for _, part := range parts {
		if t := part.traces[0]; t != longest {
			head = append(head, t.points...)
		}
	}
	if rectDiagonal(head.bounds()) > 1.5*longest.size || !rectsMeet(rectGrown(longest.bounds, longest.size/2), head.bounds()) {
		return figure{margin: broken}
	}
	shaft := longest.body
	if middle := rectCenter(head.bounds()); middle.distance(shaft.first()) < middle.distance(shaft.last()) {
		shaft = shaft.reversed()
	}
	found := arrowOf(shaft, head)
	for shaft, barb := range longest.splits() {
		if barbed := arrowOf(shaft, slices.Concat(head, barb)); barbed.margin > found.margin {
			found = barbed
		}
	}
	reach := reachFrom(found.tip, head)
	found.margin = min(found.margin, rule(ratio(reach, longest.size), 0.75, 0.6))
	for _, part := range parts {
		if t := part.traces[0]; t != longest {
			// Each stroke of a head meets the tip, and is no more than a triangle.
			found.margin = min(found.margin,
				rule(ratio(nearestTo(found.tip, t.points), reach), 0.5, 0.3),
				rule(ratio(t.outline.length(), reach), 4.5, 3.8))
		}
	}
	return found
}
