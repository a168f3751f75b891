package retouch

import (
	"slices"
	"strings"
	"unicode"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/source/codemod"
	"s2c/internal/source/render"
)

// insert writes a copy of the element beside it, and then gives the copy its text.
func (t *task) insert() error {
	switch {
	case t.Place != page.Before && t.Place != page.After:
		return element.Refuse("%q is no place for a copy; use before or after", t.Place)
	case strings.TrimSpace(t.Value) == "":
		return element.Refuse("the text is empty; type what the new element says")
	}
	t.To = element.Text(t.Value)
	view, like := t.track().View, t.now()
	// The link in an item of a menu stands for the item.
	for isOnlyChild(like) && (like.Parent.Source.Tag == "li" || len(view.Traces[like.Parent].Entries) > 0 && !isEntry(view, like)) {
		like = like.Parent
	}
	if err := t.ensureCanRepeat(view, like); err != nil {
		return err
	}
	patch, err := codemod.Clone(view, like, t.Place == page.Before)
	if err != nil {
		return err
	}
	t.Note = codemod.LeftOpen(view, like)
	at := slices.Index(like.Parent.Children, like)
	if t.Place == page.After {
		at++
	}
	isModel := func(e *element.Element) bool {
		return e == like || isEntry(view, e) && sharesEntry(view.Traces[e], view.Traces[like])
	}
	tr := t.adding(like, like.Parent, at, func(parent *element.Element) (children []*element.Element) {
		for _, child := range parent.Children {
			switch {
			case !isModel(child):
				children = append(children, child)
			case t.Place == page.Before:
				children = append(children, nil, child)
			default:
				children = append(children, child, nil)
			}
		}
		return children
	})
	if err := t.try(tr, way{patch: patch}); err != nil {
		return err
	}
	return t.word(t.track().Of(like.Parent).Children[at], patch)
}

func isEntry(view *render.View, e *element.Element) bool {
	entries := view.Traces[e].Entries
	return len(entries) > 0 && entries[0].IsRoot
}

func (t *task) ensureCanRepeat(view *render.View, like *element.Element) error {
	if len(mainRuns(like)) == 0 {
		return element.Refuse("the markup at %s has no one text that a copy could say otherwise; add the new element in the code", where(like))
	}
	says := func(run *element.Element) bool { return mirror.Agree(element.Content, t.To, run.Get(element.Content)) }
	for _, item := range like.Parent.Children {
		// The text may be the key of its entry.
		if isEntry(view, like) && mirror.SameMarkup(item, like) && slices.ContainsFunc(mainRuns(item), says) {
			return element.Refuse("the list at %s has “%s” already; give the new item other words", where(like), t.Value)
		}
	}
	return nil
}

// adding returns the trial of an edit that gives a parent one more child, at an index. In children, nil stands for what is new.
func (t *task) adding(subject, parent *element.Element, at int, children func(*element.Element) []*element.Element) trial {
	return trial{
		subject: subject, children: children,
		readsBack: func(after *mirror.Track) error {
			now := after.Of(parent)
			if now == nil || len(now.Children) != len(parent.Children)+1 || len(after.Removed()) > 0 || !slices.Contains(after.Added(), now.Children[at]) {
				return mirror.ErrNoReadBack
			}
			return ensureOwnIDs(after.View, now.Children[at])
		},
		stray: func(_ *render.View, after *mirror.Track) *element.Element {
			for _, added := range after.Added() {
				if added.Parent != after.Of(parent) && added.Parent.Source != nil {
					return added.Parent
				}
			}
			return nil
		},
	}
}

func ensureOwnIDs(view *render.View, added *element.Element) error {
	counts := map[string]int{}
	for _, trace := range view.Traces {
		counts[trace.ID]++
	}
	for e := range added.All() {
		if id := view.Traces[e].ID; id != "" && counts[id] > 1 {
			return element.Refuse("a copy of the markup at %s would repeat the id %q; add it in the code", where(e), id)
		}
	}
	return nil
}

var headingTag = lazy.Regexp(`^h[1-6]$`)

// mainRuns returns the texts that an element may be known by, the likeliest first: headings, then words, then
// figures. What shows only at times, or is one part of a sentence, is none.
func mainRuns(e *element.Element) []*element.Element {
	rank := func(run *element.Element) int {
		for up := run.Parent; up != e.Parent; up = up.Parent {
			if headingTag().MatchString(up.Source.Tag) {
				return 0
			}
		}
		if strings.ContainsFunc(run.Get(element.Content).Text, unicode.IsLetter) {
			return 1
		}
		return 2
	}
	isInSentence := func(run *element.Element) bool {
		for part := run; part != e; part = part.Parent {
			isText := func(sibling *element.Element) bool { return sibling.Kind == element.KindText }
			if tag := part.Parent; slices.ContainsFunc(tag.Children, isText) && len(runsIn(tag)) > len(runsIn(part)) {
				return true
			}
		}
		return false
	}
	runs := slices.DeleteFunc(runsIn(e), func(run *element.Element) bool { return isOptionalIn(e, run) || isInSentence(run) })
	slices.SortStableFunc(runs, func(a, b *element.Element) int { return rank(a) - rank(b) })
	return runs
}

// word gives the typed text to the first main run of a copy that is written within the bytes that the copy added.
func (t *task) word(added *element.Element, cloned edit.Patch) error {
	view := t.track().View
	for _, run := range mainRuns(added) {
		patch, err := codemod.SetText(view, run, run.Get(element.Content).Text, t.Value)
		if err != nil || !staysWithin(patch, cloned) {
			continue
		}
		// Whatever shows those bytes is new, on any page.
		everywhere := *t
		everywhere.All = true
		return everywhere.try(trial{subject: run, readsBack: func(after *mirror.Track) error {
			if !mirror.Agree(element.Content, t.To, after.Of(run).Get(element.Content)) {
				return mirror.ErrNoReadBack
			}
			return nil
		}}, way{patch: patch})
	}
	return element.Refuse("a copy of the markup at %s would share its text with the original; add the new element in the code", where(t.e))
}

// staysWithin reports whether a patch changes only what an earlier one wrote, which has one splice in a file.
func staysWithin(patch, earlier edit.Patch) bool {
	for file, splices := range patch {
		if len(earlier[file]) != 1 {
			return false
		}
		first := earlier[file][0]
		written := edit.Span{Start: first.Start, End: first.Start + len(first.Text)}
		if slices.ContainsFunc(splices, func(s edit.Splice) bool { return !written.Holds(s.Span) }) {
			return false
		}
	}
	return true
}
