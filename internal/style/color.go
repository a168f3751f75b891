// Package style translates values between the design's spelling and that of CSS.
package style

import (
	"math"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"s2c/internal/element"
)

// ParseColor reads a CSS colour. One outside sRGB is clipped, as designs hold only sRGB.
func ParseColor(text string) (element.Value, bool) {
	channels, ok := parseChannels(text)
	var c element.RGBA
	for i, channel := range channels {
		c[i] = uint8(math.Round(channel))
	}
	return element.Color(c), ok
}

// parseChannels returns red, green, blue and alpha from 0 to 255, unrounded.
func parseChannels(text string) (channels [4]float64, ok bool) {
	text = strings.ToLower(strings.Join(strings.Fields(text), " "))
	if strings.Trim(text, "0123456789abcdef") == "" || strings.Count(text, "(") > 1 {
		return channels, false // the library would take `100` and `bad` for hex
	}
	c, err := csscolorparser.Parse(text)
	for i, channel := range []float64{c.R, c.G, c.B, c.A} {
		channels[i] = 255 * min(1, max(0, channel))
	}
	return channels, err == nil
}

// FormatColor spells a colour in the notation of like, with as few digits as give back the
// same 8 bits. A notation that has no such form, like a colour's name, gives way to hex.
func FormatColor(color element.Value, like string) string {
	old, ok := parseNotation(like)
	if !ok {
		return formatHex(color, like)
	}
	want := color.RGBA()
	for decimals := range 7 {
		if text := old.format(want, decimals); closeTo(text, want) {
			return text
		}
	}
	return formatHex(color, like)
}

// closeTo leaves a margin, so that every browser's arithmetic rounds to the same channels.
func closeTo(text string, want element.RGBA) bool {
	channels, ok := parseChannels(text)
	for i, channel := range channels[:3] {
		ok = ok && math.Abs(channel-float64(want[i])) < 0.45
	}
	return ok
}

func formatHex(color element.Value, like string) string {
	if strings.HasPrefix(like, "#") && strings.ContainsAny(like, "ABCDEF") {
		return color.Text
	}
	return strings.ToLower(color.Text)
}
