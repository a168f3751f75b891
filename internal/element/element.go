// Package element is the vocabulary that design and source share. Each side reads
// into [Tokens] and trees of [Element], and each edit to either is a [Change].
package element

import (
	"iter"
	"reflect"
)

// Kind is what an element draws.
type Kind string

// The kinds of element.
const (
	KindBox    Kind = "box"
	KindText   Kind = "text"
	KindIcon   Kind = "icon"
	KindVector Kind = "vector" // paths, and whatever else has no plain counterpart in code
)

// Property names one aspect of an element. A design may hold others than those below.
type Property string

// The properties that both sides understand.
const (
	Content       Property = "content"
	Fill          Property = "fill"
	TextColor     Property = "color"
	Stroke        Property = "stroke"
	StrokeWidth   Property = "strokeWidth"
	Radius        Property = "cornerRadius"
	Opacity       Property = "opacity"
	Shadow        Property = "shadow"
	Gap           Property = "gap"
	Padding       Property = "padding"
	Direction     Property = "layout"
	Justify       Property = "justifyContent"
	Align         Property = "alignItems"
	Width         Property = "width"
	Height        Property = "height"
	FontFamily    Property = "fontFamily"
	FontSize      Property = "fontSize"
	FontWeight    Property = "fontWeight"
	LineHeight    Property = "lineHeight"
	LetterSpacing Property = "letterSpacing"
	TextAlign     Property = "textAlign"
	Icon          Property = "icon"
	Visible       Property = "visible"
)

// TextTransform is the case that source shows a text in: "uppercase", "lowercase" or "capitalize".
const TextTransform Property = "textTransform"

// Structure is told as properties too, so that one diff and one reconcile serve it.
const (
	Presence Property = "presence" // the element's kind while it exists
	Parent   Property = "parent"   // its parent's id
	Order    Property = "order"    // its children's ids, one a line
)

// Properties that only matter inside the design editor.
const (
	LayerName Property = "name"
	Canvas    Property = "canvas" // where a screen lies
)

// Element is one node of a design or of rendered source.
type Element struct {
	// ID is unique in a design; inside an instance it is "instance/child".
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	Kind Kind   `json:"kind"`
	// Origins are the IDs of the elements in components that this one inherits from, nearest first.
	Origins []string `json:"origins,omitempty"`
	// Reusable is true where a design defines a component.
	Reusable bool `json:"reusable,omitempty"`
	// Theme is the theme that the element is shown in.
	Theme    Theme              `json:"theme,omitempty"`
	Props    map[Property]Value `json:"props,omitempty"`
	Children []*Element         `json:"children,omitempty"`
	Parent   *Element           `json:"-"`
	// Source is set for an element that source renders.
	Source *Source `json:"-"`
}

// Get returns a property's value, or what holds when it is not set.
func (e *Element) Get(property Property) Value {
	if value, ok := e.Props[property]; ok {
		return value
	}
	return Default(property)
}

// PropsID is equal for elements that share one map of properties, as those of a view that look alike do.
// It means nothing once that map is gone.
func (e *Element) PropsID() uintptr { return reflect.ValueOf(e.Props).Pointer() }

// Default returns what holds when a property is not set; for many that is no value.
func Default(property Property) Value {
	switch property {
	case Gap, Padding, Radius, LetterSpacing, StrokeWidth:
		return Number(0)
	case Opacity:
		return Number(1)
	case FontWeight:
		return Number(400)
	case Justify, Align:
		return Text("start")
	case TextAlign:
		return Text("left")
	case Visible:
		return Text("true")
	default:
		return Value{}
	}
}

// Append makes child the last child of e.
func (e *Element) Append(child *Element) {
	child.Parent = e
	e.Children = append(e.Children, child)
}

// All yields e and everything beneath it, in document order.
func (e *Element) All() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { e.walk(yield) }
}

func (e *Element) walk(yield func(*Element) bool) bool {
	if !yield(e) {
		return false
	}
	for _, child := range e.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Root returns the screen that holds e.
func (e *Element) Root() *Element {
	for e.Parent != nil {
		e = e.Parent
	}
	return e
}

// Ancestors returns the IDs of the elements that hold e, from its screen down.
func (e *Element) Ancestors() []string {
	if e.Parent == nil {
		return nil
	}
	return append(e.Parent.Ancestors(), e.Parent.ID)
}

// Label is what a person would call the element.
func (e *Element) Label() string {
	const longest = 32
	switch text := []rune(e.Props[Content].Text); {
	case e.Name != "":
		return e.Name
	case len(text) > longest:
		return string(text[:longest]) + "…"
	case len(text) > 0:
		return string(text)
	default:
		return string(e.Kind) + " " + e.ID
	}
}

// Subject names the element together with its screen.
func (e *Element) Subject() string {
	if e.Parent == nil {
		return e.Label()
	}
	return e.Root().Label() + " › " + e.Label()
}
