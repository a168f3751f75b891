package picture

import (
	"image"
	"image/color"
	"image/draw"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
)

// HeatLegend explains [Comparison.Heat] to a person or a model.
const HeatLegend = "The heat map is the design in pale grey. Red marks what differs, in boxes numbered as the regions are. " +
	"Amber marks strong differences outside them, purple stripes what only one image covers, and blue stripes what is masked."

var (
	red    = color.RGBA{220, 20, 40, 255}
	amber  = color.RGBA{245, 170, 30, 255}
	purple = color.RGBA{150, 60, 200, 255}
	blue   = color.RGBA{90, 150, 220, 255}
	ink    = color.RGBA{20, 20, 30, 255}
)

// Heat draws where the page differs, at one pixel for each CSS pixel. See [HeatLegend].
func (c Comparison) Heat() image.Image {
	heat := image.NewRGBA(c.design.Rect.Union(c.shot.Rect))
	design, shot := c.shared()
	eachRow(heat.Rect.Dy(), func(y int) {
		for x := range heat.Rect.Dx() {
			at, shade := image.Pt(x, y), c.paleAt(x, y)
			switch {
			case !at.In(design.Rect):
				shade = striped(at, shade, purple)
			case c.masked(at):
				shade = striped(at, shade, blue)
			case differs(design, shot, x, y, strong):
				shade = amber
			}
			heat.SetRGBA(x, y, shade)
		}
	})
	for _, r := range c.Regions {
		c.paint(heat, r)
	}
	for i, r := range c.Regions[:min(len(c.Regions), listedRegions)] {
		label(heat, r.Bounds, i+1)
	}
	return heat
}

// paleAt is the design, or the page where the design ends, as a pale grey.
func (c Comparison) paleAt(x, y int) color.RGBA {
	p := c.shot.RGBAAt(x, y)
	if image.Pt(x, y).In(c.design.Rect) {
		p = c.design.RGBAAt(x, y)
	}
	grey := 170 + luma(p.R, p.G, p.B)/3
	return color.RGBA{grey, grey, grey, 255}
}

// paint scales the red to the region's own difference, so that a faint one shows too.
func (c Comparison) paint(heat *image.RGBA, r Region) {
	full := max(distance(r.Want, r.Got), 1)
	for at := range points(r.Bounds) {
		if d := distance(c.design.RGBAAt(at.X, at.Y), c.shot.RGBAAt(at.X, at.Y)); d > 0 {
			heat.SetRGBA(at.X, at.Y, mix(c.paleAt(at.X, at.Y), red, min(d, full), full))
		}
	}
}

// label draws a box around bounds, with a number on its top left corner.
func label(heat *image.RGBA, bounds image.Rectangle, number int) {
	fill := func(r image.Rectangle) { draw.Draw(heat, r, image.NewUniform(ink), image.Point{}, draw.Src) }
	outer := bounds.Inset(-4).Intersect(heat.Rect)
	inner := outer.Inset(2)
	fill(image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y))
	fill(image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y))
	fill(image.Rect(outer.Min.X, outer.Min.Y, inner.Min.X, outer.Max.Y))
	fill(image.Rect(inner.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y))

	const side = 20
	corner := image.Pt(outer.Min.X, max(outer.Min.Y-side, 0))
	fill(image.Rectangle{corner, corner.Add(image.Pt(side, side))})
	pen := font.Drawer{Dst: heat, Src: image.White, Face: inconsolata.Bold8x16, Dot: fixed.P(corner.X+6, corner.Y+15)}
	pen.DrawString(strconv.Itoa(number))
}

func striped(at image.Point, ground, stripe color.RGBA) color.RGBA {
	if (at.X+at.Y)%12 < 3 {
		return stripe
	}
	return ground
}

// mix goes part/whole of the way from a to b.
func mix(a, b color.RGBA, part, whole int) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*part/whole) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}
