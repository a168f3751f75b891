// Package page is the vocabulary of the running app: an element as the browser shows it, an edit
// that someone asks for there, and what the page measures afterwards. Its JSON extends ui-grab's,
// and overlay/client/protocol.ts mirrors it. All of it comes from a page, and is only data.
package page

import (
	"fmt"
	"strconv"
	"time"

	"s2c/internal/element"
	"s2c/internal/lazy"
)

// Node is a DOM element.
type Node struct {
	Tag     string `json:"tag"`
	ID      string `json:"elementId,omitempty"`
	Classes string `json:"classes"`
	// Text has its white space collapsed, and stops at 160 characters.
	Text string `json:"text,omitempty"`
	// Stamp is its [StampAttribute], if it has one.
	Stamp string `json:"stamp,omitempty"`
}

// Pick is an element that someone pointed at.
type Pick struct {
	Node
	Route    string            `json:"route,omitempty"`
	Title    string            `json:"title,omitempty"`
	Selector string            `json:"selector,omitempty"`
	Attrs    map[string]string `json:"attrs,omitempty"`
	// Styles are computed, by their CSS names.
	Styles   map[string]string `json:"styles,omitempty"`
	Rect     Rect              `json:"rect,omitzero"`
	Viewport Viewport          `json:"viewport,omitzero"`
	// Ancestors are nearest first.
	Ancestors []Node `json:"ancestors,omitempty"`
	Children  []Node `json:"children,omitempty"`
	// Candidates are guesses at its source, best first.
	Candidates []Pointer `json:"candidates,omitempty"`

	// Count is how many elements of the page have its stamp, or with no stamp, its tag and classes.
	// Index is its place among them, from 0. ui-grab gives neither.
	Index int `json:"index,omitempty"`
	Count int `json:"count,omitempty"`
	// Twins is how many elements of the page have its tag, classes and text, itself included; 0 if that is not known.
	Twins int `json:"twins,omitzero"`
	// PickedAt is when the page showed all this.
	PickedAt time.Time `json:"pickedAt,omitzero"`
	// Flow is the way that its siblings follow each other on the screen, if in one line: right, left, down or up.
	Flow string `json:"flow,omitempty"`
	// Dark is true when the page shows its dark theme.
	Dark bool `json:"dark,omitempty"`
	// PageTexts are some of the texts that the page shows, by which to find its source.
	PageTexts []string `json:"pageTexts,omitempty"`
}

// Rect is in CSS pixels.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Viewport is the window's size in CSS pixels.
type Viewport struct {
	Width  float64 `json:"w"`
	Height float64 `json:"h"`
}

// Pointer is a line of source. File is relative to the project, with forward slashes.
type Pointer struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Anchor is the line's trimmed text, by which it is found again when lines move.
	Anchor string `json:"anchor,omitempty"`
	// Confirmed is true once the page has shown that an edit there had its effect.
	Confirmed bool `json:"confirmed,omitempty"`
}

// StampAttribute holds a [Stamp], in development only.
const StampAttribute = "data-s2c"

// Stamp says where a tag starts: at a line and a column in bytes, both from 1, of one version of a file.
type Stamp struct {
	File         string
	Line, Column int
	// Version is the first 8 hex digits of the state.Sum of the file's edit.Plain text.
	Version string
}

func (s Stamp) String() string {
	return fmt.Sprintf("%s:%d:%d@%s", s.File, s.Line, s.Column, s.Version)
}

var stampSyntax = lazy.Regexp(`^(.+):(\d{1,9}):(\d{1,9})@([0-9a-f]{8})$`)

// ParseStamp reads what [Stamp.String] wrote.
func ParseStamp(text string) (Stamp, bool) {
	parts := stampSyntax().FindStringSubmatch(text)
	if parts == nil {
		return Stamp{}, false
	}
	line, _ := strconv.Atoi(parts[2]) // the pattern leaves no room for an error
	column, _ := strconv.Atoi(parts[3])
	return Stamp{parts[1], line, column, parts[4]}, true
}

// Op is the kind of an [Edit].
type Op string

// The kinds of edit.
const (
	SetText  Op = "text"
	SetStyle Op = "style"
	Delete   Op = "delete"
	Move     Op = "move"
	// Offset shifts an element without a change to the flow.
	Offset Op = "offset"
	// Insert puts a copy of an element Before or After it, with Value for its text.
	Insert Op = "insert"
	// Draw adds an SVG that follows Strokes to an element.
	Draw Op = "draw"
)

// Place is where a [Move] goes.
type Place string

// The places. Up and Down are one step among the siblings; the others refer to Edit.Other.
const (
	Before Place = "before"
	After  Place = "after"
	Into   Place = "into"
	Swap   Place = "swap"
	Up     Place = "up"
	Down   Place = "down"
)

// Edit is one change to a picked element that needs no interpreting.
type Edit struct {
	Op     Op   `json:"op"`
	Target Pick `json:"target"`
	// All is true for every instance of the element's markup, and false for this one alone.
	All bool `json:"all,omitempty"`

	// Property is one of fill, color, stroke, fontSize, fontWeight, padding, gap, cornerRadius, width and height.
	Property element.Property `json:"property,omitempty"`
	// Value is the text, or a style's value: CSS such as "24px", "8px 16px 8px 16px", "#0F766E" or "700";
	// a token, as "--color-primary" or "primary"; or a word of the project's palette, such as "red" or "red-600".
	Value string `json:"value,omitempty"`

	Place Place `json:"place,omitempty"`
	Other *Pick `json:"other,omitempty"`

	// X and Y are the pixels that an [Offset] adds.
	X float64 `json:"x,omitempty"`
	Y float64 `json:"y,omitempty"`

	// Strokes are those of a [Draw], relative to the target's top left corner.
	Strokes []Stroke `json:"strokes,omitempty"`
	// HoldsLoose is true when the page shows something in a [Draw]'s target that is placed by a box around that.
	HoldsLoose bool `json:"holdsLoose,omitzero"`
}

// Measurement is what the page shows of a picked element at one time.
type Measurement struct {
	// Found is false when the element cannot be told any more.
	Found bool   `json:"found"`
	Text  string `json:"text,omitempty"`
	// Styles are computed, with colours as #RRGGBBAA and shorthands split into their sides.
	Styles map[string]string `json:"styles,omitempty"`
	// Rect is relative to the document.
	Rect Rect `json:"rect,omitzero"`
	// Siblings tell apart the children of the element's first parent, in order: each is a tag and its text.
	// Position is the element's place among them, or -1.
	Siblings []string `json:"siblings,omitempty"`
	Position int      `json:"position"`
	// Other is the place of Edit.Other among them, or -1; OtherSiblings are the children of
	// what it is moved into, or beside.
	Other         int      `json:"other"`
	OtherSiblings []string `json:"otherSiblings,omitempty"`
	// Digest changes when anything that the page shows does.
	Digest string `json:"digest,omitempty"`
	// Boxes are the element and all within it. Only a [Draw], and a request that is designing or refining, has them.
	Boxes []Box `json:"boxes,omitempty"`
}
