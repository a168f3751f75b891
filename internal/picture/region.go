package picture

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// Kind is the way in which a region differs.
type Kind string

// The kinds of difference.
const (
	Changed    Kind = "changed"    // other words or shapes
	Recoloured Kind = "recoloured" // the same shapes in another colour
	Missing    Kind = "missing"    // the page is bare where the design has something
	Extra      Kind = "extra"      // the design is bare where the page has something
	Moved      Kind = "moved"      // the page has it elsewhere
)

// Region is a part of the page that does not match the design.
type Region struct {
	// Bounds are in CSS pixels from the top left of the page.
	Bounds image.Rectangle
	Kind   Kind
	// Different is the share of the pixels in Bounds that visibly differ.
	Different float64
	// Want and Got are the design's and the page's colour in the pair that makes most of the difference.
	Want, Got color.RGBA
	// Offset leads from the design's place to the page's, in a region that is [Moved].
	Offset image.Point
}

const (
	// neighbourCells is how far apart two faulty cells of one region may be: more than the space between words or lines.
	neighbourCells = 3
	// maxRegions bounds the work on a page that is wrong all over.
	maxRegions = 48
)

// patch is a group of faulty cells.
type patch struct {
	bounds image.Rectangle
	// cells counts those with each fault.
	cells [wrongShape + 1]int
}

func (p *patch) absorb(other patch) {
	p.bounds = p.bounds.Union(other.bounds)
	for f, count := range other.cells {
		p.cells[f] += count
	}
}

func (p patch) weight() int { return p.cells[wrongColour] + p.cells[wrongShape] }

// findRegions returns the regions, largest first.
func findRegions(design, shot *layers) []Region {
	patches := judgeCells(design, shot).patches()
	slices.SortStableFunc(patches, func(a, b patch) int { return cmp.Compare(b.weight(), a.weight()) })
	patches = absorbEnclosed(patches)
	regions := make([]Region, len(patches))
	for i, p := range patches {
		regions[i] = describe(design.page, shot.page, p)
	}
	return explainMoves(design.soft, shot.soft, regions)
}

// patches groups neighbouring faulty cells, and empties the grid.
func (g grid) patches() []patch {
	var all []patch
	for start, f := range g.faults {
		if f == noFault {
			continue
		}
		var p patch
		var pending []image.Point
		take := func(cell image.Point) {
			if f := &g.faults[cell.Y*g.size.X+cell.X]; *f != noFault {
				p.bounds = p.bounds.Union(boundsOf(cell))
				p.cells[*f]++
				*f, pending = noFault, append(pending, cell)
			}
		}
		for take(image.Pt(start%g.size.X, start/g.size.X)); len(pending) > 0; pending = pending[1:] {
			for cell := range points(around(pending[0], neighbourCells).Intersect(image.Rectangle{Max: g.size})) {
				take(cell)
			}
		}
		all = append(all, p)
	}
	return all
}

// absorbEnclosed joins each patch to an earlier one whose bounds hold most of it, and keeps the first [maxRegions].
func absorbEnclosed(patches []patch) []patch {
	var kept []patch
	for _, p := range patches {
		encloses := func(k patch) bool { return 2*area(k.bounds.Intersect(p.bounds)) > area(p.bounds) }
		if i := slices.IndexFunc(kept, encloses); i >= 0 {
			kept[i].absorb(p)
		} else if len(kept) < maxRegions {
			kept = append(kept, p)
		}
	}
	return kept
}
