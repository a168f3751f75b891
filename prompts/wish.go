package prompts

import (
	"fmt"
	"strings"

	"s2c/internal/page"
)

// Wish is what the developer asked for, or asked about, in the running app.
type Wish struct {
	Comment string
	// Elements describe what was picked, one each.
	Elements []string
	// Refusal is why the fast paths did not do it, and Misses what the page showed after an earlier edit.
	Refusal string
	Misses  []string
	// Image is the number, from 1, of the attached image that goes with it; or 0.
	Image int
	Drawing
}

// DescribePick tells an element as the page shows it. place is its source, if that is known.
func DescribePick(pick page.Pick, place string) string {
	const mostAncestors = 4
	lines := []string{fmt.Sprintf("%s text=%s on %s, %.0f×%.0f px", tagOf(pick.Node), Quote(pick.Text), Quote(pick.Route), pick.Rect.Width, pick.Rect.Height)}
	if pick.Count > 1 {
		lines[0] += fmt.Sprintf(", number %d of %d alike", pick.Index+1, pick.Count)
	}
	if place != "" {
		lines = append(lines, "source: "+Quote(place))
	}
	var ancestors []string
	for _, node := range pick.Ancestors[:min(mostAncestors, len(pick.Ancestors))] {
		ancestors = append(ancestors, tagOf(node))
	}
	return strings.Join(append(lines, "inside: "+strings.Join(ancestors, " in "), "styles: "+Quote(pick.Styles)), "\n")
}

func tagOf(node page.Node) string {
	return fmt.Sprintf("<%s class=%s>", strings.Trim(Quote(node.Tag), `"`), Quote(node.Classes))
}
