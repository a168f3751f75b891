package codemod

import (
	"cmp"
	"path"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

// glyph is an icon of a library.
type glyph struct{ library, name string }

// glyphOf reads "house", which is Lucide's, or "phosphor:house".
func glyphOf(text string) (glyph, error) {
	g := glyph{"lucide", text}
	if library, name, ok := strings.Cut(text, ":"); ok {
		g = glyph{strings.ToLower(library), name}
	}
	if g.name == "" || strings.Trim(g.name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return g, element.Refuse("%q is not the name of a %s icon", g.name, g.library)
	}
	return g, nil
}

// SetIcon shows another icon: "house" for Lucide's, or "library:house". It refuses where
// the code draws from another library, which may have no icon of that name.
func SetIcon(view *render.View, icon *element.Element, name string) (edit.Patch, error) {
	trace, err := traceOf(view, icon)
	if err = cmp.Or(err, ensureSingle(view, icon)); err != nil {
		return nil, err
	}
	g, err := glyphOf(name)
	if err != nil {
		return nil, err
	}
	if icon.Kind != element.KindIcon || len(trace.Text) != 1 || trace.Text[0].Runtime || trace.Text[0].Path == "" {
		return nil, element.Refuse("the icon at %s is chosen at run time; change it there", where(trace.File, trace.Markup.Start))
	}
	piece := trace.Text[0]
	foreign := element.Refuse("the icon at %s does not come from %s, so its new name is not known; change it there", where(trace.File, trace.Markup.Start), g.library)
	if piece.Quoting != render.InName {
		text, ok := g.inString(trace, piece)
		if !ok {
			return nil, foreign
		}
		splice, err := respell(trace, piece, text)
		return edit.Patch{piece.Path: {splice}}, err
	}
	f := fileOf(trace, piece.Path)
	if f == nil {
		return nil, element.Refuse("the icon is named in %s; change it there", piece.Path)
	}
	old := string(piece.Of(f.Text))
	tag, needs, ok := g.asComponent(f, old, f)
	if !ok {
		return nil, foreign
	}
	// The < is replaced too, as that is where a template's use of a name is recorded.
	splices := []edit.Splice{edit.Replace(piece.Span, tag)}
	if node := trace.Markup; f == trace.File && node.Start+1 == piece.Start {
		splices[0] = edit.Replace(edit.Span{Start: node.Start, End: piece.End}, "<"+tag)
		if node.Inner != (edit.Span{}) {
			splices = append(splices, edit.Replace(edit.Span{Start: node.Inner.End, End: node.End}, "</"+tag+">"))
		}
	}
	return withImports(f, splices, needs...)
}

// inString respells a name such as i-lucide-x or lucide:x.
func (g glyph) inString(trace *render.Trace, piece render.Piece) (text string, ok bool) {
	set := g.library
	if set == "phosphor" {
		set = "ph"
	}
	for _, prefix := range []string{"i-" + set + "-", "i-" + set + ":", set + ":", "icon-[" + set + "--"} {
		if strings.HasPrefix(piece.Text, prefix) {
			return prefix + g.name, true
		}
	}
	return g.name, trace.Markup.Attr("data-"+g.library) != nil
}

// asComponent names the glyph for use in a file the way that another file, or the same, names a sibling of it.
func (g glyph) asComponent(model *markup.File, sibling string, f *markup.File) (tag string, needs []need, ok bool) {
	if model.Syntax == markup.Vue && strings.Contains(sibling, "-") {
		sibling = pascal(sibling)
	}
	source, isImported := importOf(model, sibling)
	if !isImported { // Nuxt imports these itself
		return pascal(g.library + "-" + g.name), nil, model.Syntax == markup.Vue && strings.HasPrefix(sibling, pascal(g.library))
	}
	prefix := ""
	switch exported := strings.Fields(source.node.Text())[0]; {
	case source.from == "react-icons/lu" && g.library == "lucide", source.from == "react-icons/fi" && g.library == "feather":
		prefix = capitalized(path.Base(source.from))
	case !strings.Contains(source.from, g.library) || source.node.Is("namespace_import"):
		return "", nil, false
	case strings.HasPrefix(exported, "Icon"):
		prefix = "Icon"
	}
	n := need{name: prefix + pascal(g.name), from: rebased(source.from, model, f), isNamed: source.node.Is("import_specifier")}
	if !n.isNamed { // each icon is a module
		n.from = n.from[:strings.LastIndex(n.from, "/")+1] + g.name + path.Ext(n.from)
	}
	exported := n.name
	for _, have := range importsIn(f) {
		if have.from == n.from && (!n.isNamed || strings.TrimSuffix(have.node.Children[0].Text(), "Icon") == exported) {
			return have.name, []need{{name: have.name, from: have.from}}, true
		}
	}
	_, isTaken := importOf(f, n.name)
	if isTaken || namesIn(f).isUsed(n.name, nil) || strings.HasSuffix(sibling, "Icon") {
		n.name += "Icon"
	}
	if n.clause = n.name; n.isNamed && n.name != exported && !strings.HasSuffix(source.node.Children[0].Text(), "Icon") {
		n.clause = exported + " as " + n.name
	}
	return n.name, []need{n}, n.isNamed || strings.Contains(source.from, "/")
}
