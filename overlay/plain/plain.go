// Package plain reads the comments that need no model, such as "delete this" or "make it red and bold".
//
// A comment is understood in full or not at all, since a model can still take what [Parse] turns
// down, while a misreading is a wrong edit. The grammar, with politeness allowed around each clause:
//
//	comment = clause { ("and" | "," | ";" | ".") clause }
//	clause  = (removal | move | swap | wording | styling) ["everywhere"]
//	removal = "delete" [subject]
//	move    = "move" [subject] ("up" | "down" | "left" | "right")
//	swap    = "swap" [subject]
//	wording = [verb] "the text" ["of" subject] ["to"] QUOTED | "make" subject "say" QUOTED
//	styling = [verb [subject]] (property ["of" subject] ["to"] value | value property | adjective)
//	subject = ("this" | "it" | "these" | "all of them" | …) [noun]
package plain

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/page"
)

// Parse returns the edits that a comment asks of the picked elements, if all of it is understood.
func Parse(comment string, picks []page.Pick) ([]page.Edit, bool) {
	words, ok := scan(comment)
	if !ok || len(picks) == 0 {
		return nil, false
	}
	p := parser{words: words, picks: picks}
	if !p.comment() {
		return nil, false
	}
	edits, ok := p.finish()
	if !ok || clash(edits, len(picks)) {
		return nil, false
	}
	return edits, true
}

// A wish is what a clause asks of each pick. It returns false for a pick that leaves it in doubt.
type wish func(page.Pick) (page.Edit, bool)

// always is the wish that means the same for any pick.
func always(edit page.Edit) wish {
	return func(page.Pick) (page.Edit, bool) { return edit, true }
}

// finish turns the wishes into edits.
func (p *parser) finish() (edits []page.Edit, ok bool) {
	all := p.everywhere > 0
	several := len(p.picks) > 1
	switch {
	case all && p.everywhere != p.sentences: // "make it red everywhere and make it bold"
		return nil, false
	case p.plural && !several && !all: // "these" of one element may be its siblings or its children
		return nil, false
	case p.singular && several && p.sentences > 1: // "make this red and make that bold"
		return nil, false
	}
	wishes, picks := p.wishes, p.picks
	if p.padding != (sides{}) {
		wishes = append(wishes, p.padding.wish)
	}
	if p.swapping {
		picks = picks[:1]
	}
	for _, wish := range wishes {
		for _, pick := range picks {
			edit, ok := wish(pick)
			if !ok || p.swapping && len(wishes) > 1 || all && edit.Op == page.Move {
				return nil, false
			}
			edit.Target, edit.All = pick, all
			edits = append(edits, edit)
		}
	}
	return edits, len(edits) > 0
}

// clash reports whether two of one pick's edits undo each other. Each wish has made one edit for each pick.
func clash(edits []page.Edit, picks int) bool {
	type aim struct {
		op       page.Op
		property element.Property
	}
	aims := make([][]aim, picks)
	for i, edit := range edits {
		earlier, this := aims[i%picks], aim{edit.Op, edit.Property}
		if slices.Contains(earlier, this) || edit.Op == page.Delete && len(edits) > picks {
			return true
		}
		aims[i%picks] = append(earlier, this)
	}
	return false
}
