package mirror

import (
	"maps"
	"slices"
	"strings"

	"s2c/internal/element"
)

// Draw returns a rendered subtree as a design would have it, or refuses if any of it cannot be drawn.
func (v Variables) Draw(source *element.Element) (*element.Element, error) {
	if source.Kind == element.KindVector || source.Source.Open || strings.Contains(source.Props[element.Content].Text, element.Hole) {
		return nil, element.Refuse("%s:%d shows a drawing or run-time data; add it to the design by hand", source.Source.File, source.Source.Line)
	}
	isRun := func(e *element.Element) bool { return e.Kind == element.KindText }
	if len(source.Children) > 1 && slices.ContainsFunc(source.Children, isRun) && source.Get(element.Direction).Text != "horizontal" {
		return nil, element.Refuse("%s:%d is text in several styles, which a design cannot hold as one; draw it by hand", source.Source.File, source.Source.Line)
	}
	drawn := &element.Element{Kind: source.Kind, Props: map[element.Property]element.Value{}}
	for _, property := range Properties(source.Kind) {
		if value := v.Read(source, property); value.Known() && value != element.Default(property) {
			drawn.Props[property] = value
		}
	}
	for _, child := range source.Children {
		inner, err := v.Draw(child)
		if err != nil {
			return nil, err
		}
		drawn.Append(inner)
	}
	if len(drawn.Children) == 1 && isBare(drawn) {
		drawn.Children[0].Parent = nil
		return drawn.Children[0], nil // a tag that only holds its text is that text
	}
	return drawn, nil
}

func isBare(box *element.Element) bool {
	for property := range box.Props {
		if property != element.Direction && property != element.Width {
			return false
		}
	}
	return true
}

// DrawLike returns a copy of a design node with the differences between the source that it is linked to
// and a new element of the same shape, so that it keeps what only the design says. It is nil if the shapes differ.
func (s *Screen) DrawLike(like, added *element.Element, t *Track, v Variables) *element.Element {
	own := s.Certain(like.ID)
	if own == nil || t.Of(own.Source) == nil {
		return nil
	}
	model, twins := t.Of(own.Source), map[*element.Element]*element.Element{}
	for !SameMarkup(model, added) && model.Parent != added.Parent && model.Parent != nil {
		model = model.Parent
	}
	if !Zip(model, added, func(a, b *element.Element) { twins[a] = b }) {
		return nil
	}
	complete := true
	var copyOf func(e *element.Element) *element.Element
	copyOf = func(e *element.Element) *element.Element {
		drawn := &element.Element{ID: e.ID, Kind: e.Kind, Props: maps.Clone(e.Props)}
		for _, property := range Properties(e.Kind) {
			var old *element.Element
			if l := s.Certain(e.ID); l != nil {
				old = t.Of(Carrier(l, property))
			}
			if twins[old] == nil {
				complete = complete && property != element.Content && property != element.Icon
				continue
			}
			if from, to := v.Read(old, property), v.Read(twins[old], property); !element.SameProperty(from, to) || property == element.Content {
				drawn.Props[property] = Carry(property, e.Get(property), from, to)
				complete = complete && drawn.Props[property].Type != element.TypeOpaque
			}
		}
		for _, child := range e.Children {
			drawn.Append(copyOf(child))
		}
		return drawn
	}
	if drawn := copyOf(like); complete {
		return drawn
	}
	return nil
}

// InstancesLike returns the screen's instances of the component whose source renders a new element.
func (s *Screen) InstancesLike(added *element.Element, t *Track) (instances []*element.Element) {
	for _, l := range s.All() {
		isInstance := len(l.Design.Origins) > 0 && !strings.Contains(l.Design.ID, "/")
		if source := t.Of(l.Source); l.Certain() && isInstance && source != nil && SameMarkup(source, added) {
			instances = append(instances, l.Design)
		}
	}
	return instances
}
