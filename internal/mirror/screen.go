// Package mirror sees source through the links of a design screen. It tells what an edit to
// the code means in the design's terms ([Screen.Effects]), and where the two disagree
// ([Screen.Drift]). The engine reads users' edits and checks its own with the same Effects.
package mirror

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/source/render"
)

// Screen is a design screen linked to one version of the code.
type Screen struct {
	Design *element.Element
	Views  []*render.View
	*link.Links

	// certain lists the certain links into each view, and bySource those to each element.
	certain  [][]*link.Link
	bySource map[*element.Element][]*link.Link
}

// Link aligns a screen with the views that could show it.
func Link(design *element.Element, views []*render.View, pins []link.Pin) *Screen {
	roots := make([]*element.Element, len(views))
	for i, view := range views {
		roots[i] = view.Root
	}
	s := &Screen{
		Design: design, Views: views, Links: link.Align(design, roots, pins),
		certain: make([][]*link.Link, len(views)), bySource: map[*element.Element][]*link.Link{},
	}
	for _, l := range s.All() {
		if l.Certain() {
			s.certain[l.View], s.bySource[l.Source] = append(s.certain[l.View], l), append(s.bySource[l.Source], l)
		}
	}
	return s
}

// Certain returns a node's link if it is safe to edit through, or else nil.
func (s *Screen) Certain(id string) *link.Link {
	if l := s.Of(id); l.Certain() {
		return l
	}
	return nil
}

// Shows returns the certain links to an element of a view.
func (s *Screen) Shows(source *element.Element) []*link.Link { return s.bySource[source] }

// LinkedViews returns the views that hold a certain link.
func (s *Screen) LinkedViews() (views []*render.View) {
	for i, view := range s.Views {
		if len(s.certain[i]) > 0 {
			views = append(views, view)
		}
	}
	return views
}

// Files returns, sorted, the sources whose change could alter what the screen is linked to.
func (s *Screen) Files() (files []string) {
	for _, view := range s.LinkedViews() {
		files = append(append(files, view.Files...), view.Sheets...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Built reports whether the screen seems to be implemented. In doubt it is, so that no edit to it is dropped.
func (s *Screen) Built() bool {
	nodes, linked := s.Coverage()
	return s.Links.Built() || 3*linked >= nodes
}

// Coverage counts the screen's nodes, and those with a certain link.
func (s *Screen) Coverage() (nodes, linked int) {
	for e := range s.Design.All() {
		if nodes++; s.Certain(e.ID) != nil {
			linked++
		}
	}
	return nodes, linked
}

// Carrier returns the element that holds a property of a linked node.
func Carrier(l *link.Link, property element.Property) *element.Element {
	switch property {
	case element.Content, element.Icon:
		return l.Source
	case element.TextColor, element.FontFamily, element.FontSize, element.FontWeight, element.LineHeight, element.LetterSpacing, element.TextAlign:
		// A sentence in several runs looks like those that lie straight in its tag.
		if i := slices.IndexFunc(l.Source.Children, func(e *element.Element) bool { return e.Kind == element.KindText }); i >= 0 {
			return l.Source.Children[i]
		}
	case element.Opacity, element.Visible:
		if l.Source.Kind == element.KindText && len(l.Source.Parent.Children) == 1 && l.Source.Parent.Source != nil {
			return l.Source.Parent // a run of text has these from its tag
		}
	}
	return l.Carrier(property)
}

// IsSample reports whether an element stands for the items of a run-time list, or is part of one.
func IsSample(source *element.Element) bool {
	for ; source != nil; source = source.Parent {
		if source.Source != nil && source.Source.Repeated {
			return true
		}
	}
	return false
}

// IsMostlyLinked reports whether at least half of the screen's nodes have a certain link.
func (s *Screen) IsMostlyLinked() bool {
	nodes, linked := s.Coverage()
	return 2*linked >= nodes
}
