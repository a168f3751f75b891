package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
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

// withChunk returns a PNG file with a further chunk after its header.
func withChunk(file []byte, name string, body []byte) []byte {
	const headerEnd = 33
	chunk := append([]byte(name), body...)
	return slices.Concat(file[:headerEnd], binary.BigEndian.AppendUint32(nil, uint32(len(body))), chunk, binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk)), file[headerEnd:])
}

// displayP3 returns that profile as an iCCP chunk has it: its primaries under D50, and sRGB's curve.
func displayP3() []byte {
	numbers := func(kind string, values ...float64) []byte {
		tag := []byte(kind)
		for _, value := range values {
			tag = binary.BigEndian.AppendUint32(tag, uint32(int32(math.Round(value*65536))))
		}
		return tag
	}
	const xyz = "XYZ \x00\x00\x00\x00"
	curve, d50 := numbers("para\x00\x00\x00\x00\x00\x03\x00\x00", 2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045), numbers(xyz, 0.9642, 1, 0.8249)
	tags := map[string][]byte{
		"rXYZ": numbers(xyz, 0.51512, 0.2412, -0.00105), "gXYZ": numbers(xyz, 0.29198, 0.69225, 0.04189), "bXYZ": numbers(xyz, 0.1571, 0.06657, 0.78407),
		"wtpt": d50, "rTRC": curve, "gTRC": curve, "bTRC": curve,
	}
	profile, bodies := binary.BigEndian.AppendUint32(make([]byte, 128), uint32(len(tags))), []byte{}
	copy(profile[8:], "\x04\x00\x00\x00mntrRGB XYZ ")
	copy(profile[36:], "acsp")
	copy(profile[68:], d50[8:])
	for name, body := range tags {
		profile = binary.BigEndian.AppendUint32(append(profile, name...), uint32(132+12*len(tags)+len(bodies)))
		profile, bodies = binary.BigEndian.AppendUint32(profile, uint32(len(body))), append(bodies, body...)
	}
	binary.BigEndian.PutUint32(profile, uint32(len(profile)+len(bodies)))
	chunk := bytes.NewBufferString("P3\x00\x00")
	packer := zlib.NewWriter(chunk)
	_, _ = packer.Write(append(profile, bodies...))
	_ = packer.Close()
	return chunk.Bytes()
}

func TestAnImageIsReadAsABrowserShowsIt(t *testing.T) {
	red, redInP3 := color.RGBA{255, 0, 0, 255}, color.RGBA{234, 51, 35, 255}
	img := image.NewRGBA(image.Rect(0, 0, 2, 1))
	img.Set(0, 0, redInP3)
	img.Set(1, 0, white)
	turnedRight := []byte("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00")
	file := withChunk(withChunk(Encode(img), "iCCP", displayP3()), "eXIf", turnedRight)
	forModel, err := png.Decode(bytes.NewReader(Shrink(file, 100, 10_000)))
	if err != nil {
		t.Fatal(err)
	}
	for _, shown := range []*image.RGBA{onWhite(decoded(t, file)), onWhite(forModel)} {
		if top, bottom := shown.RGBAAt(0, 0), shown.RGBAAt(0, 1); distance(top, red) > 3 || distance(bottom, white) > 3 {
			t.Errorf("got %s over %s, want red over white", hex(top), hex(bottom))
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
