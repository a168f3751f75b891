package codemod

import (
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// feedsLogic returns the variable that a piece is one possible value of, as in `const tab = chosen ?? "all"`,
// if the code does more with it than show it. What then depends on the words is only known at run time.
func feedsLogic(trace *render.Trace, piece render.Piece) (name string, feeds bool) {
	file := fileOf(trace, piece.Path)
	if file == nil || piece.Quoting != render.InScript {
		return "", false
	}
	for _, program := range file.Scripts {
		for n := range program.All() {
			if n.Is("string") && n.Holds(piece.Span) {
				variable := choosing(n)
				return variable.Text(), variable != nil && isComputedWith(variable)
			}
		}
	}
	return "", false
}

// choosing returns the name of the variable that takes a value under some condition, or nil.
func choosing(value *script.Node) *script.Node {
	whole := value
	for whole.Parent.Is("ternary_expression", "parenthesized_expression") ||
		whole.Parent.Is("binary_expression") && (whole.Parent.Operator() == "??" || whole.Parent.Operator() == "||") {
		whole = whole.Parent
	}
	if name := whole.Parent.Get("name"); whole != value && whole.Parent.Is("variable_declarator") && name.Is("identifier") {
		return name
	}
	return nil
}

func isComputedWith(variable *script.Node) bool {
	block := variable.Parent.Parent.Parent
	for n := range block.All() {
		if n != variable && n.Is("identifier", "shorthand_property_identifier") && n.Text() == variable.Text() && !n.Parent.Is("jsx_expression") {
			return true
		}
	}
	return false
}
