package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
)

// Limits are what the page as a whole must keep to.
type Limits struct{ MinSSIM, MaxDifferent float64 }

// DefaultLimits hold where the project sets none.
var DefaultLimits = Limits{MinSSIM: 0.92, MaxDifferent: 0.03}

const (
	// listedRegions is how many regions get a sentence, and a number on the heat map.
	listedRegions = 8
	// sizeSlack allows for a fractional size, which an export and a browser may round in opposite ways.
	sizeSlack = 1
)

// Misses says in sentences what keeps the page from matching: its size, its worst regions, then the
// whole-page figures. The page passes if there are none. A region is a miss whatever the limits are.
func (c Comparison) Misses(limits Limits) []string {
	var misses []string
	add := func(format string, args ...any) { misses = append(misses, fmt.Sprintf(format, args...)) }
	if gap := c.PageSize.Sub(c.DesignSize); max(abs(gap.X), abs(gap.Y)) > sizeSlack {
		add("the page is %d×%d px and the design %d×%d px, so the page is %s; only the part that both have was compared",
			c.PageSize.X, c.PageSize.Y, c.DesignSize.X, c.DesignSize.Y, inWords(gap, "too narrow", "too wide", "too short", "too tall"))
	}
	if c.compared == 0 {
		return append(misses, "nothing was compared: an image is empty, or the masks cover the whole page")
	}
	for i, r := range c.Regions[:min(len(c.Regions), listedRegions)] {
		add("region %d, %d×%d px at x=%d y=%d: %s", i+1, r.Bounds.Dx(), r.Bounds.Dy(), r.Bounds.Min.X, r.Bounds.Min.Y, r.complaint())
	}
	if rest := len(c.Regions) - listedRegions; rest > 0 {
		add("smaller regions differ too (at least %d); the heat map shows them", rest)
	}
	// Rounding away from the limit keeps a near miss from reading as a tie.
	if c.SSIM < limits.MinSSIM {
		add("the whole page's similarity (SSIM) is %.3f, under the %g required", math.Floor(c.SSIM*1000)/1000, limits.MinSSIM)
	}
	if c.Different > limits.MaxDifferent {
		add("%.1f%% of the page's pixels differ strongly, over the %.3g%% allowed", math.Ceil(c.Different*1000)/10, limits.MaxDifferent*100)
	}
	return misses
}

func (r Region) complaint() string {
	switch r.Kind {
	case Recoloured:
		return fmt.Sprintf("the colour is %s on the page and %s in the design", hex(r.Got), hex(r.Want))
	case Missing:
		return fmt.Sprintf("something is missing; the design has content in %s where the page is plain %s", hex(r.Want), hex(r.Got))
	case Extra:
		return fmt.Sprintf("something is extra; the page has content in %s where the design is plain %s", hex(r.Got), hex(r.Want))
	case Moved:
		return "what the design has here is " + inWords(r.Offset, "too far left", "too far right", "too high", "too low") + " on the page"
	default:
		return fmt.Sprintf("the text or shapes are not the design's; %.0f%% of the pixels differ, most where the page has %s and the design %s",
			math.Ceil(r.Different*100), hex(r.Got), hex(r.Want))
	}
}

// inWords writes an offset as in "8 px too wide and 20 px too short".
func inWords(offset image.Point, lessX, moreX, lessY, moreY string) string {
	var parts []string
	along := func(n int, less, more string) {
		if n < 0 {
			parts = append(parts, fmt.Sprintf("%d px %s", -n, less))
		} else if n > 0 {
			parts = append(parts, fmt.Sprintf("%d px %s", n, more))
		}
	}
	along(offset.X, lessX, moreX)
	along(offset.Y, lessY, moreY)
	return strings.Join(parts, " and ")
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
