package picture

import (
	"fmt"
	"image"
	"image/color"
	"testing"
)

func TestIdenticalPagesMatchExactly(t *testing.T) {
	c := Compare(shop().at(t, 1), shop().at(t, 1), nil)
	if expectMisses(t, c); c.SSIM != 1 || c.GreySSIM() != 1 || c.Different != 0 {
		t.Errorf("SSIM %v, in grey %v, and %v different; want 1, 1 and 0", c.SSIM, c.GreySSIM(), c.Different)
	}
}

// designsOf returns the ways in which a page may be exported.
func designsOf(t *testing.T, s sketch) map[string]Scaled {
	groundless := s
	groundless.ground = color.Transparent
	return map[string]Scaled{
		"PNG":         {decoded(t, Encode(s.at(t, 1).Image)), 1},
		"2×":          s.at(t, 2),
		"3×":          s.at(t, 3),
		"JPEG":        {decoded(t, asJPEG(t, s.at(t, 1).Image, 70)), 1},
		"JPEG at 2×":  {decoded(t, asJPEG(t, s.at(t, 2).Image, 70)), 2},
		"transparent": {decoded(t, Encode(groundless.at(t, 1).Image)), 1},
	}
}

func TestAnExportIsNoDefectAndHidesNone(t *testing.T) {
	defects := map[Kind]struct {
		page  sketch
		place image.Rectangle
	}{
		Recoloured: {but(func(s *sketch) { s.button.colour = moss }), shop().button.box},
		Missing:    {but(func(s *sketch) { s.button = thing{} }), shop().button.box},
		Moved:      {but(func(s *sketch) { s.title.box = s.title.box.Add(image.Pt(0, 8)) }), shop().title.box},
		Changed:    {but(func(s *sketch) { s.title.words = "Fresh beans every year" }), shop().title.box},
	}
	for name, design := range designsOf(t, shop()) {
		t.Run(name, func(t *testing.T) {
			expectMisses(t, Compare(design, shop().at(t, 1), nil))
			for kind, defect := range defects {
				regions := Compare(design, defect.page.at(t, 1), nil).Regions
				if len(regions) != 1 || regions[0].Kind != kind || !regions[0].Bounds.Overlaps(defect.place) {
					t.Errorf("the regions are %+v, want one that is %s at %v", regions, kind, defect.place)
				}
			}
		})
	}
}

func TestMissesSayWhatIsWrong(t *testing.T) {
	for want, change := range map[string]func(*sketch){
		"80×30 px at x=300 y=230: the colour is #149400 on the page and #dc2626 in the design": func(s *sketch) { s.button.colour = moss },
		"the colour is #0f172a on the page and #dc2626 in the design":                          func(s *sketch) { s.button.colour = slate },
		"missing; the design has content in #dc2626 where the page is plain #ffffff":           func(s *sketch) { s.button = thing{} },
		"is 8 px too far right and 12 px too high on the page":                                 func(s *sketch) { s.button.box = s.button.box.Add(image.Pt(8, -12)) },
		"the text or shapes are not the design's":                                              func(s *sketch) { s.label.words = "House brand" },
	} {
		expectMisses(t, Compare(shop().at(t, 1), but(change).at(t, 1), nil), want)
	}
	bare := but(func(s *sketch) { s.button = thing{} })
	expectMisses(t, Compare(bare.at(t, 1), shop().at(t, 1), nil), "extra; the page has content in #dc2626")
}

func TestAColourOfEqualBrightnessFailsWhereGreyPasses(t *testing.T) {
	design, page := but(func(s *sketch) { s.ground = crimson }), but(func(s *sketch) { s.ground = moss })
	c := Compare(design.at(t, 1), page.at(t, 1), nil)
	expectMisses(t, c, "#149400 on the page and #dc2626 in the design", "similarity (SSIM)", "pixels differ strongly")
	if grey := c.GreySSIM(); grey < 0.999 {
		t.Errorf("grey-scale SSIM is %v, so the brightness is not equal", grey)
	}
}

func TestABlankPageFailsANearlyBlankDesign(t *testing.T) {
	blank := sketch{size: image.Pt(1440, 900), ground: white}
	for name, only := range map[string]thing{
		"one word":     {image.Rect(700, 440, 740, 456), slate, "Hi"},
		"a faint rule": {image.Rect(600, 440, 840, 441), mist, ""},
	} {
		t.Run(name, func(t *testing.T) {
			design := blank
			design.title = only
			// The figures for the whole page are within their limits, or there would be more misses.
			expectMisses(t, Compare(design.at(t, 1), blank.at(t, 1), nil), "something is missing")
		})
	}
}

func TestPagesOfOtherSizes(t *testing.T) {
	sized := func(x, y int) Scaled { return but(func(s *sketch) { s.size = image.Pt(x, y) }).at(t, 1) }
	design := shop().at(t, 2)
	expectMisses(t, Compare(design, sized(481, 319), nil))
	expectMisses(t, Compare(design, sized(480, 400), nil), "the page is 480×400 px and the design 480×320 px, so the page is 80 px too tall")
	expectMisses(t, Compare(design, sized(500, 100), nil), "20 px too wide and 220 px too short")
	expectMisses(t, Compare(design, sized(0, 0), nil), "too narrow", "nothing was compared")
}

func TestTinyPagesAreCompared(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {1, 40}, {40, 1}, {7, 9}, {17, 17}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			design, page := sketch{size: size, ground: crimson}, sketch{size: size, ground: moss}
			expectMisses(t, Compare(design.at(t, 2), design.at(t, 1), nil))
			c := Compare(design.at(t, 2), page.at(t, 1), nil)
			if expectMisses(t, c, "the colour is", "SSIM", "100.0%"); c.Heat().Bounds().Size() != size {
				t.Errorf("the heat map is %v", c.Heat().Bounds())
			}
		})
	}
}

func TestMasks(t *testing.T) {
	design := shop().at(t, 2)
	page := but(func(s *sketch) { s.button.colour, s.title.words = moss, "Stale beans every week" }).at(t, 1)
	title, button := shop().title.box.Inset(-6), shop().button.box

	expectMisses(t, Compare(design, page, []image.Rectangle{title, button, button.Add(image.Pt(900, 0))}))
	expectMisses(t, Compare(design, page, []image.Rectangle{image.Rect(-9, -9, 999, 999)}), "nothing was compared")
	expectMisses(t, Compare(design, page, []image.Rectangle{title}), "the colour is #149400")

	// What is masked counts neither for the page nor against it, however often it is covered.
	top := image.Rect(0, 0, 480, 200)
	if got, want := Compare(design, page, []image.Rectangle{top, title}).Different, 80.0*30/(480*120); got != want {
		t.Errorf("%v of the pixels differ, want %v", got, want)
	}
	if got := page.Image.At(button.Min.X, button.Min.Y); got != moss {
		t.Errorf("the caller's image was changed to %v", got)
	}
}

func TestLimitsDoNotExcuseARegion(t *testing.T) {
	c := Compare(shop().at(t, 1), but(func(s *sketch) { s.ground = slate }).at(t, 1), nil)
	if strict, lax := c.Misses(DefaultLimits), c.Misses(Limits{MinSSIM: 0, MaxDifferent: 1}); len(lax) == 0 || len(strict) != len(lax)+2 {
		t.Errorf("the misses are %q by default, and %q with no limits", strict, lax)
	}
}

func TestHeatMap(t *testing.T) {
	page := but(func(s *sketch) { s.button.colour, s.size.Y = moss, 400 })
	heat := Compare(shop().at(t, 2), page.at(t, 1), []image.Rectangle{image.Rect(0, 180, 100, 220)}).Heat()
	for at, want := range map[image.Point]color.RGBA{{340, 245}: red, {296, 245}: ink, {12, 192}: blue, {12, 360}: purple, {400, 100}: white} {
		if got := heat.At(at.X, at.Y); got != want {
			t.Errorf("at %v it is %v, want %v", at, got, want)
		}
	}
}

func TestPageSize(t *testing.T) {
	for _, c := range []struct {
		pixels       image.Point
		given, scale float64
		page         image.Point
	}{
		{image.Pt(1440, 900), 0, 1, image.Pt(1440, 900)},
		{image.Pt(1920, 1080), 0, 1, image.Pt(1920, 1080)},
		{image.Pt(2880, 1800), 0, 2, image.Pt(1440, 900)},
		{image.Pt(780, 1688), 0, 2, image.Pt(390, 844)},
		{image.Pt(768, 1024), 0, 1, image.Pt(768, 1024)},
		{image.Pt(2560, 1440), 1, 1, image.Pt(2560, 1440)},
		{image.Pt(1170, 2532), 3, 3, image.Pt(390, 844)},
	} {
		if x, y, scale := PageSize(image.Rectangle{Max: c.pixels}, c.given); image.Pt(x, y) != c.page || scale != c.scale {
			t.Errorf("%v given %v is %d×%d at %v, want %v at %v", c.pixels, c.given, x, y, scale, c.page, c.scale)
		}
	}
}
