package verify

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// typeScript is a name that tells the parser the language of code in a template.
const typeScript = "script.ts"

// parts is a file's code and its prose, wherever in scripts or markup they stand.
type parts struct {
	file *markup.File
	code []*script.Node
	// prose are the strings and the text of markup.
	prose []edit.Span
}

// partsOf finds nothing in a file that is no script or template, or that [Syntax] rejects as unreadable.
func partsOf(file string, text []byte) *parts {
	p := &parts{}
	if !markup.Handles(file) {
		return p
	}
	var err error
	if p.file, err = markup.Parse(file, text); err == nil {
		for _, program := range p.file.Scripts {
			p.readCode(program)
		}
		for _, span := range p.file.Isolated {
			p.readCode(script.Parse(typeScript, text, span))
		}
		p.readMarkup(p.file.Template)
	}
	return p
}

func (p *parts) isProse(offset int) bool {
	return slices.ContainsFunc(p.prose, func(span edit.Span) bool { return span.Start <= offset && offset < span.End })
}

func (p *parts) readCode(root *script.Node) {
	for node := range root.All() {
		p.code = append(p.code, node)
		switch {
		case node.Is("string_fragment", "jsx_text", "regex_pattern"):
			p.prose = append(p.prose, node.Span)
		case p.file.Syntax == markup.Astro && node.Is("jsx_element") && len(node.Children) == 0:
			p.readMarkup(p.file.JSX(node))
		}
	}
}

func (p *parts) readMarkup(node *markup.Node) {
	if node == nil {
		return
	}
	if node.Kind == markup.Text && !bytes.Contains(node.Of(p.file.Text), []byte("<!--")) {
		p.prose = append(p.prose, node.Span)
	}
	p.readCode(node.Expr)
	p.readCode(node.Item)
	for _, attr := range node.Attrs {
		for _, part := range attr.Parts {
			p.readValue(attr, part)
		}
	}
	for _, child := range node.Children {
		p.readMarkup(child)
	}
	p.readMarkup(node.Otherwise)
}

// readValue also reads what markup does not: Vue's handlers, and the type of a slot's props.
func (p *parts) readValue(attr *markup.Attr, part *markup.Node) {
	isVue, text := p.file.Syntax == markup.Vue, p.file.Text
	switch {
	case isVue && (strings.HasPrefix(attr.Name, "@") || strings.HasPrefix(attr.Name, "v-on:")):
		p.readCode(script.Parse(typeScript, text, part.Span))
	case isVue && strings.HasPrefix(attr.Name, "#"):
		p.readCode(script.ParseAs(typeScript, text, slices.Concat([]byte("("), part.Of(text), []byte(")=>{}")), part.Start-1).First().First().Get("parameters"))
	default:
		p.readMarkup(part)
	}
}
