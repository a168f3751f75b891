package style

import (
	"testing"

	"s2c/internal/element"
)

func hex(text string) element.Value { return element.Value{Type: element.TypeColor, Text: text} }

func TestParseColor(t *testing.T) {
	for text, want := range map[string]string{
		"#ff8400": "#FF8400", "#FF8400": "#FF8400", "#00000080": "#00000080", "#f00": "#FF0000", "Tomato": "#FF6347",
		"rgba(0, 0, 0, 0.5)": "#00000080", "hsl(0 100% 50%)": "#FF0000", "oklch(1 0 0 / 10%)": "#FFFFFF1A",
		"oklch(55.6% 0 none)": "#737373", "oklch(0.7 0.4 150)": "#00D600", "rgb(\r\n  1 2 3\r\n)": "#010203",
		"100": "", "bad": "", "": "", "var(--x)": "", "hsl(var(--x))": "", "currentColor": "", "222 47% 11%": "",
	} {
		if got, ok := ParseColor(text); ok != (want != "") || ok && got.Text != want {
			t.Errorf("ParseColor(%q) = %s, %v; want %q", text, got.Text, ok, want)
		}
	}
}

func TestFormatColorKeepsTheNotation(t *testing.T) {
	for _, c := range []struct{ color, like, want string }{
		{"#FF8400", "#abcdef", "#ff8400"},
		{"#FF8400", "#ABCDEF", "#FF8400"},
		{"#00000080", "#fff", "#00000080"},
		{"#FF8400", "red", "#ff8400"},
		{"#FF8400", "rgba(1, 2, 3, 0.5)", "rgba(255, 132, 0, 1)"},
		{"#00000080", "rgb(1,2,3)", "rgba(0,0,0,0.5)"},
		{"#00000080", "rgb(1 2 3 / 10%)", "rgb(0 0 0 / 50%)"},
		{"#FF0000", "hsl(10deg 20% 30%)", "hsl(0deg 100% 50%)"},
		{"#FFFFFF", "oklch(0.5 0.1 20)", "oklch(1 0 0)"},
	} {
		if got := FormatColor(hex(c.color), c.like); got != c.want {
			t.Errorf("FormatColor(%s, %q) = %q, want %q", c.color, c.like, got, c.want)
		}
	}
}

func TestFormatChannels(t *testing.T) {
	for _, c := range []struct{ color, like, want string }{
		{"#FF0000", "222 47% 11%", "0 100% 50%"},
		{"#FF8400", "34 72 70", "255 132 0"},
		{"#FF8400", "34, 72, 70", "255, 132, 0"},
		{"#000000", "0.5 0.1 200", "0 0 0"},
		{"#FF000080", "0 0% 0% / 0.1", "0 100% 50% / 0.5"},
		{"#FF000080", "222 47% 11%", ""},
	} {
		if got, err := FormatChannels(hex(c.color), ChannelSpace(c.like), c.like); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("FormatChannels(%s, %q) = %q, %v; want %q", c.color, c.like, got, err, c.want)
		}
	}
}

func TestColorsRoundTrip(t *testing.T) {
	samples := []uint8{0, 1, 2, 17, 51, 85, 127, 128, 170, 204, 238, 254, 255}
	for _, like := range []string{"hsl(1 2% 3%)", "oklch(0.1 0.2 3)", "oklch(10% 0.2 3 / 5%)", "oklab(0.1 0.2 0.3)", "rgb(1% 2% 3%)"} {
		check := func(c element.RGBA) {
			text := FormatColor(element.Color(c), like)
			if got, _ := ParseColor(text); got.RGBA() != c || text[:3] != like[:3] {
				t.Fatalf("%v like %s is %s, which reads as %s", c, like, text, got.Text)
			}
		}
		for i := range 256 {
			check(element.RGBA{uint8(i), uint8(i), uint8(i), 255})
			check(element.RGBA{200, 100, 50, uint8(i)})
		}
		for _, r := range samples {
			for _, g := range samples {
				for _, b := range samples {
					check(element.RGBA{r, g, b, 255})
				}
			}
		}
	}
}
