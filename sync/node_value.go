package sync

import (
	"errors"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/internal/prose"
	"s2c/internal/source/codemod"
	"s2c/state"
)

const sampleData needless = "sample data, which the code fills in at run time"

// forEachBinding makes an edit through each link of a change. One that needs none does not count against the others.
func (j *job) forEachBinding(t *task, design *pen.Document, step func(codeEdit) error) error {
	bindings, err := j.bind(t)
	for i, b := range bindings {
		result := step(codeEdit{task: t, design: design, binding: b})
		if _, skipped := errors.AsType[needless](result); result != nil && !skipped {
			return result
		}
		if i == 0 || result == nil {
			err = result
		}
	}
	return err
}

// setInCode carries a node's text or style.
func (j *job) setInCode(t *task, design *pen.Document) error {
	node := j.now.design.Element(t.Node)
	if _, err := j.bind(t); err != nil {
		return err
	}
	if !slices.Contains(mirror.Properties(node.Kind), t.Property) || t.To.Type == element.TypeOpaque {
		return element.Refuse("no fast path writes this %s; make the change in the code", t.Property)
	}
	if t.Op() == element.SetText && strings.TrimSpace(t.To.Text) == "" {
		return waitFor("the text is empty; give it words, or delete the node")
	}
	return j.forEachBinding(t, design, func(e codeEdit) error {
		track, source, err := j.carrierNow(e.binding, t.Property)
		if err != nil {
			return err
		}
		from, to := e.Design.Get(t.Property), j.now.design.Element(e.Design.ID).Get(t.Property)
		if e.Design.ID == t.Node && t.Outcome != "" && !t.contested {
			from = t.From
		}
		value := mirror.Variables(j.variableOf).Read(source, t.Property)
		if !mirror.Agree(t.Property, from, value) && !mirror.Agree(t.Property, to, value) {
			t.overwrote = value
		}
		if t.drifted {
			from = value
		}
		rival := func(other *task) bool {
			return other.Side == state.Code && other.Property == t.Property && !t.contested
		}
		if slices.ContainsFunc(j.batch, rival) && j.editedByUser(e.view(), mirror.Carrier(e.Link, t.Property), t.Property) && !mirror.Agree(t.Property, to, value) {
			return waitFor("the code has just changed this too, to %s; make the two agree", value.Text)
		}
		e.source = source
		return j.setValue(e, track, t.Property, from, to)
	})
}

// setValue gives e.source a property's value, unless it has it.
func (j *job) setValue(e codeEdit, track *mirror.Track, property element.Property, from, to element.Value) error {
	if property == element.Content && e.source.Kind == element.KindBox { // a sentence that a link or an emphasis splits
		if mirror.Words(e.source) == prose.Line(strings.ToLower(to.Text)) {
			return nil
		}
		if run, before, after := codemod.RunWithin(e.source, from.Text, to.Text); run != nil {
			e.source, from, to = run, element.Text(before), element.Text(after)
		}
	}
	read := mirror.Variables(j.variableOf).Read
	if to.Ref != "" && j.forCode(to).Ref == "" {
		to.Ref = ""
	}
	before := read(e.source, property)
	wanted := mirror.Carry(property, before, from, to)
	if property == element.Content {
		wanted = to
	}
	patches, err := j.valueEdits(track, e.source, property, from, to)
	switch {
	case errors.Is(err, codemod.ErrSampleData):
		return sampleData
	case err != nil:
		return err
	case len(patches) == 0 || patches[0].IsEmpty():
		return nil
	}
	e.inPlace, e.goesAlone = true, property == element.Icon // which may be the last use of an import
	e.readsBack = func(after *mirror.Track) error {
		if written := read(after.Of(e.source), property); !mirror.Agree(property, wanted, written) && (!wanted.Absent() || written == before) {
			return errNoReadBack
		}
		return nil
	}
	return j.try(e, patches...)
}

// valueEdits returns the ways to write a property, best first.
func (j *job) valueEdits(track *mirror.Track, source *element.Element, property element.Property, from, to element.Value) ([]edit.Patch, error) {
	switch {
	case property == element.Content && source.Kind == element.KindText:
		patch, err := codemod.SetText(track.View, source, from.Text, to.Text)
		return []edit.Patch{patch}, err
	case property == element.Icon && source.Kind == element.KindIcon:
		patch, err := codemod.SetIcon(track.View, source, to.Text)
		return []edit.Patch{patch}, err
	case property == element.Content || property == element.Icon:
		return nil, element.Refuse("the code draws this in another way, at %s:%d; change it there", source.Source.File, source.Source.Line)
	}
	edits, err := j.codeNow().Styler.Edits(track.View, source, property, from, j.forCode(to))
	patches := make([]edit.Patch, len(edits))
	for i, e := range edits {
		patches[i] = e.Patch
	}
	if err == nil && to.Type == element.TypeColor && to.Ref == "" {
		patches = append(patches, j.themedEdits(track, source, property, from, to)...)
	}
	return patches, err
}

// themedEdits tries every token that has a colour in this theme. When a design spells out another
// colour on the screen of each theme, only one of them will suit all.
func (j *job) themedEdits(track *mirror.Track, source *element.Element, property element.Property, from, to element.Value) (patches []edit.Patch) {
	if !slices.ContainsFunc(j.batch, func(t *task) bool { return t.Property == property && t.To.Ref == "" && !t.To.Equal(to) }) {
		return nil
	}
	tokens := j.now.tokens.Tokens()
	for _, token := range tokens.List {
		if value := tokens.Value(token.Name, track.View.Root.Theme); value.Equal(to) && value.Ref == "" {
			value.Ref = token.Name
			if edits, err := j.codeNow().Styler.Edits(track.View, source, property, from, value); err == nil && len(edits) > 0 {
				patches = append(patches, edits[0].Patch)
			}
		}
	}
	return patches
}
