package main

import (
	"bytes"
	"fmt"
	"slices"

	"s2c/internal/bench/project"
)

type direction string

const (
	designToCode direction = "design → code"
	codeToDesign direction = "code → design"
)

// An edit is a series of saves on one side, numbered from 1, each of which must reach the other side.
type edit struct {
	name      string
	direction direction
	// codeFile is the source file that is saved, or that receives the change.
	codeFile string
	// save makes save number i from the file as it is.
	save func(content []byte, i int) []byte
	// landed reports whether the receiving file shows save number i.
	landed func(content []byte, i int) bool
	// peerCan marks the edits that pencil-sync makes without a model.
	peerCan bool
	// isCodemod marks those that are set against the token edit in their direction.
	isCodemod bool
}

// Every edit is timed under watch and by sync. They share one project, so each must keep to its own values.
var edits = []edit{
	{
		name:      "literal fill",
		direction: designToCode,
		codeFile:  project.ThemeFile,
		save:      hex(`"fill": "%s"`, project.Highlight).advance,
		landed:    channels("--color-highlight: %s;", project.Highlight).reached,
		peerCan:   true,
	},
	{
		name:      "variable",
		direction: designToCode,
		codeFile:  project.ThemeFile,
		save:      hex(`"value": "%s"`, project.Primary).advance,
		landed:    hex("--primary: %s;", project.Primary).reached,
	},
	{
		name:      "token",
		direction: codeToDesign,
		codeFile:  project.ThemeFile,
		save:      hex("--accent: %s;", project.Accent).advance,
		landed:    hex(`"value": "%s"`, project.Accent).reached,
	},
	subtitleEdit,
	noteEdit,
	codemod("style", designToCode, toggled(`"gap": 40,`, `"gap": 44,`), toggled("gap-10", "gap-11")),
	codemod("style", codeToDesign, toggled("p-12", "p-14"), toggled(`"padding": 48,`, `"padding": 56,`)),
	{
		name: "insert or delete", direction: designToCode, codeFile: project.ScreenFile, isCodemod: true,
		save:   toggledAfter(`"name": "Banner"`, `"children": [`, `{"type": "text", "id": "extra", "fill": "$card", "content": "Ends soon", "fontSize": 16, "fontWeight": "500"},`),
		landed: whenOdd("Ends soon"),
	},
	{
		name: "insert or delete", direction: codeToDesign, codeFile: project.ScreenFile, isCodemod: true,
		save:   toggledAfter("<footer", ">", "\n        <p className=\"text-sm font-normal text-muted\">All rights reserved</p>"),
		landed: whenOdd("All rights reserved"),
	},
}

// The texts are also edited through MCP and the overlay.
var (
	subtitleEdit = codemod("text", designToCode, counted(project.Subtitle), counted(project.Subtitle))
	noteEdit     = codemod("text", codeToDesign, counted(project.Note), counted(project.Note))
)

// tokenEdits names the edit in each direction that codemods are measured against.
var tokenEdits = map[direction]string{designToCode: "variable", codeToDesign: "token"}

// codemod is an edit to the first screen, which comes first in the design.
func codemod(name string, way direction, saved, received spelling) edit {
	return edit{
		name: name, direction: way, codeFile: project.ScreenFile, isCodemod: true,
		save: func(content []byte, i int) []byte { return bytes.Replace(content, saved(i-1), saved(i), 1) },
		landed: func(content []byte, i int) bool {
			now, before := bytes.Index(content, received(i)), bytes.Index(content, received(i-1))
			return now >= 0 && (before < 0 || now < before)
		},
	}
}

func counted(format string) spelling {
	return func(i int) []byte { return fmt.Appendf(nil, format, i) }
}

func toggled(even, odd string) spelling {
	return func(i int) []byte { return []byte([]string{even, odd}[i%2]) }
}

// toggledAfter adds text at the first opening that follows a landmark, and takes it out again.
func toggledAfter(landmark, opening, text string) func([]byte, int) []byte {
	return func(content []byte, i int) []byte {
		if i%2 == 0 {
			return bytes.Replace(content, []byte(text), nil, 1)
		}
		at := bytes.Index(content, []byte(landmark))
		at += bytes.Index(content[at:], []byte(opening)) + len(opening)
		return slices.Concat(content[:at], []byte(text), content[at:])
	}
}

func whenOdd(text string) func([]byte, int) bool {
	return func(content []byte, i int) bool { return bytes.Contains(content, []byte(text)) == (i%2 == 1) }
}

// files names the file that is saved and the file that receives the change.
func (e edit) files() (saved, receiving string) {
	if e.direction == designToCode {
		return project.DesignFile, e.codeFile
	}
	return e.codeFile, project.DesignFile
}

// A spelling is the text that a file holds after save number i, where 0 is the generated project.
type spelling func(i int) []byte

func hex(format string, first project.Colour) spelling {
	return func(i int) []byte { return fmt.Appendf(nil, format, (first + project.Colour(i)).Hex()) }
}

func channels(format string, first project.Colour) spelling {
	return func(i int) []byte { return fmt.Appendf(nil, format, (first + project.Colour(i)).Channels()) }
}

func (s spelling) advance(content []byte, i int) []byte {
	return bytes.ReplaceAll(content, s(i-1), s(i))
}

func (s spelling) reached(content []byte, i int) bool {
	return bytes.Contains(content, s(i)) && !bytes.Contains(content, s(i-1))
}
