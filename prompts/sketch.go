package prompts

import (
	"fmt"

	"s2c/internal/page"
)

// Sketch is ink that the model is to read.
type Sketch struct {
	// Doubt is why geometry was not enough, and Typed what was typed with it.
	Doubt, Typed string
	// Marks tell the strokes' features, and Menu the elements that an answer may name; a line each.
	Marks, Menu []string
}

// DescribeSketch words a sketch. It gives no coordinates: the picture shows where things are.
func DescribeSketch(sketch page.Sketch, menu []page.Box, marks []string, doubt string) Sketch {
	const longestLabel = 60
	told := Sketch{Doubt: doubt, Typed: sketch.Typed, Marks: marks}
	for _, box := range menu {
		text := []rune(box.Text)
		line := fmt.Sprintf("%s tag=%s text=%s", Quote(box.Key), Quote(box.Tag), Quote(string(text[:min(len(text), longestLabel)])))
		if box.Parent != "" {
			line += " in " + Quote(box.Parent)
		}
		told.Menu = append(told.Menu, line)
	}
	return told
}

// Drawing is what was drawn for a [Wish]: the Parts of a wireframe, or a doodle that is in the code already.
type Drawing struct {
	Parts    []string
	IsDoodle bool
}
