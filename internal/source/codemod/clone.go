package codemod

import (
	"cmp"
	"strconv"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// Clone writes a copy of an element, or of its data entry, just after it or just before. The copy
// always shows, has no handlers or refs, has ids of its own, and says its text in literals.
// It does not lead where the original does, or submit the same: see [LeftOpen].
func Clone(view *render.View, like *element.Element, before bool) (edit.Patch, error) {
	trace, err := traceOf(view, like)
	if err = cmp.Or(err, ensureSingle(view, like)); err != nil {
		return nil, err
	}
	if entry, ok := entryOf(trace); ok {
		return cloneEntry(view, like, entry, before)
	}
	site := sitesOf(trace)[0]
	f := site.File
	if isProp(view, like) {
		return nil, element.Refuse("%s is a prop of the markup at %s, which can have only one", like.Label(), where(f, site.Markup.Start))
	}
	if like.Kind == element.KindText && site == trace.Place {
		return edit.Patch{f.Path: {gapBeside(f, spanOf(trace), before).fill("<span>"+inMarkup(f, shownText(trace))+"</span>", "")}}, nil
	}
	seat := seatOf(site)
	if seat == nil {
		return nil, element.Refuse("the markup at %s is a component's root, a prop or an item of a run-time list, so nothing can stand beside it",
			where(f, site.Markup.Start))
	}
	target := gapBeside(f, seat.Span, before)
	c, err := copyOf(view, like, site)
	if err != nil {
		return nil, err
	}
	if name, found := namesIn(f).stranded(c.Span, c.splices, target.Start); found {
		return nil, element.Refuse("a copy of the markup at %s would use %s outside its condition; add it by hand", where(f, c.Start), name)
	}
	text, err := c.text()
	return edit.Patch{f.Path: {target.fill(text, edit.Indent(f.Text, c.Start))}}, err
}

// seatOf returns the node that a copy of a site goes beside, outside the site's own condition; nil if there is none.
func seatOf(site render.Place) *markup.Node {
	for node := site.Markup; node != nil; node = site.File.Around(node) {
		outer := node.Parent
		switch {
		case hasSiblings(site.File, node) && !onlyWraps(site.File, outer):
			return node
		case outer != nil && (outer.Kind == markup.Each || node.End <= outer.AttrsEnd),
			outer == nil && node.Script != nil && mapping(wrapped(node.Script)) != nil:
			return nil
		}
	}
	return nil
}

// entryOf returns the entry of a list that shows nothing but an element.
func entryOf(trace *render.Trace) (render.Entry, bool) {
	for _, entry := range trace.Entries {
		if entry.IsRoot && listed(entry) != nil {
			return entry, true
		}
	}
	return render.Entry{}, false
}

func cloneEntry(view *render.View, like *element.Element, entry render.Entry, before bool) (edit.Patch, error) {
	f, item := entry.File, listed(entry)
	if item.Is("pair") {
		return nil, element.Refuse("a new entry at %s needs a name; add it there", where(f, item.Start))
	}
	d, err := copyOfEntry(view, like, entry)
	if err != nil {
		return nil, err
	}
	text, err := d.text()
	return edit.Patch{f.Path: {addItem(f, item, text, before)}}, err
}

func copyOfEntry(view *render.View, like *element.Element, entry render.Entry) (*duplicate, error) {
	f, item := entry.File, listed(entry)
	d := &duplicate{file: f, Span: item.Span}
	d.ownTexts(view, like)
	if entry.Item.Is("object") {
		for _, splice := range removeItems(f, entry.Item, func(pair *script.Node) bool { return isBehaviour(pair.Get("key").Text()) }) {
			d.change(f, splice)
		}
	}
	var fields []field
	for _, sibling := range item.Parent.Children {
		if sibling == item {
			sibling = entry.Item
		}
		fields = append(fields, membersIn(sibling, "", "")...)
	}
	for _, member := range fields {
		if d.Holds(member.Span) && isBehaviour(member.name) {
			d.leaveOpen(member.name)
		}
	}
	keys := keyNames(view.Traces[like])
	err := d.ownFields(view, like, fields, keys...)
	for _, name := range keys {
		switch value := member(entry.Item, name).Get("value"); {
		case value.Is("string"):
			inside := edit.Span{Start: value.Start + 1, End: value.End - 1}
			d.change(f, edit.Replace(inside, unique(f, string(inside.Of(f.Text)))))
		case value.Is("number"):
			highest := 0
			for _, sibling := range item.Parent.Children {
				n, _ := strconv.Atoi(member(sibling, name).Get("value").Text())
				highest = max(highest, n)
			}
			d.change(f, edit.Replace(value.Span, strconv.Itoa(highest+1)))
		}
	}
	return d, err
}

// keyNames returns the members that tell an element's entry from the others.
func keyNames(trace *render.Trace) []string {
	names := []string{"id", "key"}
	for _, site := range sitesOf(trace) {
		if name := lastName(codeOf(site.Markup.Attr("key"))); name != "" {
			names = append(names, name)
		}
	}
	return names
}
