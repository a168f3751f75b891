package link

import (
	"strings"

	"s2c/internal/element"
)

// drawn reads a design from an outline. Each line is an element, indented by tabs:
//
//	id [name=Layer] [icon=moon] [property=value] [: its text, with {} for a hole]
func drawn(outline string) *element.Element { return readOutline(outline, false).Children[0] }

// rendered reads a view from an outline, which may also hold tag=, optional, repeated and hidden.
func rendered(file, outline string) *element.Element {
	root := readOutline(outline, true)
	for e := range root.All() {
		e.Source.File = file
	}
	return root
}

func readOutline(outline string, isSource bool) *element.Element {
	root := &element.Element{ID: "root", Kind: element.KindBox, Source: &element.Source{}}
	lines := strings.Split(strings.Trim(outline, "\n"), "\n")
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, "\t")) }
	open := []*element.Element{root}
	for number, line := range lines {
		e := readLine(line, &element.Source{Start: number + 1, Line: number + 1, Tag: "div"})
		open = open[:indent(line)-indent(lines[0])+1]
		open[len(open)-1].Append(e)
		open = append(open, e)
		if !isSource {
			e.Source, root.Children[0].Parent = nil, nil
		}
	}
	return root
}

func readLine(line string, source *element.Source) *element.Element {
	line, text, isText := strings.Cut(line, ": ")
	fields := strings.Fields(line)
	e := &element.Element{ID: fields[0], Kind: element.KindBox, Props: map[element.Property]element.Value{}, Source: source}
	if isText {
		e.Kind, source.Tag = element.KindText, ""
		e.Props[element.Content] = element.Text(strings.ReplaceAll(text, "{}", element.Hole))
	}
	for _, field := range fields[1:] {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "name":
			e.Name, source.Names = value, []string{value}
		case "tag":
			source.Tag = value
		case "optional":
			source.Optional = true
		case "repeated":
			source.Repeated = true
		case "hidden":
			e.Props[element.Visible] = element.Text("false")
		case "icon":
			e.Kind = element.KindIcon
			fallthrough
		default:
			e.Props[element.Property(key)] = element.Text(value)
		}
	}
	return e
}
