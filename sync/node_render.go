package sync

import (
	"cmp"
	"maps"
	"slices"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/codemod"
)

// renderInCode writes a new node from scratch, with calls for the instances of linked components.
func (j *job) renderInCode(e codeEdit, node, holder, after *element.Element) error {
	track := j.track(e.view())
	holder, after = track.Of(holder), track.Of(after)
	var instances []codemod.Instance
	models := map[*element.Element]binding{}
	for inner := range node.All() {
		if b, ok := j.linkedInstance(e, inner); ok && !slices.ContainsFunc(instances, func(i codemod.Instance) bool { return mirror.Holds(i.Of, inner) }) {
			view := j.track(b.view())
			instances, models[inner] = append(instances, codemod.Instance{Of: inner, Like: view.Of(b.Source), View: view.View}), b
		}
	}
	spell := func(drawn *element.Element) (tag, attrs string, err error) {
		styled := *drawn
		styled.Props = maps.Clone(drawn.Props)
		for property, value := range styled.Props {
			styled.Props[property] = j.forCode(value)
		}
		attrs, err = j.codeNow().Styler.Spell(track.View, holder, &styled)
		return tagFor(drawn, node, holder), attrs, err
	}
	patch, err := codemod.Insert(track.View, holder, after, node, spell, instances...)
	if err != nil {
		return err
	}
	e.source, e.note = holder, ""
	for _, instance := range instances {
		e.note = cmp.Or(e.note, codemod.LeftOpen(instance.View, instance.Like))
	}
	e.goesAlone = len(instances) > 0
	added, err := j.add(e, slot{holder, slices.Index(holder.Children, after) + 1}, patch)
	if err != nil {
		return err
	}
	if err := j.fillInstances(e, node, added, models); err != nil {
		return err
	}
	if mirror.Words(j.track(e.view()).Of(added)) != mirror.Words(node) {
		return errNoReadBack
	}
	return nil
}

// tagFor keeps the HTML valid: a list holds items, and text holds no blocks. "" leaves the choice open.
func tagFor(drawn, root, holder *element.Element) string {
	switch tag := holder.Source.Tag; {
	case drawn == root && (tag == "ul" || tag == "ol") && drawn.Kind != element.KindIcon:
		return "li"
	case slices.Contains([]string{"p", "span", "button", "label", "h1", "h2", "h3", "h4", "h5", "h6"}, tag):
		return "span"
	case drawn.Kind == element.KindText && drawn.Parent.Get(element.Direction).Text == "vertical":
		return "p"
	default:
		return ""
	}
}

// linkedInstance finds another instance of a node's component that is linked to a call in the code.
func (j *job) linkedInstance(e codeEdit, node *element.Element) (binding, bool) {
	if len(node.Origins) == 0 {
		return binding{}, false
	}
	component := e.design.Element(node.Origins[len(node.Origins)-1])
	if component == nil || !component.Reusable {
		return binding{}, false
	}
	bindings, _ := j.bindNode(e.design, component, func(*element.Element) bool { return true })
	bindings = slices.DeleteFunc(bindings, func(b binding) bool {
		calls := b.view().Traces[b.Source].Calls
		return len(calls) == 0 || !calls[0].IsRoot || j.track(b.view()).Of(b.Source) == nil || !mirror.Zip(b.Design, node, func(_, _ *element.Element) {})
	})
	if len(bindings) == 0 {
		return binding{}, false
	}
	return bindings[max(0, slices.IndexFunc(bindings, func(b binding) bool { return b.screen == e.screen }))], true
}

// fillInstances gives each copied call what its instance overrides. Apart from those calls, the new code has the design's shape.
func (j *job) fillInstances(e codeEdit, node, added *element.Element, models map[*element.Element]binding) error {
	if b, ok := models[node]; ok {
		return j.makeOver(e, b, node, j.track(b.view()).Of(b.Source), added)
	}
	for i, child := range node.Children {
		if len(added.Children) != len(node.Children) {
			return errNoReadBack
		}
		if err := j.fillInstances(e, child, added.Children[i], models); err != nil {
			return err
		}
	}
	return nil
}
