package picture

// The regional rule. A page is cut into cells, and a cell passes if each image has, within reach,
// something of the same shape and colour as the other has there. Both tests are relative to the
// cell's own contrast, so a faint missing border counts and a heavier rendering of black text does not.
//
// Comparing each pixel with its neighbours' range, as the whole-page share does, would not do here:
// in small text every neighbourhood holds both ink and paper, so any word would pass for any other.

import (
	"bytes"
	"image"
	"math"
	"slices"
)

const (
	cellSize = 8
	// A cell is judged with this much of its left and right neighbours: about two letters in all.
	overhang    = 4
	windowWidth = cellSize + 2*overhang
	// A thing may be off by what rounding to whole pixels adds up to, which is more along a line of text.
	reachX, reachY = 3, 2
)

const (
	// The variance of the difference may be shapeNoise, plus shapeShare of the two images' own.
	// That is room for letters that a rasteriser snaps to whole pixels, but not for another word.
	shapeNoise, shapeShare = 10.0, 0.14
	// The mean colours may differ by colourNoise levels, plus a share of the contrast.
	colourNoise, brightnessShare, hueShare = 5.0, 0.4, 0.2
)

// fault is what is wrong with a cell.
type fault uint8

const (
	noFault fault = iota
	wrongColour
	wrongShape
)

// grid holds the faults of a page's cells, row by row.
type grid struct {
	size   image.Point
	faults []fault
}

func judgeCells(design, shot *layers) grid {
	size := design.soft.size.Add(image.Pt(cellSize-1, cellSize-1)).Div(cellSize)
	g := grid{size, make([]fault, size.X*size.Y)}
	eachRow(size.Y, func(y int) {
		for x := range size.X {
			if cell := image.Pt(x, y); !identical(design.page, shot.page, boundsOf(cell)) {
				g.faults[y*size.X+x] = judge(design, shot, boundsOf(cell).Min.Sub(image.Pt(overhang, 0)))
			}
		}
	})
	return g
}

// boundsOf returns the pixels of a cell.
func boundsOf(cell image.Point) image.Rectangle {
	return image.Rectangle{cell.Mul(cellSize), cell.Add(image.Pt(1, 1)).Mul(cellSize)}
}

func identical(a, b *image.RGBA, within image.Rectangle) bool {
	within = within.Intersect(a.Rect)
	for y := within.Min.Y; y < within.Max.Y; y++ {
		if !bytes.Equal(rowOf(a, y)[4*within.Min.X:4*within.Max.X], rowOf(b, y)[4*within.Min.X:4*within.Max.X]) {
			return false
		}
	}
	return true
}

// judge looks both ways, as a search could otherwise step around a thin thing that only one image has.
func judge(design, shot *layers, window image.Point) fault {
	if faultAt(design, shot, window, image.Point{}) == noFault {
		return noFault
	}
	there := leastFault(design, shot, window)
	if there == wrongShape {
		return there
	}
	return max(there, leastFault(shot, design, window))
}

// slips are the offsets within reach, in half pixels, nearest first.
var slips = func() (all []image.Point) {
	for y := -2 * reachY; y <= 2*reachY; y++ {
		for x := -2 * reachX; x <= 2*reachX; x++ {
			all = append(all, image.Pt(x, y))
		}
	}
	slices.SortStableFunc(all, byLength)
	return all
}()

// leastFault searches b for what a has in a window.
func leastFault(a, b *layers, window image.Point) fault {
	least, sieve := wrongShape, newSieve(a.soft, b.soft, window)
	for _, slip := range slips {
		if sieve.rulesOut(slip) {
			continue
		}
		found := faultAt(a, b, window, slip)
		if found == noFault || found < least && sieve.rulesOutBrightness() {
			return found
		}
		least = min(least, found)
	}
	return least
}

// faultAt compares a window of a with the window of b that is a number of half pixels away.
func faultAt(a, b *layers, window, slip image.Point) fault {
	meanA, meanB, variances, covariance := windowMoments(a.soft, b.soft, window, slip).statistics()
	if variances-2*covariance > shapeNoise+shapeShare*variances {
		return wrongShape
	}
	contrast := math.Sqrt(max(variances, 0) / 2)
	if math.Abs(meanA-meanB) > colourNoise+brightnessShare*contrast {
		return wrongColour
	}
	lightA, redA, blueA := a.colour(window)
	lightB, redB, blueB := b.colour(window.Add(slip.Div(2)))
	// Heavier text on a coloured ground takes chroma away in step with the brightness that it brings.
	if max(math.Abs(redA-redB), math.Abs(blueA-blueB)) > colourNoise+hueShare*contrast+math.Abs(lightA-lightB) {
		return wrongColour
	}
	return noFault
}

func windowMoments(a, b plane, window, slip image.Point) moments {
	at, from := a.index(window.X, window.Y), b.index(window.X+slip.X>>1, window.Y+slip.Y>>1)
	// Half a pixel along is the mean of two pixels; a whole one is the mean of a pixel and itself.
	right, down := slip.X&1, slip.Y&1*b.stride
	line := func(p plane, start int) *[windowWidth]uint8 { return (*[windowWidth]uint8)(p.pix[start:]) }
	var sumA, sumB, squares, products int32
	for range cellSize {
		q0, q1, q2, q3 := line(b, from), line(b, from+right), line(b, from+down), line(b, from+right+down)
		for x, level := range line(a, at) {
			p, q := int32(level), int32(mean(q0[x], q1[x], q2[x], q3[x]))
			sumA, sumB, squares, products = sumA+p, sumB+q, squares+p*p+q*q, products+p*q
		}
		at, from = at+a.stride, from+b.stride
	}
	return moments{windowWidth * cellSize, sumA, sumB, squares, products}
}

// colour returns the mean colour, as JPEG's Y, Cr and Cb, of the square around a window. It is taller than
// the window because lossy formats smear colour further than brightness.
func (l *layers) colour(window image.Point) (brightness, red, blue float64) {
	const side = windowWidth / 2
	var means [3]float64
	for c, channel := range l.coarse {
		at, sum := channel.index(window.X>>1, (window.Y-overhang)>>1), 0
		for range side {
			for _, level := range (*[side]uint8)(channel.pix[at:]) {
				sum += int(level)
			}
			at += channel.stride
		}
		means[c] = float64(sum) / (side * side)
	}
	brightness = 0.299*means[0] + 0.587*means[1] + 0.114*means[2]
	return brightness, (means[0] - brightness) / 1.402, (means[2] - brightness) / 1.772
}
