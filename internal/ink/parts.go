package ink

import (
	"cmp"
	"fmt"
	"slices"

	"s2c/internal/page"
)

// wireKind is what a mark stands for in a wireframe.
type wireKind string

const (
	wireBox     wireKind = "a box"
	wirePicture wireKind = "a crossed box (a picture)"
	wireRound   wireKind = "a round shape"
	wireLine    wireKind = "a level line (a line of text, or a rule)"
	wireWords   wireKind = "handwriting or a squiggle (text, or a note to you)"
	wireMark    wireKind = "another mark (an icon, or a note to you)"
)

// wirePart is one thing that a wireframe shows.
type wirePart struct {
	kind wireKind
	rect page.Rect
	// number counts from 1, and within is that of the smallest shape around it, or 0.
	number, within int
}

func (p wirePart) isShape() bool {
	return p.kind == wireBox || p.kind == wirePicture || p.kind == wireRound
}

// Parts describes the wireframe of a plan's design steps: its size, and then each part in shares of its own box.
func Parts(sketch page.Sketch, plan page.Plan) []string {
	parts := wirePartsOf(page.Ink{Sketch: sketch, Plan: plan})
	if len(parts) == 0 {
		return nil
	}
	whole := boundsOfParts(parts)
	lines := []string{fmt.Sprintf("the drawing is %.0f px wide and %.0f px high", whole.Width, whole.Height)}
	for _, p := range parts {
		line := fmt.Sprintf("part %d: %s, %s", p.number, p.kind, inSharesOf(whole, p.rect))
		if p.within > 0 {
			line += fmt.Sprintf(", inside part %d", p.within)
		}
		lines = append(lines, line)
	}
	return lines
}

func inSharesOf(whole, r page.Rect) string {
	x := func(at float64) int { return int(100*ratio(at-whole.X, whole.Width) + 0.5) }
	y := func(at float64) int { return int(100*ratio(at-whole.Y, whole.Height) + 0.5) }
	return fmt.Sprintf("%d–%d%% across and %d–%d%% down (%.0f×%.0f px)", x(r.X), x(r.X+r.Width), y(r.Y), y(r.Y+r.Height), r.Width, r.Height)
}

func boundsOfParts(parts []wirePart) page.Rect {
	whole := parts[0].rect
	for _, p := range parts[1:] {
		whole = rectUnion(whole, p.rect)
	}
	return whole
}

// strokesFor returns the indexes of the strokes that the steps with an intent were read from; all of them if the plan names none.
func strokesFor(ink page.Ink, intent page.Intent) (indexes []int) {
	var named []int
	for _, step := range ink.Plan.Steps {
		if step.Intent == intent {
			named = append(named, step.Strokes...)
		}
	}
	for i, stroke := range ink.Strokes {
		if len(stroke.Points) > 0 && (len(named) == 0 || slices.Contains(named, i)) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// wirePartsOf returns the parts from the top down. A stroke that is in no mark of the plan is taken alone.
func wirePartsOf(ink page.Ink) (parts []wirePart) {
	left := strokesFor(ink, page.Designing)
	for len(left) > 0 {
		shape, _ := Classify(ink.Strokes[left[0]])
		mark := page.Mark{Strokes: []int{left[0]}, Shape: string(shape)}
		if i := slices.IndexFunc(ink.Plan.Marks, func(m page.Mark) bool { return slices.Contains(m.Strokes, left[0]) }); i >= 0 {
			mark = ink.Plan.Marks[i]
		}
		var paths []path
		left = slices.DeleteFunc(left, func(i int) bool {
			isOwn := slices.Contains(mark.Strokes, i)
			if isOwn {
				paths = append(paths, pathOf(ink.Strokes[i]))
			}
			return isOwn
		})
		rect := boundsOfPaths(paths)
		parts = append(parts, wirePart{kind: wireKindOf(Shape(mark.Shape), rect), rect: rect})
	}
	parts = withPictures(parts)
	slices.SortStableFunc(parts, func(a, b wirePart) int { return cmp.Compare(a.rect.Y+a.rect.X/8, b.rect.Y+b.rect.X/8) }) // a hand's row slopes
	for i := range parts {
		parts[i].number, parts[i].within = i+1, shapeAround(parts, i)+1
	}
	return parts
}

func wireKindOf(shape Shape, rect page.Rect) wireKind {
	switch {
	case shape == Rectangle:
		return wireBox
	case shape == Circle:
		return wireRound
	case shape == Line && rect.Width > 5*rect.Height:
		return wireLine
	case shape == Writing, (shape == Scribble || shape == Other) && rect.Width > 2.5*rect.Height:
		return wireWords
	default:
		return wireMark
	}
}

// shapeAround returns the index of the smallest shape that holds a part, or -1.
func shapeAround(parts []wirePart, inner int) int {
	found, rect := -1, rectGrown(parts[inner].rect, 1)
	for i, p := range parts {
		isAround := i != inner && p.isShape() && rectShare(rect, p.rect) > 0.8 && (!parts[inner].isShape() || rectArea(p.rect) > rectArea(rect))
		if isAround && (found < 0 || rectArea(p.rect) < rectArea(parts[found].rect)) {
			found = i
		}
	}
	return found
}

// withPictures makes one part of a box and the marks that cross it from corner to corner.
func withPictures(parts []wirePart) []wirePart {
	var crosses []wirePart
	for i, p := range parts {
		if at := shapeAround(parts, i); at >= 0 && !p.isShape() && parts[at].kind != wireRound && rectShare(parts[at].rect, p.rect) > 0.7 {
			parts[at].kind, crosses = wirePicture, append(crosses, p)
		}
	}
	return slices.DeleteFunc(parts, func(p wirePart) bool { return slices.Contains(crosses, p) })
}
