package ink

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"s2c/internal/page"
)

var (
	wireFill    = image.NewUniform(color.NRGBA{A: 10})
	wireFaint   = image.NewUniform(color.Gray{Y: 215})
	wireEdge    = image.NewUniform(color.Gray{Y: 140})
	wireText    = image.NewUniform(color.Gray{Y: 70})
	wireKey     = image.NewUniform(color.RGBA{R: 29, G: 78, B: 216, A: 255})
	wireInk     = image.NewUniform(color.RGBA{R: 220, G: 20, B: 60, A: 255})
	wireNumber  = image.NewUniform(color.RGBA{R: 255, G: 236, B: 153, A: 255})
	wireLetters = image.Pt(inconsolata.Regular8x16.Advance, 14)
)

// Wireframe pictures the boxes in view, with the ink on top in red. The boxes of a menu are labelled with their
// keys in blue, and each stroke with its index on yellow near its start. With no menu there are no labels.
func Wireframe(sketch page.Sketch, menu []page.Box) image.Image {
	const widest, highest, room = 1280, 1600, 8
	area, paths := sketch.View, pathsOfStrokes(sketch.Strokes)
	if len(paths) > 0 {
		area = rectUnion(area, rectGrown(boundsOfPaths(paths), room))
	}
	w := &wireframe{origin: vec{area.X, area.Y}, zoom: min(1, widest/max(area.Width, 1), highest/max(area.Height, 1))}
	w.RGBA = image.NewRGBA(image.Rect(0, 0, max(1, int(area.Width*w.zoom)), max(1, int(area.Height*w.zoom))))
	w.fill(w.Rect, image.White)
	for _, box := range sketch.Boxes {
		w.box(box, slices.ContainsFunc(menu, func(other page.Box) bool { return other.Key == box.Key }))
	}
	w.inked = w.inkOf(paths)
	for _, box := range menu {
		w.labelBox(box)
	}
	for i, stroke := range sketch.Strokes {
		if len(menu) > 0 && len(stroke.Points) > 0 {
			w.labelStroke(strconv.Itoa(i), pathOf(stroke).first())
		}
	}
	draw.DrawMask(w.RGBA, w.Rect, wireInk, image.Point{}, w.inked, image.Point{}, draw.Over)
	return w.RGBA
}

type wireframe struct {
	*image.RGBA
	origin vec
	zoom   float64
	// inked, texts and labels are what a new label keeps clear of.
	inked         *image.Alpha
	texts, labels []image.Rectangle
}

func (w *wireframe) pixel(p vec) image.Point {
	p = p.sub(w.origin).scale(w.zoom)
	return image.Pt(int(math.Round(p.x)), int(math.Round(p.y)))
}

func (w *wireframe) pixels(r page.Rect) image.Rectangle {
	return image.Rectangle{Min: w.pixel(vec{r.X, r.Y}), Max: w.pixel(vec{r.X + r.Width, r.Y + r.Height})}
}

func (w *wireframe) fill(r image.Rectangle, paint image.Image) {
	draw.Draw(w.RGBA, r, paint, image.Point{}, draw.Over)
}

func (w *wireframe) write(text string, at image.Point, face font.Face, paint image.Image) {
	(&font.Drawer{Dst: w.RGBA, Src: paint, Face: face, Dot: fixed.P(at.X, at.Y+wireLetters.Y-3)}).DrawString(text)
}

func (w *wireframe) box(box page.Box, isOnMenu bool) {
	r, edge := w.pixels(box.Rect), wireFaint
	if box.Filled && box.Parent != "" {
		w.fill(r, wireFill)
	}
	if box.Framed || box.Filled || isOnMenu || box.Tag == "img" || box.Tag == "svg" {
		edge = wireEdge
	}
	for _, side := range []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y),
	} {
		w.fill(side, edge)
	}
	// Each line takes a share of the text by its width.
	text, left := []rune(box.Text), 0.0
	for _, line := range box.Lines {
		left += line.Width
	}
	for _, line := range box.Lines {
		count, r := min(len(text), int(math.Round(float64(len(text))*ratio(line.Width, left)))), w.pixels(line)
		if count <= 0 {
			continue
		}
		shown := text[:max(0, min(count, r.Dx()/wireLetters.X+2))]
		at := image.Pt(r.Min.X, (r.Min.Y+r.Max.Y-wireLetters.Y)/2)
		w.fill(r, wireFill)
		w.write(string(shown), at, inconsolata.Regular8x16, wireText)
		w.texts = append(w.texts, image.Rectangle{Min: at, Max: at.Add(image.Pt(len(shown)*wireLetters.X, wireLetters.Y))})
		text, left = text[count:], left-line.Width
	}
}

func (w *wireframe) inkOf(paths []path) *image.Alpha {
	const halfWidth = 1.4
	r := vector.NewRasterizer(w.Rect.Dx(), w.Rect.Dy())
	for _, p := range paths {
		for i, to := range p {
			from, to := p[max(i-1, 0)].sub(w.origin).scale(w.zoom), to.sub(w.origin).scale(w.zoom)
			along := vec{halfWidth, 0}
			if from != to {
				along = to.sub(from).unit().scale(halfWidth)
			}
			from, to = from.sub(along), to.add(along)
			quad := path{from.add(along.normal()), to.add(along.normal()), to.sub(along.normal()), from.sub(along.normal())}
			r.MoveTo(float32(quad.last().x), float32(quad.last().y))
			for _, corner := range quad {
				r.LineTo(float32(corner.x), float32(corner.y))
			}
		}
	}
	mask := image.NewAlpha(w.Rect)
	r.Draw(mask, w.Rect, image.Opaque, image.Point{})
	return mask
}

func labelSize(text string) image.Point { return image.Pt(len(text)*wireLetters.X+2, wireLetters.Y) }

// labelBox prefers the inside of a box's corners, and then the outside of its top left one.
func (w *wireframe) labelBox(box page.Box) {
	r, size := w.pixels(box.Rect).Intersect(w.Rect), labelSize(box.Key)
	if r.Empty() {
		return
	}
	far := r.Max.Sub(size)
	places := []image.Point{r.Min, {far.X, r.Min.Y}, {r.Min.X, far.Y}, far, {r.Min.X, r.Min.Y - size.Y}, {r.Min.X - size.X, r.Min.Y}, {r.Min.X, r.Max.Y}}
	w.label(box.Key, places, wireKey, image.White)
}

func (w *wireframe) labelStroke(text string, start vec) {
	size := labelSize(text)
	middle := w.pixel(start).Sub(size.Div(2))
	var places []image.Point
	for _, gap := range []int{3, 12, 24} {
		for _, way := range []image.Point{{-1, -1}, {0, -1}, {-1, 0}, {1, -1}, {-1, 1}, {0, 1}, {1, 0}, {1, 1}} {
			places = append(places, middle.Add(image.Pt(way.X*(size.X/2+gap), way.Y*(size.Y/2+gap))))
		}
	}
	w.label(text, places, wireNumber, image.Black)
}

// label writes a text at the first of the places where it hides least.
func (w *wireframe) label(text string, places []image.Point, ground, letters image.Image) {
	at := func(place image.Point) image.Rectangle { return image.Rectangle{Max: labelSize(text)}.Add(place) }
	r := at(slices.MinFunc(places, func(a, b image.Point) int { return w.hidden(at(a)) - w.hidden(at(b)) }))
	w.labels = append(w.labels, r.Inset(-1))
	w.fill(r, ground)
	w.write(text, r.Min.Add(image.Pt(1, 0)), inconsolata.Bold8x16, letters)
}

// hidden weighs the pixels that a label would hide or lose.
func (w *wireframe) hidden(r image.Rectangle) int {
	const dear = 8
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	cost := dear * (area(r) - area(r.Intersect(w.Rect)))
	for _, other := range w.labels {
		cost += dear * area(r.Intersect(other))
	}
	for _, other := range w.texts {
		cost += area(r.Intersect(other))
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			cost += dear * int(w.inked.AlphaAt(x, y).A/128)
		}
	}
	return cost
}
