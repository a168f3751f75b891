package ink

// A redrawing fails in two opposite ways: it traces the hand's wobble, or it swaps the drawing for the tidy,
// symmetric idea of it. One distance cannot tell both, so the layout is compared coarsely and the line finely.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"s2c/internal/page"
)

// CheckComposition holds a redrawn SVG against the strokes that it was first fitted to. Both measurements start with the target.
func CheckComposition(ink page.Ink, before, after []page.Box) (misses []string) {
	if len(after) == 0 {
		return []string{"the element that was drawn on is no longer on the page"}
	}
	target := after[0]
	for _, box := range ink.Boxes { // it may have moved since the pen was on it
		if slices.ContainsFunc(ink.Plan.Steps, func(step page.Step) bool { return slices.Contains(step.Targets, box.Key) }) {
			target = box
		}
	}
	var drawn []path
	for _, i := range strokesFor(ink, page.Refining) {
		drawn = append(drawn, pathOf(ink.Strokes[i]).within(target))
	}
	if len(drawn) == 0 {
		return nil
	}
	place, old := boundsOfPaths(drawn), outlinesIn(before)
	earlier, redrawn := likest(old, place), outlinesIn(after)
	// Icons and other drawings that were there are no part of it.
	redrawn = slices.DeleteFunc(redrawn, func(now []path) bool {
		return slices.ContainsFunc(old, func(was []path) bool { return &was[0] != &earlier[0] && isSameOutline(was, now) })
	})
	if len(redrawn) == 0 {
		return []string{"the element holds no SVG of the drawing"}
	}
	got := slices.Concat(redrawn...)
	want, have := newComposition(drawn), newComposition(got)
	misses = slices.Concat(missedPlace(place, have.box), want.missedAsymmetry(have), want.missedMass(have), want.missedSpacing(have),
		want.missedDetail(have), want.missedStrokes(have), missedTracing(drawn, got))
	return misses[:min(len(misses), mostMisses)]
}

// outlinesIn returns the lines of each SVG, relative to the first box.
func outlinesIn(boxes []page.Box) (outlines [][]path) {
	for _, box := range boxes {
		var lines []path
		for _, p := range pathsOfStrokes(box.Outline) {
			lines = append(lines, splitAtJumps(p.within(boxes[0]))...)
		}
		if len(lines) > 0 {
			outlines = append(outlines, lines)
		}
	}
	return outlines
}

// within is p from the corner that a box's content is laid out from, wherever that is scrolled to.
func (p path) within(box page.Box) path {
	moved := make(path, len(p))
	for i, point := range p {
		moved[i] = point.sub(vec{box.Rect.X - box.Hidden[0], box.Rect.Y - box.Hidden[1]})
	}
	return moved
}

// splitAtJumps cuts the even samples of a shape where one of its subpaths ends and the next starts.
func splitAtJumps(p path) (pieces []path) {
	const fewestSamples = 12
	if len(p) < fewestSamples {
		return []path{p}
	}
	steps := make([]float64, len(p)-1)
	for i := range steps {
		steps[i] = p[i].distance(p[i+1])
	}
	start, usual := 0, medianOf(steps)
	for i, step := range steps {
		if step > 3*usual {
			pieces, start = append(pieces, p[start:i+1]), i+1
		}
	}
	return append(pieces, p[start:])
}

func medianOf(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// likest returns the outline that is nearest in size to a box; nil if there is none.
func likest(outlines [][]path, box page.Rect) []path {
	if len(outlines) == 0 {
		return nil
	}
	return slices.MinFunc(outlines, func(a, b []path) int {
		return cmp.Compare(stretchOf(boundsOfPaths(a), box), stretchOf(boundsOfPaths(b), box))
	})
}

// isSameOutline is true wherever the two are.
func isSameOutline(a, b []path) bool {
	return slices.EqualFunc(a, b, func(p, q path) bool {
		return slices.EqualFunc(p, q, func(u, v vec) bool { return u.sub(a[0][0]).distance(v.sub(b[0][0])) < 0.5 })
	})
}

func missedPlace(want, got page.Rect) (misses []string) {
	if stretchOf(want, got) > 1.3 {
		misses = append(misses, fmt.Sprintf("size: it was drawn %.0f×%.0f px, and is %.0f×%.0f px", want.Width, want.Height, got.Width, got.Height))
	}
	if off := rectCenter(want).sub(rectCenter(got)); off.length() > handError+rectDiagonal(want)/10 {
		misses = append(misses, "place: it should move "+shiftInWords(off))
	}
	return misses
}

// composition is where ink lies in its own box, which runs from 0 to 1 both ways.
type composition struct {
	box     page.Rect
	strokes []path
	// spots keep a step of the fine grid apart, so that a line which is gone over twice counts once.
	spots path
}

const fineGrid = 40

func newComposition(paths []path) composition {
	c := composition{box: boundsOfPaths(paths)}
	// Across a flat drawing there is only wobble, which must not be blown up.
	longest := max(c.box.Width, c.box.Height, 1)
	size := vec{max(c.box.Width, longest/2), max(c.box.Height, longest/2)}
	c.strokes, _ = evenly(paths, 30*fineGrid)
	for _, p := range c.strokes {
		for i := range p {
			from := p[i].sub(rectCenter(c.box))
			p[i] = vec{0.5 + from.x/size.x, 0.5 + from.y/size.y}
			if !slices.ContainsFunc(c.spots, func(spot vec) bool { return spot.distance(p[i]) < 1.0/fineGrid }) {
				c.spots = append(c.spots, p[i])
			}
		}
	}
	return c
}

// distanceTo is the mean distance from some points to the nearest ink.
func (c composition) distanceTo(points path) (mean float64) {
	for _, point := range points {
		nearest := math.Inf(1)
		for _, spot := range c.spots {
			if off := spot.sub(point); off.dot(off) < nearest {
				nearest = off.dot(off)
			}
		}
		// On a line, the nearest spot is still up to half a step away.
		mean += math.Sqrt(max(0, nearest-0.25/fineGrid/fineGrid)) / float64(len(points))
	}
	return mean
}

// pageAxes are the two ways across a box.
var pageAxes = [2]struct {
	along       vec
	sides, word string
}{{vec{1, 0}, "left and right", "across"}, {vec{0, 1}, "top and bottom", "down"}}

// asymmetry is how far the ink is from its own mirror image.
func (c composition) asymmetry(along vec) float64 {
	mirrored := make(path, len(c.spots))
	for i, spot := range c.spots {
		mirrored[i] = spot.add(along.scale(1 - 2*spot.dot(along)))
	}
	return c.distanceTo(mirrored)
}

func (c composition) missedAsymmetry(got composition) (misses []string) {
	const meant = 0.035 // a hand that aims at symmetry stays below this
	for _, axis := range pageAxes {
		if want, have := c.asymmetry(axis.along), got.asymmetry(axis.along); want > meant && have < 0.4*want {
			misses = append(misses, fmt.Sprintf("asymmetry: the drawing's %s differ by %.1f%% of its size, and the SVG's by %.1f%%; keep the sides as they were drawn, and do not mirror one",
				axis.sides, 100*want, 100*have))
		}
	}
	return misses
}

var ninths = [9]string{"top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right"}

// mass is the share of the ink in each ninth. Ink between the middles of two is split, so that a small shift changes little.
func (c composition) mass() (shares [9]float64) {
	for _, spot := range c.spots {
		x, y := clamp(3*spot.x-0.5, 0, 2), clamp(3*spot.y-0.5, 0, 2)
		for i := range shares {
			shares[i] += max(0, 1-math.Abs(x-float64(i%3))) * max(0, 1-math.Abs(y-float64(i/3))) / float64(len(c.spots))
		}
	}
	return shares
}

func (c composition) missedMass(got composition) []string {
	const tolerated = 0.15
	want, have := c.mass(), got.mass()
	moved, short, over := 0.0, 0, 0
	for i := range want {
		if moved += math.Abs(want[i]-have[i]) / 2; want[i]-have[i] > want[short]-have[short] {
			short = i
		}
		if have[i]-want[i] > have[over]-want[over] {
			over = i
		}
	}
	if moved <= tolerated {
		return nil
	}
	return []string{fmt.Sprintf("mass: %.0f%% of the ink is in another ninth of the box; the %s has %.0f%% where the drawing has %.0f%%, and the %s %.0f%% where it has %.0f%%",
		100*moved, ninths[short], 100*have[short], 100*want[short], ninths[over], 100*have[over], 100*want[over])}
}

// inked tells for each row or column of the fine grid whether it has ink.
func (c composition) inked(along vec) (bands [fineGrid + 1]bool) {
	for _, point := range slices.Concat(c.strokes...) {
		bands[int(math.Round(clamp(point.dot(along), 0, 1)*fineGrid))] = true
	}
	return bands
}

// missedSpacing names the clear gaps between the drawing's pieces that are filled in, by more than their edges may shift.
func (c composition) missedSpacing(got composition) (misses []string) {
	const narrowest = fineGrid / 8
	for _, axis := range pageAxes {
		want, have := c.inked(axis.along), got.inked(axis.along)
		last, filled := -1, 0
		for i, isInked := range want {
			if !isInked {
				if have[i] {
					filled++
				}
				continue
			}
			if gap := i - last - 1; last >= 0 && gap >= narrowest && filled > 2+gap/5 {
				misses = append(misses, fmt.Sprintf("spacing: the drawing is empty from %d%% to %d%% %s, and the SVG fills %d%% of that gap",
					100*last/fineGrid, 100*i/fineGrid, axis.word, 100*filled/gap))
			}
			last, filled = i, 0
		}
	}
	return misses
}

func (c composition) missedDetail(got composition) []string {
	if share := float64(len(got.spots)) / float64(len(c.spots)); share < 0.6 || share > 2 {
		return []string{fmt.Sprintf("detail: the SVG has %.0f%% as much line as the drawing; keep it between 60%% and 200%%", 100*share)}
	}
	return nil
}

func (c composition) missedStrokes(got composition) (misses []string) {
	const farthest = 0.08
	for _, stroke := range c.strokes {
		if distance := got.distanceTo(stroke); distance > farthest {
			middle := rectCenter(stroke.bounds())
			misses = append(misses, fmt.Sprintf("detail: the stroke around %.0f%% across and %.0f%% down is missing or out of place; the SVG's nearest line is %.0f%% of the size away",
				100*middle.x, 100*middle.y, 100*distance))
		}
	}
	return misses
}
