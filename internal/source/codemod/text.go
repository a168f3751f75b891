package codemod

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

// SetText makes a run of text read as to, in the one place where its words are written. From is
// what the design said before. Run-time parts stay: a change to them alone is [ErrSampleData].
// Copies of the run, as a marquee has, change with it.
func SetText(view *render.View, run *element.Element, from, to string) (edit.Patch, error) {
	patch, err := setRun(view, run, from, to)
	if err != nil {
		return nil, err
	}
	twins, isMeant := view.Twins(run)
	if !isMeant {
		return patch, ensureSingle(view, run)
	}
	for _, twin := range twins {
		more, err := setRun(view, twin, from, to)
		if err != nil {
			return nil, err
		}
		for path, splices := range more {
			patch.Add(path, slices.DeleteFunc(splices, func(s edit.Splice) bool { return slices.Contains(patch[path], s) })...)
		}
	}
	return patch, nil
}

func setRun(view *render.View, run *element.Element, from, to string) (edit.Patch, error) {
	trace, err := traceOf(view, run)
	if err != nil {
		return nil, err
	}
	if run.Kind != element.KindText {
		return nil, element.Refuse("%s shows no text there", where(trace.File, trace.Markup.Start))
	}
	from, to = strings.Trim(from, markup.Space), strings.Trim(to, markup.Space)
	if i := slices.IndexFunc(trace.Text, func(piece render.Piece) bool { return hidesSyntax(piece, from, to) }); i >= 0 {
		return nil, element.Refuse("the message %q in %s has tags, plural forms or links; edit it there", trace.Text[i].Text, trace.Text[i].Path)
	}
	phrases := phrasesOf(trace)
	wordings := []string{to}
	if len(phrases) > 1 {
		if wordings, err = reworded(phrases, from, to); err != nil {
			return nil, err
		}
	}
	patch, isUpper := edit.Patch{}, isUpperCased(view, run)
	for i, phrase := range phrases {
		old, wording := phrase.text(), wordings[i]
		if wording, err = phrase.brokenLike(view, run, from, wording); err != nil {
			return nil, err
		}
		if isUpper {
			wording = casedLike(old, wording)
		}
		// The spaces at the ends of the run set it apart from its neighbours.
		if i == 0 && wording != "" {
			wording = old[:len(old)-len(strings.TrimLeft(old, " "))] + strings.TrimLeft(wording, " ")
		}
		if i == len(phrases)-1 && wording != "" {
			wording = strings.TrimRight(wording, " ") + old[len(strings.TrimRight(old, " ")):]
		}
		if err := phrase.reword(patch, trace, wording); err != nil {
			return nil, err
		}
	}
	return patch, nil
}

// hidesSyntax reports whether a message holds marks that the design does not show, which overwriting it would lose.
func hidesSyntax(piece render.Piece, from, to string) bool {
	return piece.Message && slices.ContainsFunc([]string{"</", "/>", " | ", "$t(", "@:"}, func(mark string) bool {
		return strings.Contains(piece.Text, mark) && !strings.Contains(from, mark) && !strings.Contains(to, mark)
	})
}

// phrase is the fixed text between two holes of a run, or between a hole and an end.
type phrase []render.Piece

func phrasesOf(trace *render.Trace) []phrase {
	phrases := []phrase{nil}
	for i, piece := range trace.Text {
		last := &phrases[len(phrases)-1]
		switch {
		case piece.Runtime && i > 0 && trace.Text[i-1].Runtime:
		case piece.Runtime:
			phrases = append(phrases, nil)
		case len(*last) > 0 && piece.Message && trace.Text[i-1].Path == piece.Path && trace.Text[i-1].End == piece.Start:
			joined := &(*last)[len(*last)-1] // a message that an escape splits
			joined.End, joined.Text = piece.End, joined.Text+piece.Text
		default:
			*last = append(*last, piece)
		}
	}
	if len(phrases) > 1 {
		if phrases[0] == nil {
			phrases[0] = roomBeside(trace, trace.Text[0], func(s edit.Span) int { return s.Start })
		}
		if last := len(phrases) - 1; phrases[last] == nil {
			phrases[last] = roomBeside(trace, trace.Text[len(trace.Text)-1], func(s edit.Span) int { return s.End })
		}
	}
	return phrases
}

// roomBeside returns an empty phrase at the edge of a hole that opens or closes a run, where
// the run's other words are written; nil if that place is not known.
func roomBeside(trace *render.Trace, hole render.Piece, edge func(edit.Span) int) phrase {
	if !hole.Message {
		if !slices.ContainsFunc(trace.Run, func(node *markup.Node) bool { return node.Kind == markup.Text && !isSpacer(node) }) {
			return nil
		}
		hole = render.Piece{Path: trace.File.Path, Span: runSpan(trace.Run), Quoting: render.InMarkup}
	}
	hole.Runtime, hole.Span = false, edit.Span{Start: edge(hole.Span), End: edge(hole.Span)}
	return phrase{hole}
}

func (p phrase) text() (text string) {
	for _, piece := range p {
		text += piece.Text
	}
	return text
}

// reword changes the one piece that holds all the words that differ.
func (p phrase) reword(patch edit.Patch, trace *render.Trace, text string) error {
	old := p.text()
	if old == text || strings.TrimSpace(old+text) == "" && len(p) == 0 {
		return nil
	}
	head, tail := sharedEnds(old, text)
	start := 0
	for i, piece := range p {
		end := start + len(piece.Text)
		isSpacer := strings.TrimSpace(piece.Text) == "" && i < len(p)-1 && head == end
		if start <= head && len(old)-tail <= end && !isSpacer {
			if name, feeds := feedsLogic(trace, piece); feeds {
				return element.Refuse("%q is a value of %s, which the logic of %s uses too; edit it there", piece.Text, name, piece.Path)
			}
			splice, err := respell(trace, piece, text[start:len(text)-(len(old)-end)])
			patch.Add(piece.Path, splice)
			return err
		}
		start = end
	}
	if isSpeltOut(trace) {
		patch.Add(trace.File.Path, edit.Replace(runSpan(trace.Run), inMarkup(trace.File, strings.Trim(text, " "))))
		return nil
	}
	return element.Refuse("the text at %s is put together from several parts, and the change does not fall within one; edit it there",
		where(trace.File, trace.Markup.Start))
}

// isSpeltOut reports whether all of a run stands in its own markup, as in `a{" "}b`, and always shows.
func isSpeltOut(trace *render.Trace) bool {
	return len(trace.Run) > 0 && !slices.ContainsFunc(trace.Text, func(piece render.Piece) bool {
		own := hull(trace.Run[0].Span, trace.Run[len(trace.Run)-1].Span)
		return piece.Runtime || piece.Maybe || piece.Path != trace.File.Path || !own.Holds(piece.Span)
	})
}

// sharedEnds returns the lengths of the whole words that two texts open and close with alike.
func sharedEnds(a, b string) (head, tail int) {
	splits := func(text string, at int) bool {
		return at == 0 || at == len(text) || strings.ContainsAny(text[at-1:at+1], " \n")
	}
	for i := 1; i <= min(len(a), len(b)) && a[i-1] == b[i-1]; i++ {
		if splits(a, i) && splits(b, i) {
			head = i
		}
	}
	for i := 1; i <= min(len(a), len(b))-head && a[len(a)-i] == b[len(b)-i]; i++ {
		if splits(a, len(a)-i) && splits(b, len(b)-i) {
			tail = i
		}
	}
	return head, tail
}

// isUpperCased reports whether styling shows a run in capitals.
func isUpperCased(view *render.View, run *element.Element) bool {
	shown, written := run.Get(element.Content).Text, phrase(view.Traces[run].Text).text()
	if shown != "" && !strings.ContainsFunc(shown, unicode.IsLower) && strings.ContainsFunc(written, unicode.IsLower) {
		return true
	}
	for e := run.Parent; e != nil && view.Traces[e] != nil; e = e.Parent {
		for _, piece := range view.Traces[e].Classes {
			if classes := strings.Fields(piece.Text); slices.Contains(classes, "normal-case") {
				return false
			} else if !piece.Maybe && slices.Contains(classes, "uppercase") {
				return true
			}
		}
	}
	return false
}

// casedLike writes words in capitals the way that the code wrote the old ones.
func casedLike(old, text string) string {
	if strings.ContainsFunc(text, unicode.IsLower) || !strings.ContainsFunc(old, unicode.IsLower) {
		return text
	}
	opensInCapital := func(word string) bool {
		r, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }))
		return unicode.IsUpper(r)
	}
	known, words := strings.Fields(old), strings.Split(text, " ")
	for i, word := range words {
		if at := slices.IndexFunc(known, func(k string) bool { return strings.ToUpper(k) == word }); at >= 0 && (at == 0) == (i == 0) {
			words[i] = known[at]
		} else if words[i] = strings.ToLower(word); i == 0 && opensInCapital(old) || i > 0 && len(known) > 1 && opensInCapital(known[len(known)-1]) {
			words[i] = capitalized(words[i])
		}
	}
	if cased := strings.Join(words, " "); strings.ToUpper(cased) == text {
		return cased
	}
	return text
}
