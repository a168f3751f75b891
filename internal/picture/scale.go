package picture

import (
	"image"
	"math"
	"slices"
)

// Scaled is an image of a page.
type Scaled struct {
	Image image.Image
	// Scale is the number of image pixels along one CSS pixel. Zero leaves it to [PageSize].
	Scale float64
}

// widestPage is the width past which an image is taken for a 2× export.
const widestPage = 1920

// deviceWidths are the CSS widths of phones and tablets whose double is no usual width for a page.
var deviceWidths = []int{320, 360, 375, 390, 393, 402, 412, 414, 428, 430, 440, 744, 810, 820, 834}

// PageSize returns the size in CSS pixels of the page that a design shows. Given no scale, it tells
// 1× from 2× by the width: 2× is wider than 1920, or twice as wide as a common phone or tablet.
func PageSize(design image.Image, scale float64) (width, height int, usedScale float64) {
	size := design.Bounds().Size()
	if scale <= 0 {
		scale = 1
		if size.X > widestPage || size.X%2 == 0 && slices.Contains(deviceWidths, size.X/2) {
			scale = 2
		}
	}
	inCSS := func(pixels int) int { return min(pixels, 1) * max(1, int(math.Round(float64(pixels)/scale))) }
	return inCSS(size.X), inCSS(size.Y), scale
}

// page returns the image at one pixel for each CSS pixel, on white, in memory of its own.
func (s Scaled) page() *image.RGBA {
	width, height, scale := PageSize(s.Image, s.Scale)
	if scale == 1 {
		return onWhite(s.Image)
	}
	return resample(onWhite(s.Image), image.Pt(width, height), scale)
}
