package prompts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/prose"
	"s2c/internal/repair"
)

// Work is all that a template can use.
type Work struct {
	Framework, Styling, CodeDir string
	Globs                       []string

	Changes   []Change
	Conflicts []Conflict
	Wishes    []Wish
	Sketch    Sketch
	// Pictures are to be built, with the developer's Hint. Diff holds the changes that are to be repaired.
	Pictures   []Picture
	Hint, Diff string
	Excerpts   []Excerpt
	// Tokens are those of the side that is to be edited, by name, and Components the code's, with their files.
	Tokens     map[string]any
	Components map[string]string
	// Done tells what the fast paths have carried already.
	Done []string

	repair.Turn
}

// Change is one change that the fast paths refused.
type Change struct {
	Subject string `json:"-"`
	// What says it in a sentence, in which users' text is quoted.
	What    string `json:"what"`
	Refusal string `json:"-"`
	// Places are the linked source, as file:line.
	Places []string `json:"places,omitempty"`
	// Outline is the part of the design that it concerns.
	Outline string `json:"design,omitempty"`
}

// Picture is an image of a page, with its size in CSS pixels. Route is "" if the model is to choose one.
type Picture struct {
	Route         string
	Width, Height int
}

// Conflict is one fact with three values.
type Conflict struct {
	Subject, Property  string
	Base, Design, Code any
}

// Describe says what a change is.
func Describe(change element.Change) string {
	values := fmt.Sprintf("from %s to %s", spell(change.From), spell(change.To))
	switch change.Op() {
	case element.SetToken:
		return fmt.Sprintf("The token went %s.", values)
	case element.Delete:
		return fmt.Sprintf("Node %s was deleted.", Quote(change.Node))
	case element.Insert:
		if len(change.Within) == 0 {
			return "Build this whole screen."
		}
		return fmt.Sprintf("It was added to node %s.", Quote(change.Within[len(change.Within)-1]))
	}
	if change.Property == element.Order {
		values = fmt.Sprintf("from %s to %s", Quote(change.From.IDs()), Quote(change.To.IDs()))
	}
	return fmt.Sprintf("The %s of node %s went %s.", Quote(change.Property), Quote(change.Node), values)
}

func spell(value element.Value) string {
	const longest = 600 // a path's geometry can be far longer
	if value.Type == element.TypeOpaque {
		value.Text = prose.Clip(value.Text, longest)
	}
	if value.Text = strings.ReplaceAll(value.Text, element.Hole, "…"); value.Ref != "" {
		return Quote("$"+value.Ref) + "=" + Quote(value.Plain())
	}
	return Quote(value.Plain())
}

// Outline lists the nodes under root, one a line. Beneath focus it goes all the way down; of
// the others it gives only root's children. It stops after most nodes, and reports whether it is whole.
func Outline(root, focus *element.Element, most int) (outline string, whole bool) {
	var lines []string
	var list func(e *element.Element, depth int, inFocus bool)
	list = func(e *element.Element, depth int, inFocus bool) {
		inFocus = inFocus || e == focus
		if len(lines) > most {
			return
		}
		lines = append(lines, strings.Repeat(" ", depth)+nodeLine(e, inFocus || e == root))
		for _, child := range e.Children {
			if inFocus || e == root {
				list(child, depth+1, inFocus)
			}
		}
	}
	if list(root, 0, false); len(lines) > most {
		return strings.Join(lines[:most], "\n") + "\n…", false
	}
	return strings.Join(lines, "\n"), true
}

func nodeLine(e *element.Element, inFull bool) string {
	line := string(e.Kind) + " " + Quote(e.ID)
	if e.Name != "" {
		line += " name=" + Quote(e.Name)
	}
	if len(e.Origins) > 0 && !strings.Contains(e.ID, "/") {
		line += " instance"
	}
	for _, property := range slices.Sorted(maps.Keys(e.Props)) {
		isNoise := property == element.Canvas || property == "type" && e.Props[property].Text != "ellipse"
		if !isNoise && (inFull || property == element.Content) {
			line += " " + strings.Trim(Quote(property), `"`) + "=" + spell(e.Props[property])
		}
	}
	return line
}
