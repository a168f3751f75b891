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

// Most saves of code mean nothing to the design, and pass in silence. But whoever edits on the page
// expects the design to follow, and is told why it does not.

// picked is an edit from the page, and its line in the report.
type picked struct {
	retouch.Done
	result Result
}

// onlyDeletes reports whether the page asked for nothing but deletions, so that what is gone has not moved.
func (p *pass) onlyDeletes() bool {
	return len(p.picks) > 0 && !slices.ContainsFunc(p.picks, func(pick picked) bool { return pick.Op != page.Delete })
}

// tellUnfollowed adds a result for each edit from the page that came to no change of the design.
func (j *job) tellUnfollowed() {
	if len(j.requests) == 0 || j.previews() || !j.HasDesign() {
		return
	}
	changes := slices.DeleteFunc(slices.Clone(j.report.Changes), func(c Result) bool { return c.Mapping != j.ID || c.Known })
	isHeard := slices.ContainsFunc(changes, func(c Result) bool { return c.Direction == config.CodeToPen })
	for _, result := range changes {
		if result.Direction != FromPage || result.Outcome != Applied {
			continue
		}
		why, isSure := "nothing that it changed is linked to the design", false
		if i := slices.IndexFunc(j.picks, func(p picked) bool { return p.result.Subject == result.Subject && p.result.Property == result.Property }); i >= 0 {
			why, isSure = j.whyUnfollowed(j.picks[i].Done)
			j.picks = slices.Delete(j.picks, i, i+1)
		}
		if isSure || !isHeard {
			result.Direction, result.Route, result.Outcome, result.Reason, result.Files = config.CodeToPen, NoRoute, Ignored, why, nil
			j.report.Changes = append(j.report.Changes, result)
		}
	}
}

// whyUnfollowed says why an edit has not reached the design. Unless it is sure, that holds only if no edit of its run has.
func (j *job) whyUnfollowed(done retouch.Done) (why string, isSure bool) {
	if done.Op == page.Draw || done.Op == page.Offset {
		return "drawings and offsets stay in the code", true
	}
	own, holdsLink := j.linkOf(done.Was)
	switch isValue := done.Op == page.SetText || done.Op == page.SetStyle; {
	case own == nil:
		return "no node of the design is linked to it", isValue && !holdsLink
	case !own.Certain():
		at := own.Source.Source
		return fmt.Sprintf("it may be %s, but that is not certain; if so, run `s2c link %s --pin %s:%d`", own.Design.Subject(), own.Design.ID, at.File, at.Line), isValue && !holdsLink
	case done.Op == page.SetStyle && own.Design.Kind != element.KindBox && !slices.Contains(mirror.Properties(own.Design.Kind), done.Property):
		return fmt.Sprintf("%s is no frame, and so has no %s", own.Design.Subject(), done.Property), true
	case done.Op == page.SetText:
		return own.Design.Subject() + " has other words: a sample, or another language", false
	case done.Op == page.SetStyle:
		return fmt.Sprintf("%s says so already, or has its %s from another element", own.Design.Subject(), done.Property), false
	default:
		return "what lies around " + own.Design.Subject() + " is not linked to the design", false
	}
}

// linkOf returns the best link to an element or to all that it holds, and whether anything in it has a certain one.
func (j *job) linkOf(found retouch.Found) (own *link.Link, holdsLink bool) {
	for _, screen := range j.allLinked(j.screensUsing(j.before.design, []string{found.Element.Source.File})) {
		for _, l := range screen.All() {
			for e := range found.Element.All() {
				isIt := func(box *element.Element) bool {
					return mirror.SameMarkup(box, e) && mirror.Instance(screen.Views[l.View], box) == mirror.Instance(found.View, e)
				}
				if !isIt(l.Source) && !slices.ContainsFunc(l.Wrappers(), isIt) {
					continue
				}
				holdsLink = holdsLink || l.Certain()
				isAllOfIt := e == found.Element || e.Kind != element.KindBox && mirror.Words(e) == mirror.Words(found.Element)
				if isAllOfIt && (own == nil || rankOf(l) > rankOf(own)) {
					own = l
				}
			}
		}
	}
	return own, holdsLink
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
