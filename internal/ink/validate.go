package ink

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"s2c/internal/page"
)

// The limits of a sketch.
const (
	maxStrokes    = 400
	maxPoints     = 100_000
	maxBoxes      = 5000
	maxTextLines  = 20_000
	maxTypedBytes = 8000
	// maxCoordinate is beyond the largest page that a browser lays out.
	maxCoordinate = 1e8
)

// Validate says why a sketch cannot be read. The rest of this package takes only sketches that pass.
func Validate(sketch page.Sketch) error {
	switch {
	case !slices.Contains([]page.Mode{"", page.Gestures, page.Design, page.Screenshot}, sketch.Mode):
		return fmt.Errorf("the pen has no mode %.40q: use gesture, design or screenshot", sketch.Mode)
	case len(sketch.Typed) > maxTypedBytes:
		return fmt.Errorf("the typed text has %d bytes, and the limit is %d", len(sketch.Typed), maxTypedBytes)
	case !isRect(sketch.View):
		return errors.New("the view has no valid position and size")
	}
	if err := validateStrokes(sketch.Strokes); err != nil {
		return err
	}
	return validateBoxes(sketch.Boxes)
}

func validateStrokes(strokes []page.Stroke) error {
	if len(strokes) == 0 {
		return errors.New("the drawing has no strokes")
	}
	if len(strokes) > maxStrokes {
		return fmt.Errorf("the drawing has %d strokes, and the limit is %d", len(strokes), maxStrokes)
	}
	points := 0
	for i, stroke := range strokes {
		if len(stroke.Points) == 0 {
			return fmt.Errorf("stroke %d has no points", i)
		}
		if points += len(stroke.Points); points > maxPoints {
			return fmt.Errorf("the drawing has more than the limit of %d points", maxPoints)
		}
		for _, point := range stroke.Points {
			if !isCoordinate(point[0]) || !isCoordinate(point[1]) || math.IsNaN(point[2]) || math.IsInf(point[2], 0) {
				return fmt.Errorf("stroke %d has the point %v, which is on no page", i, point)
			}
		}
	}
	return nil
}

func validateBoxes(boxes []page.Box) error {
	if len(boxes) == 0 {
		return errors.New("the drawing has no page under it: its first box must be the body")
	}
	if len(boxes) > maxBoxes {
		return fmt.Errorf("%d elements are in view, and the limit is %d", len(boxes), maxBoxes)
	}
	seen := make(map[string]bool, len(boxes))
	lines := 0
	for i, box := range boxes {
		lines += len(box.Lines)
		switch {
		case box.Key == "":
			return fmt.Errorf("box %d has no key", i)
		case seen[box.Key]:
			return fmt.Errorf("two boxes have the key %.40q", box.Key)
		case box.Parent != "" && !seen[box.Parent]:
			return fmt.Errorf("box %.40q has the parent %.40q, which is no box before it", box.Key, box.Parent)
		case lines > maxTextLines:
			return fmt.Errorf("more than the limit of %d lines of text are in view", maxTextLines)
		case !isRect(box.Rect) || slices.ContainsFunc(box.Lines, func(r page.Rect) bool { return !isRect(r) }):
			return fmt.Errorf("box %.40q has no valid position and size", box.Key)
		}
		seen[box.Key] = true
	}
	return nil
}

// isCoordinate is false for NaN too.
func isCoordinate(x float64) bool { return math.Abs(x) <= maxCoordinate }

func isRect(r page.Rect) bool {
	return isCoordinate(r.X) && isCoordinate(r.Y) && isCoordinate(r.Width) && isCoordinate(r.Height) && r.Width >= 0 && r.Height >= 0
}
