package picture

import (
	"image"
	"image/color"
	"math"
)

// describe narrows a patch to the pixels that differ, and says how they do.
func describe(design, shot *image.RGBA, p patch) Region {
	judged := p.bounds.Inset(-overhang).Intersect(design.Rect)
	r := Region{Kind: Changed}
	r.Want, r.Got = mainColours(design, shot, judged)
	visible, count := max(distance(r.Want, r.Got)/4, 3), 0
	for at := range points(judged) {
		if distance(design.RGBAAt(at.X, at.Y), shot.RGBAAt(at.X, at.Y)) >= visible {
			r.Bounds = r.Bounds.Union(around(at, 0))
			count++
		}
	}
	if count == 0 {
		r.Bounds = judged
	}
	r.Different = float64(count) / float64(area(r.Bounds))

	// A bare place is as its surroundings are, which tells a missing box from a box of another colour.
	surroundings := r.Bounds.Inset(-1).Intersect(design.Rect)
	switch bareDesign, bareShot := isBare(design, surroundings, r.Want, visible), isBare(shot, surroundings, r.Got, visible); {
	case bareShot && !bareDesign:
		r.Kind = Missing
	case bareDesign && !bareShot:
		r.Kind = Extra
	case p.cells[wrongColour] > 8*p.cells[wrongShape] || recolours(design, shot, r):
		r.Kind = Recoloured
	}
	return r
}

// sampled calls visit for evenly spread points of a rectangle, few enough that a whole page takes no time.
func sampled(r image.Rectangle, visit func(x, y int)) {
	step := 1 + int(math.Sqrt(float64(area(r))/20_000))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		// Staggered rows meet every thin line, level or upright.
		for x := r.Min.X + y%(step*step); x < r.Max.X; x += step * step {
			visit(x, y)
		}
	}
}

// mainColours returns the pair of colours that makes most of the difference. Squaring the difference
// lets the core of a letter outweigh its anti-aliased rim.
func mainColours(design, shot *image.RGBA, within image.Rectangle) (want, got color.RGBA) {
	weights, heaviest := map[[2]color.RGBA]int{}, -1
	sampled(within, func(x, y int) {
		pair := [2]color.RGBA{design.RGBAAt(x, y), shot.RGBAAt(x, y)}
		d := distance(pair[0], pair[1])
		if weights[pair] += d * d; weights[pair] > heaviest {
			want, got, heaviest = pair[0], pair[1], weights[pair]
		}
	})
	return want, got
}

// isBare reports whether a rectangle is one colour, but for noise.
func isBare(page *image.RGBA, within image.Rectangle, ground color.RGBA, visible int) bool {
	var all, other int
	sampled(within, func(x, y int) {
		if all++; distance(page.RGBAAt(x, y), ground) >= visible {
			other++
		}
	})
	return other*200 <= all
}

// recolours reports whether the page has one colour nearly wherever the design has the other, and the reverse.
// That finds a colour of another brightness, whose edges the cells take for other shapes.
func recolours(design, shot *image.RGBA, r Region) bool {
	near := distance(r.Want, r.Got) / 8
	var either, both int
	sampled(r.Bounds, func(x, y int) {
		want, got := design.RGBAAt(x, y), shot.RGBAAt(x, y)
		wanted, gotten := distance(want, r.Want) <= near, distance(got, r.Got) <= near
		if distance(want, got) > near && wanted && gotten {
			both++
		}
		if wanted || gotten {
			either++
		}
	})
	return 4*both > 3*either
}
