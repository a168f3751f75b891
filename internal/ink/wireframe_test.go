package ink

import (
	"image"
	"image/color"
	"testing"

	"s2c/internal/page"
)

func countPixels(picture image.Image, within image.Rectangle, paint *image.Uniform) (count int) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if picture.At(x, y) == color.RGBAModel.Convert(paint.C) {
				count++
			}
		}
	}
	return count
}

func TestWireframe(t *testing.T) {
	button := page.Box{Key: "e1", Parent: "e0", Rect: xywh(400, 1200, 400, 200), Filled: true}
	sketch := page.Sketch{
		View: xywh(0, 1000, 2560, 600), Boxes: []page.Box{{Key: "e0", Rect: xywh(0, 0, 2560, 9000)}, button},
		Strokes: []page.Stroke{{}, {Points: []page.Point{{1000, 1300}, {1400, 1300}}}},
	}
	onButton, onStroke := image.Rect(200, 100, 400, 200), image.Rect(470, 120, 710, 180)
	labelled, bare := Wireframe(sketch, sketch.Boxes), Wireframe(sketch, nil)
	if size := labelled.Bounds().Size(); size != image.Pt(1280, 300) {
		t.Fatalf("it is %v", size)
	}
	if countPixels(labelled, onButton, wireKey) == 0 || countPixels(labelled, onStroke, wireNumber) == 0 || countPixels(labelled, onStroke, wireInk) < 400 {
		t.Error("a key, a number or the ink is not in its place")
	}
	if countPixels(bare, bare.Bounds(), wireKey)+countPixels(bare, bare.Bounds(), wireNumber) > 0 || countPixels(bare, onStroke, wireInk) < 400 {
		t.Error("with no menu there must be ink, and no labels")
	}
	if Wireframe(page.Sketch{}, nil).Bounds().Empty() {
		t.Error("an empty sketch has no picture")
	}
}
