package style

import (
	"math"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"s2c/internal/element"
)

// notation is how one colour function was written.
type notation struct {
	function  string   // as spelt, such as "rgba"
	arguments []string // three channels, and perhaps alpha
	separator string
}

func parseNotation(text string) (notation, bool) {
	function, rest, _ := strings.Cut(strings.TrimSpace(text), "(")
	rest = strings.TrimSuffix(rest, ")")
	n := notation{function: function, arguments: channelWords(rest), separator: " "}
	if strings.Contains(rest, ", ") {
		n.separator = ", "
	} else if strings.Contains(rest, ",") {
		n.separator = ","
	}
	return n, len(n.arguments) >= 3 && n.space() != ""
}

func channelWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,/\t\r\n", r) })
}

func (n notation) space() string {
	switch space := strings.TrimSuffix(strings.ToLower(n.function), "a"); space {
	case "rgb", "hsl", "oklch", "oklab":
		return space
	default:
		return ""
	}
}

func (n notation) format(c element.RGBA, decimals int) string {
	r, g, b := float64(c[0])/255, float64(c[1])/255, float64(c[2])/255
	var words []string
	switch n.space() {
	case "rgb":
		words = []string{n.word(0, r*255, 255, decimals), n.word(1, g*255, 255, decimals), n.word(2, b*255, 255, decimals)}
	case "hsl":
		hue, saturation, light := colorful.Color{R: r, G: g, B: b}.Hsl()
		words = []string{n.hue(0, hue, decimals), percent(saturation, decimals), percent(light, decimals)}
	case "oklab":
		light, x, y := oklab(r, g, b)
		words = []string{n.word(0, light, 1, decimals+3), n.word(1, x, 0.4, decimals+3), n.word(2, y, 0.4, decimals+3)}
	case "oklch":
		light, x, y := oklab(r, g, b)
		hue := math.Mod(math.Atan2(y, x)*180/math.Pi+360, 360)
		if r == g && g == b {
			hue = 0
		}
		words = []string{n.word(0, light, 1, decimals+3), n.word(1, math.Hypot(x, y), 0.4, decimals+3), n.hue(2, hue, decimals+2)}
	}
	return n.withAlpha(strings.Join(words, n.separator), c[3])
}

// word spells a channel as a percentage of full if the old one was.
func (n notation) word(index int, value, full float64, decimals int) string {
	if strings.HasSuffix(n.arguments[index], "%") {
		return percent(value/full, max(0, decimals-2))
	}
	return element.FormatNumber(value, decimals)
}

func (n notation) hue(index int, degrees float64, decimals int) string {
	if strings.HasSuffix(n.arguments[index], "deg") {
		return element.FormatNumber(degrees, decimals) + "deg"
	}
	return element.FormatNumber(degrees, decimals)
}

func percent(fraction float64, decimals int) string {
	return element.FormatNumber(fraction*100, decimals) + "%"
}

func (n notation) withAlpha(channels string, alpha uint8) string {
	commas := n.separator != " "
	if alpha == math.MaxUint8 && (!commas || len(n.arguments) == 3) {
		return n.function + "(" + channels + ")"
	}
	decimals := 2
	if math.Round(255*(math.Round(float64(alpha)/2.55)/100)) != float64(alpha) {
		decimals = 3
	}
	word := element.FormatNumber(float64(alpha)/255, decimals)
	if len(n.arguments) > 3 {
		word = n.word(3, float64(alpha)/255, 1, decimals)
	}
	if commas {
		return n.space() + "a(" + channels + n.separator + word + ")"
	}
	return n.function + "(" + channels + " / " + word + ")"
}

// oklab converts straight from linear sRGB. Going through XYZ, as go-colorful does, is
// not exact enough to give back every 8-bit colour.
func oklab(r, g, b float64) (light, x, y float64) {
	r, g, b = colorful.Color{R: r, G: g, B: b}.LinearRgb()
	l := math.Cbrt(0.4122214708*r + 0.5363325363*g + 0.0514459929*b)
	m := math.Cbrt(0.2119034982*r + 0.6806995451*g + 0.1073969566*b)
	s := math.Cbrt(0.0883024619*r + 0.2817188376*g + 0.6299787005*b)
	return 0.2104542553*l + 0.7936177850*m - 0.0040720468*s,
		1.9779984951*l - 2.4285922050*m + 0.4505937099*s,
		0.0259040371*l + 0.7827717662*m - 0.8086757660*s
}

// ChannelSpace guesses the colour function that bare channels such as `222 47% 11%` are
// meant for. It returns "" for anything that is not bare channels.
func ChannelSpace(text string) string {
	words := channelWords(text)
	switch {
	case len(words) != 3 && (len(words) != 4 || !strings.ContainsAny(text, "/,")),
		strings.Trim(strings.ReplaceAll(strings.Join(words, ""), "deg", ""), "0123456789.%") != "":
		return ""
	case strings.HasSuffix(words[1], "%") && strings.HasSuffix(words[2], "%"):
		return "hsl"
	case strings.HasSuffix(words[0], "%") || strings.Contains(words[0]+words[1], "."):
		return "oklch"
	default:
		return "rgb"
	}
}

// FormatChannels spells a colour as bare channels of a colour function, in the manner of like.
func FormatChannels(color element.Value, space, like string) (string, error) {
	if color.RGBA()[3] != math.MaxUint8 && len(channelWords(like)) == 3 {
		return "", element.Refuse("it is written as bare %s channels, and an alpha there would break uses that add their own", space)
	}
	_, channels, ok := strings.Cut(FormatColor(color, space+"("+like+")"), "(")
	if !ok {
		return "", element.Refuse("%s cannot be written as %s channels", color.Text, space)
	}
	return strings.TrimSuffix(channels, ")"), nil
}
