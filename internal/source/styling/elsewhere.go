package styling

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/style"
)

// Code may give what a design shows on one frame to another tag than the linked one.

// ensurePadsItself refuses to add padding where the design's old one is that of a box just inside or outside.
func (t *target) ensurePadsItself(wants []want, from element.Value) error {
	if outer := t.e.Parent; t.view.Traces[outer] != nil && isLibraryPart(outer) && t.soleChild(outer) == t.e &&
		from.Sides() != [4]float64{} && t.look.box[element.Padding].Absent() {
		return drawnAt(outer, element.Padding)
	}
	for _, other := range []*element.Element{t.soleChild(t.e), t.e.Parent} {
		if other == nil || other.Kind != element.KindBox || other == t.e.Parent && t.soleChild(other) != t.e {
			continue
		}
		for _, old := range wantSides(style.Paddings, from) {
			if facetsOf(wants)&old.facet != 0 && old.value.Float() > 0 && t.look.number(old.facet) == 0 && t.lookOf(other).number(old.facet) > 0 {
				return drawnAt(other, element.Padding)
			}
		}
	}
	return nil
}

// ensurePaintsItself refuses to give a bare tag the new value of a paint that the design had
// before, when something else seems to draw the old one: the new one would lie under or beside it.
func (t *target) ensurePaintsItself(c change) error {
	switch {
	case !slices.Contains([]element.Property{element.Fill, element.Stroke, element.Radius, element.Shadow}, c.property):
		return nil
	case c.property == element.Fill && c.from.Type == element.TypeOpaque && c.from.Ref == "" && !strings.HasPrefix(c.from.Text, "$"): // no variable, known or not
		return element.Refuse("it was an image or a gradient, which a colour would lie under; make the edit in the code")
	case c.from.Equal(element.Default(c.property)) || c.from.Absent() || !t.look.box[c.property].Absent():
		return nil
	}
	for inner := t.e; t.view.Traces[inner.Parent] != nil && t.soleChild(inner.Parent) == inner; inner = inner.Parent {
		if outer := inner.Parent; isLibraryPart(outer) || t.lookOf(outer).box[c.property].Equal(c.from) {
			return drawnAt(outer, c.property)
		}
	}
	for _, child := range t.flowOf(t.e) {
		if child.Kind == element.KindBox && t.lookOf(child).box[c.property].Equal(c.from) {
			return drawnAt(child, c.property)
		}
	}
	if c.property == element.Stroke { // of which only the colour is given, and not the sides
		return element.Refuse("its tag has no border to take the colour; make the edit in the code")
	}
	return nil
}

// isLibraryPart reports whether a box is a component whose styles are not the project's. A link has none.
func isLibraryPart(e *element.Element) bool {
	tag := e.Source.Tag
	return (!isHTML(tag) || strings.Contains(tag, "-")) && !strings.HasSuffix(strings.ToLower(tag), "link")
}

func drawnAt(e *element.Element, property element.Property) error {
	return element.Refuse("the code has this %s on the box at %s:%d; make the edit there", property, e.Source.File, e.Source.Line)
}

// isStyledFromAbove reports whether an ancestor has a class for the tags inside it, such as `*:p-4` or `divide-y`.
func (t *target) isStyledFromAbove(facets style.Facets) bool {
	for above := t.e.Parent; t.tailwind && t.view.Traces[above] != nil; above = above.Parent {
		for _, piece := range t.view.Traces[above].Classes {
			for word := range strings.FieldsSeq(piece.Text) {
				c := t.class(word)
				aims := func(variant string) bool {
					return style.Descends(variant) && !strings.Contains(variant, "svg") && (above == t.e.Parent || variant != "*" && !strings.HasPrefix(variant, "[&>"))
				}
				if c.Facets&facets != 0 && slices.ContainsFunc(c.Variants, aims) || c.Utility == "prose" ||
					above == t.e.Parent && strings.HasPrefix(c.Utility, "divide-") && facets&(style.Borders|style.BorderColor) != 0 {
					return true
				}
			}
		}
	}
	return false
}

// libraryWords respells the utilities of Bootstrap and Vuetify that Tailwind has under another name.
var libraryWords = map[string]string{"pa": "p-1", "ga": "gap-1", "fw": "font-bold", "fs": "text-sm", "lh": "leading-6", "elevation": "shadow"}

// hasLibraryClass reports whether a page without Tailwind has a utility on the tag that none of the project's
// sheets defines. A library's is usually `!important`, and so beats whatever is added.
func (t *target) hasLibraryClass(facets style.Facets) bool {
	if t.tailwind || t.trace == nil {
		return false
	}
	for _, piece := range t.trace.Classes {
		for word := range strings.FieldsSeq(piece.Text) {
			head, _, _ := strings.Cut(word, "-")
			class := t.class(cmp.Or(libraryWords[head], word))
			set := class.Facets
			if head == "text" && set == style.Color && !class.Settings[0].Value.Known() { // as `text-h4` is
				set |= style.FontSize
			}
			if set&facets != 0 && t.rules["."+word] == nil {
				return true
			}
		}
	}
	return false
}
