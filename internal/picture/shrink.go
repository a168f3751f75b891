package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
)

// Shrink returns an encoded image with no side longer than side pixels, in no more than size bytes.
// It is in sRGB and upright. One that is all that already, or that cannot be read, comes back as it is.
func Shrink(data []byte, side, size int) []byte {
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	longest := max(header.Width, header.Height)
	if err != nil || longest <= side && len(data) <= size && tagsOf(data) == nil {
		return data
	}
	whole, err := Decode(data)
	if err != nil {
		return data
	}
	const step = 1.5
	for scale := math.Max(1, float64(longest)/float64(side)); ; scale *= step {
		small := Scaled{whole, scale}.page()
		if data = Encode(small); len(data) > size {
			data = encodeLossy(small)
		}
		if len(data) <= size || area(small.Rect) == 1 {
			return data
		}
	}
}

func encodeLossy(img image.Image) []byte {
	var encoded bytes.Buffer
	_ = jpeg.Encode(&encoded, img, &jpeg.Options{Quality: 85}) // it refuses only sides that Decode has refused
	return encoded.Bytes()
}
