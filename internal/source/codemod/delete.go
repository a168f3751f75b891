package codemod

import (
	"cmp"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// Delete returns the ways to remove an element, most specific first: its data entry, the prop
// that switches it on, the calls that it is the root of, and last its own markup, which other
// instances may share. Its own condition or loop goes with it, and so do imports that only it used.
func Delete(view *render.View, e *element.Element) (patches []edit.Patch, err error) {
	trace, err := traceOf(view, e)
	if err = cmp.Or(err, ensureSingle(view, e)); err != nil {
		return nil, err
	}
	offer := func(f *markup.File, splices ...edit.Splice) {
		patch, _ := withImports(f, splices) // only an added import can fail
		patches = append(patches, patch)
	}
	offerItem := func(f *markup.File, item *script.Node) {
		offer(f, removeItems(f, item.Parent, func(other *script.Node) bool { return other == item })...)
	}
	offerInputs := func(inputs []input) {
		for _, in := range slices.Backward(inputs) {
			if in.attr != nil {
				offer(in.file, removeAttr(in.file, in.attr.Span))
			} else {
				offerItem(in.file, in.pair)
			}
		}
	}
	if isProp(view, e) {
		if offerInputs(propInputs(trace, e.Kind)); len(patches) == 0 {
			return nil, element.Refuse("it is not clear which prop gives %s what it shows; remove it there", where(trace.File, trace.Markup.Start))
		}
		return patches, nil
	}
	for _, entry := range slices.Backward(trace.Entries) {
		// TypeScript could not tell what an emptied list holds, so the last entry stays and its loop goes.
		if item := listed(entry); entry.IsRoot && item != nil && len(item.Parent.Children) > 1 {
			offerItem(entry.File, item)
		}
	}
	for _, site := range sitesOf(trace) {
		if !isInRuntimeList(e) { // where the prop only passes on each row's data
			offerInputs(inputsOf(trace, lastName(switchOf(site, e))))
		}
		splice, refusal := removal(site, trace)
		if err = cmp.Or(err, refusal); refusal == nil {
			offer(site.File, splice)
		}
	}
	if len(patches) > 0 {
		return patches, nil
	}
	return nil, err
}

func isInRuntimeList(e *element.Element) bool {
	return e != nil && (e.Source.Repeated || isInRuntimeList(e.Parent))
}

// switchOf returns the value without which a site shows nothing, or nil.
func switchOf(site render.Place, e *element.Element) *script.Node {
	switch node := site.Markup; {
	case e.Kind == element.KindText:
		return nil
	case node.Parent == nil && node.Script != nil && isGuarded(wrapped(node.Script)):
		return wrapped(node.Script).Parent.Get("left")
	case node.Parent != nil && node.Parent.Kind == markup.Branch && len(node.Parent.Children) == 1:
		return node.Parent.Expr
	default:
		return nil
	}
}

func removal(site render.Place, trace *render.Trace) (edit.Splice, error) {
	f := site.File
	if site == trace.Place && len(trace.Run) > 0 {
		return removeMarkup(f, spanOf(trace)), nil
	}
	switch node := extent(f, site.Markup); {
	case node.Parent == nil && node.Script != nil && isArm(codeExtent(node.Script)):
		return edit.Replace(codeExtent(node.Script).Span, "null"), nil
	case node.Kind == markup.Branch:
		return branchRemoval(f, node)
	case hasSiblings(f, node) && (node.Parent != f.Template || len(f.Template.Children) > 1):
		return removeMarkup(f, node.Span), nil
	default:
		return edit.Splice{}, element.Refuse("the markup at %s is all that its component or prop holds; remove what uses it", where(f, node.Start))
	}
}

// branchRemoval takes one branch out of several, so that each of the others shows when it did before.
func branchRemoval(f *markup.File, branch *markup.Node) (edit.Splice, error) {
	isLast := slices.Index(branch.Parent.Children, branch) == len(branch.Parent.Children)-1 || branch == branch.Parent.Otherwise
	switch {
	case f.Syntax == markup.Vue && isLast:
		return removeMarkup(f, branch.Span), nil
	case f.Syntax == markup.Vue:
		return edit.Splice{}, element.Refuse("the v-else after %s depends on it; rewrite that condition", where(f, branch.Start))
	case isLast:
		return edit.Splice{Span: branch.Span}, nil
	default:
		return removeMarkup(f, branch.Children[0].Span), nil
	}
}
