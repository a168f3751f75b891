package ink

import (
	"math"
	"strings"

	"s2c/internal/element"
	"s2c/internal/page"
)

// Fitted is ink as SVG.
type Fitted struct {
	// Box holds the strokes with room for the width of their line, in whole pixels. The paths start from its corner.
	Box   page.Rect
	Paths []FittedPath
}

// FittedPath is one stroke. Data is the d of an SVG path, and Color is the stroke's own.
type FittedPath struct{ Data, Color string }

// Fit follows each stroke with a few smooth curves, which meet at an angle where the pen turned a corner.
func Fit(strokes []page.Stroke) (fitted Fitted) {
	const room = 4
	paths := pathsOfStrokes(strokes)
	if len(paths) == 0 {
		return fitted
	}
	box := rectGrown(boundsOfPaths(paths), room)
	corner := vec{math.Floor(box.X), math.Floor(box.Y)}
	fitted.Box = page.Rect{X: corner.x, Y: corner.y, Width: math.Ceil(box.X+box.Width) - corner.x, Height: math.Ceil(box.Y+box.Height) - corner.y}
	for _, stroke := range strokes {
		if len(stroke.Points) > 0 {
			fitted.Paths = append(fitted.Paths, FittedPath{pathData(curvesOf(pathOf(stroke)), corner), stroke.Color})
		}
	}
	return fitted
}

// pathsOfStrokes leaves out those with no points.
func pathsOfStrokes(strokes []page.Stroke) (paths []path) {
	for _, stroke := range strokes {
		if len(stroke.Points) > 0 {
			paths = append(paths, pathOf(stroke))
		}
	}
	return paths
}

func boundsOfPaths(paths []path) page.Rect {
	box := paths[0].bounds()
	for _, p := range paths[1:] {
		box = rectUnion(box, p.bounds())
	}
	return box
}

func pathData(curves []cubic, origin vec) string {
	var data strings.Builder
	write := func(command string, points ...vec) {
		for _, p := range points {
			data.WriteString(command + element.FormatNumber(p.x-origin.x, 1) + " " + element.FormatNumber(p.y-origin.y, 1))
			command = " "
		}
	}
	write("M", curves[0][0])
	for _, c := range curves {
		if c == straight(c[0], c[3]) {
			write(" L", c[3])
		} else {
			write(" C", c[1:]...)
		}
	}
	return data.String()
}

func curvesOf(p path) (curves []cubic) {
	const step, mostSamples = 2, 1500
	size := rectDiagonal(p.bounds())
	tolerance := clamp(size/70, 1.2, 4)
	even := p.resample(int(clamp(p.length()/step, 2, mostSamples)))
	reach := int(clamp(size/12, 5, 14) / step)
	for _, piece := range splitAtCorners(even, reach) {
		if _, bulge := piece.farthest(); bulge <= tolerance {
			curves = append(curves, straight(piece.first(), piece.last()))
			continue
		}
		piece = calmed(piece, reach)
		last, ahead := len(piece)-1, min(reach, len(piece)-1)
		curves = append(curves, cubicsThrough(piece, piece[ahead].sub(piece[0]).unit(), piece[last-ahead].sub(piece[last]).unit(), tolerance)...)
	}
	return curves
}

// splitAtCorners cuts an evenly sampled path where it turns sharply within some samples. A tight curve turns
// twice as much over twice the length, and a corner does not.
func splitAtCorners(p path, reach int) (pieces []path) {
	turnAt := func(i, by int) float64 { return p[i].sub(p[max(i-by, 0)]).angle(p[min(i+by, len(p)-1)].sub(p[i])) }
	start := 0
	for i := reach; i < len(p)-reach; i++ {
		turn := turnAt(i, reach)
		isCorner := turn > 100 || turn > 45 && turn > 0.7*turnAt(i, 2*reach)
		for j := i - reach; isCorner && j <= i+reach; j++ {
			isCorner = j < reach || j >= len(p)-reach || turnAt(j, reach) <= turn
		}
		if isCorner && i-start >= reach {
			pieces, start = append(pieces, p[start:i+1]), i
		}
	}
	return append(pieces, p[start:])
}

// calmed takes the tremor out of an evenly sampled path, and keeps its ends. Each point goes onto the parabola that
// fits its neighbours best (Savitzky and Golay), which unlike an average does not shrink a curve.
func calmed(p path, reach int) path {
	out := make(path, len(p))
	for i := range p {
		m := min(reach, i, len(p)-1-i)
		total := 0.0
		for j := -m; j <= m; j++ {
			weight := float64(3*m*m + 3*m - 1 - 5*j*j)
			out[i], total = out[i].add(p[i+j].scale(weight)), total+weight
		}
		out[i] = out[i].scale(1 / total)
	}
	return out
}
