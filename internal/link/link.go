// Package link says which element on one side stands for which on the other. [Align] links
// a design screen to what source renders; [Follow] pairs two versions of one rendered view.
package link

import (
	"slices"

	"s2c/internal/element"
)

// certainty is the confidence from which a link may be edited through.
const certainty = 0.8

// Link ties a design node to a rendered element.
type Link struct {
	Design, Source *element.Element
	// View is the index, among those given to [Align], of the view that holds Source.
	View int
	// Confidence runs from 0 to 1. It is the lesser of how much speaks for the link
	// and how far the next best reading lies behind.
	Confidence float64

	// wrappers are the boxes around and inside Source that hold nothing else and
	// stand for no other frame, outermost first, Source among them.
	wrappers []*element.Element
	// content is the one box with anything in it, where Source lays that over a backdrop. It stands for no other frame.
	content *element.Element
	// reading made the link, for the design node at index node.
	reading *reading
	node    int
	// isToLookalike is true when the screen may be another page than the one that holds Source.
	isToLookalike bool
}

// Certain reports whether the link is safe to edit through. A nil link is not.
func (l *Link) Certain() bool { return l != nil && l.Confidence >= certainty }

// Evidence says why the two are linked, in words for a user.
func (l *Link) Evidence() []string {
	if l.isToLookalike {
		return append(l.reading.evidence(l.node), "but the page has another name and heading than the screen")
	}
	return l.reading.evidence(l.node)
}

// Wrappers returns the nested boxes, Source among them, that make up a frame.
func (l *Link) Wrappers() []*element.Element { return l.wrappers }

// Carrier returns the element to read or write a style property on. Code often spreads
// one frame over nested boxes: paint on a card, padding on its body, the gap on a list.
func (l *Link) Carrier(property element.Property) *element.Element {
	isPadded := func(e *element.Element) bool { return IsSet(e, element.Padding) }
	if property == element.Padding && l.content != nil && isPadded(l.content) && !slices.ContainsFunc(l.wrappers, isPadded) {
		return l.content
	}
	if len(l.wrappers) < 2 {
		return l.Source
	}
	switch property {
	case element.Gap, element.Direction, element.Justify, element.Align:
		if innermost := l.wrappers[len(l.wrappers)-1]; len(innermost.Children) > 1 || repeats(innermost.Children) {
			return innermost // only there does it arrange anything
		}
	}
	carrier, best := l.Source, 0
	for _, box := range l.wrappers {
		if !IsSet(box, property) {
			continue
		}
		claim := 1
		if box == l.Source {
			claim++
		}
		if box.Get(property).Equal(l.Design.Get(property)) {
			claim += 2
		}
		if claim > best {
			carrier, best = box, claim
		}
	}
	return carrier
}

func repeats(elements []*element.Element) bool {
	return slices.ContainsFunc(elements, func(e *element.Element) bool { return e.Source != nil && e.Source.Repeated })
}

// Pin forces or forbids the link from a design node to the markup at a line.
// One that forbids and names no file keeps the node from being linked at all.
type Pin struct {
	Node   string `json:"node"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Forbid bool   `json:"forbid,omitempty"`
}

func (p Pin) names(e *element.Element) bool {
	return p.File == "" && p.Forbid || e.Source != nil && e.Source.File == p.File && (p.Line == 0 || e.Source.Line == p.Line)
}

// Links are the links of one screen.
type Links struct {
	all   []*Link
	byID  map[string]*Link
	built bool
}

// Of returns the link of a design node, or nil.
func (ls *Links) Of(designID string) *Link { return ls.byID[designID] }

// All returns the links, certain or not, in the design's order.
func (ls *Links) All() []*Link { return ls.all }

// Built reports whether the screen seems to be implemented at all.
func (ls *Links) Built() bool { return ls.built }
