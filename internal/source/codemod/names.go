package codemod

import (
	"slices"
	"strings"
	"sync/atomic"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// mention is a name at a place.
type mention struct {
	edit.Span
	name string
}

// binding gives a name its meaning: a local declaration, or a condition, since under
// `user && …` user is another thing than outside.
type binding struct {
	mention
	reach       edit.Span
	isCondition bool
}

// names is what a file's code and markup refer to, and what gives those names their meaning.
type names struct {
	file *markup.File
	// uses leave out import statements. They err towards too many: a declaration counts too.
	uses     []mention
	bindings []binding
}

// lastNames serves the many edits that are planned on one version of a file.
var lastNames atomic.Pointer[names]

func namesIn(f *markup.File) *names {
	if last := lastNames.Load(); last != nil && last.file == f {
		return last
	}
	n := &names{file: f}
	for _, program := range f.Scripts {
		n.readCode(program)
	}
	n.readMarkup(f.Template)
	lastNames.Store(n)
	return n
}

func isName(code *script.Node) bool {
	return code.Is("identifier", "type_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")
}

func (n *names) readCode(code *script.Node) {
	switch {
	case code == nil || code.Is("import_statement"):
		return
	case isName(code):
		n.uses = append(n.uses, mention{code.Span, code.Text()})
	case code.Is("variable_declarator") && code.Parent.Parent.Is("statement_block"):
		n.bind(code.Get("name"), code.Parent.Parent.Span)
	case code.Is("function_declaration") && code.Parent.Is("statement_block"):
		n.bind(code.Get("name"), code.Parent.Span)
	case n.file.Syntax == markup.Astro:
		n.readMarkup(n.file.JSX(code))
	}
	if code.Field == "parameters" || code.Field == "parameter" {
		n.bind(code, code.Parent.Span)
	}
	if code.Field == "consequence" || code.Field == "alternative" {
		n.guard(code.Parent.Get("condition"), code.Span)
	} else if isGuarded(code) {
		n.guard(code.Parent.Get("left"), code.Span)
	}
	for _, child := range code.Children {
		n.readCode(child)
	}
}

// isGuarded reports whether code is the right side of an &&.
func isGuarded(code *script.Node) bool {
	if code.Field != "right" || !code.Parent.Is("binary_expression") {
		return false
	}
	whole := code.Parent
	operator := whole.Text()[whole.Get("left").End-whole.Start : code.Start-whole.Start]
	return strings.Contains(operator, "&&")
}

func (n *names) readMarkup(node *markup.Node) {
	if node == nil {
		return
	}
	if node.Kind == markup.Element || node.Kind == markup.Fragment {
		tag, _, _ := strings.Cut(node.Tag, ".")
		if n.file.Syntax == markup.Vue && strings.Contains(tag, "-") {
			tag = pascal(tag)
		}
		n.uses = append(n.uses, mention{edit.Span{Start: node.Start, End: node.Start + 1}, tag})
	}
	n.readCode(node.Expr)
	switch node.Kind {
	case markup.Each, markup.Snippet:
		n.bind(node.Item, node.Span)
		n.bind(node.Index, node.Span)
	case markup.Const:
		n.bind(node.Item, node.Parent.Span)
	case markup.Branch:
		for _, branch := range node.Parent.Children {
			n.guard(branch.Expr, node.Span)
		}
	}
	for _, attr := range node.Attrs {
		n.readAttr(node, attr)
	}
	for _, child := range node.Children {
		n.readMarkup(child)
	}
	n.readMarkup(node.Otherwise)
}

func (n *names) readAttr(node *markup.Node, attr *markup.Attr) {
	directive, argument, _ := strings.Cut(attr.Name, ":")
	unparsed := argument // as in use:tooltip
	for _, part := range attr.Parts {
		switch {
		case strings.HasPrefix(attr.Name, "#") || directive == "let":
			n.bind(part.Expr, node.Inner)
		case part.Kind == markup.Expression:
			n.readCode(part.Expr)
		case strings.HasPrefix(attr.Name, "@") || directive == "v-on":
			unparsed = part.Text
		}
	}
	if directive == "let" {
		n.bindings = append(n.bindings, binding{mention{attr.Span, argument}, node.Inner, false})
	}
	for name := range strings.FieldsFuncSeq(unparsed, func(r rune) bool { return !isNameRune(r) }) {
		n.uses = append(n.uses, mention{attr.Span, name})
	}
}

func (n *names) bind(pattern *script.Node, reach edit.Span) { n.add(pattern, reach, false) }

func (n *names) guard(condition *script.Node, reach edit.Span) { n.add(condition, reach, true) }

func (n *names) add(root *script.Node, reach edit.Span, isCondition bool) {
	for code := range root.All() {
		if isName(code) {
			n.bindings = append(n.bindings, binding{mention{code.Span, code.Text()}, reach, isCondition})
		}
	}
}

// stranded returns a name that the code in span, less the parts that are cut, takes from
// around it and that would not mean the same at another offset.
func (n *names) stranded(span edit.Span, cut []edit.Splice, at int) (name string, found bool) {
	for _, use := range n.uses {
		if !span.Holds(use.Span) || isCut(use.Span, cut) {
			continue
		}
		for _, binding := range n.bindings {
			goesAlong := span.Holds(binding.Span) && !isCut(binding.Span, cut)
			reachesTarget := binding.reach.Start < at && at < binding.reach.End
			if binding.name == use.name && !goesAlong && binding.reach.Holds(use.Span) != reachesTarget {
				return use.name, true
			}
		}
	}
	return "", false
}

// isUsed reports whether anything refers to a name, other than in the parts that are cut.
func (n *names) isUsed(name string, cut []edit.Splice) bool {
	return slices.ContainsFunc(n.uses, func(use mention) bool {
		// $name reads a Svelte store.
		return (use.name == name || strings.TrimPrefix(use.name, "$") == name) && !isCut(use.Span, cut)
	})
}

func isCut(span edit.Span, cut []edit.Splice) bool {
	return slices.ContainsFunc(cut, func(splice edit.Splice) bool { return splice.Holds(span) })
}
