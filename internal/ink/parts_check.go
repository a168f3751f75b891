package ink

// Flow decides where new UI lands and how wide it gets, so the drawing is first laid over it: of the frames
// that the new elements suggest, the one in which the parts fit best. Each part is then judged in that frame.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"s2c/internal/page"
)

const (
	// mostStretch is the factor by which the whole may be larger or smaller than drawn.
	mostStretch = 1.6
	// handError is the pixels by which any part may be off.
	handError = 16
	// unrelated is how many tolerances away an element no longer stands for a part.
	unrelated = 4
	// mostMisses keeps a repair to what matters most.
	mostMisses = 8
)

// CheckParts holds the parts of a wireframe against the elements that a target has gained. Both measurements start with the target.
func CheckParts(ink page.Ink, before, after []page.Box) (misses []string) {
	kept, added := pairBoxes(before, after)
	if len(added) == 0 {
		return []string{"nothing new shows in the element that was drawn on"}
	}
	all := wirePartsOf(ink)
	// What is written beside the shapes may be a note, and any other mark an arrow to it.
	parts := slices.DeleteFunc(slices.Clone(all), func(p wirePart) bool { return p.kind == wireMark || p.kind == wireWords && p.within == 0 })
	if len(parts) == 0 {
		return nil
	}
	slices.SortStableFunc(parts, func(a, b wirePart) int { return cmp.Compare(rectArea(b.rect), rectArea(a.rect)) })
	drawn := boundsOfParts(parts)
	var best layover
	for i, frame := range framesFor(drawn, parts[0].rect, added) {
		if l := layOver(parts, drawn, frame, added); i == 0 || l.cost < best.cost {
			best = l
		}
	}
	if stretchOf(drawn, best.frame) > mostStretch {
		misses = append(misses, fmt.Sprintf("the whole was drawn %.0f×%.0f px, and is built %.0f×%.0f px", drawn.Width, drawn.Height, best.frame.Width, best.frame.Height))
	}
	misses = append(misses, missedNeighbours(drawn, best.frame, kept)...)
	whole := boundsOfParts(all)
	for i, p := range parts {
		if miss := best.matches[i].miss(); miss != "" {
			misses = append(misses, fmt.Sprintf("part %d, %s drawn %s: %s", p.number, p.kind, inSharesOf(whole, p.rect), miss))
		}
	}
	return misses[:min(len(misses), mostMisses)]
}

// pairBoxes tells the boxes that were there, before and after, from the new ones. Keys and stamps do not outlast an edit.
func pairBoxes(before, after []page.Box) (kept [][2]page.Box, added []page.Box) {
	if len(before) == 0 || len(after) == 0 {
		return nil, after
	}
	before, added = slices.Clone(before[1:]), slices.Clone(after[1:])
	isAlike := func(a, b page.Box) bool { return a.Tag == b.Tag && a.ID == b.ID && a.Classes == b.Classes }
	for _, isSame := range []func(a, b page.Box) bool{
		func(a, b page.Box) bool { return isAlike(a, b) && a.Text == b.Text && a.Rect == b.Rect },
		func(a, b page.Box) bool { return isAlike(a, b) && a.Text == b.Text },
		// What holds the new elements says more now. Their like that they pushed out of the measured area is no such holder.
		func(a, b page.Box) bool {
			return isAlike(a, b) && rectShare(a.Rect, b.Rect) > 0.9 && rectArea(b.Rect) > rectArea(a.Rect)
		},
	} {
		before = slices.DeleteFunc(before, func(old page.Box) bool {
			i := slices.IndexFunc(added, func(now page.Box) bool { return isSame(old, now) })
			if i >= 0 {
				kept = append(kept, [2]page.Box{old, added[i]})
				added = slices.Delete(added, i, i+1)
			}
			return i >= 0
		})
	}
	return kept, added
}

// framesFor returns where the drawing's box may have gone: onto all that shows, onto one element, or along with its largest part.
func framesFor(drawn, largest page.Rect, added []page.Box) (frames []page.Rect) {
	const mostElements = 100
	var shown []page.Rect
	for _, box := range added {
		if shown = append(shown, box.Lines...); box.Filled || box.Framed || box.Tag == "img" {
			shown = append(shown, box.Rect)
		}
	}
	if len(shown) > 0 {
		frames = append(frames, boundsOfRects(shown))
	}
	for _, box := range added[:min(len(added), mostElements)] {
		moved := page.Rect{X: box.Rect.X, Y: box.Rect.Y, Width: largest.Width, Height: largest.Height}
		frames = append(frames, box.Rect, carried(drawn, largest, box.Rect), carried(drawn, largest, moved))
	}
	return frames
}

func boundsOfRects(rects []page.Rect) page.Rect {
	whole := rects[0]
	for _, r := range rects[1:] {
		whole = rectUnion(whole, r)
	}
	return whole
}

// carried returns what becomes of r when one frame is moved and stretched onto another.
func carried(r, from, to page.Rect) page.Rect {
	x, y := to.Width/max(from.Width, 1), to.Height/max(from.Height, 1)
	return page.Rect{X: to.X + (r.X-from.X)*x, Y: to.Y + (r.Y-from.Y)*y, Width: r.Width * x, Height: r.Height * y}
}

// stretchOf is the larger factor by which the widths or the heights differ, beyond the error of a hand.
func stretchOf(a, b page.Rect) float64 {
	factor := func(a, b float64) float64 { return (max(a, b) + handError) / (min(a, b) + handError) }
	return max(factor(a.Width, b.Width), factor(a.Height, b.Height))
}

// layover is the parts in one frame, each with the element that stands for it.
type layover struct {
	frame   page.Rect
	matches []partMatch
	cost    float64
}

type partMatch struct {
	box *page.Box
	// want is the part in the frame, and got the element or its text.
	want, got page.Rect
	// off is from the part to the element, and wrong the largest error, in tolerances.
	off   vec
	wrong float64
}

func layOver(parts []wirePart, drawn, frame page.Rect, added []page.Box) layover {
	l := layover{frame: frame, cost: math.Log(stretchOf(drawn, frame))}
	// Each shape needs a box of its own. How many lines a text takes is up to its words.
	framed := map[page.Rect]bool{}
	for _, p := range parts {
		want := carried(p.rect, drawn, frame)
		best := partMatch{want: want, wrong: unrelated}
		for i := range added {
			for _, got := range p.standIns(added[i]) {
				if m := p.match(want, got, frame); m.wrong < best.wrong && (!p.isShape() || !framed[got]) {
					best, best.box = m, &added[i]
				}
			}
		}
		if p.isShape() && best.wrong <= 1 {
			framed[best.got] = true
		}
		l.matches, l.cost = append(l.matches, best), l.cost+best.wrong
	}
	return l
}

// standIns returns the rectangles of an element that may stand for a part.
func (p wirePart) standIns(box page.Box) []page.Rect {
	isField, isRule := box.Tag == "input" || box.Tag == "textarea" || box.Tag == "select", box.Rect.Height < handError && (box.Filled || box.Framed)
	if p.isShape() || isField || isRule && p.kind == wireLine {
		return []page.Rect{box.Rect}
	}
	return box.Lines
}

func (p wirePart) match(want, got, frame page.Rect) partMatch {
	m := partMatch{want: want, got: got, off: rectCenter(got).sub(rectCenter(want))}
	tolerance := vec{handError + frame.Width/12, handError + frame.Height/12}
	if p.isShape() {
		m.wrong = max(math.Abs(got.Width-want.Width)/(handError+want.Width/4), math.Abs(got.Height-want.Height)/(handError+want.Height/4))
	} else { // text is as long as its words, and keeps one edge or its middle
		m.off.x = slices.MinFunc([]float64{m.off.x, got.X - want.X, got.X + got.Width - want.X - want.Width},
			func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
		m.want.Width, m.want.Height = got.Width, got.Height
	}
	m.wrong = max(m.wrong, math.Abs(m.off.x)/tolerance.x, math.Abs(m.off.y)/tolerance.y)
	return m
}

func (m partMatch) miss() string {
	switch {
	case m.box == nil:
		return "no new element stands for it"
	case m.wrong <= 1:
		return ""
	}
	miss := fmt.Sprintf("the nearest new element, %s, should move %s", nameOfBox(*m.box), shiftInWords(m.off.scale(-1)))
	if m.want.Width != m.got.Width || m.want.Height != m.got.Height {
		miss += fmt.Sprintf(", and be %.0f×%.0f px, not %.0f×%.0f", m.want.Width, m.want.Height, m.got.Width, m.got.Height)
	}
	return miss
}

func nameOfBox(box page.Box) string {
	if box.Text == "" {
		return fmt.Sprintf("<%.20s>", box.Tag)
	}
	return fmt.Sprintf("<%.20s> %.30q", box.Tag, box.Text)
}

func shiftInWords(by vec) string {
	across, down := "right", "down"
	if by.x < 0 {
		across = "left"
	}
	if by.y < 0 {
		down = "up"
	}
	return fmt.Sprintf("%.0f px %s and %.0f px %s", math.Abs(by.x), across, math.Abs(by.y), down)
}

// missedNeighbours names an element that was above the drawing and is below what was built, or the reverse.
func missedNeighbours(drawn, built page.Rect, kept [][2]page.Box) []string {
	side := func(r, of page.Rect) string {
		switch {
		case r.Y+r.Height <= of.Y+handError && r.Y < of.Y:
			return "below"
		case r.Y >= of.Y+of.Height-handError:
			return "above"
		}
		return ""
	}
	for _, pair := range kept {
		was, is := side(pair[0].Rect, drawn), side(pair[1].Rect, built)
		// Only its text tells that it is the same element.
		if was != "" && is != "" && was != is && pair[0].Text != "" && pair[0].Text == pair[1].Text && rectOverlap(pair[0].Rect, drawn).x > 0 {
			return []string{fmt.Sprintf("it was drawn %s %s, and is built %s it, %.0f px from where it was drawn", was, nameOfBox(pair[0]), is, math.Abs(built.Y-drawn.Y))}
		}
	}
	return nil
}
