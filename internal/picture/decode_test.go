package picture

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// readWebP returns four stripes, each 16 px wide: white, #2563eb, black, and transparent or white.
func readWebP(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".webp"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWebPKeepsItsColours(t *testing.T) {
	for _, name := range []string{"lossless", "lossy", "lossy-alpha"} {
		page := onWhite(decoded(t, readWebP(t, name)))
		for i, want := range []color.RGBA{white, {0x25, 0x63, 0xeb, 255}, {0, 0, 0, 255}, white} {
			if got := page.RGBAAt(16*i+8, 16); distance(got, want) > 3 {
				t.Errorf("%s: stripe %d is %s, want %s", name, i+1, hex(got), hex(want))
			}
		}
	}
}

func TestTranslucencyIsComposedOnWhite(t *testing.T) {
	half := color.NRGBA{0, 0, 255, 128}
	direct, deep := image.NewNRGBA(image.Rect(0, 0, 1, 1)), image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	direct.Set(0, 0, half)
	deep.Set(0, 0, half)
	for _, img := range []image.Image{direct, deep, image.NewPaletted(direct.Rect, color.Palette{half})} {
		if got := hex(onWhite(decoded(t, Encode(img))).RGBAAt(0, 0)); got != "#7f7fff" {
			t.Errorf("%T gives %s, want #7f7fff", img, got)
		}
	}
}

// pngHeader is the start of a PNG file of any size. It has no pixels, so only a header can have been read.
func pngHeader(width, height uint32) []byte {
	const chunk, size, checksum = 12, 16, 29
	header := Encode(image.NewGray(image.Rect(0, 0, 1, 1)))[:checksum]
	binary.BigEndian.PutUint32(header[size:], width)
	binary.BigEndian.PutUint32(header[size+4:], height)
	return binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(header[chunk:]))
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	page := shop().at(t, 1).Image
	cut := func(data []byte) []byte { return data[:len(data)*3/4] }
	flipped := Encode(page)
	flipped[len(flipped)/2] ^= 0xff
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":           {nil, "not a PNG, JPEG or WebP image"},
		"SVG":             {[]byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`), "not a PNG, JPEG or WebP image"},
		"cut PNG":         {cut(Encode(page)), "read the png image"},
		"cut JPEG":        {cut(asJPEG(t, page, 90)), "read the jpeg image"},
		"cut WebP":        {cut(readWebP(t, "lossy")), "read the webp image"},
		"a flipped byte":  {flipped, "read the png image"},
		"no width":        {pngHeader(0, 10), "read the png image"},
		"too many pixels": {pngHeader(30_000, 30_000), "30000×30000 pixels, past the limit of 50 megapixels"},
		"too long":        {pngHeader(10, 40_000), "10×40000 pixels, past the limit"},
	} {
		if _, err := Decode(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: the error is %v, want %q", name, err, c.want)
		}
	}
}
