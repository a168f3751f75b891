package source

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
)

const (
	desktopWidth = 1440
	laptopWidth  = 1024
	phoneWidth   = 390
	// A frame that is at most widestPhone by at least shortestPhone is a phone's screen.
	widestPhone, shortestPhone = 440, 640
)

// viewportWidth returns the width of the window that a screen is drawn for. A narrow
// frame is more often a dialog or a component than a device, unless it looks like one.
func viewportWidth(screen *element.Element) float64 {
	width, height := screen.Props[element.Width].Float(), screen.Props[element.Height].Float()
	devices := []float64{360, 375, 390, 393, 402, 412, 414, 428, 430, 744, 768, 810, 820, 834}
	name := strings.ToLower(screen.Name)
	switch isNamed := strings.Contains(name, "mobile") || strings.Contains(name, "tablet"); {
	case width >= laptopWidth, width > 0 && isNamed,
		slices.Contains(devices, width) && (height == 0 || height >= shortestPhone),
		width >= devices[0] && width <= widestPhone && height >= shortestPhone:
		return width
	case isNamed:
		return phoneWidth
	default:
		return desktopWidth
	}
}

// viewportOf returns the viewport that styling left on a view's root.
func viewportOf(view *render.View) styling.Viewport {
	return styling.Viewport{Width: view.Root.Props[element.Width].Float(), Theme: view.Root.Theme}
}
