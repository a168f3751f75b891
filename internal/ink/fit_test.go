package ink

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"s2c/internal/page"
)

func farthestFrom(line, points path) (farthest float64) {
	for _, point := range points {
		farthest = max(farthest, point.toLines([]path{line}))
	}
	return farthest
}

func TestFitFollowsWithFewCurves(t *testing.T) {
	corners := map[string]int{"triangle": 2, "star": 4, "zig-zag": 4, "tick": 1, "left bracket": 2, "c": 0, "spiral": 0}
	for n, name := range slices.Sorted(maps.Keys(corners)) {
		for seed := range 5 {
			h := newPenHand(100*n + seed)
			ideal := placed(otherShapes[name], h.doodleBox(), 0)
			stroke := pathOf(h.stroke(ideal))
			curves := curvesOf(stroke)
			line, angles := alongCurves(curves), 0
			for i := 1; i < len(curves); i++ {
				if joint := curves[i][0]; joint.sub(curves[i-1].at(0.99)).angle(curves[i].at(0.01).sub(joint)) > 35 && joint.distance(ideal[0]) > 15 {
					angles++
				}
			}
			if stray := max(farthestFrom(line, stroke), farthestFrom(stroke, line)); stray > 6 || len(curves) > 14 || angles != corners[name] {
				t.Errorf("%s %d: %d curves with %d corners stray by %.1f px", name, seed, len(curves), angles, stray)
			}
		}
	}
}

func TestFitOfOddStrokes(t *testing.T) {
	fitted := Fit([]page.Stroke{
		{}, {Points: []page.Point{{10.5, 20}}, Color: "--ink"}, {Points: []page.Point{{30, 30}, {30, 30}}},
		{Points: []page.Point{{20, 40}, {90, 40}, {20, 40}}},
	})
	want := []FittedPath{{"M4.5 4 L4.5 4", "--ink"}, {"M24 14 L24 14", ""}}
	if fitted.Box != (page.Rect{X: 6, Y: 16, Width: 88, Height: 28}) || len(fitted.Paths) != 3 || !slices.Equal(fitted.Paths[:2], want) || strings.Count(fitted.Paths[2].Data, "L") != 2 {
		t.Errorf("got %+v", fitted)
	}
	if fitted := Fit(nil); fitted.Paths != nil {
		t.Errorf("of nothing: %+v", fitted)
	}
}
