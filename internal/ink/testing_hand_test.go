package ink

import (
	"math"
	"math/rand/v2"

	"s2c/internal/page"
)

// penHand draws ideal paths as a person would: with a drift, a tremor, rounded corners, hooks and an uneven speed.
type penHand struct {
	*rand.Rand
	clock float64
}

func newPenHand(seed int) *penHand { return &penHand{Rand: rand.New(rand.NewPCG(uint64(seed), 7))} }

func (h *penHand) between(low, high float64) float64 { return low + (high-low)*h.Float64() }
func (h *penHand) sometimes() bool                   { return h.IntN(2) == 0 }

func (h *penHand) eitherWay(p path) path {
	if h.sometimes() {
		return p.reversed()
	}
	return p
}

func (h *penHand) stroke(ideal path) page.Stroke {
	bounds := ideal.bounds()
	size := rectDiagonal(bounds)
	if h.IntN(4) == 0 {
		hook := heading(h.between(0, 360)).scale(min(size/20, 6))
		ideal = append(path{ideal[0].add(hook)}, ideal...)
	}
	fine := ideal.resample(int(ideal.length()) + 2) // a point a pixel
	drift := min(size/70, 1+min(bounds.Width, bounds.Height)/20) * h.Float64()
	wavelength, phase := size*h.between(0.08, 0.25), h.between(0, 7)
	rounding := int(min(size/40, 4) * h.Float64())
	// A mouse reports whole pixels at 60 Hz, and a stylus fractions at 240 Hz.
	interval, grid, tremor := 1000.0/60, 1.0, 0.6
	if h.sometimes() {
		interval, grid, tremor = 1000.0/240, 0.01, 0.3
	}
	speed := h.between(0.6, 3) * min(size, 250) / 1000 // pixels a millisecond

	var stroke page.Stroke
	for walked := 0.0; ; {
		i := min(int(walked), len(fine)-1)
		before, after := fine[max(i-rounding, 0)], fine[min(i+rounding, len(fine)-1)]
		at := fine[i].mix(before.mix(after, 0.5), 0.6).
			add(vec{math.Sin(walked/wavelength + phase), math.Cos(walked/wavelength*0.7 + 2*phase)}.scale(drift)).
			add(vec{h.between(-tremor, tremor), h.between(-tremor, tremor)})
		stroke.Points = append(stroke.Points, page.Point{math.Round(at.x/grid) * grid, math.Round(at.y/grid) * grid, h.clock})
		h.clock += interval
		if i == len(fine)-1 {
			break
		}
		// A hand slows down for a corner.
		straightness := fine[max(i-8, 0)].distance(fine[min(i+8, len(fine)-1)]) / 16
		walked += speed * interval * max(0.15, straightness*straightness)
	}
	h.clock += h.between(150, 500)
	return stroke
}

func (h *penHand) strokes(ideals ...path) []page.Stroke {
	strokes := make([]page.Stroke, len(ideals))
	for i, ideal := range ideals {
		strokes[i] = h.stroke(ideal)
	}
	return strokes
}

func heading(degrees float64) vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vec{cos, sin}
}

func rotated(v vec, degrees float64) vec {
	by := heading(degrees)
	return by.scale(v.x).add(by.normal().scale(v.y))
}

// placed stretches a path in the unit square to a rectangle, and turns it about the middle.
func placed(unit path, r page.Rect, degrees float64) path {
	out := make(path, len(unit))
	for i, p := range unit {
		out[i] = rectCenter(r).add(rotated(vec{(p.x - 0.5) * r.Width, (p.y - 0.5) * r.Height}, degrees))
	}
	return out
}

// curveOf samples a function of 0 to 1.
func curveOf(at func(t float64) vec) path {
	p := make(path, 241)
	for i := range p {
		p[i] = at(float64(i) / 240)
	}
	return p
}

func arcOf(centre vec, radius, from, to float64) path {
	return curveOf(func(t float64) vec { return centre.add(heading(from + (to-from)*t).scale(radius)) })
}

// ring falls short, overshoots or goes round twice, and does not end at the radius that it began at.
func (h *penHand) ring(r page.Rect) path {
	start, laps, shrink := h.between(0, 360), h.between(0.9, 1.25), h.between(0, 0.12)
	if h.IntN(5) == 0 {
		laps = h.between(1.9, 2.2)
	}
	return h.eitherWay(placed(curveOf(func(t float64) vec {
		return vec{0.5, 0.5}.add(heading(start + 360*laps*t).scale(0.5 * (1 - shrink*t)))
	}), r, h.between(-2, 2)))
}

// box is drawn in 1 to 4 strokes.
func (h *penHand) box(r page.Rect, strokes int) []path {
	corners := placed(path{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, r, h.between(-2, 2))
	first, slack := h.IntN(4), min(r.Width, r.Height)/14
	corner := func(i int) vec {
		return corners[(first+i)%4].add(vec{h.between(-slack, slack), h.between(-slack, slack)})
	}
	parts := make([]path, strokes)
	for i := range parts {
		for c := i * 4 / strokes; c <= (i+1)*4/strokes; c++ {
			parts[i] = append(parts[i], corner(c))
		}
		parts[i] = h.eitherWay(parts[i])
	}
	h.Shuffle(strokes, func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	return parts
}

// arrow is drawn in 1 to 3 strokes, and bulges sideways by a share of its length.
func (h *penHand) arrow(tail, tip vec, bulge float64, strokes int) []path {
	control := tail.mix(tip, 0.5).add(tip.sub(tail).normal().scale(2 * bulge))
	shaft := curveOf(func(t float64) vec { return tail.mix(control, t).mix(control.mix(tip, t), t) })
	back := control.sub(tip).unit().scale(clamp(tail.distance(tip)*h.between(0.1, 0.3), 14, 45))
	left, right := tip.add(rotated(back, h.between(25, 50))), tip.add(rotated(back, -h.between(25, 50)))
	if h.sometimes() {
		left, right = right, left
	}
	switch {
	case strokes == 1 && h.IntN(4) == 0:
		return []path{append(shaft, left, right, tip)}
	case strokes == 1:
		return []path{append(shaft, left, tip, right)}
	case strokes == 2 && h.IntN(4) == 0:
		return []path{append(shaft, left), h.eitherWay(path{tip, right})}
	case strokes == 2:
		return []path{shaft, {left, tip.sub(back.scale(h.between(0, 0.3))), right}}
	}
	return []path{shaft, h.eitherWay(path{tip, left}), h.eitherWay(path{tip, right})}
}

// scribble covers a rectangle in zig-zags up and down, in zig-zags to and fro, or in loops.
func (h *penHand) scribble(r page.Rect, degrees float64) path {
	var p path
	switch passes := 8 + h.IntN(8) + int(2*r.Width/r.Height); h.IntN(3) {
	case 0:
		for i := range passes + 1 {
			p = append(p, vec{float64(i) / float64(passes), math.Abs(float64(i%2) - h.between(0, 0.15))})
		}
	case 1:
		passes = 6 + h.IntN(6)
		for i := range passes + 1 {
			p = append(p, vec{math.Abs(float64(i%2) - h.between(0, 0.1)), float64(i) / float64(passes)})
		}
	default:
		radius := min(0.2, 0.4*r.Height/r.Width)
		p = curveOf(func(t float64) vec {
			round := heading(180 * float64(passes) * t)
			return vec{radius + (1-2*radius)*t - radius*round.x, 0.5 + 0.5*round.y}
		})
	}
	return h.eitherWay(placed(p, r, degrees))
}

func (h *penHand) caret(tip vec, height float64) path {
	foot := func(side float64) vec {
		return tip.add(vec{side * h.between(0.35, 0.8), h.between(0.85, 1.15)}.scale(height))
	}
	return h.eitherWay(path{foot(-1), tip, foot(1)})
}

// write prints a word in letters of some height, on a line that starts at a point.
func (h *penHand) write(word string, at vec, height float64) []path {
	letters := map[rune][]path{
		'o': {arcOf(vec{0.5, 0.5}, 0.5, -90, -460)},
		'v': {{{0, 0}, {0.5, 1}, {1, 0}}},
		'l': {{{0.5, -0.7}, {0.5, 1}}},
		'w': {{{0, 0}, {0.25, 1}, {0.5, 0.2}, {0.75, 1}, {1, 0}}},
		'A': {{{0, 1}, {0.5, -0.7}, {1, 1}}, {{0.2, 0.4}, {0.8, 0.4}}},
		'i': {{{0.5, 0}, {0.5, 1}}, {{0.5, -0.4}, {0.52, -0.38}}},
		't': {{{0.5, -0.6}, {0.5, 1}}, {{0.1, 0}, {0.9, 0}}},
		'e': {append(path{{0, 0.5}}, arcOf(vec{0.5, 0.5}, 0.5, 0, -320)...)},
	}
	var parts []path
	for i, letter := range word {
		for _, part := range letters[letter] {
			parts = append(parts, placed(part, page.Rect{X: at.x + float64(i)*height, Y: at.y, Width: 0.8 * height, Height: height}, h.between(-5, 5)))
		}
	}
	return parts
}

// otherShapes are in the unit square, and are no gesture.
var otherShapes = map[string]path{
	"triangle":      {{0.5, 0}, {0, 1}, {1, 1}, {0.5, 0}},
	"diamond":       {{0.5, 0}, {0, 0.5}, {0.5, 1}, {1, 0.5}, {0.5, 0}},
	"x":             {{0, 0}, {1, 1}, {1, 0}, {0, 1}},
	"delete mark":   {{0, 0}, {1, 1}, {0, 1}, {1, 0}},
	"zig-zag":       {{0, 1}, {0.2, 0}, {0.4, 1}, {0.6, 0}, {0.8, 1}, {1, 0}},
	"v":             {{0, 0}, {0.5, 1}, {1, 0}},
	"tick":          {{0, 0.6}, {0.3, 1}, {1, 0}},
	"left bracket":  {{0.8, 0}, {0.2, 0}, {0.2, 1}, {0.8, 1}},
	"right bracket": {{0.2, 0}, {0.8, 0}, {0.8, 1}, {0.2, 1}},
	"right brace":   {{0.3, 0}, {0.5, 0.08}, {0.5, 0.42}, {0.75, 0.5}, {0.5, 0.58}, {0.5, 0.92}, {0.3, 1}},
	"left brace":    {{0.7, 0}, {0.5, 0.08}, {0.6, 0.48}, {0.3, 0.5}, {0.6, 0.52}, {0.5, 0.92}, {0.7, 1}},
	"star":          {{0.2, 1}, {0.5, 0}, {0.8, 1}, {0, 0.38}, {1, 0.38}, {0.2, 1}},
	"question mark": append(arcOf(vec{0.5, 0.3}, 0.3, -190, 70), vec{0.5, 1}),
	"c":             arcOf(vec{0.5, 0.5}, 0.5, -60, -300),
	"pigtail": curveOf(func(t float64) vec {
		return vec{t + 0.4*math.Sin(2*math.Pi*t), 0.5 + 0.5*math.Cos(2*math.Pi*t)}
	}),
	"heart": curveOf(func(t float64) vec {
		a := 2 * math.Pi * t
		return vec{0.5 + 0.5*math.Pow(math.Sin(a), 3), 0.42 - (13*math.Cos(a)-5*math.Cos(2*a)-2*math.Cos(3*a)-math.Cos(4*a))/29}
	}),
	"spiral": curveOf(func(t float64) vec { return vec{0.5, 0.5}.add(heading(1000 * t).scale(0.5 * t)) }),
}
