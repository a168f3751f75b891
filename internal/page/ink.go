package page

import (
	"slices"

	"s2c/internal/element"
)

// Point is x and y in CSS pixels, and a time in milliseconds.
type Point [3]float64

// Stroke is the pen's way from down to up.
type Stroke struct {
	Points []Point `json:"points"`
	// Color is a token such as "--color-primary", or a hex colour. The plain pen has none.
	Color string `json:"color,omitempty"`
}

// Box is an element as the ink sees it.
type Box struct {
	Node
	// Key, such as "e12", is its name in a [Plan] and for the model. Parent is the key of the nearest box around it.
	Key    string `json:"key"`
	Parent string `json:"parent,omitempty"`
	Rect   Rect   `json:"rect"`
	// Hidden is how many pixels of it are scrolled or clipped away, at the left and at the top.
	Hidden [2]float64 `json:"hidden,omitzero"`
	// Lines are where the text is that it holds directly, line by line.
	Lines []Rect `json:"lines,omitempty"`
	// Filled is true when it paints a background, and Framed when it has a border or a shadow.
	Filled bool `json:"filled,omitzero"`
	Framed bool `json:"framed,omitzero"`
	// Outline follows the shapes of an SVG. Only a [Measurement] has it.
	Outline []Stroke `json:"outline,omitempty"`
}

// Mode is how ink is to be taken.
type Mode string

// The modes. Gestures is the default, and falls through to Design when the ink is no command.
const (
	Gestures Mode = "gesture"
	Design   Mode = "design"
	// Screenshot gives the model pixels, and nothing of how the ink or the page was read.
	Screenshot Mode = "screenshot"
)

// Sketch is ink on a page. All of it is relative to the document.
type Sketch struct {
	Strokes []Stroke `json:"strokes"`
	// Boxes are the elements in View, in document order. The first is the body.
	Boxes []Box `json:"boxes"`
	View  Rect  `json:"view"`
	// Typed is what was typed with it.
	Typed string `json:"typed,omitempty"`
	Mode  Mode   `json:"mode,omitempty"`
}

// Intent is what a [Step] does.
type Intent string

// The intents.
const (
	// Editing needs no interpreting: the step's Op says what it does.
	Editing Intent = "edit"
	// Requesting takes the step's Value for a comment on its targets, which the model gets unless it is plain.
	Requesting Intent = "request"
	// Asking takes the step's Value for a question.
	Asking Intent = "ask"
	// Designing has the model build in its target what the strokes show as a wireframe.
	Designing Intent = "design"
	// Refining has the model redraw an SVG that was fitted to the strokes.
	Refining Intent = "refine"
)

// Step is one thing that ink means.
type Step struct {
	Intent Intent `json:"intent"`
	// Words say it plainly, such as "swap Revenue and Conversion".
	Words string `json:"words"`
	// Strokes are the indexes of those that it was read from.
	Strokes []int `json:"strokes"`
	// Targets and Other are keys of boxes. There is at least one target, and an edit is made to each.
	Targets []string `json:"targets"`
	Other   string   `json:"other,omitempty"`
	// These are as in [Edit].
	Op       Op               `json:"op,omitempty"`
	Place    Place            `json:"place,omitempty"`
	Property element.Property `json:"property,omitempty"`
	Value    string           `json:"value,omitempty"`
	// Confirm is true for what is never done without a yes: a deletion.
	Confirm bool `json:"confirm,omitzero"`
}

// Mark is some strokes, and what they were taken for.
type Mark struct {
	Strokes []int `json:"strokes"`
	// Shape is line, scribble, circle, rectangle, caret, arrow, writing or other.
	Shape      string  `json:"shape"`
	Confidence float64 `json:"confidence"`
	Rect       Rect    `json:"rect"`
}

// Plan is how a [Sketch] was read.
type Plan struct {
	Marks []Mark `json:"marks"`
	Steps []Step `json:"steps"`
	// Unsure says why the model must read the ink. There are then no steps.
	Unsure string `json:"unsure,omitempty"`
	// Needs says what the user has yet to add, such as a caret's text. There are then no steps.
	Needs string `json:"needs,omitempty"`
	// ByModel is true when the model has read it.
	ByModel bool `json:"byModel,omitzero"`
}

// Ink is what a request was drawn with: the sketch, and its plan with only the request's own steps.
type Ink struct {
	Sketch
	Plan Plan `json:"plan"`
}

// IsWireframe reports whether there is ink whose parts are to be built where they were drawn. A screenshot has no parts.
func (i *Ink) IsWireframe() bool { return i.Is(Designing) && i.Mode != Screenshot }

// Is reports whether there is ink, and one of its steps has an intent.
func (i *Ink) Is(intent Intent) bool {
	return i != nil && slices.ContainsFunc(i.Plan.Steps, func(step Step) bool { return step.Intent == intent })
}

// Spares reports whether there is ink, and no yes to a deletion has come with it. A refinement replaces only its own drawing.
func (i *Ink) Spares() bool {
	return i != nil && !i.Is(Refining) && !slices.ContainsFunc(i.Plan.Steps, func(step Step) bool { return step.Confirm })
}
