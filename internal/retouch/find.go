package retouch

import (
	"cmp"
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/source"
	"s2c/internal/source/render"
)

// Find returns the one piece of markup that a pick can stand for.
func Find(project Project, pick page.Pick) (Found, error) {
	at, err := locate(project, pick, nil)
	if err != nil {
		return Found{}, err
	}
	return Found{at.view, at.e, pointerTo(at.view, at.e), at.instances(at.view, at.e), at.isSure}, nil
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
	var changed string
	for views := range rounds {
		// A component alone can show any words, also those that a changed page has lost.
		if best := s.bestIn(views); len(best) > 0 && (changed == "" || best[0].view.Target.Route != "") {
			return s.settle(best)
		}
		for _, view := range views {
			changed = cmp.Or(changed, s.changedFile(view))
		}
		if stamped.e == nil {
			if stamped = s.byStampAlone(views); stamped.isSure {
				break
			}
		}
	}
	switch {
	case changed != "":
		return located{}, s.refuseStale(changed)
	case stamped.e != nil:
		return stamped, nil
	case s.target.isCurrent:
		return located{}, element.Refuse("it is not clear how the page comes to show this <%s> of %s; edit it there", s.target.Tag, s.target.file)
	case s.target.file != "":
		return located{}, s.refuseStale(s.target.file)
	default:
		return located{}, element.Refuse("no markup of the project is known to show this <%s>; pick the element around it, or edit the code by hand", s.target.Tag)
	}
}

// bestIn returns the matches that no other beats, if any of them convinces.
func (s *search) bestIn(views []*render.View) (best []match) {
	var all []match
	for _, view := range views {
		earlier, a := all, &aligner{view, s.ancestors, map[step]alignment{}}
		for e := range view.Root.All() {
			m, fits := s.matchOf(a, e)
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
			if s.target.isExactly(view, e) {
				return located{search: s, view: view, e: e, isSure: s.instances(view, e) == 1}
			}
		}
	}
	return located{}
}
