package retouch

// A pick may be older than the code. If its element has since gone or changed, the best match is
// another that looks like it, so such a match needs evidence that the picked one is still there.

import (
	"errors"
	"fmt"
	"slices"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/source/render"
)

// ErrStale marks the [element.Refusal] of a pick whose element may be gone. A model could only guess.
var ErrStale = errors.New("the code has changed since the pick")

func (s *search) refuseStale(file string) error {
	return markedRefusal{element.Refusal(fmt.Sprintf("%s has changed since the page showed this <%s>; pick it again", file, s.target.Tag)), ErrStale}
}

// changedFile returns a file of a view that is newer than the pick, or "".
func (s *search) changedFile(view *render.View) string {
	for _, n := range append([]node{s.target}, s.ancestors...) {
		if n.file != "" && !n.isCurrent {
			return n.file
		}
	}
	for _, file := range view.Files {
		if !s.pick.PickedAt.IsZero() && s.project.Saved(file).After(s.pick.PickedAt) {
			return file
		}
	}
	return ""
}

// mayStandIn reports whether a match, in code that has changed, may have taken the picked element's place.
func (s *search) mayStandIn(m match) bool {
	if s.target.isCurrent && s.pick.Count == 1 && len(instancesOf(m.view, m.e)) == 1 {
		return false
	}
	unstamped, twins, others := s.target, 0, 0
	unstamped.mark = mark{}
	for e := range m.view.Root.All() {
		if _, fits := unstamped.likeness(m.view, e); !fits || knownTag(e) != knownTag(m.e) {
			continue
		}
		if words, fits := s.target.words.spelt(m.view, e); fits && words == m.words {
			twins++
		} else if !fits && e.Parent == m.e.Parent {
			others++
		}
	}
	switch {
	case m.words < len(s.target.words.text) && others > 0: // run-time words match any, and a sibling may have lost these
		return true
	case s.pick.Twins == 0:
		return !s.pointersHold()
	default:
		return s.pick.Twins > 1 && twins != s.pick.Twins
	}
}

// pointersHold reports whether each line that was a candidate for the pick is still there, apart from the others.
func (s *search) pointersHold() bool {
	var found []page.Pointer
	for _, pointer := range s.pointers {
		now := page.Pointer{File: pointer.File, Line: healed(s.code, pointer)}
		if now.Line == 0 || slices.Contains(found, now) && !pointer.Confirmed {
			return false
		}
		if !pointer.Confirmed {
			found = append(found, now)
		}
	}
	return len(found) > 0
}
