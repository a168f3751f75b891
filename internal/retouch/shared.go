package retouch

// A view tells what an edit changes on its own page. For the others, markup is judged by how
// often its components are used, and rules, constants and messages by the pages that reach them.

import (
	"cmp"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/tokens"
)

// use is a component that an element is written in, and the number of tags that call it.
type use struct {
	name  string
	count int
}

// usesOf returns a use for each call that leads to an element, and last one for what its view renders.
func usesOf(code *source.Code, view *render.View, e *element.Element) (uses []use) {
	inside := e.Source.File
	for _, call := range view.Traces[e].Calls {
		uses = append(uses, use{"<" + call.Markup.Tag + ">", code.Uses(inside, call.Markup.Tag) - repeatsOf(call)})
		inside = call.File.Path
	}
	if target := view.Target; inside == target.File && target.At == 0 {
		uses = append(uses, use{inside, code.Uses(inside, target.Export)})
	}
	return uses
}

// repeatsOf is 1 if a call is all that a case of a switch returns, and its default returns the same: those are one use.
func repeatsOf(call render.Call) int {
	statement := call.Markup.Script
	for statement != nil && (statement == call.Markup.Script || statement.Is("parenthesized_expression")) {
		statement = statement.Parent
	}
	if !statement.Is("return_statement") || !statement.Parent.Is("switch_case") {
		return 0
	}
	cases := statement.Parent.Parent.Children
	if last := cases[len(cases)-1]; last.Is("switch_default") && len(last.Children) == 1 && last.First().Text() == statement.Text() {
		return 1
	}
	return 0
}

// ensureWithinReach refuses a way that is known to change other instances, or possibly the wrong
// one. It returns the pages on which that remains to be seen.
func (t *task) ensureWithinReach(tr trial, w way) (witnesses []*render.View, err error) {
	code, view := t.project.Code(), t.track().View
	trace := view.Traces[tr.subject]
	isOutside := func(level int) bool {
		return level < w.depth || mirror.EditsOutside(w.patch, trace, min(level, len(trace.Calls)))
	}
	// Counted from the outside, as the subject may be written further in or out than the picked element.
	if picked := view.Traces[t.now()]; !t.isSure && (len(trace.Calls)-w.depth < len(picked.Calls)-t.common || mirror.EditsOutside(w.patch, picked, t.common)) {
		return nil, element.Refuse("each use of the markup at %s has its own value, and it is not clear which one this is; edit the code by hand", where(t.e))
	}
	if t.All {
		return nil, nil
	}
	if err := t.ensureOneUse(tr.subject, w, isOutside); err != nil || tr.children != nil {
		return nil, err
	}
	for file, splices := range w.patch {
		if !slices.ContainsFunc(splices, func(s edit.Splice) bool { return !isInMarkup(trace, file, s.Span) }) {
			continue
		}
		pages := code.Pages().Reaching(file)
		if len(pages) > mostPages {
			return nil, refuseShared("it is written in %s, which too many pages use to check them", file)
		}
		for _, target := range pages {
			target.Locale = view.Target.Locale
			other := code.InWindow(target, t.pick.Viewport.Width, t.pick.Dark)
			if other != view && (isStyleSheet(code, file, splices[0].Span) || showsAny(other, w.patch)) {
				witnesses = append(witnesses, other)
			}
		}
	}
	return witnesses, nil
}

func (t *task) ensureOneUse(e *element.Element, w way, isOutside func(level int) bool) error {
	view := t.track().View
	if mirror.IsSample(e) {
		return refuseShared("the markup at %s shows each item of a list that is only known at run time", where(e))
	}
	for level, use := range usesOf(t.project.Code(), view, e) {
		if use.count > 1 && !isOutside(level) {
			return refuseShared("it is written in %s, which is used in %d places", use.name, use.count)
		}
	}
	// A view of a component does not tell whether its caller loops.
	isPage, hasUnseen := view.Target.Route != "", t.pick.Count > len(t.alike(t.view))
	if !isPage && (hasUnseen || t.pick.Count == 0) && !mirror.EditsEntry(w.patch, view.Traces[e]) || hasUnseen && t.target.isCurrent && !isOutside(0) {
		return refuseShared("the page may show the markup at %s more than once", where(e))
	}
	return nil
}

// isInMarkup reports whether a span lies in an element's own markup, or in a call that leads to it.
func isInMarkup(trace *render.Trace, file string, span edit.Span) bool {
	holds := func(place render.Place) bool { return place.File.Path == file && place.Markup.Holds(span) }
	return holds(trace.Place) || slices.ContainsFunc(trace.Calls, func(call render.Call) bool { return holds(call.Place) })
}

func isStyleSheet(code *source.Code, path string, span edit.Span) bool {
	if tokens.IsStylesheet(path) {
		return true
	}
	file, err := code.Project.File(path)
	return err == nil && file != nil && slices.ContainsFunc(file.Styles, func(style markup.Style) bool { return style.Holds(span) })
}

// showsAny reports whether a view takes words or styles from the bytes that a patch changes.
func showsAny(view *render.View, patch edit.Patch) bool {
	isTouched := func(piece render.Piece) bool { return mirror.Touches(patch, piece.Path, piece.Span) }
	for _, trace := range view.Traces {
		if slices.ContainsFunc(trace.Text, isTouched) || slices.ContainsFunc(trace.Classes, isTouched) || slices.ContainsFunc(trace.CSS, isTouched) ||
			slices.ContainsFunc(trace.Inline, func(m render.InlineStyle) bool { return m.Value != nil && len(patch[m.File.Path]) > 0 }) {
			return true
		}
	}
	return false
}

// ensureUnseenOn checks that on other pages an edit changes nothing but the same instance, as in a layout.
func (t *task) ensureUnseenOn(witnesses []*render.View, tr trial) error {
	for _, view := range witnesses {
		after := t.follow(mirror.NewTrack(view), tr)
		if after == nil {
			return mirror.ErrLogicDependsOn
		}
		if after.View == view {
			continue
		}
		if stray := tr.stray(view, after); stray != nil {
			return refuseShared("the same code also shows %s on the page %s", describe(stray), cmp.Or(view.Target.Route, view.Target.File))
		}
	}
	return nil
}

// isMeant returns a test of whether an element of a view lies in one that this edit or a fellow is for, as the views are now.
func (t *task) isMeant(also ...*element.Element) func(*render.View, *element.Element) bool {
	own, meant := t.track().View, slices.Clone(also)
	for _, fellow := range t.fellows() {
		if e := fellow.now(); e != nil {
			meant = append(meant, e)
		}
	}
	return func(view *render.View, e *element.Element) bool {
		for ; e != nil; e = e.Parent {
			if slices.ContainsFunc(meant, func(m *element.Element) bool {
				return m == e || view != own && mirror.SameMarkup(m, e) && mirror.Instance(own, m) == mirror.Instance(view, e)
			}) {
				return true
			}
		}
		return false
	}
}

// strayChange is the stray of a [trial] that changes properties.
func (t *task) strayChange(also ...*element.Element) func(*render.View, *mirror.Track) *element.Element {
	isMeant := t.isMeant(also...)
	return func(before *render.View, after *mirror.Track) *element.Element {
		for changed := range after.Changed {
			if !isMeant(before, changed) {
				return changed
			}
		}
		return nil
	}
}
