package ink

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/prose"
)

// Describe says a step in plain words, such as "swap Revenue and Conversion".
func Describe(sketch page.Sketch, step page.Step) string {
	targets, other := labels(sketch.Boxes, step.Targets), labels(sketch.Boxes, []string{step.Other})
	value := shortened(step.Value, 80)
	switch step.Intent {
	case page.Requesting:
		return fmt.Sprintf("change %s: %s", targets, value)
	case page.Asking:
		return fmt.Sprintf("ask about %s: %s", targets, value)
	case page.Designing:
		if value != "" {
			return fmt.Sprintf("build the sketch in %s: %s", targets, value)
		}
		return "build the sketch in " + targets
	case page.Refining:
		return "refine the drawing in " + targets
	}
	switch step.Op {
	case page.Move:
		switch step.Place {
		case page.Swap:
			return fmt.Sprintf("swap %s and %s", targets, other)
		case page.Up, page.Down:
			return fmt.Sprintf("move %s %s", targets, step.Place)
		}
		return fmt.Sprintf("move %s %s %s", targets, step.Place, other)
	case page.Insert:
		words := fmt.Sprintf("insert “%s” %s %s", value, step.Place, targets)
		if slices.ContainsFunc(step.Targets, func(key string) bool { return bringsLink(sketch, key) }) {
			words += ", with the same link address"
		}
		return words
	case page.SetText:
		return fmt.Sprintf("change %s to “%s”", targets, value)
	case page.SetStyle:
		return fmt.Sprintf("set the %s of %s to %s", propertyName(step.Property), targets, strings.TrimPrefix(strings.TrimPrefix(value, "--color-"), "--"))
	case page.Draw:
		return "add the drawing to " + targets
	}
	return fmt.Sprintf("%s %s", step.Op, targets)
}

// bringsLink reports whether a box is a link, or holds one.
func bringsLink(sketch page.Sketch, key string) bool {
	return slices.ContainsFunc(sketch.Boxes, func(box page.Box) bool { return box.Tag == "a" && encloses(sketch, key, box.Key) })
}

func propertyName(property element.Property) string {
	switch property {
	case element.Fill:
		return "background"
	case element.TextColor:
		return "text colour"
	case element.Stroke:
		return "border colour"
	case element.FontSize:
		return "font size"
	case element.FontWeight:
		return "font weight"
	case element.Radius:
		return "corner radius"
	}
	return string(property)
}

// labels names a few boxes, and counts the rest.
func labels(boxes []page.Box, keys []string) string {
	const most = 4
	var names []string
	for i, key := range keys {
		if i == most-1 && len(keys) > most {
			names = append(names, fmt.Sprintf("%d more", len(keys)-i))
			break
		}
		for at := range boxes {
			if boxes[at].Key == key {
				names = append(names, label(boxes, at))
				break
			}
		}
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// label is what a person would call a box: its own text, or the first text in it. A group of things is not named
// as its first is, or "delete Revenue" might take a whole row of cards.
func label(boxes []page.Box, at int) string {
	const longest = 32
	box := boxes[at]
	if at == 0 {
		return "the page"
	}
	if len(box.Lines) > 0 && box.Text != "" {
		return shortened(box.Text, longest)
	}
	first, texts := "", 0
	within := map[string]bool{box.Key: true}
	var children []page.Box
	for _, inner := range boxes[at+1:] {
		if !within[inner.Parent] {
			break
		}
		within[inner.Key] = true
		if inner.Parent == box.Key {
			children = append(children, inner)
		}
		if len(inner.Lines) > 0 && inner.Text != "" {
			if texts++; first == "" {
				first = shortened(inner.Text, longest)
			}
		}
	}
	isList := len(children) > 1 && box.Tag != "tr" && children[0].Tag == children[1].Tag && children[0].Classes == children[1].Classes &&
		(len(children[0].Lines) == 0 || !box.Filled && !box.Framed)
	switch {
	case texts == 0 && box.Text != "":
		return shortened(box.Text, longest)
	case texts == 0, box.Tag == "main":
		return "the " + kindOf(box)
	case texts > 1 && (isList || texts > 6):
		return fmt.Sprintf("the %s with %s", kindOf(box), first)
	}
	return first
}

func kindOf(box page.Box) string {
	switch box.Tag {
	case "img":
		return "image"
	case "svg":
		return "icon"
	case "input", "textarea", "select":
		return "field"
	case "ul", "ol":
		return "list"
	case "a":
		return "link"
	case "tr":
		return "row"
	case "main":
		return "main area"
	case "aside":
		return "sidebar"
	case "button", "form", "table", "header", "footer", "section", "nav", "video":
		return box.Tag
	}
	return "box"
}

func shortened(text string, most int) string { return prose.Clip(prose.Line(text), most) }
