package link

import (
	"strings"

	"s2c/internal/element"
)

// datum is the sort of value that a sample looks like, or that a hole's expression suggests.
type datum uint8

const (
	anyDatum datum = iota
	prose
	quantity
	moment
)

func datumOf(e *element.Element, w *wording) datum {
	switch {
	case e.Kind != element.KindText:
		return anyDatum
	case e.Source == nil:
		return sampleDatum(w)
	case w.pattern == nil:
		return anyDatum
	}
	for _, name := range e.Source.Names {
		for word := range splitWords(name) {
			switch strings.ToLower(word) {
			case "date", "time", "timestamp", "ago", "at":
				return moment
			case "count", "total", "length", "amount", "price", "currency", "percent", "fixed":
				return quantity
			}
		}
	}
	return anyDatum
}

func sampleDatum(w *wording) datum {
	const longestUnit, longestDate = 3, 12
	groups, previous := 0, ' '
	for _, r := range w.text {
		if isDigit(r) && !isDigit(previous) && previous != ',' && previous != '.' {
			groups++
		}
		previous = r
	}
	switch {
	case groups == 0 || w.letters > longestDate:
		return prose
	case groups > 1 && strings.ContainsAny(w.text, "-/:"), strings.HasSuffix(w.text, "ago"):
		return moment
	case groups == 1 && w.letters == 0 && len(w.text) < len("2025"), groups == 1 && w.letters < longestUnit && strings.ContainsAny(w.text, ",%$€£¥"):
		return quantity
	default:
		return anyDatum
	}
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// agreement scores a sample against a hole.
func (sample datum) agreement(hole datum) int {
	switch {
	case sample == anyDatum || hole == anyDatum:
		return 0
	case sample == hole:
		return 40
	default:
		return -50
	}
}

// mayShow reports whether a text of the code could show a sample whose words are not its own:
// a figure with a unit that is spelt otherwise, or one symbol of a set chosen at run time.
func mayShow(built, sample *node) bool {
	const longestUnit = 10
	if built.Kind != element.KindText || sample.wording.letters > longestUnit {
		return false
	}
	if built.wording.pattern != nil {
		return built.wording.letters <= longestUnit && strings.ContainsFunc(sample.wording.text, isDigit)
	}
	return built.optional && built.wording.letters == 0 && sample.wording.letters <= 2
}

// isOtherFigure reports whether two texts differ only in a figure, as two prices do. A zero is no such figure: it waits for a script.
func isOtherFigure(drawn, built string) bool {
	unit := func(text string) string {
		return strings.Map(func(r rune) rune {
			if isDigit(r) || r == '.' || r == ',' {
				return -1
			}
			return r
		}, text)
	}
	return strings.ContainsFunc(drawn, isDigit) && strings.ContainsAny(built, "123456789") && unit(drawn) == unit(built)
}
