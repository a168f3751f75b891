package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var (
	white   = color.RGBA{255, 255, 255, 255}
	slate   = color.RGBA{15, 23, 42, 255}
	mist    = color.RGBA{226, 232, 240, 255}
	crimson = color.RGBA{220, 38, 38, 255}
	// moss is as bright as crimson.
	moss = color.RGBA{20, 148, 0, 255}
)

// thing is a box, or words whose baseline starts at the box's bottom left corner.
type thing struct {
	box    image.Rectangle
	colour color.Color
	words  string
}

// sketch is a page to draw, in CSS pixels.
type sketch struct {
	size                       image.Point
	ground                     color.Color
	title, card, label, button thing
}

func shop() sketch {
	return sketch{
		size: image.Pt(480, 320), ground: white,
		title:  thing{image.Rect(30, 20, 250, 40), slate, "Fresh beans every week"},
		card:   thing{image.Rect(30, 80, 210, 170), mist, ""},
		label:  thing{image.Rect(44, 100, 200, 120), slate, "House blend"},
		button: thing{image.Rect(300, 230, 380, 260), crimson, ""},
	}
}

// but returns the shop with a change.
func but(change func(*sketch)) sketch {
	s := shop()
	change(&s)
	return s
}

func (s sketch) at(t *testing.T, scale int) Scaled {
	t.Helper()
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(16 * scale), DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	page := image.NewRGBA(image.Rectangle{Max: s.size.Mul(scale)})
	for _, th := range []thing{{image.Rectangle{Max: s.size}, s.ground, ""}, s.title, s.card, s.label, s.button} {
		box, paint := image.Rectangle{th.box.Min.Mul(scale), th.box.Max.Mul(scale)}, image.NewUniform(th.colour)
		if th.words != "" {
			(&font.Drawer{Dst: page, Src: paint, Face: face, Dot: fixed.P(box.Min.X, box.Max.Y)}).DrawString(th.words)
		} else if !box.Empty() {
			draw.Draw(page, box, paint, image.Point{}, draw.Src)
		}
	}
	return Scaled{page, float64(scale)}
}

func asJPEG(t *testing.T, img image.Image, quality int) []byte {
	t.Helper()
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, img, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func decoded(t *testing.T, data []byte) image.Image {
	t.Helper()
	img, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// expectMisses wants one miss for each phrase, holding it.
func expectMisses(t *testing.T, c Comparison, phrases ...string) {
	t.Helper()
	misses := c.Misses(DefaultLimits)
	ok := len(misses) == len(phrases)
	for i := 0; ok && i < len(phrases); i++ {
		ok = strings.Contains(misses[i], phrases[i])
	}
	if !ok {
		t.Errorf("the misses are %q, want %q", misses, phrases)
	}
}
