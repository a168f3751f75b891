package codemod

import (
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// unit is source that can change places with its siblings: a node of markup, a run of text or a data entry.
type unit struct {
	file *markup.File
	edit.Span
	// Either parent or list holds the unit.
	parent *markup.Node
	list   *script.Node
}

func (u unit) isBeside(other unit) bool { return u.parent == other.parent && u.list == other.list }

// unitsOf returns all the units that an element is shown by: its entries, then its markup, each outermost first.
func unitsOf(trace *render.Trace) (units []unit) {
	if trace == nil || trace.Markup == nil {
		return nil
	}
	for i, place := range append([]render.Place{trace.Place}, placesOf(trace.Calls)...) {
		for node := place.Markup; node != nil; node = place.File.Around(node) {
			if !hasSiblings(place.File, node) {
				continue
			}
			u := unit{file: place.File, Span: node.Span, parent: node.Parent}
			if i == 0 && node == place.Markup {
				u.Span = spanOf(trace)
			}
			units = append(units, u)
		}
	}
	for _, entry := range trace.Entries {
		if item := listed(entry); item != nil {
			units = append(units, unit{file: entry.File, Span: item.Span, list: item.Parent})
		}
	}
	slices.Reverse(units)
	return units
}

func placesOf(calls []render.Call) (places []render.Place) {
	for _, call := range calls {
		places = append(places, call.Place)
	}
	return places
}

// sitesOf returns the markup that shows nothing but the element, outermost first: the calls
// that it is the root of, then its own.
func sitesOf(trace *render.Trace) []render.Place {
	sites := []render.Place{trace.Place}
	for _, call := range trace.Calls {
		if call.IsRoot {
			sites = append(sites, call.Place)
		}
	}
	slices.Reverse(sites)
	return sites
}

// hasSiblings reports whether other markup may be written beside a node.
func hasSiblings(f *markup.File, node *markup.Node) bool {
	switch parent := node.Parent; {
	case parent == nil || parent.Kind == markup.Choice || node.End <= parent.AttrsEnd || lendsItself(parent):
		return false
	case parent.Kind == markup.Branch || parent.Kind == markup.Each:
		return f.Syntax != markup.Vue
	default:
		return true
	}
}

// listed returns an entry as its list holds it, with any brackets or cast; nil if it is in no list.
func listed(entry render.Entry) *script.Node {
	item := wrapped(entry.Item)
	if item.Parent.Is("pair") {
		item = item.Parent
	}
	if !item.Parent.Is("array", "object") {
		return nil
	}
	return item
}

func wrapped(code *script.Node) *script.Node {
	for code.Parent.Is("parenthesized_expression", "as_expression", "satisfies_expression") {
		code = code.Parent
	}
	return code
}

// spanOf returns the element's own markup.
func spanOf(trace *render.Trace) edit.Span {
	if len(trace.Run) > 0 {
		return runSpan(trace.Run)
	}
	return trace.Markup.Span
}

// runSpan leaves out the spaces at the ends of a run.
func runSpan(run []*markup.Node) edit.Span {
	if words := slices.DeleteFunc(slices.Clone(run), isSpacer); len(words) > 0 {
		run = words
	}
	return hull(run[0].Span, run[len(run)-1].Span)
}

func isSpacer(node *markup.Node) bool {
	text, isLiteral := node.Expr.Literal()
	return node.Kind == markup.Text && node.Start == node.End || node.Kind == markup.Expression && isLiteral && strings.Trim(text, " ") == ""
}

// extent returns the outermost node that shows nothing but node: with its own condition or loop.
func extent(f *markup.File, node *markup.Node) *markup.Node {
	for {
		outer := node.Parent
		if outer == nil && node.Script != nil {
			outer = f.Holder(codeExtent(node.Script))
		} else if outer != nil && !onlyWraps(f, outer) {
			outer = nil
		}
		if outer == nil {
			return node
		}
		node = outer
	}
}

func onlyWraps(f *markup.File, node *markup.Node) bool {
	return len(node.Children) == 1 && node != f.Template && node.Otherwise == nil && !isSlotContent(node) &&
		(node.Kind != markup.Element || lendsItself(node))
}

// lendsItself reports whether a component takes exactly one child, and shows as that child.
func lendsItself(node *markup.Node) bool {
	return node.Attr("asChild") != nil || node.Attr("as-child") != nil
}

// isSlotContent reports whether a node only names the slot that its children go to.
func isSlotContent(node *markup.Node) bool {
	return node.Kind == markup.Snippet || node.Kind == markup.Fragment &&
		slices.ContainsFunc(node.Attrs, func(attr *markup.Attr) bool { return strings.HasPrefix(attr.Name, "#") || attr.Name == "slot" })
}

// codeExtent returns the outermost expression whose only markup is code.
func codeExtent(code *script.Node) *script.Node {
	for {
		code = wrapped(code)
		switch call := mapping(code); {
		case isGuarded(code), isArm(code) && showsNothing(otherArm(code)):
			code = code.Parent
		case call != nil:
			code = call
		default:
			return code
		}
	}
}

func isArm(code *script.Node) bool {
	return code.Parent.Is("ternary_expression") && code.Field != "condition"
}

func otherArm(arm *script.Node) *script.Node {
	if arm.Field == "consequence" {
		return arm.Parent.Get("alternative")
	}
	return arm.Parent.Get("consequence")
}

func showsNothing(code *script.Node) bool {
	text, isLiteral := code.Literal()
	return code.Is("null", "undefined", "false") || isLiteral && text == ""
}

// mapping returns the call of .map whose callback yields only code, or nil.
func mapping(code *script.Node) *script.Node {
	if code.Parent.Is("return_statement") && code.Parent.Parent.Is("statement_block") {
		code = code.Parent.Parent
		if slices.ContainsFunc(code.Children, func(statement *script.Node) bool { return statement.Is("if_statement", "switch_statement") }) {
			return nil
		}
	}
	if code.Field != "body" || !code.Parent.Parent.Is("arguments") {
		return nil
	}
	if call := code.Parent.Parent.Parent; call.Get("function").Get("property").Text() == "map" {
		return call
	}
	return nil
}
