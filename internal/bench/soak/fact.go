//go:build linux

package main

import (
	"fmt"
	"path"
	"strings"

	"s2c/internal/bench/project"
	"s2c/state"
)

type kind string

const (
	token  kind = "token"
	title  kind = "title"
	action kind = "action"
	gap    kind = "gap"
	// A note is a text that is inserted and deleted. Its value is a "+" for each copy.
	note kind = "note"
	// Only the overlay edits a section's heading.
	heading kind = "heading"
)

// A fact is one thing that both sides say. The soak reads and edits them with none of s2c's code.
type fact struct {
	kind          kind
	section, card int
	// name is a token's name or a note's words.
	name string
	dark bool
}

func (f fact) String() string {
	if f.kind == token {
		return fmt.Sprintf("token %s (dark: %t)", f.name, f.dark)
	}
	return strings.TrimSpace(fmt.Sprintf("%s of card %d.%d %s", f.kind, f.section, f.card, f.name))
}

// facts are values by fact; a note that is not there has "".
type facts map[fact]string

const cardsPerSection = 4

var (
	sides  = []state.Side{state.Design, state.Code}
	tokens = []string{"background", "foreground", "card", "muted", "primary", "accent"}
)

// sectionFiles are the sources of the design's sections, in order.
type sectionFiles []string

func filesOf(d *design) (files sectionFiles) {
	for screen, section := range d.sections() {
		var name string
		for word := range strings.FieldsSeq(section.Name) {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
		files = append(files, path.Join("src/screens", strings.ToLower(screen.Name), name+".tsx"))
	}
	return files
}

func (s sectionFiles) holding(f fact, side state.Side) string {
	switch {
	case side == state.Design:
		return project.DesignFile
	case f.kind == token:
		return project.ThemeFile
	default:
		return s[f.section]
	}
}

func (s sectionFiles) all() []string {
	return append([]string{project.DesignFile, project.ThemeFile}, s...)
}

func sideOf(file string) state.Side {
	if file == project.DesignFile {
		return state.Design
	}
	return state.Code
}
