package styling

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/css"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/style"
)

// cascadeOf gathers all that styles a tag or a placeholder.
func (p *pass) cascadeOf(e *element.Element) (c cascade) {
	trace := p.view.Traces[e]
	if e.Kind == element.KindText {
		if p.addPassedDown(&c, e); len(c) > 1 && Merges(p.view.Traces[e.Parent]) {
			return c.merged()
		}
		return c
	}
	if trace != nil && p.tailwind {
		for i := range trace.Classes {
			p.addClasses(&c, &trace.Classes[i], given{rank: rank{tier: tierUtility, specificity: classWeight}}, "")
			if holdsIcon(e) {
				p.addClasses(&c, &trace.Classes[i], given{rank: rank{tier: tierUtility, specificity: classWeight + tagWeight}}, withIcon)
			}
		}
		if Merges(trace) {
			c = c.merged()
		}
	}
	for _, m := range p.matchingRules(nil, e, trace) {
		p.addBlock(&c, block{m.Rule, m.sheet.path, m.sheet.text, 0}, p.givenBy(m, e, trace))
	}
	if trace == nil {
		return c
	}
	if e.Kind == element.KindIcon {
		p.addPassedDown(&c, e)
		p.addSizeAttributes(&c, trace)
	}
	for i, b := range p.ownBlocks(trace) {
		g := given{rank: rank{tier: tierInline, sheet: i}}
		if b.quote == '`' {
			g.rank = rank{tier: tierSheet, specificity: classWeight, sheet: len(p.sheets) + i}
		}
		p.addNestedBlock(&c, b, g)
	}
	for _, member := range trace.Inline {
		p.addMember(&c, member)
	}
	return c
}

// withIcon is the variant by which shadcn/ui pads a button that holds an icon.
const withIcon = "has-[>svg]"

func holdsIcon(e *element.Element) bool {
	return slices.ContainsFunc(e.Children, func(child *element.Element) bool { return child.Kind == element.KindIcon })
}

// Merges reports whether the tag's classes go through tailwind-merge.
func Merges(trace *render.Trace) bool {
	return slices.ContainsFunc(trace.Calls, func(call render.Call) bool { return call.Merges }) ||
		len(trace.Classes) > 0 && slices.ContainsFunc(trace.Markup.Attrs, func(attr *markup.Attr) bool {
			text := attr.Of(trace.File.Text)
			return isClassAttribute(attr) && (bytes.Contains(text, []byte("cn(")) || bytes.Contains(text, []byte("twMerge(")))
		})
}

func (c cascade) merged() (kept cascade) {
	for i := range c {
		if c[i+1:].count(func(later *given) bool { return later.replaces(&c[i]) }) == 0 {
			kept = append(kept, c[i])
		}
	}
	return kept
}

// addClasses adds the utilities of a piece that hold at rest. With an aim, it takes only
// those that have that variant.
func (p *pass) addClasses(c *cascade, piece *render.Piece, base given, aim string) {
	for i, text := range strings.Fields(piece.Text) {
		class, g := p.class(text), base
		variants := slices.DeleteFunc(slices.Clone(class.Variants), func(variant string) bool { return variant == aim })
		isCustom := class.Facets != 0 && class.Settings[0].Value.Type == element.TypeOpaque && p.rules["."+text] != nil // as `.text-lead` is
		if class.Facets == 0 || isCustom || aim != "" && len(variants) == len(class.Variants) || slices.Contains(variants, withIcon) {
			continue
		}
		if order, truth := p.dialect.Holds(variants, p.Width); truth != style.Never {
			g.settings, g.class, g.piece, g.word, g.variants = class.Settings, class, piece, i, order
			g.rarely = g.rarely || truth == style.Undecided
			g.maybe, g.important = g.maybe || piece.Maybe || g.rarely, g.important || class.Important()
			c.add(g)
		}
	}
}

// addPassedDown adds the classes that ancestors aim at an icon or a placeholder.
func (p *pass) addPassedDown(c *cascade, e *element.Element) {
	sized := slices.ContainsFunc(p.view.Traces[e].Classes, func(piece render.Piece) bool { return strings.Contains(piece.Text, "size-") })
	for above := e.Parent; p.tailwind && p.view.Traces[above] != nil; above = above.Parent {
		aims := []string{"[&_svg]"}
		switch {
		case e.Kind == element.KindText && above != e.Parent:
			return
		case e.Kind == element.KindText:
			aims = []string{"placeholder"}
		case above == e.Parent:
			aims = append(aims, "[&>svg]")
		}
		if e.Kind == element.KindIcon && !sized {
			aims = append(aims, "[&_svg:not([class*='size-'])]")
		}
		pieces := p.view.Traces[above].Classes
		for i := range pieces {
			for _, aim := range aims {
				if strings.Contains(pieces[i].Text, aim) {
					p.addClasses(c, &pieces[i], given{rank: rank{tier: tierUtility, specificity: classWeight + tagWeight}, shared: strings.Contains(aim, ":not")}, aim)
				}
			}
		}
	}
}

func (p *pass) givenBy(m matched, e *element.Element, trace *render.Trace) given {
	g := given{maybe: m.maybe, rarely: m.selector.isUndecided(), rank: rank{tier: tierSheet, specificity: m.selector.specificity(), sheet: 1 + slices.Index(p.sheets, m.sheet)}}
	g.byPlace = g.rarely
	g.shared = g.specificity == 0 || p.tailwind && g.specificity < classWeight && m.layered && tagOf(e, trace) != "body"
	if m.sheet.scoped {
		g.specificity += classWeight
	}
	if m.layered {
		g.tier = tierLayer
	} else if p.dialect.Legacy { // whose utilities are in no layer either
		g.tier = tierUtility
	}
	return g
}

// block is a rule's declarations in their file.
type block struct {
	*css.Rule
	path string
	text []byte
	// quote is that of the attribute or template which holds it, or 0.
	quote byte
}

func (b block) declaration(d *css.Declaration) *declaration {
	return &declaration{path: b.path, text: b.text, name: d.Name, value: d.Value, span: d.ValueSpan, quote: b.quote, statement: d}
}

func (p *pass) addBlock(c *cascade, b block, base given) {
	for _, d := range b.Declarations {
		g := base
		g.at, g.important = d.Start, d.Important
		if d.Name == "@apply" {
			p.addClasses(c, &render.Piece{Path: b.path, Span: d.ValueSpan, Text: d.Value}, g, "")
			continue
		}
		g.settings = p.dialect.Declaration(d.Name, d.Value)
		g.declaration = b.declaration(d)
		c.add(g)
	}
}

// addNestedBlock adds a styled component's template with the media queries in it that hold.
func (p *pass) addNestedBlock(c *cascade, b block, base given) {
	p.addBlock(c, b, base)
	for _, b.Rule = range b.Rules {
		if query, ok := strings.CutPrefix(b.Prelude, "@media"); ok && p.mediaHold([]string{query}) {
			p.addNestedBlock(c, b, base)
		}
	}
}

// ownBlocks reads a tag's `style` attribute and the templates of its styled component.
func (p *pass) ownBlocks(trace *render.Trace) (blocks []block) {
	for _, piece := range trace.CSS {
		text, err := p.read(piece.Path)
		if err != nil || piece.Runtime || piece.Maybe || piece.Start == 0 || text[piece.Start-1] != piece.Quote {
			continue // not where one begins
		}
		if root, err := css.Parse(text, edit.Span{Start: piece.Start, End: closingQuote(text, piece.Start, piece.Quote)}); err == nil {
			blocks = append(blocks, block{root, piece.Path, text, piece.Quote})
		}
	}
	return blocks
}

// closingQuote finds the end of a template or attribute, past the holes in it.
func closingQuote(text []byte, at int, quote byte) int {
	for depth := 0; at < len(text) && (depth > 0 || text[at] != quote); at++ {
		switch text[at] {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	return at
}

func (p *pass) addMember(c *cascade, member render.InlineStyle) {
	g := given{rank: rank{tier: tierInline, sheet: len(*c)}, settings: style.Unknown(style.Declared(member.Name), "a run-time value")}
	if d := memberDeclaration(member); d.member != nil {
		g.declaration, g.settings = d, p.dialect.Declaration(d.name, d.value)
	}
	c.add(g)
}

// memberDeclaration has only a name for a run-time value.
func memberDeclaration(member render.InlineStyle) *declaration {
	node := member.Value
	if node == nil {
		return &declaration{name: member.Name}
	}
	d := &declaration{path: member.File.Path, text: member.File.Text, name: member.Name, value: node.Text(), span: node.Span, member: node}
	if text, ok := node.Literal(); ok {
		d.value, d.quote = text, d.text[node.Start]
	}
	return d
}

// addSizeAttributes adds the `size={16}` of an icon.
func (p *pass) addSizeAttributes(c *cascade, trace *render.Trace) {
	for _, attr := range trace.Markup.Attrs {
		facets := style.Width | style.Height
		if attr.Name == "width" || attr.Name == "height" {
			facets = style.Declared(attr.Name)
		} else if attr.Name != "size" {
			continue
		}
		if len(attr.Parts) != 1 {
			continue
		}
		span := attr.Parts[0].Span
		if expr := attr.Parts[0].Expr; expr != nil {
			span = expr.Span
		}
		d := &declaration{path: trace.File.Path, text: trace.File.Text, name: "width", value: string(span.Of(trace.File.Text)), span: span}
		settings := p.dialect.Declaration(d.name, d.value)
		for i := range settings {
			settings[i].Facets = facets
		}
		c.add(given{settings: settings, declaration: d})
	}
}
