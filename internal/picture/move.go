package picture

import (
	"image"
	"math"
	"slices"
)

const (
	// A move is looked for this far in any direction, and straightMove far along one axis.
	nearMove, straightMove = 16, 160
	// landmarkCount is about how many points of a region are looked for.
	landmarkCount = 200
)

// explainMoves marks the regions that the page has elsewhere, and joins neighbours that moved together.
func explainMoves(design, shot plane, regions []Region) []Region {
	var kept []Region
	for _, r := range regions {
		if r.Kind == Recoloured {
			kept = append(kept, r)
			continue
		}
		marks := findLandmarks(design, shot, r.Bounds)
		movedWith := func(k Region) bool {
			if k.Kind != Moved || !k.Bounds.Inset(-straightMove).Overlaps(r.Bounds) {
				return false
			}
			_, ok := marks.findMove([]image.Point{k.Offset})
			return ok
		}
		if i := slices.IndexFunc(kept, movedWith); i >= 0 {
			kept[i].absorb(r)
			continue
		}
		if r.Kind != Extra && len(kept) < listedRegions {
			if offset, ok := marks.findMove(offsetsToTry(r.Bounds, regions)); ok {
				r.Kind, r.Offset = Moved, offset
			}
		}
		kept = append(kept, r)
	}
	return kept
}

func (r *Region) absorb(other Region) {
	both := r.Bounds.Union(other.Bounds)
	r.Different = min(1, (r.Different*float64(area(r.Bounds))+other.Different*float64(area(other.Bounds)))/float64(area(both)))
	r.Bounds = both
}

// offsetsToTry includes the way to each region of the same size, as two things that changed places leave
// such a pair. Every offset leads to a place that differs, or a missing button would be found in the next one.
func offsetsToTry(bounds image.Rectangle, regions []Region) []image.Point {
	offsets := slices.Collect(points(around(image.Point{}, nearMove)))
	for d := nearMove + 1; d <= straightMove; d++ {
		offsets = append(offsets, image.Pt(d, 0), image.Pt(-d, 0), image.Pt(0, d), image.Pt(0, -d))
	}
	for _, other := range regions {
		if gap := other.Bounds.Size().Sub(bounds.Size()); other.Bounds != bounds && gap.In(around(image.Point{}, cellSize)) {
			offsets = slices.AppendSeq(offsets, points(around(other.Bounds.Min.Sub(bounds.Min), reachX)))
		}
	}
	slices.SortStableFunc(offsets, byLength)
	return slices.DeleteFunc(offsets, func(offset image.Point) bool {
		return !slices.ContainsFunc(regions, func(r Region) bool { return r.Bounds.Overlaps(bounds.Add(offset)) })
	})
}

// landmarks are some points of a region at which the design and the page differ in brightness.
type landmarks struct {
	design, shot plane
	bounds       image.Rectangle
	points       []image.Point
}

func findLandmarks(design, shot plane, bounds image.Rectangle) landmarks {
	var all []image.Point
	sampled(bounds, func(x, y int) {
		if at := design.index(x, y); abs(int(design.pix[at])-int(shot.pix[at])) > 3 {
			all = append(all, image.Pt(x, y))
		}
	})
	l := landmarks{design: design, shot: shot, bounds: bounds}
	for group := range slices.Chunk(all, 1+len(all)/landmarkCount) {
		l.points = append(l.points, group[0])
	}
	return l
}

// findMove returns the offset that takes away most of the difference, if one does. It must explain both
// where the design's content went and where the page's came from, which is one place if two things were swapped.
func (l landmarks) findMove(offsets []image.Point) (best image.Point, ok bool) {
	least := l.mismatch(l.design, l.shot, image.Point{}, math.MaxInt) / 2
	for _, offset := range offsets {
		there := l.mismatch(l.design, l.shot, offset, least)
		if there >= least {
			continue
		}
		back := l.mismatch(l.shot, l.design, offset.Mul(-1), least)
		if !l.bounds.Add(offset).Overlaps(l.bounds) {
			back = min(back, l.mismatch(l.shot, l.design, offset, least))
		}
		if there+back < least {
			best, least, ok = offset, there+back, true
		}
	}
	return best, ok
}

// mismatch sums the difference between a at the landmarks and b at an offset from them, and gives up at limit.
func (l landmarks) mismatch(a, b plane, offset image.Point, limit int) (sum int) {
	for _, from := range l.points {
		// Past its edge, the page is taken to go on as it ends.
		x, y := min(max(from.X+offset.X, 0), b.size.X-1), min(max(from.Y+offset.Y, 0), b.size.Y-1)
		if sum += abs(int(a.pix[a.index(from.X, from.Y)]) - int(b.pix[b.index(x, y)])); sum >= limit {
			break
		}
	}
	return sum
}
