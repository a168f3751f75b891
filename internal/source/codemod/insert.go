package codemod

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// Spell returns the tag and the attributes that style a design element, as HTML writes them:
// `class="…"` or `style="…"`. An empty tag means div or span; an icon's is ignored.
type Spell func(*element.Element) (tag, attrs string, err error)

// Instance says that an element of a new subtree is another use of a component that the code already shows.
type Instance struct {
	// Of is the design's element; Like is the root of an existing use, in View.
	Of, Like *element.Element
	View     *render.View
}

// Insert writes a design's subtree into parent, after one of its children or first if after is
// nil. It writes all of it or refuses. An instance is a copy of the existing call, as by [Clone].
func Insert(view *render.View, parent, after, subtree *element.Element, spell Spell, instances ...Instance) (edit.Patch, error) {
	target, err := gapIn(view, parent, after)
	if err != nil {
		return nil, err
	}
	w := writer{view: view, target: target, spell: spell, instances: instances}
	text, err := w.write(subtree, "")
	if err != nil {
		return nil, err
	}
	return withImports(target.file, []edit.Splice{target.fill(text, "")}, w.needs...)
}

type writer struct {
	view      *render.View
	target    gap
	spell     Spell
	instances []Instance
	needs     []need
}

func (w *writer) write(e *element.Element, indent string) (string, error) {
	if i := slices.IndexFunc(w.instances, func(instance Instance) bool { return instance.Of == e }); i >= 0 {
		return w.call(w.instances[i], indent)
	}
	if e.Kind == element.KindVector {
		return "", element.Refuse("%s is a vector drawing, which has no plain counterpart in code", e.Label())
	}
	f := w.target.file
	tag, attrs, err := w.spell(e)
	if err != nil {
		return "", err
	}
	if attrs = strings.TrimSpace(attrs); attrs != "" {
		attrs = " " + attrs
	}
	if f.Syntax == markup.JSX {
		attrs = asJSX(attrs)
	}
	var inner string
	switch e.Kind {
	case element.KindIcon:
		return w.icon(e, attrs)
	case element.KindText:
		tag, inner = cmp.Or(tag, "span"), inMarkup(f, e.Get(element.Content).Text)
	default:
		tag = cmp.Or(tag, "div")
		deeper := indent + indentStep(f)
		for _, child := range e.Children {
			text, err := w.write(child, deeper)
			if err != nil {
				return "", err
			}
			inner += edit.Newline(f.Text) + deeper + text
		}
		if inner != "" {
			inner += edit.Newline(f.Text) + indent
		}
	}
	if inner == "" && (markup.IsVoid(tag) || f.Syntax == markup.JSX) {
		return "<" + tag + attrs + " />", nil
	}
	return "<" + tag + attrs + ">" + inner + "</" + tag + ">", nil
}

// asJSX respells HTML attributes. Those that are JSX already stay as they are.
func asJSX(attrs string) string {
	const opening = "<x"
	f, err := markup.Parse("attributes.astro", []byte(opening+attrs+" />"))
	if err != nil {
		return attrs // checking the edited file reports it
	}
	var out strings.Builder
	for _, attr := range f.Template.Children[0].Attrs {
		text := string(attr.Of(f.Text))
		if attr.Name == "class" {
			text = "className" + strings.TrimPrefix(text, "class")
		} else if attr.Name == "style" && attr.Quote != 0 {
			text = "style={{ " + styleMembers(attr.Parts[0].Text) + " }}"
		}
		out.WriteString(" " + text)
	}
	return out.String()
}

func styleMembers(declarations string) string {
	var members []string
	for declaration := range strings.SplitSeq(declarations, ";") {
		if name, value, ok := strings.Cut(strings.TrimSpace(declaration), ":"); ok {
			first, rest, _ := strings.Cut(name, "-")
			members = append(members, first+pascal(rest)+": "+script.Quote(strings.TrimSpace(value), '"'))
		}
	}
	return strings.Join(members, ", ")
}

// icon writes an icon the way that the page draws its others, those of the same file first.
func (w *writer) icon(e *element.Element, attrs string) (string, error) {
	g, err := glyphOf(e.Get(element.Icon).Text)
	if err != nil {
		return "", err
	}
	f := w.target.file
	for _, isLocal := range []bool{true, false} {
		for other := range w.view.Root.All() {
			trace := w.view.Traces[other]
			if other.Kind != element.KindIcon || len(trace.Text) != 1 || (trace.File == f) != isLocal || trace.File.Syntax != f.Syntax {
				continue
			}
			if text, ok := w.iconLike(trace, g, attrs); ok {
				return text, nil
			}
		}
	}
	return "", element.Refuse("the page shows no %s icon to tell how %s would be written; add it by hand", g.library, e.Label())
}

func (w *writer) iconLike(trace *render.Trace, g glyph, attrs string) (string, bool) {
	f, piece, tag := w.target.file, trace.Text[0], trace.Markup.Tag
	if model := fileOf(trace, piece.Path); piece.Quoting == render.InName && model != nil {
		tag, needs, ok := g.asComponent(model, string(piece.Of(model.Text)), f)
		if ok {
			w.needs = append(w.needs, needs...)
		}
		return "<" + tag + attrs + " />", ok
	}
	name, ok := g.inString(trace, piece)
	i := slices.IndexFunc(trace.Markup.Attrs, func(attr *markup.Attr) bool {
		return slices.Contains([]string{"name", "icon", "data-" + g.library}, attr.Name)
	})
	if !ok || i < 0 || tag != "i" && !strings.HasSuffix(strings.ToLower(tag), "icon") {
		return "", false
	}
	if source, ok := importOf(trace.File, tag); ok {
		w.needs = append(w.needs, source.needIn(trace.File, f))
	}
	opening := "<" + tag + " " + trace.Markup.Attrs[i].Name + `="` + name + `"` + attrs
	if f.Syntax == markup.HTML || tag == "i" {
		return opening + "></" + tag + ">", true
	}
	return opening + " />", true
}

func (w *writer) call(instance Instance, indent string) (string, error) {
	trace, err := traceOf(instance.View, instance.Like)
	if err != nil {
		return "", err
	}
	site, f := sitesOf(trace)[0], w.target.file
	at := where(site.File, site.Markup.Start)
	if site.File.Syntax != f.Syntax {
		return "", element.Refuse("the use of %s at %s is in another language than %s; add it by hand", instance.Of.Label(), at, f.Path)
	}
	c, err := copyOf(instance.View, instance.Like, site)
	if err != nil {
		return "", err
	}
	names := namesIn(site.File)
	name, isStranded := names.stranded(c.Span, c.splices, w.target.Start)
	if site.File.Path != f.Path {
		name, isStranded = w.borrow(c, names)
	}
	if isStranded {
		return "", element.Refuse("a copy of %s from %s would need %s, which its new place does not have; add it by hand", instance.Of.Label(), at, name)
	}
	text, err := c.text()
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", edit.Newline(f.Text))
	return reindented(text, edit.Indent(site.File.Text, c.Start), indent), err
}

// borrow notes the imports that a copy from another file needs, or returns a name that no import gives.
func (w *writer) borrow(c *duplicate, names *names) (name string, isStranded bool) {
	for _, use := range names.uses {
		isBoundInside := slices.ContainsFunc(names.bindings, func(b binding) bool {
			return b.name == use.name && !b.isCondition && c.Holds(b.Span) && !isCut(b.Span, c.splices)
		})
		if use.name == "" || !c.Holds(use.Span) || isCut(use.Span, c.splices) || isBoundInside {
			continue
		}
		isTag := c.file.Text[use.Start] == '<' || strings.Contains("</", string(c.file.Text[use.Start-1]))
		if source, ok := importOf(c.file, use.name); ok {
			w.needs = append(w.needs, source.needIn(c.file, w.target.file))
		} else if !isTag || c.file.Syntax != markup.Vue && unicode.IsUpper(rune(use.name[0])) { // Vue's may be global
			return use.name, true
		}
	}
	return "", false
}
