package picture

import (
	"bytes"
	"image"
	"sync/atomic"
)

// strong is the difference in one channel, of 255, from which a pixel is strongly different.
const strong = 40

// countDifferent counts the strongly different pixels of two pages of one size.
func countDifferent(a, b *image.RGBA) int {
	var total atomic.Int64
	eachRow(a.Rect.Dy(), func(y int) {
		if bytes.Equal(rowOf(a, y), rowOf(b, y)) {
			return
		}
		var count int64
		rowA, rowB := rowOf(a, y), rowOf(b, y)
		for x := range a.Rect.Dx() {
			if pixel(rowA, 4*x) != pixel(rowB, 4*x) && differs(a, b, x, y, strong) {
				count++
			}
		}
		total.Add(count)
	})
	return int(total.Load())
}

// differs reports whether a pixel differs by a threshold or more, in a way that anti-aliasing cannot explain.
func differs(a, b *image.RGBA, x, y, threshold int) bool {
	p, q := a.Pix[y*a.Stride+4*x:][:3], b.Pix[y*b.Stride+4*x:][:3]
	for c := range 3 {
		if abs(int(p[c])-int(q[c])) >= threshold &&
			max(beyondNeighbours(p[c], b, x, y, c), beyondNeighbours(q[c], a, x, y, c)) >= threshold {
			return true
		}
	}
	return false
}

// beyondNeighbours returns how far a level lies outside the range that a channel has around a pixel.
// An edge that moved by less than a pixel only mixes colours that are there.
func beyondNeighbours(level uint8, page *image.RGBA, x, y, channel int) int {
	low, high := uint8(255), uint8(0)
	first, last := 4*max(x-1, 0)+channel, 4*min(x+1, page.Rect.Dx()-1)+channel
	for line := max(y-1, 0); line <= min(y+1, page.Rect.Dy()-1); line++ {
		row := page.Pix[line*page.Stride:]
		left, middle, right := row[first], row[4*x+channel], row[last]
		low, high = min(low, left, middle, right), max(high, left, middle, right)
	}
	return max(int(low)-int(level), int(level)-int(high))
}
