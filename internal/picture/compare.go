// Package picture compares a screenshot with a design image, in colour, as a whole and by region.
// Start at [Compare], then ask for [Comparison.Misses] and [Comparison.Heat].
package picture

import (
	"bytes"
	"image"
	"image/draw"
	"slices"
)

// Comparison is how a page differs from its design. The figures cover the unmasked part that both images have.
type Comparison struct {
	// SSIM is the structural similarity in colour, where 1 is identical: in each window, that of the
	// least alike of red, green and blue. It is taken at quarter size, where the way text is drawn matters little.
	SSIM float64
	// Different is the share of pixels, from 0 to 1, that differ strongly in some channel.
	Different float64
	// Regions are the parts that do not match, worst first, and at most 48.
	Regions []Region
	// DesignSize and PageSize are in CSS pixels.
	DesignSize, PageSize image.Point

	design, shot *image.RGBA
	masks        []image.Rectangle
	compared     int // pixels
}

// Compare measures a screenshot against a design, with their top left corners together and
// transparency on white. It ignores what is under the masks, which are in CSS pixels.
func Compare(design, shot Scaled, masks []image.Rectangle) Comparison {
	c := Comparison{design: design.page(), shot: shot.page(), masks: slices.Clone(masks)}
	c.DesignSize, c.PageSize = c.design.Rect.Size(), c.shot.Rect.Size()
	if c.compared = countUnmasked(c.design.Rect.Intersect(c.shot.Rect), masks); c.compared == 0 {
		return c
	}
	for _, mask := range masks {
		draw.Draw(c.shot, mask, c.design, mask.Min, draw.Src)
	}
	wanted, shown := c.shared()
	want, got := newLayers(wanted), newLayers(shown)
	c.SSIM = meanSSIM(want.overview(), got.overview(), func(p image.Point) bool { return c.masked(p.Mul(4)) })
	c.Different = float64(countDifferent(wanted, shown)) / float64(c.compared)
	c.Regions = findRegions(want, got)
	return c
}

// GreySSIM is the usual SSIM, of brightness alone and at full size. No verdict rests on it: it is what the benchmark compares with.
func (c Comparison) GreySSIM() float64 {
	design, shot := c.shared()
	return meanSSIM([]plane{greyOf(design)}, []plane{greyOf(shot)}, c.masked)
}

// shared returns each image's view of the part that both have.
func (c Comparison) shared() (design, shot *image.RGBA) {
	return c.design.SubImage(c.shot.Rect).(*image.RGBA), c.shot.SubImage(c.design.Rect).(*image.RGBA)
}

func (c Comparison) masked(p image.Point) bool { return slices.ContainsFunc(c.masks, p.In) }

// countUnmasked counts the pixels of a page that no mask covers. Masks may overlap.
func countUnmasked(page image.Rectangle, masks []image.Rectangle) int {
	if len(masks) == 0 {
		return area(page)
	}
	covered := image.NewAlpha(page)
	for _, mask := range masks {
		mask = mask.Intersect(page)
		for at := range points(mask) {
			covered.Pix[covered.PixOffset(at.X, at.Y)] = 1
		}
	}
	return bytes.Count(covered.Pix, []byte{0})
}
