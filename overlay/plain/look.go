package plain

import (
	"slices"
	"strings"

	"s2c/internal/page"
	"s2c/internal/style"
)

// A pick's styles may leave out those that have their initial value.

// only limits a wish to the picks that have a certain look.
func only(looks func(page.Pick) bool, w wish) wish {
	return func(pick page.Pick) (page.Edit, bool) {
		edit, ok := w(pick)
		return edit, ok && looks(pick)
	}
}

// backgroundAlpha is not known for a colour that cannot be read.
func backgroundAlpha(pick page.Pick) (alpha uint8, known bool) {
	text := pick.Styles["background-color"]
	if text == "" {
		return 0, len(pick.Styles) > 0
	}
	color, ok := style.ParseColor(text)
	return color.RGBA()[3], ok
}

func isFilled(pick page.Pick) bool {
	alpha, known := backgroundAlpha(pick)
	return known && alpha > 0
}

func hasBackdrop(pick page.Pick) bool {
	image := pick.Styles["background-image"]
	return image != "" && image != "none"
}

func hasBorder(pick page.Pick) bool {
	for name, value := range pick.Styles {
		isWidth := name == "border" || strings.HasPrefix(name, "border-") && strings.HasSuffix(name, "-width")
		if isWidth && slices.ContainsFunc(strings.Fields(value), isPositive) {
			return true
		}
	}
	return false
}

func isPositive(length string) bool {
	number, unit, ok := style.SplitUnit(length)
	return ok && unit == "px" && number > 0
}

// isBareText reports whether an element shows nothing but its text.
func isBareText(pick page.Pick) bool {
	alpha, known := backgroundAlpha(pick)
	return known && alpha == 0 && !hasBackdrop(pick) && !hasBorder(pick) && pick.Text != "" && len(pick.Children) == 0
}
