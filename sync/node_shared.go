package sync

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/render"
)

// Screens can only speak for the uses of a component or a rule that they draw. For the others,
// the design has to show that all are meant: by changing several alike, or its own component.

const fewUses = 3

func (j *job) ensureMeantForAll(edits codeEdits, before *mirror.Track) error {
	for _, e := range edits {
		if err := j.ensureMeant(e, before, len(edits) == 1); err != nil {
			return err
		}
	}
	if len(edits) > 1 && edits[0].inPlace {
		return edits.ensureNoStrays(before, j.track(edits[0].view()))
	}
	return nil
}

func (j *job) ensureMeant(e codeEdit, before *mirror.Track, isAlone bool) error {
	if e.Op() == element.SetText {
		return nil // a label is the same label wherever it shows
	}
	uses, component := j.usesChangedAlike(e), j.componentAround(e)
	trace, linked := before.View.Traces[e.source], e.view().Traces[e.Source]
	if trace == nil || linked == nil {
		return nil
	}
	inside := e.source.Source.File
	for level, call := range trace.Calls {
		if call.File == nil {
			break
		}
		// Counted from the outside, as the edited element may be a wrapper of the linked one.
		linkedLevel := len(linked.Calls) - (len(trace.Calls) - level)
		atAnotherCall := func(use *render.Trace) bool {
			return linkedLevel >= 0 && (linkedLevel >= len(use.Calls) || use.Calls[linkedLevel].Markup != linked.Calls[linkedLevel].Markup) || linkedLevel < 0 && len(uses) > 1
		}
		meant := slices.ContainsFunc(uses, atAnotherCall) || component != nil && (e.lenient || namesAlike(component.Name, call.Markup.Tag))
		// A part that its users can restyle is a general one. Any other is one feature that shows in a few places.
		tolerated := fewUses
		if call.TakesClass || call.IsRoot && e.Op() == element.Delete {
			tolerated = 1
		}
		if !meant && !mirror.EditsOutside(e.patch, trace, level) && j.codeBefore().Uses(inside, call.Markup.Tag) > tolerated {
			return element.Refuse("it is written in <%s>, which other places use too; change its other uses in the design as well, or edit %s by hand", call.Markup.Tag, inside)
		}
		inside = call.File.Path
	}
	if len(uses) > 1 || component != nil || !e.inPlace || !isAlone {
		return nil
	}
	region := e.source
	if region.Kind == element.KindText {
		region = region.Parent
	}
	var stray *element.Element
	for other := range j.track(e.view()).Changed {
		if mirror.Holds(region, other) || mirror.Instance(before.View, other) == mirror.Instance(before.View, e.source) {
			continue
		}
		if len(e.screen.Shows(before.Original(other))) > 0 {
			return nil // another use of the rule is drawn, and has its own say
		}
		stray = other
	}
	if stray != nil {
		return element.Refuse("the edit would also change %s:%d; make it by hand", stray.Source.File, stray.Source.Line)
	}
	return nil
}

// usesChangedAlike returns the distinct uses of the edited markup that the design changes as it does this one.
func (j *job) usesChangedAlike(e codeEdit) (uses []*render.Trace) {
	var seen []string
	for _, t := range j.batch {
		if t.Side != e.Side || t.Property != e.Property || t.Op() != e.Op() {
			continue
		}
		bindings, _ := j.bind(t)
		for _, b := range bindings {
			if !mirror.SameMarkup(b.Source, e.Source) {
				continue
			}
			if instance := mirror.Instance(b.view(), b.Source); !slices.Contains(seen, instance) {
				seen, uses = append(seen, instance), append(uses, b.view().Traces[b.Source])
			}
		}
	}
	return uses
}

// componentAround returns the design's component that the changed node is part of, or nil.
func (j *job) componentAround(e codeEdit) *element.Element {
	for node := e.design.Element(e.subjectNode()); node != nil && !strings.Contains(node.ID, "/"); node = node.Parent {
		if node.Reusable {
			return node
		}
	}
	return nil
}

// namesAlike reports whether a layer such as "Button/Primary" is named after a tag.
func namesAlike(layer, tag string) bool {
	fold := strings.NewReplacer(" ", "", "-", "", "_", "")
	return tag != "" && strings.Contains(fold.Replace(strings.ToLower(layer)), fold.Replace(strings.ToLower(tag)))
}
