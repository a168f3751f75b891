package style

import (
	"strings"

	"s2c/internal/element"
)

// Shadow is one layer of a box shadow, in pixels.
type Shadow struct {
	Inset              bool
	X, Y, Blur, Spread float64
	Color              element.Value
}

// ShadowValue returns shadows as one value, which is also valid CSS.
func ShadowValue(shadows []Shadow) element.Value {
	if len(shadows) == 0 {
		return element.Value{}
	}
	layers := make([]string, len(shadows))
	for i, shadow := range shadows {
		if shadow.Inset {
			layers[i] = "inset "
		}
		for _, length := range []float64{shadow.X, shadow.Y, shadow.Blur, shadow.Spread} {
			layers[i] += pixels(length) + " "
		}
		layers[i] += strings.ToLower(shadow.Color.Text)
	}
	return element.Text(strings.Join(layers, ", "))
}

func pixels(length float64) string {
	if length == 0 {
		return "0"
	}
	return element.Number(length).Text + "px"
}
