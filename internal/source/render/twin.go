package render

import (
	"slices"
	"strings"
	"unicode"

	"s2c/internal/element"
	"s2c/internal/source/markup"
)

// deepestTwin is how far below the repeated siblings an element may lie.
const deepestTwin = 4

// Twins returns the elements that repeat e because its markup is written out again, as for a
// marquee. isMeant is true when the code says that they are copies, and false when they only look it.
func (v *View) Twins(e *element.Element) (twins []*element.Element, isMeant bool) {
	top := e
	for range deepestTwin {
		if top == nil || top.Parent == nil {
			break
		}
		copies, isMeant := v.copiesOf(top)
		for _, other := range copies {
			twin := slices.Collect(other.All())[slices.Index(slices.Collect(top.All()), e)]
			if !v.sharesSource(e, twin) {
				twins = append(twins, twin)
			}
		}
		if len(twins) > 0 {
			return twins, isMeant
		}
		top = top.Parent
	}
	return nil, false
}

// sharesSource reports whether one piece of code shows both elements, with the same words.
func (v *View) sharesSource(a, b *element.Element) bool {
	first, second := slices.Collect(a.All()), slices.Collect(b.All())
	return slices.EqualFunc(first, second, func(a, b *element.Element) bool {
		return v.Traces[a].Markup == v.Traces[b].Markup && slices.Equal(v.Traces[a].Text, v.Traces[b].Text) || a.Kind == element.KindText &&
			slices.EqualFunc(v.Traces[a].Text, v.Traces[b].Text, func(a, b Piece) bool { return a.Path == b.Path && a.Span == b.Span })
	})
}

// copiesOf returns the siblings that stand where e does in each further round of a sequence that repeats.
func (v *View) copiesOf(e *element.Element) (copies []*element.Element, isMeant bool) {
	row, period := v.repetitionIn(e.Parent)
	at := slices.Index(row, e)
	if at < 0 {
		return nil, false
	}
	isMeant = v.namesCopy(e.Parent) || slices.ContainsFunc(row, v.namesCopy) || slices.ContainsFunc(row[period:], v.isUnspoken)
	for i := at % period; i < len(row); i += period {
		if i != at && (isMeant || v.classesOf(row[i]) == v.classesOf(e)) {
			copies = append(copies, row[i])
		}
	}
	if !isMeant && period == 1 && !holdsWords(row[0], 2) { // as the cells of a table may be
		return nil, false
	}
	return copies, isMeant
}

type repetition struct {
	row    []*element.Element
	period int
}

// repetitionIn returns the children that say something, if they repeat, and after how many they do.
func (v *View) repetitionIn(parent *element.Element) (row []*element.Element, period int) {
	if known, ok := v.repetitions[parent]; ok {
		return known.row, known.period
	}
	var shapes []string
	for _, child := range parent.Children {
		if !child.Source.Optional && holdsWords(child, 1) {
			row, shapes = append(row, child), append(shapes, shapeOf(child))
		}
	}
	for period = 1; period <= len(row)/2 && !slices.Equal(shapes[period:], shapes[:len(shapes)-period]); {
		period++
	}
	if period > len(row)/2 {
		row = nil
	}
	if v.repetitions == nil {
		v.repetitions = map[*element.Element]repetition{}
	}
	v.repetitions[parent] = repetition{row, period}
	return row, period
}

// holdsWords reports whether a subtree has at least some texts with letters in them.
func holdsWords(top *element.Element, texts int) bool {
	for e := range top.All() {
		if strings.ContainsFunc(e.Props[element.Content].Text, unicode.IsLetter) {
			if texts--; texts == 0 {
				return true
			}
		}
	}
	return false
}

func shapeOf(top *element.Element) string {
	var shape strings.Builder
	for e := range top.All() {
		shape.WriteString(string(e.Kind))
		shape.WriteString(e.Props[element.Content].Text)
		shape.WriteByte('\n')
	}
	return shape.String()
}

func (v *View) classesOf(e *element.Element) (classes string) {
	if trace := v.Traces[e]; trace != nil {
		for _, piece := range trace.Classes {
			classes += piece.Text + " "
		}
		for _, class := range trace.Modules {
			classes += class.Name + " "
		}
	}
	return classes
}

func (v *View) namesCopy(e *element.Element) bool {
	words := strings.FieldsFunc(kebab(v.classesOf(e)), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"marquee", "ticker", "dup", "duplicate", "clone"}, word)
	})
}

// isUnspoken reports whether a tag is kept from screen readers.
func (v *View) isUnspoken(e *element.Element) bool {
	tag := v.Traces[e].Markup
	return tag.Kind == markup.Element && tag.Attr("aria-hidden") != nil
}
