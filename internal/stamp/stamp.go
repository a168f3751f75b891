// Package stamp marks the DOM tags of a source file with where they are written, so that the running
// page can say where an element came from. The marked text is only served, never saved. Start at [Add].
package stamp

import (
	"fmt"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/page"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// Add returns text with a [page.StampAttribute] on each DOM tag, and every line where it was.
// A file that does not parse comes back as it is.
func Add(path string, text []byte) []byte {
	if !markup.Handles(path) {
		return text
	}
	file, err := markup.Parse(path, text)
	if err != nil {
		return text
	}
	s := stamper{File: file, version: page.Version(text), seen: map[*markup.Node]bool{}}
	s.visit(file.Template)
	for _, program := range file.Scripts {
		s.visitScript(program)
	}
	stamped, err := edit.Apply(text, s.splices...)
	if err != nil || len(s.splices) == 0 || markup.Check(path, stamped) != nil {
		return text
	}
	return stamped
}

// At returns the stamp of the tag that starts at a byte of one version of a file.
func At(path, version string, text []byte, start int) page.Stamp {
	return page.Stamp{File: path, Line: edit.Line(text, start), Column: start - edit.LineStart(text, start) + 1, Version: version}
}

type stamper struct {
	*markup.File
	version string
	seen    map[*markup.Node]bool
	splices []edit.Splice
}

func (s *stamper) visit(node *markup.Node) {
	if node == nil || s.seen[node] {
		return
	}
	s.seen[node] = true
	if isDOM(s.File, node) && node.Attr(page.StampAttribute) == nil {
		s.stamp(node)
	}
	for _, attr := range node.Attrs {
		for _, part := range attr.Parts {
			s.visit(part)
		}
	}
	for _, child := range node.Children {
		s.visit(child)
	}
	s.visit(node.Otherwise)
	if s.Syntax == markup.Astro && node.Expr != nil {
		s.visitScript(node.Expr)
	}
}

func (s *stamper) visitScript(root *script.Node) {
	for n := range root.All() {
		s.visit(s.JSX(n))
	}
}

func (s *stamper) stamp(node *markup.Node) {
	stamp := At(s.Path, s.version, s.Text, node.Start)
	s.splices = append(s.splices, edit.Insert(lastPlace(node), fmt.Sprintf(` %s="%s"`, page.StampAttribute, escape(stamp.String()))))
}

// lastPlace is after every attribute, where no spread overrides the stamp.
func lastPlace(node *markup.Node) int {
	if !node.Script.Is("jsx_element", "jsx_self_closing_element") || len(node.Script.Children) == 0 {
		return node.AttrsEnd
	}
	// In JSX, AttrsEnd may be the end of a line comment.
	if len(node.Attrs) > 0 {
		return node.Attrs[len(node.Attrs)-1].End
	}
	return node.Start + len("<"+node.Tag)
}

// escape spells as an entity whatever some syntax would read as more than text.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if r < ' ' || strings.ContainsRune("&\"'`<>{}$\\\u2028\u2029", r) {
			fmt.Fprintf(&escaped, "&#%d;", r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
