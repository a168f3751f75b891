package mirror

import (
	"iter"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/source/render"
)

// Drift is a disagreement, as the change that would give the code the design's value.
type Drift struct {
	element.Change
	File string
	Line int
}

// Drift returns where linked nodes and their source disagree.
func (s *Screen) Drift(variables Variables) (drifts []Drift) {
	for view, links := range s.certain {
		if len(links) == 0 {
			continue
		}
		positions := Positions(s.Views[view].Root)
		for _, l := range links {
			add := func(source *element.Element, property element.Property, code, design element.Value) {
				drifts = append(drifts, Drift{l.Design.Change(property, code, design), source.Source.File, source.Source.Line})
			}
			if l.Source.Source == nil {
				continue // the view as a whole
			}
			for _, property := range Properties(l.Design.Kind) {
				source := Carrier(l, property)
				design, code := l.Design.Get(property), variables.Read(source, property)
				unsure := code == element.Default(property) && RuntimeClasses(s.Views[view], source) > 0
				if source.Source != nil && !unsure && isTelling(l, property, design, code) && !Agree(property, design, code) {
					add(source, property, code, design)
				}
			}
			order := s.orderIn(l.Design, view, func(source *element.Element) (int, bool) { return positions[source], !IsSample(source) })
			if ids := l.Design.ChildIDs(); !element.SameOrder(order, ids) && l.Design.Get(element.Direction).Text != "none" {
				add(l.Source, element.Order, element.OrderOf(order), element.OrderOf(ids))
			}
		}
	}
	return drifts
}

// RuntimeClasses counts the classes of an element, or of the tag around a text, that only the running code can tell.
func RuntimeClasses(view *render.View, e *element.Element) (count int) {
	if e.Kind == element.KindText {
		e = e.Parent
	}
	if trace := view.Traces[e]; trace != nil {
		for _, piece := range trace.Classes {
			if piece.Runtime {
				count++
			}
		}
	}
	return count
}

// isTelling is false where a difference says nothing: a value that one side leaves to its
// surroundings, or a layout that has nothing to arrange.
func isTelling(l *link.Link, property element.Property, design, code element.Value) bool {
	if design.Type == element.TypeOpaque || code.Type == element.TypeOpaque {
		return false
	}
	switch property {
	case element.Content:
		if l.Source.Kind != element.KindText {
			return false
		}
		return !strings.Contains(code.Text, element.Hole) || strings.Trim(code.Text, element.Hole+" ") != ""
	case element.Fill:
		return l.Design.Parent != nil || !code.Absent() // a screen's is often the body's
	case element.Stroke, element.Shadow:
		return true
	case element.Width, element.Height:
		return l.Design.Parent != nil && design.Type == element.TypeNumber && code.Type == element.TypeNumber
	case element.Direction, element.Gap:
		return len(l.Design.Children) > 1 && l.Design.Get(element.Direction).Text != "none" && !code.Absent()
	case element.Justify, element.Align, element.TextAlign:
		return design != element.Default(property) && code != element.Default(property)
	case element.Visible:
		return false // one twin of a responsive pair, or a state
	default:
		return !design.Absent() && !code.Absent()
	}
}

// IsInOrder reports whether the code has a linked node's children in the design's order.
func (s *Screen) IsInOrder(node *element.Element) bool {
	view := s.Of(node.ID).View
	positions := Positions(s.Views[view].Root)
	order := s.orderIn(node, view, func(source *element.Element) (int, bool) { return positions[source], true })
	return element.SameOrder(order, node.ChildIDs())
}

// IsPlaced reports whether the nearest linked element around a linked node's source stands for its parent.
func (s *Screen) IsPlaced(node *element.Element) bool {
	for e := s.Of(node.ID).Source.Parent; e != nil; e = e.Parent {
		if links := s.Shows(e); len(links) > 0 {
			return links[0].Design == node.Parent
		}
	}
	return false
}

// HasUndrawn reports whether the code shows an element with these words that no node says too.
func (s *Screen) HasUndrawn(words string) bool {
	for _, view := range s.LinkedViews() {
		for e := range view.Root.All() {
			if Words(e) == words && !s.isDrawn(e) {
				return true
			}
		}
	}
	return false
}

func (s *Screen) isDrawn(source *element.Element) bool {
	for e := range source.All() {
		for _, l := range s.Shows(e) {
			if Words(l.Design) == Words(source) {
				return true
			}
		}
	}
	return false
}

// Statement is a value that the design gives a linked node, and what reading the code makes of it.
type Statement struct {
	*link.Link
	Property     element.Property
	Wanted, Read element.Value
	// Carrier is the element of the code that has the property.
	Carrier *element.Element
}

// Statements yields those that a browser could confirm. Samples of run-time data are left out.
func (s *Screen) Statements(variables Variables) iter.Seq[Statement] {
	return func(yield func(Statement) bool) {
		for _, l := range slices.Concat(s.certain...) {
			if l.Source.Source == nil || IsSample(l.Source) {
				continue
			}
			for _, property := range Properties(l.Design.Kind) {
				carrier, wanted := Carrier(l, property), l.Design.Props[property]
				read := variables.Read(carrier, property)
				isSample := property == element.Content && (strings.Contains(read.Text, element.Hole) || !read.Known())
				if wanted.Known() && carrier.Source != nil && !isSample && isTelling(l, property, wanted, wanted) && !yield(Statement{l, property, wanted, read, carrier}) {
					return
				}
			}
		}
	}
}
