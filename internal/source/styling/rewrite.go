package styling

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/style"
)

// rewrite edits the classes and declarations that give the facets now, and returns the wants that have none.
func (t *target) rewrite(wants []want) (result Edit, rest []want, err error) {
	result.Patch = edit.Patch{}
	var homes []*given
	byHome := map[*given][]want{}
	for _, w := range wants {
		g := t.cascade.winner(w.facet)
		if g == nil || !g.isEditable(w.facet) {
			rest = append(rest, w)
			continue
		}
		if i := slices.IndexFunc(homes, g.sharesHome); i >= 0 {
			g = homes[i]
		}
		homes, byHome[g] = appendNew(homes, g), append(byHome[g], w)
	}
	for _, home := range homes {
		if t.takes(home, byHome[home], rest) {
			byHome[home], rest = append(byHome[home], rest...), nil
		}
		var patch edit.Patch
		if home.class != nil {
			patch, err = t.respell(home, byHome[home])
			result.Depth = max(result.Depth, home.piece.Depth)
		} else {
			patch, err = t.redeclare(home, byHome[home])
		}
		if err != nil {
			return result, nil, err
		}
		merge(result.Patch, patch)
	}
	return result, rest, nil
}

// takes reports whether sides that nothing sets yet can join those written at a home.
func (t *target) takes(home *given, own, unset []want) bool {
	all := facetsOf(own) | facetsOf(unset)
	return (style.Paddings.Holds(all) || style.Corners.Holds(all) || style.Borders.Holds(all)) &&
		home.class != nil && home.class.Lead == "" && t.cascade.winner(facetsOf(unset)) == nil
}

func (g *given) isEditable(facet style.Facets) bool {
	switch {
	case g.shared:
		return false
	case g.class == nil:
		return g.declaration != nil
	case facet == style.Shown: // `hidden` can stand beside these, which keeps the layout for later
		return g.class.Lead != "" || g.class.Utility != "flex" && g.class.Utility != "grid"
	default:
		return g.class.Row != nil && g.class.Row.Facets&facet != 0
	}
}

// sharesHome reports whether two classes are written in one string under the same variants.
func (g *given) sharesHome(other *given) bool {
	return g == other || g.class != nil && g.piece == other.piece && g.class.Lead == other.class.Lead && g.class.Tail == other.class.Tail
}
