// Package render works out what source shows, without running it. It follows components,
// props, literal arrays, constants and locale files, and keeps a [Trace] from each element
// to the bytes that it came from.
package render

import (
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

// View is what one page or component shows. Every tag is a box, an icon or a vector; each
// run of text, and each input's placeholder, is a text element inside its tag. Components
// and fragments leave no element of their own. Root is a box that stands for no markup.
type View struct {
	Root   *element.Element
	Traces map[*element.Element]*Trace
	// Files are all that were read to render the view.
	Files []string
	// Sheets are the stylesheets that those files import.
	Sheets []string
	// Gap says why part of the view is left out, if that is for a limit or a file that does not parse.
	Gap string
	// Options are those of the component's variants that the target's Variant picked.
	Options []string
	// Target is what was rendered, once the caller has noted it.
	Target Target

	// repetitions are found on first use, by parent.
	repetitions map[*element.Element]repetition
}

// Unstyled returns a view with elements of its own, which have only the properties that rendering gives.
func (v View) Unstyled() View {
	traces := make(map[*element.Element]*Trace, len(v.Traces))
	var bare func(e, parent *element.Element) *element.Element
	bare = func(e, parent *element.Element) *element.Element {
		copied := &element.Element{Kind: e.Kind, Source: e.Source, Parent: parent, Children: slices.Clone(e.Children)}
		for _, property := range []element.Property{element.Content, element.Icon} {
			if value, ok := e.Props[property]; ok {
				give(copied, property, value)
			}
		}
		for i, child := range e.Children {
			copied.Children[i] = bare(child, copied)
		}
		if parent != nil {
			traces[copied] = v.Traces[e]
		}
		return copied
	}
	v.Root = bare(v.Root, nil)
	v.Traces = traces
	return v
}

func give(e *element.Element, property element.Property, value element.Value) {
	if e.Props == nil {
		e.Props = map[element.Property]element.Value{}
	}
	e.Props[property] = value
}

// Place is a piece of markup in its file.
type Place struct {
	File   *markup.File
	Markup *markup.Node
}

// Trace says where an element is written.
type Trace struct {
	// Place is the element's tag; for a run of text, its first node.
	Place
	// Run holds the sibling nodes that make up a run of text; none for a placeholder.
	Run []*markup.Node
	// Calls are the component tags that were expanded to reach Place, innermost first.
	Calls []Call
	// Entries are the entries of literal arrays that the element is rendered for, innermost first.
	Entries []Entry

	// Text makes up a run's content, or is the name of an icon.
	Text []Piece
	// ID is the tag's id, if it is known.
	ID string
	// Classes are the strings that give a tag its classes, in the order written.
	Classes []Piece
	// Modules are the CSS-module classes that it is given.
	Modules []ModuleClass
	// Inline holds the members of its `style` object.
	Inline []InlineStyle
	// CSS is its `style="…"` attribute, and the templates of a styled component.
	CSS []Piece

	drawn
}

// Call is one use of a component.
type Call struct {
	Place
	// IsRoot is true when the element is all that the call renders.
	IsRoot bool
	// TakesClass is true when a class on this tag would reach the element.
	TakesClass bool
	// Merges is true when such a class would replace one that clashes, as with tailwind-merge.
	Merges bool
}

// Entry is one item of a literal array.
type Entry struct {
	File *markup.File
	Item *script.Node
	// IsRoot is true when the element is all that the item renders.
	IsRoot bool
}

// Quoting is how text must be escaped where a [Piece] is written.
type Quoting uint8

// The kinds of quoting.
const (
	InMarkup    Quoting = iota // between tags
	InAttribute                // in an attribute's quotes
	InScript                   // in a string or template literal
	InJSON
	InName // an identifier, such as an icon component's tag
)

// Piece is a stretch of literal text, or a hole where a run-time value goes.
type Piece struct {
	Path string
	// Span lies inside any quotes.
	edit.Span
	Text    string
	Quoting Quoting
	Quote   byte
	// Runtime marks a hole, which has no Text but for the known start of a class, such as `bg-`.
	Runtime bool
	// Maybe is true when a run-time condition decides whether the piece is used.
	Maybe bool
	// Message is true in a locale message, where braces and the like have a meaning.
	Message bool
	// IsHTML is true when the text is put into the page as markup.
	IsHTML bool
	// Depth is how many Calls out from the element the piece was handed in; 0 for its own tag.
	Depth int
}

// ModuleClass is `styles.card`.
type ModuleClass struct {
	Sheet, Name string
	Maybe       bool
}

// InlineStyle is one member of a `style` object.
type InlineStyle struct {
	File *markup.File
	// Name is the CSS property, in kebab case.
	Name string
	// Value is the string or number that it is written as; nil for a run-time value.
	Value *script.Node
}
