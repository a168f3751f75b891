package project

import (
	"fmt"
	"strings"
)

// A Colour is a hex colour whose six digits are all decimal. It is spelt the
// same in upper and lower case, and adding one gives another Colour.
type Colour int

// The colours that the benchmark edits. Each is written in one token only.
const (
	// Primary and Accent are the light values of a design variable and its custom property.
	Primary Colour = 305090
	Accent  Colour = 904020
	// Highlight is a literal fill in the design, and --color-highlight in the code.
	Highlight Colour = 106040
)

// Hex spells the colour as "#RRGGBB".
func (c Colour) Hex() string {
	return fmt.Sprintf("#%06d", c)
}

// Channels spells the colour as "R G B".
func (c Colour) Channels() string {
	channel := func(digits Colour) Colour { return digits/10*16 + digits%10 }
	return fmt.Sprintf("%d %d %d", channel(c/10000), channel(c/100%100), channel(c%100))
}

const radiusPixels = 12

var palette = []struct{ name, light, dark string }{
	{"background", "#FAFAF9", "#0C0A09"},
	{"foreground", "#1C1917", "#F5F5F4"},
	{"card", "#FFFFFF", "#1F1B18"},
	{"muted", "#78716C", "#A8A29E"},
	{"primary", Primary.Hex(), "#8FB0F0"},
	{"accent", Accent.Hex(), "#F0A080"},
}

type variable struct {
	Type  string `json:"type"`
	Value any    `json:"value"`
}

type themedValue struct {
	Value string            `json:"value"`
	Theme map[string]string `json:"theme"`
}

func themeVariables() map[string]variable {
	variables := map[string]variable{"radius": {"number", radiusPixels}}
	for _, token := range palette {
		variables[token.name] = variable{"color", []themedValue{
			{token.light, map[string]string{"mode": "light"}},
			{token.dark, map[string]string{"mode": "dark"}},
		}}
	}
	return variables
}

func themeCSS() string {
	var light, dark, aliases strings.Builder
	for _, token := range palette {
		fmt.Fprintf(&light, "  --%s: %s;\n", token.name, token.light)
		fmt.Fprintf(&dark, "  --%s: %s;\n", token.name, token.dark)
		fmt.Fprintf(&aliases, "  --color-%[1]s: var(--%[1]s);\n", token.name)
	}
	return fmt.Sprintf(themeLayout, &light, radiusPixels, Highlight.Channels(), &dark, &aliases)
}

const themeLayout = `@import "tailwindcss";

:root {
%s  --radius: %dpx;
  --color-highlight: %s;
}

.dark {
%s}

@theme inline {
%s  --radius-lg: var(--radius);
}
`
