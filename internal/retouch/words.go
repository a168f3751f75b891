package retouch

// An element's text in the page is read against what its source may show, with optional parts and
// run-time holes. White space and letter case are left out, as markup and styling both change them.

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf16"

	"s2c/internal/element"
	"s2c/internal/prose"
	"s2c/internal/source/render"
)

// longestText is where a page cuts an element's text, in UTF-16 units.
const longestText = 160

// wording is the text of a DOM element.
type wording struct {
	text  string
	isCut bool
}

func wordingOf(text string) wording {
	isCut := len(utf16.Encode([]rune(text))) >= longestText-1 // a space at the cut may have been trimmed
	if isCut {
		text = strings.TrimRight(text, "…\uFFFD")
	}
	return wording{prose.Squeezed(text), isCut}
}

// progress holds, for each offset of the text, the most literal bytes with which source gets there; or unreached.
type progress []int

const unreached = -1

// spelt returns how many bytes of the text an element's source spells out, and whether it can show that text at all.
func (w wording) spelt(view *render.View, e *element.Element) (int, bool) {
	start := w.nowhere()
	start[0] = 0
	count := w.through(view, e, start)[len(w.text)]
	return max(0, count), count != unreached
}

func (w wording) nowhere() progress { return slices.Repeat(progress{unreached}, len(w.text)+1) }

func (w wording) through(view *render.View, e *element.Element, at progress) progress {
	switch {
	case e.Kind == element.KindText:
		return w.throughRun(e.Props[element.Content].Text, at)
	case e.Source.Tag == "input":
		return at
	case e.Kind != element.KindBox || e.Source.Tag == "textarea":
		return at.pastAnything()
	}
	isOpen := mayShowMore(view, e)
	for _, child := range e.Children {
		if isOpen {
			at = at.pastAnything()
		}
		if slices.Max(at[:max(1, len(w.text))]) == unreached && (w.isCut || at[len(w.text)] == unreached) {
			return at
		}
		after := w.through(view, child, at)
		if child.Source.Repeated {
			after = after.pastAnything()
		}
		if child.Source.Optional || child.Source.Repeated || child.Get(element.Visible).Text != "true" {
			after = after.or(at)
		}
		at = after
	}
	if isOpen {
		return at.pastAnything()
	}
	return at
}

// mayShowMore reports whether a tag may hold words that its view leaves out, such as those for screen readers.
func mayShowMore(view *render.View, e *element.Element) bool {
	trace := view.Traces[e]
	if e.Source.Open || isForeign(e) && knownTag(e) == "" {
		return true
	}
	for _, child := range trace.Markup.Children {
		if opening := trace.File.Text[child.Start:max(child.Start, child.AttrsEnd)]; bytes.Contains(opening, []byte("sr-only")) ||
			child.Attr("hidden") != nil || child.Tag == "style" || child.Tag == "script" {
			return true
		}
	}
	return false
}

func (w wording) throughRun(content string, at progress) progress {
	for i, literal := range strings.Split(prose.Squeezed(content), element.Hole) {
		if i > 0 {
			at = at.pastAnything()
		}
		next := w.nowhere()
		for offset, count := range at {
			if rest := w.text[offset:]; count != unreached && (strings.HasPrefix(rest, literal) || w.isCut && strings.HasPrefix(literal, rest)) {
				length := min(len(literal), len(rest))
				next[offset+length] = max(next[offset+length], count+length)
			}
		}
		at = next
	}
	return at
}

func (p progress) pastAnything() progress {
	next := slices.Clone(p)
	for i := 1; i < len(next); i++ {
		next[i] = max(next[i], next[i-1])
	}
	return next
}

func (p progress) or(other progress) progress {
	next := slices.Clone(p)
	for i := range next {
		next[i] = max(next[i], other[i])
	}
	return next
}
