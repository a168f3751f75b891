package retouch

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/source/render"
)

// settle breaks a tie by the pick's place among its like, or by a pointer that the page has confirmed.
func (s *search) settle(best []match) (located, error) {
	changed := s.changedFile(best[0].view)
	if changed != "" && slices.ContainsFunc(best, s.mayStandIn) {
		return located{}, s.refuseStale(changed)
	}
	isAtIndex := func(m match) bool { return changed == "" && s.isAtIndex(m) } // its like may have been reordered
	for _, prefers := range []func(match) bool{isAtIndex, s.isConfirmed} {
		if len(best) == 1 {
			break
		}
		if kept := slices.DeleteFunc(slices.Clone(best), func(m match) bool { return !prefers(m) }); len(kept) > 0 {
			best = kept
		}
	}
	first := best[0]
	calls := first.view.Traces[first.e].Calls
	at := located{search: s, view: first.view, e: first.e, isSure: len(best) == 1, common: len(calls)}
	for _, other := range best[1:] {
		if !mirror.SameMarkup(first.e, other.e) {
			return located{}, element.Refuse("this <%s> could be written at %s or at %s; edit the code by hand", s.target.Tag, where(first.e), where(other.e))
		}
		theirs := other.view.Traces[other.e].Calls
		for at.common > len(theirs) || !samePlaces(calls[:at.common], theirs[:at.common]) {
			at.common--
		}
	}
	// The page shows more of it than the code has now, and not the same around it: this one may be the one that is gone.
	if first.misread > 0 && s.target.file != "" && s.pick.Count > len(s.alike(first.view)) && !mirror.IsSample(first.e) {
		at.isSure, at.common = false, 0
	}
	return at, nil
}

func samePlaces(a, b []render.Call) bool {
	return slices.EqualFunc(a, b, func(a, b render.Call) bool { return a.Markup == b.Markup })
}

// alike returns the elements of a view that the page counts with the pick, in order.
func (s *search) alike(view *render.View) (all []*element.Element) {
	for e := range view.Root.All() {
		if _, fits := s.target.likeness(view, e); fits || s.target.isExactly(view, e) {
			all = append(all, e)
		}
	}
	return all
}

func (s *search) isAtIndex(m match) bool {
	all := s.alike(m.view)
	if len(all) != s.pick.Count || slices.Index(all, m.e) != s.pick.Index {
		return false
	}
	// The count proves the order only if each shows once, and in its place: a dialog or a sorted list may not.
	return !slices.ContainsFunc(all, func(other *element.Element) bool {
		around := other
		for !mirror.Holds(around, m.e) {
			around = around.Parent
		}
		isCounted := mirror.SameMarkup(other, m.e) || knownTag(other) != "" && mirror.RuntimeClasses(m.view, other) == 0
		return !isCounted || mirror.IsSample(other) || isOptionalIn(around, other) || isOptionalIn(around, m.e)
	})
}

// isOptionalIn reports whether an element may be missing while one of its ancestors shows.
func isOptionalIn(ancestor, e *element.Element) bool {
	return e != ancestor && (e.Source.Optional || isOptionalIn(ancestor, e.Parent))
}

func (s *search) isConfirmed(m match) bool {
	return slices.ContainsFunc(s.pointers, func(p page.Pointer) bool {
		return p.Confirmed && p.File == m.e.Source.File && healed(s.code, p) == m.e.Source.Line
	})
}

// instances counts the places that an element's markup serves, as far as the page and the code tell.
func (s *search) instances(view *render.View, e *element.Element) int {
	count := len(instancesOf(view, e))
	if s.target.file != "" || mirror.IsSample(e) {
		count = max(count, s.pick.Count)
	}
	if mirror.IsSample(e) {
		count = max(count, 2)
	}
	for _, use := range usesOf(s.code, view, e) {
		count = max(count, use.count)
	}
	return count
}

// instancesOf returns the elements of a view that are written by the same markup as e.
func instancesOf(view *render.View, e *element.Element) (all []*element.Element) {
	for other := range view.Root.All() {
		if other.Kind == e.Kind && other != view.Root && mirror.SameMarkup(other, e) {
			all = append(all, other)
		}
	}
	return all
}
