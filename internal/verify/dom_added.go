package verify

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"s2c/internal/ink"
	"s2c/internal/page"
	"s2c/internal/prose"
)

// missedInsertion goes by labels, as [missedMove] does.
func missedInsertion(change page.Edit, before, after page.Measurement) string {
	if len(before.Siblings) <= 1 && len(after.Siblings) <= 1 { // the item around it may have been copied
		return strings.Join(PageChanged([]page.Measurement{before}, []page.Measurement{after}).Findings, "")
	}
	text, original := prose.Line(change.Value), labelOf(before)
	isShown := false
	for _, label := range after.Siblings {
		isNew := countOf(label, after.Siblings) > countOf(label, before.Siblings)
		// A long label is cut short, perhaps before the text.
		if !isNew || !strings.Contains(label, text) && !strings.Contains(label, "… ") {
			continue
		}
		if change.Place == page.Before && precedes(after.Siblings, label, original) || change.Place == page.After && precedes(after.Siblings, original, label) {
			return ""
		}
		isShown = true
	}
	if isShown {
		return fmt.Sprintf("the new element is not %s %q", change.Place, original)
	}
	return fmt.Sprintf("no new element says %q", text)
}

// missedDrawing wants a new SVG where the strokes are, and all else in the target where it was.
func missedDrawing(change page.Edit, before, after page.Measurement) string {
	const tolerance = 2 // the page may round a border
	within := func(m page.Measurement, box page.Box) page.Rect {
		box.Rect.X, box.Rect.Y = box.Rect.X-m.Rect.X, box.Rect.Y-m.Rect.Y
		return box.Rect
	}
	apart := func(a, b page.Rect) float64 {
		return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y), math.Abs(a.Width-b.Width), math.Abs(a.Height-b.Height))
	}
	added := slices.Clone(after.Boxes)
	for _, old := range before.Boxes {
		at := slices.IndexFunc(added, func(now page.Box) bool {
			return now.Tag == old.Tag && apart(within(before, old), within(after, now)) <= pixelTolerance
		})
		if at < 0 {
			return fmt.Sprintf("the drawing has shifted the layout: the <%s> %q is not where it was", old.Tag, old.Text)
		}
		added = slices.Delete(added, at, at+1)
	}
	want, least := ink.Fit(change.Strokes).Box, math.Inf(1)
	for _, box := range added {
		if box.Tag == "svg" {
			least = min(least, apart(want, within(after, box)))
		}
	}
	switch {
	case math.IsInf(least, 1):
		return "the element holds no new drawing"
	case least > tolerance:
		return fmt.Sprintf("the drawing is %.0f px from where it was drawn", least)
	}
	return ""
}
