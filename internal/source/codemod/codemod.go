// Package codemod turns a change to a rendered element into the smallest edit of the source
// that it came from, or refuses with an [element.Refusal]. It writes nothing, and does not
// know who else shows the same source: the caller renders the result to see what else moved.
// Start at [SetText] for words and at [Delete] for structure.
package codemod

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

// ErrSampleData means that the change is to a value that only exists at run time, so no edit is due.
var ErrSampleData = errors.New("sample data: the code fills this in at run time")

func traceOf(view *render.View, e *element.Element) (*render.Trace, error) {
	if trace := view.Traces[e]; trace != nil && trace.Markup != nil {
		return trace, nil
	}
	return nil, element.Refuse("%s has no markup of its own in the code", e.Label())
}

// ensureSingle refuses to change one of several copies alone.
func ensureSingle(view *render.View, elements ...*element.Element) error {
	for _, e := range elements {
		if twins, _ := view.Twins(e); len(twins) > 0 {
			return element.Refuse("the code repeats it at %s:%d; change each copy there", twins[0].Source.File, twins[0].Source.Line)
		}
	}
	return nil
}

// fileOf returns the parsed file at a path if the element's markup or data is in it, or else nil.
func fileOf(trace *render.Trace, path string) *markup.File {
	for _, call := range trace.Calls {
		if call.File.Path == path {
			return call.File
		}
	}
	for _, entry := range trace.Entries {
		if entry.File.Path == path {
			return entry.File
		}
	}
	if trace.File.Path == path {
		return trace.File
	}
	return nil
}

// where names a place for a refusal.
func where(f *markup.File, offset int) string {
	return fmt.Sprintf("%s:%d", f.Path, edit.Line(f.Text, offset))
}

// spliced returns the text of a span with those of the splices made that lie inside it.
func spliced(text []byte, span edit.Span, splices []edit.Splice) (string, error) {
	var inside []edit.Splice
	for _, splice := range splices {
		if span.Holds(splice.Span) {
			inside = append(inside, edit.Replace(edit.Span{Start: splice.Start - span.Start, End: splice.End - span.Start}, splice.Text))
		}
	}
	result, err := edit.Apply(span.Of(text), inside...)
	return string(result), err
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isNameRune(r rune) bool { return isWordRune(r) || r == '_' || r == '$' }

// pascal turns arrow-up-2 into ArrowUp2.
func pascal(name string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !isWordRune(r) }) {
		out.WriteString(capitalized(word))
	}
	return out.String()
}

func capitalized(word string) string {
	for i, r := range word {
		if unicode.IsLetter(r) {
			return word[:i] + string(unicode.ToUpper(r)) + word[i+len(string(r)):]
		}
	}
	return word
}
