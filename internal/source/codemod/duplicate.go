package codemod

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// duplicate is a span of a file, and what differs in a copy of it.
type duplicate struct {
	file *markup.File
	edit.Span
	splices []edit.Splice
	// open names the fields that the copy cannot take from the original.
	open []string
}

// change adds a splice unless it lies outside the copy or in a part that is already replaced.
func (d *duplicate) change(f *markup.File, splice edit.Splice) {
	if f.Path == d.file.Path && d.Holds(splice.Span) && !isCut(splice.Span, d.splices) {
		d.splices = append(slices.DeleteFunc(d.splices, func(s edit.Splice) bool { return splice.Holds(s.Span) }), splice)
	}
}

func (d *duplicate) text() (string, error) { return spliced(d.file.Text, d.Span, d.splices) }

func copyOf(view *render.View, like *element.Element, site render.Place) (*duplicate, error) {
	d := &duplicate{file: site.File, Span: site.Markup.Span}
	for outer := site.Markup.Parent; outer != nil && outer.Span == d.Span; outer = outer.Parent {
		if outer.Directive != (edit.Span{}) {
			d.change(d.file, removeAttr(d.file, outer.Directive))
		}
	}
	d.ownTexts(view, like)
	d.ownAttrs(site.Markup, false)
	fields := attrsIn(d.file, site.Markup, "")
	if seat := seatOf(site); seat != nil {
		for _, sibling := range seat.Parent.Children {
			if sibling != seat {
				fields = append(fields, attrsIn(d.file, sibling, "")...)
			}
		}
	}
	return d, d.ownFields(view, like, fields)
}

// ownAttrs drops behaviour and renames ids. The keys of a loop inside the copy are its own already.
func (d *duplicate) ownAttrs(node *markup.Node, inLoop bool) {
	for _, attr := range node.Attrs {
		isLiteral := len(attr.Parts) == 1 && attr.Parts[0].Kind == markup.Text
		switch isID := attr.Name == "id" || attr.Name == "data-testid" || attr.Name == "key" && !inLoop; {
		case isBehaviour(attr.Name):
			d.change(d.file, removeAttr(d.file, attr.Span))
			d.leaveOpen(attr.Name)
		case strings.HasPrefix(attr.Name, "data-i18n"), isID && !isLiteral:
			d.change(d.file, removeAttr(d.file, attr.Span))
		case isLiteral && (isID || d.refersToOwnID(attr)):
			value := attr.Parts[0]
			d.change(d.file, edit.Replace(value.Span, unique(d.file, string(value.Of(d.file.Text)))))
		}
	}
	for _, child := range node.Children {
		d.ownAttrs(child, inLoop || node.Kind == markup.Each)
	}
	for code := range node.Expr.All() {
		if inner := d.file.JSX(code); inner != nil && inner.Parent == nil {
			d.ownAttrs(inner, inLoop || node.Expr.Is("call_expression"))
		}
	}
}

func (d *duplicate) refersToOwnID(attr *markup.Attr) bool {
	return slices.Contains([]string{"for", "htmlFor", "aria-labelledby", "aria-describedby", "aria-controls"}, attr.Name) &&
		bytes.Contains(d.Of(d.file.Text), []byte("id="+string(attr.Quote)+attr.Parts[0].Text+string(attr.Quote)))
}

// isBehaviour reports whether an attribute or member is a handler, a ref or a binding.
func isBehaviour(name string) bool {
	event, isOn := strings.CutPrefix(name, "on")
	opensWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(event, prefix) })
	}
	if isOn && event != "" {
		return unicode.IsUpper(rune(event[0])) ||
			opensWith(":", "click", "dblclick", "change", "input", "submit", "key", "mouse", "pointer", "touch", "drag", "drop", "focus", "blur", "scroll", "load", "error")
	}
	return name == "ref" || opensWith("@", "v-on:", "v-model", "bind:")
}

// unique returns an id that the file does not hold yet.
func unique(f *markup.File, id string) string {
	for n := 2; ; n++ {
		if fresh := id + "-" + strconv.Itoa(n); !bytes.Contains(f.Text, []byte(fresh)) {
			return fresh
		}
	}
}

// ownTexts turns each text that is written elsewhere, or only known at run time, into a literal in the copy.
func (d *duplicate) ownTexts(view *render.View, like *element.Element) {
	for e := range like.All() {
		trace := view.Traces[e]
		isOwn := func(p render.Piece) bool { return !p.Runtime && !p.Maybe && p.Path == d.file.Path && d.Holds(p.Span) }
		if e.Kind != element.KindText || trace == nil || !slices.ContainsFunc(trace.Text, func(p render.Piece) bool { return !isOwn(p) }) || isListed(view, e, like) {
			continue
		}
		var inputs []input
		if trace.Markup.Attr("data-i18n") != nil {
			d.change(trace.File, edit.Replace(trace.Markup.Inner, inMarkup(trace.File, shownText(trace))))
		} else if isProp(view, e) {
			inputs = propInputs(trace, e.Kind)
		} else {
			d.change(trace.File, edit.Replace(spanOf(trace), inMarkup(trace.File, shownText(trace))))
			inputs = inputsOf(trace, lastName(trace.Run[0].Expr))
		}
		for _, in := range inputs {
			if in.attr != nil {
				d.change(in.file, edit.Replace(in.attr.Span, in.attr.Name+"="+attributeValue(in.file, shownText(trace), '"')))
			} else if value := in.pair.Get("value"); value.Is("call_expression", "identifier", "member_expression") {
				d.change(in.file, edit.Replace(value.Span, script.Quote(shownText(trace), quoteIn(in.pair.Parent))))
			}
		}
	}
}

// isListed reports whether e comes from a list inside like, whose template the copy keeps.
func isListed(view *render.View, e, like *element.Element) bool {
	isRepeated := func(e *element.Element) bool { return e.Source != nil && e.Source.Repeated }
	for ; e != like; e = e.Parent {
		if isRepeated(e) && !isRepeated(like) || len(view.Traces[e].Entries) > len(view.Traces[like].Entries) {
			return true
		}
	}
	return false
}

// shownText is a run's text without its run-time parts; never empty, so that the copy still has the run.
func shownText(trace *render.Trace) string {
	if text := strings.Trim(phrase(trace.Text).text(), " "); text != "" {
		return text
	}
	return "Text"
}

// quoteIn returns the quote of the first string in code.
func quoteIn(code *script.Node) byte {
	for n := range code.All() {
		if n.Is("string") {
			return n.Text()[0]
		}
	}
	return '"'
}
