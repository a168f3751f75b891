package main

import (
	"bytes"
	"fmt"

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
