package codemod

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/prose"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

func lineBreak(f *markup.File) string {
	if f.Syntax == markup.HTML && !bytes.Contains(f.Text, []byte("<br />")) || f.Syntax != markup.JSX && bytes.Contains(f.Text, []byte("<br>")) {
		return "<br>"
	}
	return "<br />"
}

// brokenLike returns the new wording of a phrase with the line breaks that the code is to have.
// Where design and code wrapped the old words differently, the code keeps its way.
func (p phrase) brokenLike(view *render.View, run *element.Element, from, wording string) (string, error) {
	old, trace := p.text(), view.Traces[run]
	isMarkup := !slices.ContainsFunc(p, func(piece render.Piece) bool { return piece.Quoting != render.InMarkup })
	inCode, inDesign, isBroken := strings.Contains(old, "\n"), strings.Contains(from, "\n"), strings.Contains(wording, "\n")
	switch {
	case inCode && !inDesign && isMarkup && !strings.EqualFold(prose.Line(old), prose.Line(from)):
		return "", element.Refuse("the text at %s has several lines, and the design shows other words; edit it there", where(trace.File, trace.Markup.Start))
	case inCode && !inDesign && !isBroken:
		old = strings.Trim(old, " ")
		head, tail := sharedEnds(strings.ReplaceAll(old, "\n", " "), wording)
		return old[:head] + wording[head:len(wording)-tail] + old[len(old)-tail:], nil
	case !isBroken:
		return wording, nil
	case inDesign && !strings.Contains(phrase(trace.Text).text(), "\n"):
		return strings.Join(linesOf(wording), " "), nil
	case isMarkup:
		return strings.Join(linesOf(wording), "\n"), nil
	case inCode || keepsLines(view, run):
		return wording, nil
	default:
		return "", element.Refuse("a line break in the string shown at %s would show as a space; break it there",
			where(trace.File, trace.Markup.Start))
	}
}

// linesOf leaves out the spaces around each break, which would not show.
func linesOf(text string) []string {
	lines := strings.Split(text, "\n")
	for i := range lines[1:] {
		lines[i], lines[i+1] = strings.TrimRight(lines[i], " \r"), strings.TrimLeft(lines[i+1], " ")
	}
	return lines
}

// keepsLines reports whether a newline in a run's string shows as one.
func keepsLines(view *render.View, run *element.Element) bool {
	for e := run.Parent; view.Traces[e] != nil; e = e.Parent {
		if tag := strings.ToLower(e.Source.Tag); tag == "pre" || tag == "textarea" ||
			slices.ContainsFunc(view.Traces[e].Classes, func(piece render.Piece) bool { return strings.Contains(piece.Text, "whitespace-pre") }) {
			return true
		}
	}
	return false
}
