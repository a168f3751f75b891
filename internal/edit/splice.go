// Package edit is the only code that writes users' files. Edits are byte [Splice]s,
// gathered in a [Draft] and written all or not at all by [Commit].
package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Span is a range of bytes.
type Span struct{ Start, End int }

// Of returns the bytes of text that the span covers.
func (s Span) Of(text []byte) []byte { return text[s.Start:s.End] }

// Holds reports whether other lies inside s.
func (s Span) Holds(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Splice replaces a span with new text.
type Splice struct {
	Span
	Text string
}

// Replace returns a splice that puts text in place of span.
func Replace(span Span, text string) Splice { return Splice{span, text} }

// Insert returns a splice that adds text at an offset.
func Insert(at int, text string) Splice { return Splice{Span{at, at}, text} }

// Patch holds splices by file.
type Patch map[string][]Splice

// IsEmpty reports whether the patch holds no splice.
func (p Patch) IsEmpty() bool {
	for _, splices := range p {
		if len(splices) > 0 {
			return false
		}
	}
	return true
}

// Add appends splices for a file.
func (p Patch) Add(path string, splices ...Splice) { p[path] = append(p[path], splices...) }

// ErrOverlap means that two different splices claim the same bytes.
var ErrOverlap = errors.New("two edits overlap")

// Apply returns text with the splices made. Equal splices count once.
func Apply(text []byte, splices ...Splice) ([]byte, error) {
	splices = slices.Clone(splices)
	slices.SortStableFunc(splices, func(a, b Splice) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var parts [][]byte
	done := 0
	for _, splice := range slices.Compact(splices) {
		if splice.Start < done {
			return nil, fmt.Errorf("%w on line %d", ErrOverlap, Line(text, splice.Start))
		}
		parts = append(parts, text[done:splice.Start], []byte(splice.Text))
		done = splice.End
	}
	return bytes.Join(append(parts, text[done:]), nil), nil
}
