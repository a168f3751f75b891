package retouch

import (
	"path"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/prose"
	"s2c/internal/source/render"
)

// match is an element that a pick can stand for, with how much of the pick its source accounts for.
type match struct {
	view *render.View
	e    *element.Element
	// own counts classes and the like, and words the bytes of text.
	own, words int
	lineage
}

// lineage is the same for the ancestors.
type lineage struct {
	around, wordsAround int
	// misread counts the ancestors whose text the source cannot show.
	misread int
}

// beats reports whether m accounts for more than another match, and in no respect for less.
func (m match) beats(other match) bool {
	// The words around only decide where all else is equal, and they have all been read.
	gains := []int{m.own - other.own, m.words - other.words, m.around - other.around, other.misread - m.misread}
	return slices.Min(gains) >= 0 && (slices.Max(gains) > 0 || m.wordsAround > other.wordsAround && m.misread == 0)
}

// matchOf compares the pick with an element of an aligner's view.
func (s *search) matchOf(a *aligner, e *element.Element) (m match, fits bool) {
	view := a.view
	m.view, m.e = view, e
	if m.own, fits = s.target.likeness(view, e); !fits {
		return m, false
	}
	// A file can miss its stamps, as when the dev server tired of waiting; but no library has just its classes.
	if hasItsClasses := m.own >= max(2, len(s.target.classes)); !hasItsClasses && s.wouldBeStamped(view, e) {
		return m, false
	}
	if m.words, fits = s.target.words.spelt(view, e); !fits || !s.hasLabelsOf(view.Traces[e]) {
		return m, false
	}
	m.lineage, fits = a.from(0, e.Parent)
	return m, fits
}

// wouldBeStamped reports whether an element's DOM would have a stamp, which the pick lacks.
func (s *search) wouldBeStamped(view *render.View, e *element.Element) bool {
	return s.target.file == "" && !isForeign(e) && view.Traces[e].Markup.Tag == e.Source.Tag &&
		slices.ContainsFunc(s.ancestors, func(n node) bool { return n.file != "" && path.Ext(n.file) == path.Ext(e.Source.File) })
}

// hasLabelsOf reports whether the pick agrees with the literal attributes that tell tags apart.
func (s *search) hasLabelsOf(trace *render.Trace) bool {
	for _, name := range []string{"alt", "aria-label", "data-testid", "name", "placeholder", "title"} {
		shown, attr := s.pick.Attrs[name], trace.Markup.Attr(name)
		if shown != "" && attr != nil && len(attr.Parts) == 1 && attr.Parts[0].Expr == nil && !takesAnything(trace) &&
			!strings.HasPrefix(prose.Squeezed(attr.Parts[0].Text), strings.TrimRight(prose.Squeezed(shown), "…")) {
			return false
		}
	}
	return true
}

// isConvincing reports whether a match rests on more than that run-time parts could be anything.
func (s *search) isConvincing(m match) bool {
	classes, text := len(s.target.classes), len(s.target.words.text)
	switch {
	case s.target.isCurrent:
		return true
	case m.words > 0 && 2*m.words >= text:
		return true
	case classes > 0:
		return 2*m.own >= classes && (m.own > 1 || m.around > 0)
	default:
		return m.own > 0 || (knownTag(m.e) != "" || m.e.Kind != element.KindBox) && s.hasParentOf(m)
	}
}

// hasParentOf reports whether an element's parent is plainly the pick's.
func (s *search) hasParentOf(m match) bool {
	if len(s.ancestors) == 0 {
		return false
	}
	_, fits := s.ancestors[0].likeness(m.view, m.e.Parent)
	return fits && knownTag(m.e.Parent) != "" && m.around > len(s.ancestors)
}

// aligner pairs the ancestors in the page with those in a view. The page may have more, from
// libraries and from outside the view, and a library's component may have no DOM at all.
type aligner struct {
	view      *render.View
	ancestors []node
	known     map[step]alignment
}

type step struct {
	at int
	e  *element.Element
}

type alignment struct {
	lineage
	fits bool
}

// from returns the best way to pair the ancestors from one on with an element and its own.
func (a *aligner) from(at int, e *element.Element) (lineage, bool) {
	if at == len(a.ancestors) || e.Parent == nil || a.ancestors[at].Tag == "body" || a.ancestors[at].Tag == "html" {
		return lineage{}, true // a portal, too, ends at the body
	}
	best, isKnown := a.known[step{at, e}]
	if isKnown {
		return best.lineage, best.fits
	}
	offer := func(l lineage, fits bool) {
		if fits && (!best.fits || l.around > best.around) {
			best = alignment{l, true}
		}
	}
	n, isUnknown := a.ancestors[at], knownTag(e) == ""
	offer(a.paired(at, e))
	if isUnknown {
		offer(a.from(at, e.Parent))
	}
	if n.file == "" && (isUnknown || len(n.classes) == 0 && n.Tag != knownTag(e) && (n.Tag == "div" || strings.Contains(n.Tag, "-"))) {
		offer(a.from(at+1, e))
	}
	a.known[step{at, e}] = best
	return best.lineage, best.fits
}

func (a *aligner) paired(at int, e *element.Element) (lineage, bool) {
	n := a.ancestors[at]
	own, fits := n.likeness(a.view, e)
	if !fits && n.isExactly(a.view, e) {
		own, fits = 0, true // a script has changed its classes
	}
	if !fits {
		return lineage{}, false
	}
	l, fits := a.from(at+1, e.Parent)
	if l.around += own; knownTag(e) != "" {
		l.around++
	}
	if !fits || n.Text == "" {
		return l, fits
	}
	words, reads := n.words.spelt(a.view, e)
	if l.wordsAround += words; !reads {
		l.misread++
	}
	// Its words are what tells an item of a list from the others.
	return l, reads || len(a.view.Traces[e].Entries) == 0
}
