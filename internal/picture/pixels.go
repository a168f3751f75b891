package picture

import (
	"image"
	"image/color"
	"image/draw"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// eachRow calls work for each row from 0 up to count, on all processors.
func eachRow(count int, work func(row int)) {
	batch := 1 + count/64
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for end := int(next.Add(int64(batch))); end-batch < count; end = int(next.Add(int64(batch))) {
				for row := end - batch; row < min(end, count); row++ {
					work(row)
				}
			}
		})
	}
	workers.Wait()
}

// rowOf returns the bytes of one row of an image whose corner is the origin, as that of every page is.
func rowOf(img *image.RGBA, y int) []uint8 { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

// onWhite copies an image, and composes it on white. image/draw has a fast path for each usual source.
func onWhite(src image.Image) *image.RGBA {
	bounds := src.Bounds()
	dst := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	eachRow(bounds.Dy(), func(y int) {
		draw.Draw(dst, image.Rect(0, y, bounds.Dx(), y+1), src, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for row := rowOf(dst, y); len(row) >= 4; row = row[4:] {
			if white := 255 - row[3]; white != 0 {
				row[0], row[1], row[2], row[3] = row[0]+white, row[1]+white, row[2]+white, 255
			}
		}
	})
	return dst
}

// resample makes each pixel the mean of the scale×scale pixels that it covers.
func resample(src *image.RGBA, size image.Point, scale float64) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: size})
	columns, rows := spans(size.X, src.Rect.Dx(), scale), spans(size.Y, src.Rect.Dy(), scale)
	eachRow(size.Y, func(y int) {
		out, down := rowOf(dst, y), rows[y]
		for x, across := range columns {
			var r, g, b uint32
			for line := down.from; line < down.to; line++ {
				start := line * src.Stride
				for p := src.Pix[start+4*across.from : start+4*across.to]; len(p) >= 4; p = p[4:] {
					r, g, b = r+uint32(p[0]), g+uint32(p[1]), b+uint32(p[2])
				}
			}
			n := uint32((down.to - down.from) * (across.to - across.from))
			out[4*x], out[4*x+1], out[4*x+2], out[4*x+3] = uint8((r+n/2)/n), uint8((g+n/2)/n), uint8((b+n/2)/n), 255
		}
	})
	return dst
}

type span struct{ from, to int }

// spans divides a length into count spans of scale pixels, none of them empty.
func spans(count, length int, scale float64) []span {
	all := make([]span, count)
	for i := range all {
		from := min(int(float64(i)*scale+0.5), length-1)
		all[i] = span{from, min(max(int(float64(i+1)*scale+0.5), from+1), length)}
	}
	return all
}

func luma(r, g, b uint8) uint8 { return uint8((77*int(r) + 150*int(g) + 29*int(b) + 128) >> 8) }

// distance is the largest difference in one channel.
func distance(a, b color.RGBA) int {
	return max(abs(int(a.R)-int(b.R)), abs(int(a.G)-int(b.G)), abs(int(a.B)-int(b.B)))
}

func abs(n int) int { return max(n, -n) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// points yields the points of a rectangle, row by row.
func points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// around returns the points no further than radius from a centre, along either axis.
func around(centre image.Point, radius int) image.Rectangle {
	return image.Rectangle{centre, centre.Add(image.Pt(1, 1))}.Inset(-radius)
}

func byLength(a, b image.Point) int { return a.X*a.X + a.Y*a.Y - b.X*b.X - b.Y*b.Y }
