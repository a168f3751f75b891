package sync

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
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
	screens = screens[:min(mostWitnesses, len(screens))]
	for _, change := range t.changes {
		if screen := t.now.design.Screen(change.Screen()); screen != nil && !slices.Contains(screens, screen) {
			screens = append(screens, screen)
		}
	}
	var effects []sourceEdit
	for _, screen := range screens {
		c := t.compare(screen)
		for i, track := range c.edited {
			view := c.was.Views[i]
			related = slices.Concat(related, view.Files, view.Sheets, track.View.Files, track.View.Sheets)
			if slices.Contains(c.was.LinkedViews(), view) {
				findings = append(findings, t.strayElements(track)...)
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

// strayElements finds what comes or goes unasked, whether or not the design shows it.
func (t *trial) strayElements(track *mirror.Track) (findings []string) {
	var mayCome, mayGo string
	for _, change := range t.changes {
		if node := t.now.design.Element(change.Node); node != nil && (change.Op() == element.Insert || change.Property == element.Parent) {
			mayCome += " " + mirror.Words(node)
		}
		if before, err := t.designBefore(change); err == nil && change.Op() > element.SetStyle && before.Element(change.Node) != nil {
			mayGo += " " + mirror.Words(before.Element(change.Node))
		}
	}
	isStructural := slices.ContainsFunc(t.changes, func(c state.Pending) bool { return c.Op() > element.SetStyle })
	report := func(verb string, elements []*element.Element, allowed string) {
		for _, e := range elements {
			words := strings.Fields(strings.ReplaceAll(mirror.Words(e), element.Hole, " "))
			if !isStructural || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(allowed, word) }) {
				findings = append(findings, fmt.Sprintf("it %s %s at %s:%d, which the design does not", verb, prompts.Quote(mirror.Label(e)), e.Source.File, e.Source.Line))
			}
		}
	}
	report("adds", track.Added(), mayCome+mayGo)
	report("removes", track.Removed(), mayCome+mayGo)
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

// readDesign looks for a change of the code in the edited design.
func (t *trial) readDesign(change state.Pending) reading {
	if change.Op() == element.Insert && change.Insertion != nil {
		var said []string
		for _, made := range pen.Diff(t.was.design, t.now.design) {
			if made.Op() == element.Insert && slices.Contains(made.Within, change.Insertion.Parent) {
				said = append(said, mirror.Words(t.now.design.Element(made.Node)))
			}
		}
		fits := func(words string) bool {
			return mirror.Agree(element.Content, element.Text(words), element.Text(change.Insertion.Words))
		}
		return holdsIf(slices.ContainsFunc(said, fits), "no new node in %s says %s", prompts.Quote(change.Insertion.Parent), prompts.Quote(change.Insertion.Words))
	}
	node := t.now.design.Element(change.Node)
	switch {
	case change.Op() == element.Delete:
		return holdsIf(node == nil || node.Get(element.Visible).Text == "false", "the design still has it")
	case node == nil:
		return missing("the node is gone")
	case change.Property == element.Order:
		return holdsIf(element.SameOrder(node.ChildIDs(), change.To.IDs()), "its children are in another order")
	case change.Property == element.Parent:
		return holdsIf(idOf(node.Parent) == change.To.Text, "it is not in %s", prompts.Quote(change.To.Text))
	}
	wanted := change.To
	if wanted.Type == element.TypeOpaque && change.Property == element.Content {
		wanted = element.Text(strings.ReplaceAll(wanted.Text, "…", element.Hole))
	}
	return holdsIf(mirror.Agree(change.Property, node.Get(change.Property), wanted), "its %s does not fit %s", change.Property, prompts.Quote(change.To.Plain()))
}

func (t *trial) strayDesignChanges() (findings []string) {
	additions := 0
	for _, made := range pen.Diff(t.was.design, t.now.design) {
		isAsked := slices.ContainsFunc(t.changes, func(change state.Pending) bool {
			if made.Op() == element.Insert {
				return change.Insertion != nil && slices.Contains(made.Within, change.Insertion.Parent)
			}
			isStroke := made.Property == element.Stroke || made.Property == "strokeAlignment"
			return made.Key == change.Key || made.Node == change.Node && change.Property == element.StrokeWidth && isStroke
		})
		if made.Op() == element.Insert {
			additions++
		}
		if !isAsked || additions > len(t.changes) {
			findings = append(findings, fmt.Sprintf("it changes the %s of %s, which the code did not", made.Property, prompts.Quote(made.Subject)))
		}
	}
	return findings
}
