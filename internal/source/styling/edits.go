package styling

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// Edit is one way to give an element a new value.
type Edit struct {
	Patch edit.Patch
	// Depth is how many Calls out from the element it is written; 0 is its own tag.
	Depth int

	// attributed are the classes that it adds outside any string of classes, as in a new attribute.
	attributed string
}

// Edits returns the ways to change a property of an element of an applied view, best first.
// Each may restyle other elements too, which only rendering again can tell. from and to are
// the design's values, and to.Ref names a token of the code. Of padding, radius and stroke
// width, only the sides that differ between them are written. When the code already has the
// value, the one edit has an empty patch.
func (s *Styler) Edits(view *render.View, e *element.Element, property element.Property, from, to element.Value) ([]Edit, error) {
	s.cache.mutex.Lock()
	defer s.cache.mutex.Unlock()
	p := s.resume(view)
	c := change{property, cmp.Or(from, element.Default(property)), cmp.Or(to, element.Default(property))}
	edits, err := p.edits(e, c)
	if property == element.Radius && to.Ref == "" && to.Float() >= pillRadius && to.Float() != style.Round && err == nil && len(edits[0].Patch) > 0 {
		c.to = element.Number(style.Round)
		round, _ := p.edits(e, c)
		edits = append(round, edits...)
	}
	if err != nil {
		return nil, err
	}
	return forAllTwins(view, e, edits)
}

// forAllTwins drops the edits that would restyle one copy of repeated markup alone.
func forAllTwins(view *render.View, e *element.Element, edits []Edit) ([]Edit, error) {
	if e.Kind == element.KindText {
		e = e.Parent
	}
	twins, _ := view.Twins(e)
	if len(twins) == 0 || view.Traces[twins[0]].Markup == view.Traces[e].Markup {
		return edits, nil
	}
	own := view.Traces[e].Place
	edits = slices.DeleteFunc(edits, func(candidate Edit) bool {
		return slices.ContainsFunc(candidate.Patch[own.File.Path], func(s edit.Splice) bool { return own.Markup.Holds(s.Span) })
	})
	if len(edits) == 0 {
		return nil, element.Refuse("the code repeats it at %s:%d; change each copy there", twins[0].Source.File, twins[0].Source.Line)
	}
	return edits, nil
}

// pillRadius is the least radius that designers use to mean fully round.
const pillRadius = 999

// Follows reports whether one property of an element may move when another is edited, as a
// line height in pixels becomes another multiple when the font size changes.
func Follows(property, edited element.Property) bool {
	switch edited {
	case element.FontSize:
		return property == element.LineHeight || property == element.LetterSpacing
	case element.Stroke, element.StrokeWidth:
		return property == element.Stroke || property == element.StrokeWidth
	case element.Width, element.Height: // of an icon
		return property == element.Width || property == element.Height
	default:
		return false
	}
}

type change struct {
	property element.Property
	from, to element.Value
}

// target is a tag that is about to be edited.
type target struct {
	*pass
	e       *element.Element
	trace   *render.Trace
	look    *look
	cascade cascade
	uses    map[string]int
}

func (p *pass) target(e *element.Element) *target {
	return &target{pass: p, e: e, trace: p.view.Traces[e], look: p.lookOf(e), cascade: p.cascadeOf(e)}
}

func (p *pass) edits(e *element.Element, c change) ([]Edit, error) {
	facets := style.FacetsOf(c.property)
	current := p.valueOf(e, c.property)
	switch {
	case facets == 0:
		return nil, element.Refuse("%s has no counterpart among the styles of the code", c.property)
	case c.to.Type == element.TypeOpaque:
		return nil, element.Refuse("this %s has no plain counterpart in CSS; make the edit in the code", c.property)
	case current.Type == element.TypeOpaque && current.Ref == "":
		return nil, element.Refuse("its %s in the code is not one fixed value (%s); make the edit there", c.property, current.Text)
	case p.isMet(current, c.to):
		return []Edit{{Patch: edit.Patch{}}}, nil
	case e.Kind == element.KindText && facets == style.Color && isPlaceholder(e, p.view.Traces[e]):
		return p.placeholderEdits(e, c, current)
	case e.Kind == element.KindText && facets&style.Inherited == 0:
		if len(e.Parent.Children) > 1 {
			return nil, element.Refuse("the text has no tag of its own to take a %s; wrap it in one", c.property)
		}
		return p.edits(e.Parent, c)
	case e.Kind == element.KindText:
		e = e.Parent
	}
	t := p.target(e)
	if err := t.ensureCertain(facets, c, current); err != nil {
		return nil, err
	}
	if c.property == element.Gap && t.look.gapFacet() == 0 && !e.Props[element.Gap].Absent() {
		return t.marginEdits(c.to)
	}
	wants, err := t.plan(c)
	if err != nil {
		return nil, err
	}
	return t.edits(wants)
}

// isMet reports whether the code's value is the wanted one, from the wanted token if there is one.
func (p *pass) isMet(current, wanted element.Value) bool {
	tokens := p.dialect.Tokens
	if tokens.Get(wanted.Ref) == nil {
		return current.Equal(wanted)
	}
	return current.Ref == wanted.Ref || current.Ref == "color-"+wanted.Ref && current.Equal(tokens.Value(wanted.Ref, p.Theme)) ||
		slices.ContainsFunc(tokens.Chain(current.Ref, p.Theme), func(entry element.Entry) bool { return entry.Value.Ref == wanted.Ref })
}

// ensureCertain refuses when the design may be showing a state other than the resting one.
func (t *target) ensureCertain(facets style.Facets, c change, current element.Value) error {
	conditional := t.cascade.count(func(g *given) bool { return g.maybe && g.facets&facets != 0 }) > 0
	unseen := t.trace != nil && t.cascade.winner(facets) == nil &&
		(slices.ContainsFunc(t.trace.Classes, isHole) || slices.ContainsFunc(t.trace.CSS, isHole))
	if (conditional || unseen || t.isStyledFromAbove(facets) || t.hasLibraryClass(facets)) && !c.from.Equal(current) && (c.from.Ref == "" || !t.isMet(current, c.from)) {
		return element.Refuse("its %s may be decided at run time; make the edit in the code", c.property)
	}
	return nil
}

func isHole(piece render.Piece) bool { return piece.Runtime }

// placeholderEdits takes care, as a design draws an input's hint and what is typed into it alike.
func (p *pass) placeholderEdits(e *element.Element, c change, current element.Value) ([]Edit, error) {
	t := p.target(e)
	if t.cascade.winner(style.Color) == nil || !c.from.Equal(current) {
		return nil, element.Refuse("it is not clear whether this is the colour of the placeholder or of typed text; make the edit in the code")
	}
	wants := wantAll(style.Color, c.to)
	rewritten, _, err := t.rewrite(wants)
	if err != nil {
		return nil, err
	}
	edits, like, field := []Edit{rewritten}, t.cascade.winner(style.Color).class, p.target(e.Parent)
	utilities, err := t.utilities(wants, map[style.Facets]string{}, 0, like)
	for i, call := range field.trace.Calls {
		if err == nil && like != nil && call.TakesClass && call.Merges {
			edits = append(edits, field.placeClasses(call.Place, i+1, joinClasses(utilities, like))...)
		}
	}
	return edits, nil
}

// edits lists the edits in place, the additions, the overrides further out, and then one for this width alone.
func (t *target) edits(wants []want) ([]Edit, error) {
	if len(wants) == 0 {
		return []Edit{{Patch: edit.Patch{}}}, nil
	}
	rewritten, rest, err := t.rewrite(wants)
	if err != nil {
		return nil, err
	}
	edits := []Edit{rewritten}
	if len(rest) > 0 {
		edits, err = t.additions(rest)
		for i := range edits {
			edits[i].Depth = max(edits[i].Depth, rewritten.Depth)
			merge(edits[i].Patch, rewritten.Patch)
		}
	}
	if source := t.soleSource(wants[0].facet); source != nil {
		if inherited, rest, err := source.rewrite(wants); err == nil && len(rest) == 0 {
			edits = slices.Insert(edits, 0, inherited)
		}
	}
	if edits = append(edits, t.overrides(wants)...); len(edits) == 0 {
		return nil, err
	}
	return append(edits, t.atThisWidth(wants)...), nil
}

// soleSource returns the parent that an inherited facet comes from, if this tag holds all of its text.
func (t *target) soleSource(facet style.Facets) *target {
	parent := t.e.Parent
	if facet&style.Inherited == 0 || t.e.Kind != element.KindBox || t.cascade.winner(facet) != nil || t.view.Traces[parent] == nil || parent.Source.Open ||
		t.e.Source.Repeated || slices.ContainsFunc(parent.Children, func(sibling *element.Element) bool { return sibling != t.e && sibling.Kind != element.KindIcon }) {
		return nil
	}
	return t.target(parent)
}

// marginEdits changes a gap that the margins of children make.
func (t *target) marginEdits(gap element.Value) ([]Edit, error) {
	flow, along, patch := t.flowOf(t.e), t.look.axis(), edit.Patch{}
	spaces := func(child *element.Element, facet style.Facets) bool {
		return child.Kind != element.KindText && t.lookOf(child).number(facet) != 0
	}
	for i := 1; i < len(flow); i++ {
		child, facet := flow[i], along.before
		if spaces(flow[i-1], along.after) {
			if spaces(child, facet) {
				return nil, element.Refuse("two margins make up this gap; make the edit in the code")
			}
			child, facet = flow[i-1], along.after
		}
		edits, err := t.target(child).edits([]want{{facet: facet, value: gap}})
		if err != nil {
			return nil, err
		}
		merge(patch, edits[0].Patch)
	}
	return []Edit{{Patch: patch}}, nil
}

// merge adds the splices that a patch does not have yet.
func merge(patch, more edit.Patch) {
	for _, file := range slices.Sorted(maps.Keys(more)) {
		for _, splice := range more[file] {
			patch[file] = appendNew(patch[file], splice)
		}
	}
}

// manner tells how values are written around the tag.
func (t *target) manner(like string) style.Manner {
	if t.uses == nil {
		t.uses = map[string]int{}
		for text := range t.classStrings() {
			for word := range strings.FieldsSeq(text) {
				t.uses[t.class(word).Utility]++
			}
		}
	}
	return style.Manner{Like: like, FontSize: t.look.number(style.FontSize), Uses: t.uses}
}

func (p *pass) classStrings() map[string]bool {
	texts := map[string]bool{}
	for _, trace := range p.view.Traces {
		for i := range trace.Classes {
			texts[trace.Classes[i].Text] = true
		}
	}
	return texts
}
