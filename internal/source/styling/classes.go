package styling

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// respell replaces the classes of one home that give the wanted facets.
func (t *target) respell(home *given, wants []want) (edit.Patch, error) {
	var neighbours cascade
	for _, g := range t.cascade {
		if home.sharesHome(&g) {
			neighbours = append(neighbours, g)
		}
	}
	var replaced []*given
	for _, w := range wants {
		replaced = appendNew(replaced, neighbours.winner(w.facet))
	}
	slices.SortFunc(replaced, func(a, b *given) int { return a.word - b.word })

	// What the replaced classes give besides is kept, unless a neighbour overrides it anyway.
	suffixes, spare := map[style.Facets]string{}, style.Facets(0)
	for _, g := range replaced {
		for _, facet := range (g.class.Row.Facets &^ facetsOf(wants) &^ style.Display).All() {
			if !slices.Contains(replaced, neighbours.winner(facet)) {
				spare |= facet
			} else if neighbours.winner(facet) == g {
				if suffixes[facet] = g.class.Suffix; g.class.Suffix == "" {
					wants = append(wants, want{facet: facet, value: g.setting(facet).Value})
				}
			}
		}
	}
	utilities, err := t.utilities(wants, suffixes, spare, home.class)
	if err != nil {
		return nil, err
	}
	_, words, err := t.wordsOf(home.piece)
	if err != nil {
		return nil, err
	}
	return edit.Patch{home.piece.Path: replaceWords(words, replaced, inQuotes(joinClasses(utilities, home.class), home.piece.Quote))}, nil
}

// replaceWords puts classes in place of the first that is replaced, and deletes the others.
func replaceWords(words []edit.Span, replaced []*given, classes string) (splices []edit.Splice) {
	leading := 0 // how many of the first words are gone
	for i, g := range replaced {
		span := words[g.word]
		switch {
		case i == 0 && classes != "":
			splices = append(splices, edit.Replace(span, classes))
			continue
		case g.word > leading:
			span.Start = words[g.word-1].End
		case g.word+1 < len(words):
			span.End = words[g.word+1].Start
			leading++
		}
		splices = append(splices, edit.Replace(span, ""))
	}
	return splices
}

// utilities spells wants, with the suffixes that are kept, in the fewest classes. like is the class that they replace, or nil.
func (t *target) utilities(wants []want, suffixes map[style.Facets]string, spare style.Facets, like *style.Class) (utilities []string, err error) {
	manner := t.manner("")
	if like != nil {
		manner.Like = like.Suffix
	}
	for _, w := range wants {
		if w.drop {
			continue
		}
		if suffixes[w.facet], err = t.dialect.Suffix(style.RowOf(w.facet), w.value, manner); err != nil {
			return nil, err
		}
	}
	for _, row := range style.Cover(suffixes, spare) {
		if like != nil && like.Row.Facets == row.Facets && like.Row.Class != "" {
			row.Row = like.Row // `ps-` stays `ps-`
		}
		utilities = append(utilities, row.Join(row.Suffix))
	}
	return utilities, nil
}

// joinClasses gives utilities the variants and the importance of like, which may be nil.
func joinClasses(utilities []string, like *style.Class) string {
	if like == nil || len(utilities) == 0 {
		return strings.Join(utilities, " ")
	}
	return like.Lead + strings.Join(utilities, like.Tail+" "+like.Lead) + like.Tail
}

// inQuotes swaps the quotes around a font's name for those that do not end the string.
// Escaping them would not do, as Tailwind reads classes from the source as it is.
func inQuotes(text string, quote byte) string {
	if quote == '\'' {
		return strings.ReplaceAll(text, "'", `"`)
	}
	return text
}

// wordsOf returns a piece's file, and where each of its classes is.
func (p *pass) wordsOf(piece *render.Piece) (text []byte, words []edit.Span, err error) {
	if piece.Path == "" || piece.Quoting == render.InName {
		return nil, nil, element.Refuse("the class %q is put together from parts; make the edit in the code", piece.Text)
	}
	if text, err = p.read(piece.Path); err != nil {
		return nil, nil, err
	}
	at := piece.Start
	for word := range bytes.FieldsSeq(piece.Of(text)) {
		at += bytes.Index(text[at:], word)
		words = append(words, edit.Span{Start: at, End: at + len(word)})
		at += len(word)
	}
	if len(words) != len(strings.Fields(piece.Text)) {
		return nil, nil, element.Refuse("the classes at %s:%d are written with escapes; make the edit there", piece.Path, edit.Line(text, piece.Start))
	}
	return text, words, nil
}

// extend adds classes to a piece, away from any edge that a run-time value may continue.
func (p *pass) extend(piece *render.Piece, classes string) (edit.Patch, bool) {
	text, words, err := p.wordsOf(piece)
	if err != nil || piece.Start == 0 || piece.End == len(text) {
		return nil, false
	}
	classes = inQuotes(classes, piece.Quote)
	opens, closes := text[piece.Start-1] == piece.Quote, text[piece.End] == piece.Quote
	patch := edit.Patch{}
	switch last := len(words) - 1; {
	case last < 0 && opens && closes:
		patch.Add(piece.Path, edit.Insert(piece.Start, classes))
	case last < 0 && (opens || closes) && piece.Start < piece.End:
		patch.Add(piece.Path, edit.Insert(piece.Start, " "+classes))
	case last < 0:
		return nil, false
	case words[last].End < piece.End || closes && text[piece.End-1] != '-':
		patch.Add(piece.Path, edit.Insert(words[last].End, " "+classes))
	case words[last].Start > piece.Start || opens:
		patch.Add(piece.Path, edit.Insert(words[last].Start, classes+" "))
	default:
		return nil, false
	}
	return patch, true
}
