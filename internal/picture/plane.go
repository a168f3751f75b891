package picture

import (
	"encoding/binary"
	"image"
)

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
		// A row's last word runs into the margin, which is filled afterwards.
		for at, end := soft.index(0, y), soft.index(soft.size.X, y); at < end; at += wordPixels {
			even, odd := uint64(8*eachLane), uint64(8*eachLane)
			for line, weight := range [3]uint64{1, 2, 1} {
				from := at + (line-1)*sharp.stride
				left, middle, right := word(sharp.pix, from-1), word(sharp.pix, from), word(sharp.pix, from+1)
				even += weight * (left&evenBytes + 2*(middle&evenBytes) + right&evenBytes)
				odd += weight * (left>>8&evenBytes + 2*(middle>>8&evenBytes) + right>>8&evenBytes)
			}
			binary.LittleEndian.PutUint64(soft.pix[at:], even>>4&evenBytes|odd>>4&evenBytes<<8)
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
		red, green, blue := channels[0].row(y), channels[1].row(y), channels[2].row(y)
		for x := range red {
			left, right := 8*x, 4*min(2*x+1, full.X-1)
			a, b, c, d := pixel(upper, left), pixel(upper, right), pixel(lower, left), pixel(lower, right)
			redAndBlue := means(a, b, c, d)
			red[x], green[x], blue[x] = uint8(redAndBlue), uint8(means(a>>8, b>>8, c>>8, d>>8)), uint8(redAndBlue>>16)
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
