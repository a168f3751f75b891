package retouch

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/prose"
	"s2c/internal/source/codemod"
)

func (t *task) setText() error {
	if strings.TrimSpace(t.Value) == "" {
		return element.Refuse("the text is empty; give it words, or delete the element")
	}
	t.From, t.To = element.Text(t.pick.Text), element.Text(t.Value)
	picked, from, to, err := t.changedRun()
	if err != nil {
		return err
	}
	view, run := t.track().View, t.track().Of(picked)
	if run == nil {
		return mirror.ErrNoReadBack
	}
	if content := run.Get(element.Content); content != picked.Get(element.Content) && mirror.Agree(element.Content, element.Text(to), content) {
		return nil // an earlier edit has landed on the same words
	}
	patch, err := codemod.SetText(view, run, from, to)
	if errors.Is(err, codemod.ErrSampleData) {
		return element.Refuse("the code at %s fills in these words at run time; change them where that data comes from", where(run))
	} else if err != nil {
		return err
	}
	w := way{patch: patch}
	for _, piece := range view.Traces[run].Text {
		if !piece.Runtime && slices.ContainsFunc(patch[piece.Path], func(s edit.Splice) bool { return piece.Holds(s.Span) }) {
			w.depth = piece.Depth
		}
	}
	twins, _ := view.Twins(run)
	return t.try(trial{subject: run, stray: t.strayChange(twins...), readsBack: func(after *mirror.Track) error {
		for before, now := range after.Changed {
			if !maps.Equal(withoutContent(before), withoutContent(now)) {
				return mirror.ErrLogicDependsOn
			}
		}
		if !mirror.Agree(element.Content, element.Text(to), after.Of(run).Get(element.Content)) {
			return mirror.ErrNoReadBack
		}
		return nil
	}}, w)
}

func withoutContent(e *element.Element) map[element.Property]element.Value {
	props := maps.Clone(e.Props)
	delete(props, element.Content)
	return props
}

// changedRun returns the run of the picked element that the new text changes, with its old and new words.
func (t *task) changedRun() (run *element.Element, from, to string, err error) {
	runs := runsIn(t.e)
	if len(runs) == 0 {
		return nil, "", "", element.Refuse("the markup at %s has no text of its own; pick the element that has", where(t.e))
	}
	whole := t.runsShowingAll(runs)
	if len(runs) == 1 && t.pick.Text == "" { // a placeholder is no part of an element's text
		whole = runs
	}
	if len(whole) == 1 {
		if from = whole[0].Get(element.Content).Text; strings.Contains(from, element.Hole) {
			from = t.pick.Text
		}
		if !t.target.words.isCut || from != t.pick.Text {
			return whole[0], from, t.Value, nil
		}
	}
	if from = t.pick.Text; t.target.words.isCut {
		from = t.sentence(runs)
	}
	if _, fits := t.target.words.spelt(t.view, t.e); !fits {
		return nil, "", "", element.Refuse("the page shows other words than the code at %s gives; edit them there", where(t.e))
	}
	if run, from, to = codemod.RunWithin(t.e, from, t.Value); run == nil || len(whole) > 1 {
		return nil, "", "", element.Refuse("the text at %s is written in several parts, and the change does not fall within one; change one part at a time", where(t.e))
	}
	return run, from, to, nil
}

func runsIn(root *element.Element) (runs []*element.Element) {
	for e := range root.All() {
		if e.Kind == element.KindText {
			runs = append(runs, e)
		}
	}
	return runs
}

// runsShowingAll returns the runs that best account for all of the picked text, as one arm of a condition does.
func (t *task) runsShowingAll(runs []*element.Element) (best []*element.Element) {
	most := 0
	for _, run := range runs {
		count, fits := t.target.words.spelt(t.view, run)
		// A hole could be any text, but not while other runs must show too.
		isAlone := !slices.ContainsFunc(runs, func(other *element.Element) bool { return other != run && !isOptionalIn(t.e, other) })
		if !fits || count < most || !isAlone && (count < len(t.target.words.text) || t.target.words.isCut) {
			continue
		}
		if count > most {
			most, best = count, nil
		}
		best = append(best, run)
	}
	return best
}

// sentence returns the whole text of runs, for an element whose text the page has cut short.
func (t *task) sentence(runs []*element.Element) string {
	var text strings.Builder
	for _, run := range runs {
		for _, piece := range t.view.Traces[run].Text {
			text.WriteString(piece.Text)
		}
	}
	return prose.Line(text.String())
}
