package picture

import (
	"image"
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
	eachRow(len(regions), func(i int) {
		r := &regions[i]
		if r.Kind == Recoloured {
			return
		}
		if offset, ok := findMove(design, shot, r.Bounds, offsetsToTry(r.Bounds, regions)); ok {
			r.Kind, r.Offset = Moved, offset
		}
	})
	var kept []Region
	for _, r := range regions {
		together := func(k Region) bool {
			return r.Kind == Moved && k.Offset == r.Offset && k.Bounds.Inset(-straightMove).Overlaps(r.Bounds)
		}
		if i := slices.IndexFunc(kept, together); i >= 0 {
			k, both := &kept[i], kept[i].Bounds.Union(r.Bounds)
			k.Different = (k.Different*float64(area(k.Bounds)) + r.Different*float64(area(r.Bounds))) / float64(area(both))
			k.Bounds = both
		} else {
			kept = append(kept, r)
		}
	}
	return kept
}

// offsetsToTry includes the way to each region of the same size, as two things that changed places leave such a pair.
func offsetsToTry(bounds image.Rectangle, regions []Region) []image.Point {
	offsets := slices.Collect(points(image.Rect(-nearMove, -nearMove, nearMove+1, nearMove+1)))
	for d := nearMove + 1; d <= straightMove; d++ {
		offsets = append(offsets, image.Pt(d, 0), image.Pt(-d, 0), image.Pt(0, d), image.Pt(0, -d))
	}
	for i := range regions {
		other := &regions[i].Bounds
		if gap := other.Size().Sub(bounds.Size()); *other != bounds && max(abs(gap.X), abs(gap.Y)) <= cellSize {
			offsets = slices.AppendSeq(offsets, points(image.Rectangle{Max: image.Pt(1, 1)}.Inset(-reach).Add(other.Min.Sub(bounds.Min))))
		}
	}
	return offsets
}

// findMove returns the offset that takes away nearly all of a region's difference. It must explain both
// where the design's content went and where the page's came from, unless the two changed places.
func findMove(design, shot plane, bounds image.Rectangle, offsets []image.Point) (best image.Point, ok bool) {
	var marks []image.Point
	sampled(bounds, func(x, y int) {
		if at := design.index(x, y); abs(int(design.pix[at])-int(shot.pix[at])) > 3 {
			marks = append(marks, image.Pt(x, y))
		}
	})
	step, page := 1+len(marks)/landmarkCount, image.Rectangle{Max: design.size}
	// mismatch gives up at limit. What left the page counts as if it had not moved.
	mismatch := func(a, b plane, offset image.Point, limit int) (sum int) {
		for i := 0; i < len(marks) && sum < limit; i += step {
			from, to := marks[i], marks[i].Add(offset)
			if !to.In(page) {
				to = from
			}
			sum += abs(int(a.pix[a.index(from.X, from.Y)]) - int(b.pix[b.index(to.X, to.Y)]))
		}
		return sum
	}
	least := mismatch(design, shot, image.Point{}, 255*len(marks)) / 2
	for _, offset := range offsets {
		there := mismatch(design, shot, offset, least)
		if there >= least {
			continue
		}
		back := mismatch(shot, design, offset.Mul(-1), least)
		if !bounds.Add(offset).Overlaps(bounds) {
			back = min(back, mismatch(shot, design, offset, least))
		}
		if there+back < least {
			best, least, ok = offset, there+back, true
		}
	}
	return best, ok
}
