package styling

import (
	"cmp"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// additions returns the ways to give the tag facets that nothing of its own sets, in the way that it is styled first.
func (t *target) additions(wants []want) ([]Edit, error) {
	if t.trace == nil {
		return nil, element.Refuse("no tag of the page stands for it; make the edit in the code")
	}
	for i := range wants {
		wants[i].drop = false
	}
	var byClass, byDeclaration []Edit
	var classErr error
	if t.takesUtilities() {
		byClass, classErr = t.addClassesAt(t.trace.Place, 0, wants, false)
	}
	entries, err := t.entries(wants, t.usualLength())
	if err == nil {
		byDeclaration = t.addDeclarations(wants, entries)
	}
	if t.cascade.count(func(g *given) bool { return g.class != nil && g.at == 0 }) > 0 && len(byClass) > 0 {
		return byClass, nil
	}
	if edits := append(byDeclaration, byClass...); len(edits) > 0 {
		return edits, nil
	}
	if err == nil && !t.takesUtilities() && len(t.trace.Modules) == 0 && t.trace.Markup.Attr("style") == nil && isHTML(t.trace.Markup.Tag) {
		return []Edit{{Patch: addAttribute(t.trace.Place, styleAttribute(t.trace.File, entries))}}, nil
	}
	return nil, cmp.Or(classErr, err, element.Refuse("the styles of its tag at %s:%d are computed; make the edit there", t.trace.File.Path, t.e.Source.Line))
}

// takesUtilities is false where utilities have a prefix, and on a page with many classes of
// which none is a plain utility: there Tailwind is not loaded.
func (p *pass) takesUtilities() bool {
	if p.dialect.Prefix != "" {
		return false
	}
	const many = 12
	classes := 0
	for text := range p.classStrings() {
		for word := range strings.FieldsSeq(text) {
			if c := p.class(word); c.Row != nil && c.Lead == "" && c.Settings[0].Value.Known() {
				return p.tailwind
			}
			classes++
		}
	}
	return p.tailwind && classes < many
}

func isHTML(tag string) bool { return tag == strings.ToLower(tag) }

// usualLength returns a length of the tag's, whose unit a new one follows.
func (t *target) usualLength() string {
	for _, g := range slices.Backward(t.cascade) {
		if d, s := g.declaration, g.settings[0]; d != nil && g.facets&(style.Paddings|style.Gaps|style.FontSize) != 0 && strings.HasSuffix(d.value[s.Start:s.End], "rem") {
			return "1rem"
		}
	}
	return ""
}

// addDeclarations adds to the rules that name the tag by a class, and to its inline styles.
func (t *target) addDeclarations(wants []want, entries []entry) (edits []Edit) {
	rules := slices.DeleteFunc(t.matchingRules(nil, t.e, t.trace), func(m matched) bool {
		return m.maybe || len(m.media) > 0 || m.selector.specificity() < classWeight && !m.sheet.scoped || m.selector.subject().key() == "" ||
			slices.ContainsFunc(m.selector, func(c compound) bool { return c.theme != "" || slices.ContainsFunc(c.classes, t.Theme.Has) }) ||
			len(m.selectors) > 1
	})
	slices.SortStableFunc(rules, func(a, b matched) int { return a.selector.specificity() - b.selector.specificity() })
	blocks := t.ownBlocks(t.trace)
	slices.Reverse(blocks)
	for _, m := range slices.Backward(rules) {
		blocks = append(blocks, block{m.Rule, m.sheet.path, m.sheet.text, 0})
	}
	for _, b := range blocks {
		patch, own := edit.Patch{}, entries
		if variable := t.sassVariableIn(b); variable != "" && len(wants) > 0 {
			own, _ = t.entries(wants, variable) // they have been spelt once already
		}
		for _, e := range own {
			merge(patch, edit.Patch{b.path: b.Add(b.text, e.name, escapeValue(e.value, b.quote))})
		}
		edits = append(edits, Edit{Patch: patch})
	}
	for _, g := range slices.Backward(t.cascade) {
		if d := g.declaration; d != nil && d.member != nil {
			if patch, err := d.follow(entries); err == nil {
				return append(edits, Edit{Patch: patch})
			}
		}
	}
	return edits
}

// sassVariableIn returns a use of a Sass token in a block's sheet, which shows how the others are reached there.
func (p *pass) sassVariableIn(b block) string {
	sheet := b.Rule
	for sheet.Parent != nil {
		sheet = sheet.Parent
	}
	for rule := range sheet.All() {
		for _, d := range rule.Declarations {
			if _, name := style.SassVariable(d.Value); p.dialect.Sass[name] {
				return d.Value
			}
		}
	}
	return ""
}

// overrides returns a class on each call site from which it would reach the tag and win.
func (t *target) overrides(wants []want) (edits []Edit) {
	if !t.takesUtilities() || t.trace == nil {
		return nil
	}
	wants = slices.Clone(wants)
	for i := range wants {
		wants[i].drop = false
	}
	for i, call := range t.trace.Calls {
		if call.TakesClass {
			added, _ := t.addClassesAt(call.Place, i+1, wants, call.Merges)
			edits = append(edits, added...)
		}
	}
	return edits
}

// addClassesAt adds utilities to the tag or to a call, under the variants of what they must beat.
func (t *target) addClassesAt(place render.Place, depth int, wants []want, merged bool) ([]Edit, error) {
	var like *style.Class
	if g := t.cascade.winner(facetsOf(wants)); g != nil && g.class != nil && !g.shared && g.specificity == classWeight && g.at == 0 {
		like = g.class
	}
	utilities, err := t.utilities(wants, map[style.Facets]string{}, 0, nil)
	if err != nil {
		return nil, err
	}
	classes := joinClasses(utilities, like)
	if !t.wouldWin(classes, depth, merged) {
		return nil, element.Refuse("another style of its tag would override a new class; make the edit in the code")
	}
	return t.placeClasses(place, depth, classes), nil
}

// placeClasses returns the ways to write classes on the tag or on a call.
func (t *target) placeClasses(place render.Place, depth int, classes string) (edits []Edit) {
	for i := range t.trace.Classes {
		if piece := &t.trace.Classes[i]; piece.Depth == depth && !piece.Maybe && !piece.Runtime {
			if patch, ok := t.extend(piece, classes); ok {
				edits = append(edits, Edit{Patch: patch, Depth: depth})
			}
		}
	}
	if len(edits) == 0 {
		if patch := addToClassAttribute(place, classes); patch != nil {
			edits = append(edits, Edit{Patch: patch, Depth: depth, attributed: classes})
		}
	}
	return edits
}

// wouldWin does not count on Tailwind's order among utilities of one width, which is easy to upset.
func (t *target) wouldWin(classes string, depth int, merged bool) bool {
	var added cascade
	t.addClasses(&added, &render.Piece{Text: classes}, given{rank: rank{tier: tierUtility, specificity: classWeight}}, "")
	return added.count(func(g *given) bool {
		return t.cascade.count(func(old *given) bool {
			switch {
			case old.maybe || old.facets&g.facets == 0, old.shared && old.class != nil && strings.HasPrefix(g.class.Utility, "size-"):
				return false
			case old.class == nil || old.rank != g.rank:
				return g.compare(old) <= 0
			default:
				return !old.class.Yields(g.class) && (!merged || old.piece.Depth >= depth || !g.replaces(old))
			}
		}) > 0
	}) == 0
}
