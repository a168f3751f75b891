package style

import (
	_ "embed"
	"strings"
	"sync"
)

// Tailwind's default themes, under the names that version 4 gives their tokens. A line is
// a token and its value, or a hue and the hex digits of its eleven shades.
var (
	//go:embed tailwind3.txt
	tailwind3 string
	//go:embed tailwind4.txt
	tailwind4 string

	legacyDefaults  = sync.OnceValue(func() *defaults { return readDefaults(tailwind3) })
	currentDefaults = sync.OnceValue(func() *defaults { return readDefaults(tailwind4) })
)

type defaults struct {
	names  []string
	values map[string]string
}

func readDefaults(text string) *defaults {
	d := &defaults{values: make(map[string]string, 400)}
	add := func(name, value string) { d.names, d.values[name] = append(d.names, name), value }
	shades := strings.Fields("50 100 200 300 400 500 600 700 800 900 950")
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !strings.HasSuffix(name, "-") {
			add(name, value)
			continue
		}
		for i, digits := range strings.Fields(value) {
			add(name+shades[i], "#"+digits)
		}
	}
	return d
}

// InPalette reports whether Tailwind's default theme has a hue or a shade of this name, such as slate or red-600.
func InPalette(name string) bool {
	values := currentDefaults().values
	return values["color-"+name] != "" || values["color-"+name+"-500"] != ""
}
