package picture

import "image"

// plane is one channel of a page. A margin repeats its edges, so that a window may slide off them.
type plane struct {
	pix    []uint8
	stride int
	size   image.Point
}

const margin = 16

func newPlane(size image.Point) plane {
	stride := size.X + 2*margin
	return plane{make([]uint8, stride*(size.Y+2*margin)), stride, size}
}

// index returns the place in pix of a point, which may be in the margin.
func (p plane) index(x, y int) int { return (y+margin)*p.stride + x + margin }

func (p plane) row(y int) []uint8 { return p.pix[p.index(0, y):][:p.size.X] }

func (p plane) fillMargin() {
	for y := range p.size.Y {
		line := p.pix[p.index(-margin, y):][:p.stride]
		for x := range margin {
			line[x], line[p.stride-1-x] = line[margin], line[p.stride-1-margin]
		}
	}
	for y := range margin {
		copy(p.pix[p.index(-margin, -1-y):], p.pix[p.index(-margin, 0):][:p.stride])
		copy(p.pix[p.index(-margin, p.size.Y+y):], p.pix[p.index(-margin, p.size.Y-1):][:p.stride])
	}
}

// layers are the forms of one page that the measures read.
type layers struct {
	page *image.RGBA
	// soft is its brightness with a slight blur, under which two rasterisers' edges look alike.
	soft plane
	// coarse is red, green and blue at half size, which is all the colour that JPEG and WebP keep.
	coarse [3]plane
}

func newLayers(page *image.RGBA) *layers {
	return &layers{page: page, soft: soften(greyOf(page)), coarse: halve(page)}
}

func greyOf(page *image.RGBA) plane {
	grey := newPlane(page.Rect.Size())
	eachRow(grey.size.Y, func(y int) {
		in, out := rowOf(page, y), grey.row(y)
		for x := range out {
			p := in[4*x : 4*x+3 : 4*x+3]
			out[x] = luma(p[0], p[1], p[2])
		}
	})
	grey.fillMargin()
	return grey
}

// soften blurs by 1, 2, 1 in each direction.
func soften(sharp plane) plane {
	soft := newPlane(sharp.size)
	eachRow(soft.size.Y, func(y int) {
		out := soft.row(y)
		line := func(y int) []uint8 { return sharp.pix[sharp.index(-1, y):][:len(out)+2] }
		above, level, below := line(y-1), line(y), line(y+1)
		column := func(x int) int { return int(above[x]) + 2*int(level[x]) + int(below[x]) }
		left, middle := column(0), column(1)
		for x := range out {
			right := column(x + 2)
			out[x] = uint8((left + 2*middle + right + 8) >> 4)
			left, middle = middle, right
		}
	})
	soft.fillMargin()
	return soft
}

func halve(page *image.RGBA) [3]plane {
	full := page.Rect.Size()
	size := full.Add(image.Pt(1, 1)).Div(2)
	channels := [3]plane{newPlane(size), newPlane(size), newPlane(size)}
	eachRow(size.Y, func(y int) {
		upper, lower := rowOf(page, 2*y), rowOf(page, min(2*y+1, full.Y-1))
		for c, channel := range channels {
			out := channel.row(y)
			for x := range out {
				left, right := 8*x+c, 4*min(2*x+1, full.X-1)+c
				out[x] = mean(upper[left], upper[right], lower[left], lower[right])
			}
		}
	})
	for _, channel := range channels {
		channel.fillMargin()
	}
	return channels
}

// overview returns red, green and blue at quarter size.
func (l *layers) overview() []plane {
	var channels []plane
	for _, half := range l.coarse {
		quarter := newPlane(half.size.Add(image.Pt(1, 1)).Div(2))
		for y := range quarter.size.Y {
			upper, lower, out := half.pix[half.index(0, 2*y):], half.pix[half.index(0, 2*y+1):], quarter.row(y)
			for x := range out {
				out[x] = mean(upper[2*x], upper[2*x+1], lower[2*x], lower[2*x+1])
			}
		}
		quarter.fillMargin()
		channels = append(channels, quarter)
	}
	return channels
}

func mean(a, b, c, d uint8) uint8 { return uint8((int(a) + int(b) + int(c) + int(d) + 2) >> 2) }
