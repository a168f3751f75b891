package styling

import (
	"slices"
	"strings"

	"s2c/internal/style"
)

// responsive are the facets that commonly differ between a phone and a desktop.
const responsive = style.Gaps | style.SpaceX | style.SpaceY | style.Paddings | style.Direction | style.Justify | style.Align |
	style.Width | style.Height | style.FontSize | style.TextAlign

// atThisWidth overrides a class for all widths on this side of the page's usual breakpoint. It is for
// a design whose phone and desktop screens share markup, when only one of them changes.
func (t *target) atThisWidth(wants []want) []Edit {
	home := t.cascade.winner(wants[0].facet)
	if home == nil || home.class == nil || home.class.Lead != "" || home.at != 0 || !responsive.Holds(facetsOf(wants)) ||
		slices.ContainsFunc(wants, func(w want) bool { return w.drop }) {
		return nil
	}
	variant := t.usualBreakpoint()
	if variant == "" {
		return nil
	}
	if _, truth := t.dialect.Holds([]string{variant}, t.Width); truth != style.Always {
		variant = "max-" + variant
	}
	utilities, err := t.utilities(wants, map[style.Facets]string{}, 0, nil)
	if err != nil {
		return nil
	}
	patch, ok := t.extend(home.piece, joinClasses(utilities, &style.Class{Lead: variant + ":", Tail: home.class.Tail}))
	if !ok {
		return nil
	}
	return []Edit{{Patch: patch, Depth: home.piece.Depth}}
}

// usualBreakpoint returns the one at which most of the page's classes change, or "".
func (p *pass) usualBreakpoint() (usual string) {
	uses := map[string]int{}
	for text := range p.classStrings() {
		for word := range strings.FieldsSeq(text) {
			for _, variant := range p.class(word).Variants {
				uses[strings.TrimPrefix(variant, "max-")]++
			}
		}
	}
	for _, name := range []string{"md", "lg", "sm"} {
		if uses[name] > uses[usual] {
			usual = name
		}
	}
	return usual
}
