package verify

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/prose"
)

const (
	pageCheck = "page"
	// pixelTolerance allows for layout in fractions of a pixel.
	pixelTolerance = 0.75
)

func pageResult(miss string) Check {
	if miss == "" {
		return Check{Name: pageCheck, Status: Passed}
	}
	return Check{Name: pageCheck, Status: Failed, Findings: []string{miss}}
}

// Page judges whether the running app shows an edit, by measurements of its target before and
// after. A style's value must be resolved: pixels, a weight or a hex colour.
func Page(change page.Edit, before, after page.Measurement) Check {
	switch {
	case change.Op == page.Delete:
		return pageResult(missedDeletion(before, after))
	case change.Op == page.Move:
		return pageResult(missedMove(change.Place, before, after))
	case change.Op == page.Insert:
		return pageResult(missedInsertion(change, before, after))
	case !after.Found:
		return pageResult("the element is no longer on the page")
	case change.Op == page.Draw:
		return pageResult(missedDrawing(change, before, after))
	case change.Op == page.SetText:
		return pageResult(missedText(change.Value, after.Text))
	case change.Op == page.SetStyle:
		return pageResult(missedStyle(change.Property, change.Value, after))
	case change.Op == page.Offset:
		return pageResult(missedOffset(change, before.Rect, after.Rect))
	}
	return PageChanged([]page.Measurement{before}, []page.Measurement{after})
}

// PageChanged judges a free-form edit, of which it is only known that something should differ.
func PageChanged(before, after []page.Measurement) Check {
	if slices.EqualFunc(before, after, func(a, b page.Measurement) bool {
		return a.Found == b.Found && a.Digest == b.Digest && a.Text == b.Text && maps.Equal(a.Styles, b.Styles) &&
			isNear(a.Rect.Width, b.Rect.Width) && isNear(a.Rect.Height, b.Rect.Height) && slices.Equal(a.Siblings, b.Siblings)
	}) {
		return pageResult("nothing on the page changed")
	}
	return pageResult("")
}

func isNear(a, b float64) bool { return math.Abs(a-b) <= pixelTolerance }

// missedDeletion counts siblings too, as a framework may give the element's node to the next item of a
// list, or draw the same element in a new node.
func missedDeletion(before, after page.Measurement) string {
	isGone := !after.Found
	if labelOf(before) != "" && len(after.Siblings) > 0 {
		isGone = countOf(labelOf(before), after.Siblings) < countOf(labelOf(before), before.Siblings) && (isGone || len(after.Siblings) < len(before.Siblings))
	}
	if isGone {
		return ""
	}
	return "the element is still on the page"
}

// labelOf returns what tells a measured element from its siblings.
func labelOf(m page.Measurement) string { return labelAt(m.Siblings, m.Position) }

func labelAt(labels []string, index int) string {
	if index < 0 || index >= len(labels) {
		return ""
	}
	return labels[index]
}

func countOf(wanted string, labels []string) (count int) {
	for _, label := range labels {
		if label == wanted {
			count++
		}
	}
	return count
}

func missedText(want, got string) string {
	if want = prose.Line(want); want == got {
		return ""
	}
	return fmt.Sprintf("the text is %q, not %q", got, want)
}

// missedOffset takes either edge, as a resize in the same run moves the one that is not anchored.
func missedOffset(change page.Edit, before, after page.Rect) string {
	x, y := after.X-before.X, after.Y-before.Y
	right, bottom := x+after.Width-before.Width, y+after.Height-before.Height
	if (isNear(x, change.X) || isNear(right, change.X)) && (isNear(y, change.Y) || isNear(bottom, change.Y)) {
		return ""
	}
	spell := func(n float64) string { return element.FormatNumber(n, 1) }
	return fmt.Sprintf("the element moved by %s, %s px, not by %s, %s", spell(x), spell(y), spell(change.X), spell(change.Y))
}

// missedMove goes by labels and not by nodes, which a framework may keep in place and fill anew.
// Other edits of the same run may have come between, so only the asked relation is judged.
func missedMove(place page.Place, before, after page.Measurement) string {
	label, other := labelOf(before), labelAt(before.Siblings, before.Other)
	moved := !slices.Equal(before.Siblings, after.Siblings)
	switch {
	case place == page.Up:
		place, other = page.Before, labelAt(before.Siblings, before.Position-1)
	case place == page.Down:
		place, other = page.After, labelAt(before.Siblings, before.Position+1)
	case place == page.Swap && before.Position < before.Other:
		place = page.After
	case place == page.Swap:
		place = page.Before
	}
	switch {
	case place == page.Into || other == "":
		if moved && (len(after.OtherSiblings) == 0 || slices.Contains(after.OtherSiblings, label)) {
			return ""
		}
		return "the element is not in its new place"
	case label == other: // twins look the same in either order
	case place == page.Before && !precedes(after.Siblings, label, other), place == page.After && !precedes(after.Siblings, other, label),
		!moved && !isAdjacent(place, before):
		return fmt.Sprintf("the element is not just %s %q", place, other)
	}
	return ""
}

func precedes(labels []string, first, second string) bool {
	at := slices.Index(labels, first)
	return at >= 0 && slices.Contains(labels[at+1:], second)
}

// isAdjacent reports whether an element is where a move would put it.
func isAdjacent(place page.Place, m page.Measurement) bool {
	return place == page.Before && m.Position == m.Other-1 || place == page.After && m.Position == m.Other+1
}
