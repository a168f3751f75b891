package retouch

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/source"
	"s2c/internal/source/render"
)

// Find returns the one element of the source that a pick can stand for.
func Find(project Project, pick page.Pick) (Found, error) {
	at, err := locate(project, pick, nil)
	if err == nil && !at.isSure {
		err = at.refuseUnsure()
	}
	if err != nil {
		return Found{}, err
	}
	return Found{at.view, at.e, pointerTo(at.view, at.e), at.instances(at.view, at.e)}, nil
}

// search is one pick, read against the code as it is now.
type search struct {
	project   Project
	code      *source.Code
	pick      page.Pick
	target    node
	ancestors []node
	// pointers are the candidates that name a source.
	pointers []page.Pointer
}

// located is a pick whose markup is certain.
type located struct {
	*search
	view *render.View
	e    *element.Element
	// isSure is false when the pick may be another instance of that markup. All that it may be go through the first common calls.
	isSure bool
	common int
}

func (l located) refuseUnsure() error {
	return refuseShared("the markup at %s shows several times, and it is not clear which one this is", where(l.e))
}

func newSearch(project Project, pick page.Pick) (*search, error) {
	s := &search{project: project, code: project.Code(), pick: pick}
	stamp, err := markOf(s.code, pick.Stamp)
	if err != nil {
		return nil, err
	}
	s.target = newNode(pick.Node, stamp)
	for _, ancestor := range pick.Ancestors {
		stamp, _ := markOf(s.code, ancestor.Stamp) // one from other code is as good as none
		s.ancestors = append(s.ancestors, newNode(ancestor, stamp))
	}
	for _, pointer := range pick.Candidates {
		if pointer.File, err = pathInside(pointer.File); err != nil {
			return nil, err
		}
		if s.code.Has(pointer.File) {
			s.pointers = append(s.pointers, pointer)
		}
	}
	return s, nil
}

// locate finds a pick's markup, in one view if that is given.
func locate(project Project, pick page.Pick, within *render.View) (located, error) {
	s, err := newSearch(project, pick)
	if err != nil {
		return located{}, err
	}
	rounds := s.rounds
	if within != nil {
		rounds = slices.Values([][]*render.View{{within}})
	}
	var stamped located
	for views := range rounds {
		if best := s.bestIn(views); len(best) > 0 {
			return s.settle(best)
		}
		if stamped.e == nil {
			if stamped = s.byStampAlone(views); stamped.isSure {
				break
			}
		}
	}
	switch {
	case stamped.e != nil:
		return stamped, nil
	case s.target.isCurrent:
		return located{}, element.Refuse("it is not clear how the page comes to show this <%s> of %s; edit it there", s.target.Tag, s.target.file)
	case s.target.file != "":
		return located{}, element.Refuse("%s has changed since the page showed this <%s>; pick it again", s.target.file, s.target.Tag)
	default:
		return located{}, element.Refuse("no markup of the project is known to show this <%s>; pick the element around it, or edit the code by hand", s.target.Tag)
	}
}

// bestIn returns the matches that no other beats, if any of them convinces.
func (s *search) bestIn(views []*render.View) (best []match) {
	var all []match
	for _, view := range views {
		earlier := all
		for e := range view.Root.All() {
			m, fits := s.matchOf(view, e)
			isRepeat := func(other match) bool {
				return mirror.SameMarkup(other.e, e) && !m.beats(other) && mirror.Instance(other.view, other.e) == mirror.Instance(view, e)
			}
			if fits && !slices.ContainsFunc(earlier, isRepeat) {
				all = append(all, m)
			}
		}
	}
	for _, m := range all {
		if !slices.ContainsFunc(all, func(other match) bool { return other.beats(m) }) {
			best = append(best, m)
		}
	}
	if !slices.ContainsFunc(best, s.isConvincing) {
		return nil
	}
	return best
}

// byStampAlone returns the stamped markup, though its source does not account for what the page shows.
func (s *search) byStampAlone(views []*render.View) located {
	for _, view := range views {
		for e := range view.Root.All() {
			if trace := view.Traces[e]; s.target.isCurrent && trace != nil && e.Kind != element.KindText && s.target.names(e, trace) {
				return located{search: s, view: view, e: e, isSure: s.instances(view, e) == 1}
			}
		}
	}
	return located{}
}

// settle breaks a tie by the pick's place among its like, or by a pointer that the page has confirmed.
func (s *search) settle(best []match) (located, error) {
	for _, prefers := range []func(match) bool{s.isAtIndex, s.isConfirmed} {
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
		trace := view.Traces[e]
		if _, fits := s.target.likeness(view, e); fits || s.target.isCurrent && trace != nil && e.Kind != element.KindText && s.target.names(e, trace) {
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
	// The count proves the order only if each shows once, and no list is sorted as the code runs.
	return !slices.ContainsFunc(all, func(other *element.Element) bool {
		isCertain := s.target.isCurrent || knownTag(other) != "" && mirror.RuntimeClasses(m.view, other) == 0 && !isOptionalIn(m.view.Root, other) || mirror.SameMarkup(other, m.e)
		return !isCertain || mirror.IsSample(other) || other != m.e && mirror.Instance(m.view, other) == mirror.Instance(m.view, m.e)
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
