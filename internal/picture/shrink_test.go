package picture

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
)

func TestShrink(t *testing.T) {
	const side, size = 200, 20_000
	noise := image.NewGray(image.Rect(0, 0, 200, 200))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for name, c := range map[string]struct {
		image image.Image
		want  image.Point
	}{
		"tall":  {image.NewGray(image.Rect(0, 0, 100, 1000)), image.Pt(20, 200)},
		"thin":  {image.NewGray(image.Rect(0, 0, 9000, 1)), image.Pt(200, 1)},
		"heavy": {noise, image.Pt(133, 133)},
	} {
		data := Shrink(Encode(c.image), side, size)
		if small, err := Decode(data); err != nil || small.Bounds().Size() != c.want || len(data) > size {
			t.Errorf("%s: %d bytes, error %v, not %v", name, len(data), err, c.want)
		}
	}
	for _, data := range [][]byte{Encode(image.NewGray(image.Rect(0, 0, side, side))), []byte("no image")} {
		if !bytes.Equal(Shrink(data, side, size), data) {
			t.Errorf("%.8q was changed", data)
		}
	}
}
