package report

import (
	"fmt"

	"s2c/internal/ink"
	"s2c/internal/page"
	"s2c/internal/picture"
)

// drawing is ink over a wireframe of its page, and how it was read.
type drawing struct {
	page.Ink
	Picture *image
	Shapes  []string
}

func drawingsOf(inks []page.Ink) (drawings []drawing) {
	for _, drawn := range inks {
		wireframe := ink.Wireframe(drawn.Sketch, nil)
		d := drawing{Ink: drawn, Picture: imageOf(picture.Encode(wireframe), wireframe.Bounds().Dx())}
		for _, mark := range drawn.Plan.Marks {
			d.Shapes = append(d.Shapes, fmt.Sprintf("%s %.0f%%", mark.Shape, 100*mark.Confidence))
		}
		drawings = append(drawings, d)
	}
	return drawings
}
