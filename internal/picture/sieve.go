package picture

// Most of a comparison goes on searches that find nothing. The sieve rules out a slip after a few
// of its rows, eight pixels at a time. It never rules out one that [faultAt] would let through.

import (
	"image"
	"math"
	"slices"
)

// sieve is for one window of a.
type sieve struct {
	a, b   plane
	window image.Point
	mean   float64
	// Where the shapes match, these bound the difference's sum of squares about its mean, and the contrast.
	mostScatter  uint64
	mostContrast float64
}

// newSieve solves the rule for shapes for the difference's deviation d, given that b's is at most a's plus d.
func newSieve(a, b plane, window image.Point) sieve {
	mean, _, _, variance := windowMoments(a, a, window, image.Point{}).statistics()
	deviation := math.Sqrt(max(variance, 0))
	linear := shapeShare * deviation
	d := (linear + math.Sqrt(linear*linear+(1-shapeShare)*(shapeNoise+2*shapeShare*variance))) / (1 - shapeShare)
	return sieve{a, b, window, mean, uint64(d*d*windowWidth*cellSize) + 1, math.Hypot(deviation, deviation+d) / math.Sqrt2}
}

// rulesOutBrightness reports whether all of b that is within reach is too bright, or too dark.
func (s sieve) rulesOutBrightness() bool {
	darkest, brightest := uint8(255), uint8(0)
	for y := -reachY; y < cellSize+reachY; y++ {
		line := s.b.pix[s.b.index(s.window.X-reachX, s.window.Y+y):][:windowWidth+2*reachX]
		darkest, brightest = min(darkest, slices.Min(line)), max(brightest, slices.Max(line))
	}
	return max(float64(darkest)-s.mean, s.mean-float64(brightest)) > colourNoise+brightnessShare*s.mostContrast
}

// rulesOut relies on this: some rows scatter no more about their own mean than all do about theirs.
func (s sieve) rulesOut(slip image.Point) bool {
	at, from := s.a.index(s.window.X, s.window.Y), s.b.index(s.window.X+slip.X>>1, s.window.Y+slip.Y>>1)
	right, down := slip.X&1, slip.Y&1*s.b.stride
	var count, sum, squares uint64
	for _, y := range [cellSize]int{3, 6, 0, 5, 1, 7, 2, 4} { // Rows far apart tell sooner.
		for x := 0; x < windowWidth; x += wordPixels {
			p, q := word(s.a.pix, at+y*s.a.stride+x), from+y*s.b.stride+x
			q0, q1, q2, q3 := word(s.b.pix, q), word(s.b.pix, q+right), word(s.b.pix, q+down), word(s.b.pix, q+right+down)
			// Each difference is raised by 255 to keep it positive, which changes no scatter.
			even := evenBytes + p&evenBytes - means(q0, q1, q2, q3)
			odd := evenBytes + p>>8&evenBytes - means(q0>>8, q1>>8, q2>>8, q3>>8)
			sum += (even + odd) * eachLane >> 48
			squares += (squarePair(even) + squarePair(even>>16) + squarePair(odd) + squarePair(odd>>16)) >> 32
		}
		if count += windowWidth; count*squares-sum*sum > count*s.mostScatter {
			return true
		}
	}
	return false
}
