package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	"image/png"

	_ "golang.org/x/image/webp" // registers the format
)

// The largest image that [Decode] takes. A page of 1440×8000 CSS pixels fits at 2×.
const (
	maxPixels = 50_000_000
	maxSide   = 32_768
)

// Decode reads a PNG, JPEG or WebP image. It refuses a huge one from its header alone.
func Decode(data []byte) (image.Image, error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case format != "png" && format != "jpeg" && format != "webp":
		return nil, errors.New("not a PNG, JPEG or WebP image: export the design as one of these")
	case err != nil:
		return nil, unreadable(format, err)
	case header.Width < 1 || header.Height < 1:
		return nil, unreadable(format, errors.New("it has no pixels"))
	case max(header.Width, header.Height) > maxSide || header.Width*header.Height > maxPixels:
		return nil, fmt.Errorf("the image is %d×%d pixels, past the limit of %d megapixels or %d a side: export one page, at 1× or 2×",
			header.Width, header.Height, maxPixels/1_000_000, maxSide)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(format, err)
	}
	if format == "webp" {
		widenVideoRange(img)
	}
	if tags := tagsOf(data); tags != nil {
		img = asShown(img, tags)
	}
	return img, nil
}

func unreadable(format string, cause error) error {
	return fmt.Errorf("read the %s image: %w: export it again", format, cause)
}

// widenVideoRange corrects a lossy WebP image. Its samples run from 16 to 235 (240 for chroma), but
// image.YCbCr reads them as JPEG's 0 to 255, which would turn white into #ebebeb.
func widenVideoRange(img image.Image) {
	switch img := img.(type) {
	case *image.NYCbCrA:
		widenVideoRange(&img.YCbCr)
	case *image.YCbCr:
		stretch(img.Y, 16, 0, 255.0/219)
		stretch(img.Cb, 128, 128, 255.0/224)
		stretch(img.Cr, 128, 128, 255.0/224)
	}
}

// stretch scales samples about the level from, which becomes the level to.
func stretch(samples []uint8, from, to, gain float64) {
	var table [256]uint8
	for level := range table {
		table[level] = uint8(min(max(to+(float64(level)-from)*gain+0.5, 0), 255))
	}
	for i, level := range samples {
		samples[i] = table[level]
	}
}

// Encode returns an image as PNG, or nil if it has no pixels.
func Encode(img image.Image) []byte {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		return nil // a buffer takes every write, so only the size can be at fault
	}
	return encoded.Bytes()
}
