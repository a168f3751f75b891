package sync

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/prose"
	"s2c/internal/source/render"
	"s2c/internal/source/styling"
	"s2c/prompts"
	"s2c/state"
)

// sideEffects lists what the model's edit changes besides what it was asked to.
func (t *trial) sideEffects() []string {
	if t.changes[0].Side == state.Code {
		return t.strayDesignChanges()
	}
	findings := t.strayTokens()
	files, related := pathsOf(t.writes), slices.Clone(t.next.TokenFiles)
	screens := t.screensUsing(t.now.design, files)
	for _, change := range t.changes {
		if screen := t.now.design.Screen(change.Screen()); screen != nil && !slices.Contains(screens, screen) {
			screens = append(screens, screen)
		}
	}
	var effects []sourceEdit
	var views []*render.View
	for _, screen := range screens {
		c := t.compare(screen)
		for i, track := range c.edited {
			view := c.was.Views[i]
			views = append(views, track.View)
			related = slices.Concat(related, view.Files, view.Sheets, track.View.Files, track.View.Sheets)
			if slices.Contains(c.was.LinkedViews(), view) {
				findings = slices.Concat(findings, t.strayElements(view, track), t.strayValues(c.was, track))
				for _, effect := range c.was.Effects(i, track, t.variableOf) {
					effects = append(effects, sourceEdit{effect, c.was, view})
				}
			}
		}
	}
	for _, e := range effects {
		if e.Op() != element.Insert && !t.isAsked(e.Key) && !t.wants(e.Effect) && !t.isCopyOfWanted(e, effects) {
			findings = append(findings, fmt.Sprintf("it changes the %s of %s, which the design does not", e.Property, prompts.Quote(e.Subject)))
		}
	}
	for _, file := range files {
		if !slices.Contains(related, file) && !t.changes[0].Requested {
			findings = append(findings, fmt.Sprintf("it edits %s, which none of these screens is made from", file))
		}
	}
	if len(findings) == 0 {
		return t.surplusLines(views)
	}
	return findings
}

// isCopyOfWanted reports whether an effect is on another drawing of an element whose change is wanted. That becomes drift.
func (t *trial) isCopyOfWanted(e sourceEdit, all []sourceEdit) bool {
	return slices.ContainsFunc(all, func(other sourceEdit) bool {
		sameUse := mirror.Instance(other.view, other.Source) == mirror.Instance(e.view, e.Source) && other.screen != e.screen
		return other.Property == e.Property && sameUse && t.isAsked(other.Key)
	})
}

func (t *trial) isAsked(key element.Key) bool {
	return slices.ContainsFunc(t.changes, func(change state.Pending) bool { return change.Key == key })
}

// strayElements finds what comes or goes unasked, whether or not the design shows it. Words are
// counted, so that what only moves cancels out, and a second copy does not.
func (t *trial) strayElements(before *render.View, track *mirror.Track) (findings []string) {
	var removed []*element.Element
	for _, e := range track.Removed() {
		// What a deleted node is linked to may go, in whatever words.
		for inner := e; !t.deleted[inner]; inner = inner.Children[0] {
			if len(inner.Children) != 1 {
				removed = append(removed, e)
				break
			}
		}
	}
	for _, root := range track.Added() {
		for e := range root.All() {
			t.added[e] = true
		}
	}
	added, gone := tally(track.Added()), tally(track.Removed())
	report := func(verb string, elements []*element.Element, own, opposite, allowed map[string]int) {
		for _, e := range elements {
			if slices.ContainsFunc(wordsOf(e), func(word string) bool { return own[word] > opposite[word]+allowed[word] }) {
				findings = append(findings, fmt.Sprintf("it %s %s at %s:%d, which the design does not", verb, prompts.Quote(mirror.Label(e)), e.Source.File, e.Source.Line))
			}
		}
	}
	report("adds", track.Added(), added, gone, t.askedWords(element.Insert))
	report("removes", removed, tally(removed), added, t.askedWords(element.Delete))
	return slices.Concat(findings, t.strayBehaviour(before, track.View))
}

// wordsOf returns a subtree's words; one without any, such as a rule or an image, has the empty word.
func wordsOf(root *element.Element) []string {
	return strings.Split(prose.Line(strings.ReplaceAll(mirror.Words(root), element.Hole, " ")), " ")
}

// tally counts the words of some subtrees. Markup that is shown several times counts once.
func tally(roots []*element.Element) map[string]int {
	counts := map[string]int{}
	for i, root := range roots {
		if !slices.ContainsFunc(roots[:i], func(e *element.Element) bool {
			return mirror.SameMarkup(e, root) && mirror.Words(e) == mirror.Words(root)
		}) {
			for _, word := range wordsOf(root) {
				counts[word]++
			}
		}
	}
	return counts
}

// askedWords counts the words that the design adds or deletes, on the screen that does so most.
func (t *trial) askedWords(op element.Op) map[string]int {
	nodes := map[string][]*element.Element{}
	for _, change := range t.changes {
		design, err := t.designBefore(change)
		if op == element.Insert {
			design = t.now.design
		}
		if err == nil && change.Op() == op && design.Element(change.Node) != nil {
			nodes[change.Screen()] = append(nodes[change.Screen()], design.Element(change.Node))
		}
	}
	most := map[string]int{}
	for _, roots := range nodes {
		for word, count := range tally(roots) {
			most[word] = max(most[word], count)
		}
	}
	return most
}

// strayValues finds the values of elements that no node is linked to, which change although none of their kind was asked for.
func (t *trial) strayValues(screen *mirror.Screen, track *mirror.Track) (findings []string) {
	if t.changes[0].Requested || slices.ContainsFunc(t.changes, func(c state.Pending) bool { return c.Token != "" || c.Op() > element.SetStyle }) {
		return nil // these restyle what lies around them
	}
	for before, after := range track.Changed {
		for _, property := range mirror.Properties(after.Kind) {
			isAsked := func(c state.Pending) bool {
				return c.Property == property || styling.Follows(property, c.Property) || c.Property == element.Gap && property == element.Direction
			}
			if len(screen.Shows(before)) == 0 && after.Source != nil && !element.SameProperty(before.Get(property), after.Get(property)) && !slices.ContainsFunc(t.changes, isAsked) {
				findings = append(findings, fmt.Sprintf("it changes the %s at %s:%d, which the design does not", property, after.Source.File, after.Source.Line))
			}
		}
	}
	return findings
}

func (t *trial) strayTokens() (findings []string) {
	for _, name := range t.tokenLinks.Names {
		for _, theme := range t.tokenLinks.Themes(name) {
			was, now := t.tokenValue(t.was, state.Code, name, theme), t.tokenValue(t.now, state.Code, name, theme)
			if was.Known() && !was.Equal(now) && !now.Equal(t.tokenValue(t.now, state.Design, name, theme)) {
				findings = append(findings, fmt.Sprintf("it changes the token %s, which the design does not", prompts.Quote(name)))
			}
		}
	}
	return findings
}
