package sync

import (
	"fmt"
	"slices"

	"s2c/internal/config"
	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/retouch"
)

// Whoever edits on the page expects the design to follow, and is told why it does not.

// picked is an edit from the page, and its line in the report.
type picked struct {
	retouch.Done
	result Result
}

// onlyDeletes reports whether the page asked for nothing but deletions, so that what is gone has not moved.
func (p *pass) onlyDeletes() bool {
	return len(p.picks) > 0 && !slices.ContainsFunc(p.picks, func(pick picked) bool { return pick.Op != page.Delete })
}

// tellUnfollowed adds a result for each edit from the page, if they came to no change of the design.
func (j *job) tellUnfollowed() {
	if j.previews() || slices.ContainsFunc(j.report.Changes, func(c Result) bool { return c.Direction == config.CodeToPen && !c.Known }) {
		return
	}
	for _, pick := range j.picks {
		if result := pick.result; result.Mapping == j.ID && result.Outcome == Applied {
			result.Direction, result.Route, result.Outcome, result.Reason, result.Files = config.CodeToPen, NoRoute, Ignored, j.whyUnfollowed(pick.Done), nil
			j.report.Changes = append(j.report.Changes, result)
		}
	}
}

func (j *job) whyUnfollowed(done retouch.Done) string {
	screens := j.allLinked(j.screensUsing(j.before.design, []string{done.Was.Element.Source.File}))
	switch own := bestLink(done.Was, screens); {
	case done.Op == page.Draw || done.Op == page.Offset:
		return "drawings and offsets stay in the code"
	case own == nil:
		return "no node is linked to it"
	case !own.Certain():
		return fmt.Sprintf("it may be %s, but that is not certain; if so, run `s2c link %s --pin %s`", own.Design.Subject(), own.Design.ID, placeInCode(own.Source))
	case done.Op == page.SetStyle && own.Design.Kind != element.KindBox && !slices.Contains(mirror.Properties(own.Design.Kind), done.Property):
		return fmt.Sprintf("%s is no frame, and so has no %s", own.Design.Subject(), done.Property)
	case done.Op == page.SetText:
		return own.Design.Subject() + " has other words: a sample, or another language"
	case done.Op == page.SetStyle:
		return fmt.Sprintf("%s says so already, or has its %s from another element", own.Design.Subject(), done.Property)
	default:
		return "on this page, " + own.Design.Subject() + " or what lies around it has no certain link"
	}
}

// bestLink returns the best link to an element, or to the text or icon that is all it holds; nil if there is none.
func bestLink(found retouch.Found, screens []*mirror.Screen) (best *link.Link) {
	parts := slices.DeleteFunc(slices.Collect(found.Element.All()), func(e *element.Element) bool {
		return e != found.Element && (e.Kind == element.KindBox || mirror.Words(e) != mirror.Words(found.Element))
	})
	for _, screen := range screens {
		for _, l := range screen.All() {
			isPart := func(linked *element.Element) bool {
				return slices.ContainsFunc(parts, func(e *element.Element) bool { return mirror.SameUse(screen.Views[l.View], linked, found.View, e) })
			}
			if (isPart(l.Source) || slices.ContainsFunc(l.Wrappers(), isPart)) && (best == nil || rankOf(l) > rankOf(best)) {
				best = l
			}
		}
	}
	return best
}

// rankOf prefers what is certain, then a frame to its text.
func rankOf(l *link.Link) float64 {
	if l.Certain() && l.Design.Kind == element.KindBox {
		return 1 + l.Confidence
	}
	return l.Confidence
}

// unfollowed says in a line what of a request's run has not reached the design.
func (r *Report) unfollowed() string {
	left := slices.DeleteFunc(slices.Clone(r.Changes), func(c Result) bool {
		return c.Direction != config.CodeToPen || c.Outcome == Applied || c.Known || c.Trivial()
	})
	isAlone := len(slices.DeleteFunc(slices.Clone(r.Changes), func(c Result) bool { return c.Direction != FromPage || c.Known })) == 1
	switch {
	case len(left) == 0:
		return ""
	case isAlone && left[0].Outcome == Ignored:
		return left[0].Reason
	case len(left) == 1:
		return left[0].Subject + ": " + left[0].Reason
	default:
		return fmt.Sprintf("%s: %s (and %d more)", left[0].Subject, left[0].Reason, len(left)-1)
	}
}
