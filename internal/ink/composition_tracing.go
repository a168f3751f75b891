package ink

import (
	"fmt"
	"math"
	"slices"
)

// missedTracing finds a line that is nearer to the strokes than a steady one could be, or is still the fitted one.
// Where the hand was steady, tracing it is right.
func missedTracing(drawn, got []path) []string {
	const steady, unchanged = 0.12, 0.15 // pixels
	size := rectDiagonal(boundsOfPaths(drawn))
	// Beyond this a wave is meant.
	wobble := min(wobbleOf(drawn, size), size/200)
	if wobble < steady {
		return nil
	}
	advice := "; draw the shapes that were meant, with straight lines and even curves, at the same places"
	if distance := strayOf(got, drawn); distance < 0.7*wobble {
		return []string{fmt.Sprintf("tracing: the SVG stays within %.1f px of strokes that wobble by %.1f px", distance, wobble) + advice}
	}
	fitted := make([]path, len(drawn))
	for i, p := range drawn {
		fitted[i] = alongCurves(curvesOf(p))
	}
	if distance := max(strayOf(got, fitted), strayOf(fitted, got)); distance < unchanged {
		return []string{fmt.Sprintf("tracing: the SVG stays within %.1f px of the paths that were fitted to the strokes", distance) + advice}
	}
	return nil
}

// evenly samples paths, of which the longer get more points, and returns the distance between two.
func evenly(paths []path, samples float64) (even []path, step float64) {
	for _, p := range paths {
		step += p.length() / samples
	}
	for _, p := range paths {
		even = append(even, p.resample(2+int(ratio(p.length(), step))))
	}
	return even, step
}

// wobbleOf is how far the strokes are from a calm line between their corners, as a median.
func wobbleOf(paths []path, size float64) float64 {
	even, step := evenly(paths, 600)
	var distances []float64
	var pieces []path
	for _, p := range even {
		pieces = append(pieces, splitAtCorners(p, 2+int(ratio(size/20, step)))...)
	}
	for _, p := range pieces {
		calm := calmed(p, int(ratio(size/5, step)))
		for i, point := range p {
			distances = append(distances, math.Abs(calm[min(i+1, len(p)-1)].sub(calm[max(i-1, 0)]).unit().cross(point.sub(calm[i]))))
		}
	}
	return medianOf(distances)
}

// strayOf is the median distance from some lines to others: where they are, or with their boxes laid over each other if that is less.
func strayOf(lines, from []path) float64 {
	own, other := boundsOfPaths(lines), boundsOfPaths(from)
	even, _ := evenly(lines, 100)
	var asIs, laidOver []float64
	for _, point := range slices.Concat(even...) {
		asIs, laidOver = append(asIs, point.toLines(from)), append(laidOver, rectCenter(carried(rectAt(point), own, other)).toLines(from))
	}
	return min(medianOf(asIs), medianOf(laidOver))
}

func (a vec) toLines(lines []path) float64 {
	nearest := math.Inf(1)
	for _, line := range lines {
		for i := range line {
			nearest = min(nearest, a.toSegment(line[max(i-1, 0)], line[i]))
		}
	}
	return nearest
}
