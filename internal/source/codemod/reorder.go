package codemod

import (
	"bytes"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

// Reorder puts elements in the order given. Each moves as the largest unit that holds none of
// the others, or together with those that its unit holds; their other siblings stay put.
func Reorder(view *render.View, wanted []*element.Element) (edit.Patch, error) {
	if err := ensureSingle(view, wanted...); err != nil {
		return nil, err
	}
	r := reorderer{units: map[*element.Element][]unit{}, patch: edit.Patch{}}
	for e := range view.Root.All() {
		if slices.Contains(wanted, e) {
			r.current, r.units[e] = append(r.current, e), unitsOf(view.Traces[e])
		}
	}
	if len(r.current) != len(wanted) {
		return nil, element.Refuse("several of the reordered layers stand for the same markup; reorder it in the code")
	}
	if err := r.order(wanted); err != nil {
		return nil, err
	}
	return r.patch, nil
}

type reorderer struct {
	current []*element.Element
	units   map[*element.Element][]unit
	patch   edit.Patch
}

// order works from the inside out, so that a unit moves with the edits made within it.
func (r *reorderer) order(wanted []*element.Element) error {
	current := slices.DeleteFunc(slices.Clone(r.current), func(e *element.Element) bool { return !slices.Contains(wanted, e) })
	if slices.Equal(current, wanted) {
		return nil
	}
	for _, first := range r.units[current[0]] {
		before := r.siblings(current, first)
		if len(before) < 2 {
			continue
		}
		after := r.siblings(wanted, first)
		if after == nil {
			return element.Refuse("the new order splits what one loop, condition or component shows near %s; reorder it in the code", where(first.file, first.Start))
		}
		for _, u := range after {
			inside := slices.DeleteFunc(slices.Clone(wanted), func(e *element.Element) bool { return !slices.Contains(r.units[e], u) })
			if err := r.order(inside); err != nil {
				return err
			}
		}
		return r.permute(before, after)
	}
	return element.Refuse("%s and its neighbours are not written side by side in the code; reorder them there", wanted[0].Label())
}

// siblings returns the units beside one that show the elements, in their order. It is nil
// if an element has none, or if the elements of one unit are not together.
func (r *reorderer) siblings(elements []*element.Element, beside unit) (units []unit) {
	for _, e := range elements {
		i := slices.IndexFunc(r.units[e], beside.isBeside)
		if i < 0 {
			return nil
		}
		if at := slices.Index(units, r.units[e][i]); at < 0 {
			units = append(units, r.units[e][i])
		} else if at != len(units)-1 {
			return nil
		}
	}
	return units
}

// permute leaves the separators where they are, and deals the units out between them anew.
func (r *reorderer) permute(before, after []unit) error {
	f := before[0].file
	if !slices.IsSortedFunc(before, func(a, b unit) int { return a.Start - b.Start }) {
		return element.Refuse("the code at %s decides this order as it runs; change it there", where(f, before[0].Start))
	}
	slots := withStretchesBetween(before)
	dealt := rearranged(slots, before, after)
	var from, into []edit.Span
	for i := range slots {
		if slots[i] != dealt[i] {
			into, from = append(into, slots[i].Span), append(from, dealt[i].Span)
		}
	}
	// A comment goes with the unit below it. One above the first alone may speak for them all.
	whole := func(span edit.Span) edit.Span {
		if slices.ContainsFunc(into[1:], func(other edit.Span) bool { return withComment(f, other) != other }) {
			return withComment(f, span)
		}
		return span
	}
	inner := r.patch[f.Path]
	var moves []edit.Splice
	for i := range into {
		text, err := spliced(f.Text, whole(from[i]), inner)
		if err != nil {
			return element.Refuse("the layers that share the markup at %s were reordered in different ways", where(f, from[i].Start))
		}
		moves = append(moves, edit.Replace(whole(into[i]), text))
	}
	if len(moves) > 0 {
		r.patch[f.Path] = append(slices.DeleteFunc(inner, func(s edit.Splice) bool { return isCut(s.Span, moves) }), moves...)
	}
	return nil
}

// withStretchesBetween adds one unit for each stretch of siblings that lies between two units.
func withStretchesBetween(units []unit) (all []unit) {
	var siblings []edit.Span
	if parent := units[0].parent; parent != nil {
		for _, child := range parent.Children {
			if !isSpacer(child) {
				siblings = append(siblings, child.Span)
			}
		}
	} else {
		for _, item := range units[0].list.Children {
			siblings = append(siblings, item.Span)
		}
	}
	for i, u := range units[:len(units)-1] {
		all = append(all, u)
		gap := edit.Span{Start: u.End, End: units[i+1].Start}
		if inside := slices.DeleteFunc(slices.Clone(siblings), func(s edit.Span) bool { return !gap.Holds(s) }); len(inside) > 0 {
			u.Span = hull(inside[0], inside[len(inside)-1])
			all = append(all, u)
		}
	}
	return append(all, units[len(units)-1])
}

// rearranged returns the slots in their new order. Two units that swap take each other's
// places; otherwise as few as possible move, each to just after the one that it is to follow.
func rearranged(slots, before, after []unit) []unit {
	order, displaced := slices.Clone(slots), 0
	for i := range before {
		if order[slices.Index(slots, before[i])] = after[i]; before[i] != after[i] {
			displaced++
		}
	}
	if displaced <= 2 {
		return order
	}
	kept := longestInOrder(after)
	order = slices.DeleteFunc(slices.Clone(slots), func(u unit) bool { return slices.Contains(after, u) && !slices.Contains(kept, u) })
	at := slices.Index(order, kept[0])
	for _, u := range after {
		if !slices.Contains(kept, u) {
			order = slices.Insert(order, at, u)
		}
		at = slices.Index(order, u) + 1
	}
	return order
}

// longestInOrder returns as many of the units as possible that already follow each other in the source.
func longestInOrder(units []unit) (longest []unit) {
	endingAt := make([][]unit, len(units))
	for i, u := range units {
		var best []unit
		for j, earlier := range units[:i] {
			if earlier.Start < u.Start && len(endingAt[j]) > len(best) {
				best = endingAt[j]
			}
		}
		if endingAt[i] = append(slices.Clip(best), u); len(endingAt[i]) > len(longest) {
			longest = endingAt[i]
		}
	}
	return longest
}

// withComment extends a span over the comment that has the line above it.
func withComment(f *markup.File, span edit.Span) edit.Span {
	above := bytes.TrimRight(f.Text[:span.Start], markup.Space)
	if bytes.Count(f.Text[len(above):span.Start], []byte("\n")) != 1 {
		return span
	}
	start := -1
	switch line := bytes.TrimLeft(above[edit.LineStart(above, len(above)):], " \t"); {
	case bytes.HasSuffix(above, []byte("*/}")):
		start = bytes.LastIndex(above, []byte("/*")) - 1
	case bytes.HasSuffix(above, []byte("-->")):
		start = bytes.LastIndex(above, []byte("<!--"))
	case bytes.HasPrefix(line, []byte("// ")) && bytes.ContainsAny(f.Text[span.Start:span.Start+1], "{[\"'"):
		start = len(above) - len(line)
	}
	if start >= 0 && edit.OpensLine(f.Text, start) && bytes.ContainsAny(f.Text[start:start+1], "{</") {
		span.Start = start
	}
	return span
}
