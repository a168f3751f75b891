package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/png"
	"slices"

	"s2c/internal/repair"
	"s2c/internal/verify"
)

// shot is one page of the app, with its images ready to show.
type shot struct {
	verify.Shot
	// Group names its radio buttons.
	Group string
	// Base is the page after the edit, and each layer is laid over it on request.
	Base   *image
	Layers []layer
	// First is the kind of layer that shows at first.
	First string
}

type layer struct {
	// Kind is a class. Tab is on its button, and Label on the image.
	Kind, Tab, Label string
	*image
}

type image struct {
	URL template.URL
	// Width and Height are in CSS pixels.
	Width, Height int
}

// imageOf returns nil for what is no PNG.
func imageOf(data []byte, width int) *image {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	return &image{template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data)), width, size.Height * width / size.Width}
}

func shotsOf(r repair.Round, index int) (shots []shot) {
	missed := slices.ContainsFunc(r.Checks, func(c verify.Check) bool { return c.Name == verify.PictureCheck && c.Status == verify.Failed })
	for i, t := range r.Shots {
		s := shot{Shot: t, Group: fmt.Sprintf("shot-%d-%d", index, i), Base: imageOf(t.After, t.Width)}
		for _, l := range []layer{
			{"design", "Design / after", "Design", imageOf(t.Design, t.Width)},
			{"before", "Before / after", "Before", imageOf(t.Before, t.Width)},
			{"heat", "Heat map", "Heat map", imageOf(t.Heat, t.Width)},
		} {
			if l.image != nil {
				s.Layers, s.First = append(s.Layers, l), cmp.Or(s.First, l.Kind)
			}
		}
		if missed && t.Heat != nil {
			s.First = "heat" // the design's half of a slider could cover the miss
		}
		if s.Base != nil || s.Layers != nil {
			shots = append(shots, s)
		}
	}
	return shots
}
