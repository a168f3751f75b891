package mirror

import (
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
				unsure := code == element.Default(property) && hasRuntimeClass(s.Views[view].Traces[source])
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

func hasRuntimeClass(trace *render.Trace) bool {
	return trace != nil && slices.ContainsFunc(trace.Classes, func(piece render.Piece) bool { return piece.Runtime })
}

// isTelling is false where a difference says nothing: a value that one side leaves to its
// surroundings, or a layout that has nothing to arrange.
func isTelling(l *link.Link, property element.Property, design, code element.Value) bool {
	if design.Type == element.TypeOpaque || code.Type == element.TypeOpaque {
		return false
	}
	switch property {
	case element.Content:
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
