package render

import (
	"fmt"
	"io/fs"
	"iter"
	"path"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"s2c/internal/element"
)

// project is a set of files in memory. Its configuration can be read, but is not source.
type project map[string][]byte

func (p project) Read(file string) ([]byte, error) {
	if text, ok := p[file]; ok {
		return text, nil
	}
	return nil, fs.ErrNotExist
}

func (p project) Has(file string) bool { return p[file] != nil && !strings.Contains(file, "tsconfig") }

func (p project) All() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for file := range p {
			if p.Has(file) && !yield(file, nil) {
				return
			}
		}
	}
}

// readArchive returns an archive's files, and the first as a target.
func readArchive(archive string) (project, Target) {
	files, parsed := project{}, txtar.Parse([]byte(archive))
	for _, file := range parsed.Files {
		files[file.Name] = file.Data
	}
	return files, Target{File: parsed.Files[0].Name}
}

func renderArchive(archive string) (project, *View) {
	files, target := readArchive(archive)
	return files, New(files, &Cache{}).Render(target)
}

// page returns an archive whose one component has a body, after some top-level code.
func page(top, body string) string {
	return "-- Page.tsx --\n" + top + "\nexport default function Page() { const { on, user, rows } = useStore(); " + body + " }\n"
}

// outline spells elements as tag(children), "text" and icon:name, with ? for Optional and * for Repeated.
func outline(elements []*element.Element) string {
	var spelt []string
	for _, e := range elements {
		word := e.Source.Tag
		switch e.Kind {
		case element.KindText:
			word = `"` + strings.ReplaceAll(e.Props[element.Content].Text, element.Hole, "_") + `"`
		case element.KindIcon:
			word = "icon:" + e.Props[element.Icon].Text
		case element.KindVector:
			word = "vector"
		}
		if e.Source.Optional {
			word += "?"
		}
		if e.Source.Repeated {
			word += "*"
		}
		if len(e.Children) > 0 {
			word += "(" + outline(e.Children) + ")"
		}
		spelt = append(spelt, word)
	}
	return strings.Join(spelt, " ")
}

// expectOutline also checks that each piece lies where it says, and that a BOM and CRLF change nothing.
func expectOutline(t *testing.T, archive, want string) {
	t.Helper()
	files, target := readArchive(archive)
	for range 2 {
		view := New(files, &Cache{}).Render(target)
		if got := outline(view.Root.Children); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", archive, got, want)
			return
		}
		for _, trace := range view.Traces {
			for _, piece := range append(trace.Text, trace.Classes...) {
				if piece.Path != "" && !piece.Runtime && strings.TrimSpace(string(piece.Of(files[piece.Path]))) != strings.TrimSpace(piece.Text) {
					t.Errorf("%s\nthe piece %q lies at %q", archive, piece.Text, piece.Of(files[piece.Path]))
				}
			}
		}
		for file, text := range files {
			files[file] = []byte("\uFEFF" + strings.ReplaceAll(string(text), "\n", "\r\n"))
		}
	}
}

// find returns the trace of the first element with a tag or a text.
func find(t *testing.T, view *View, word string) (*element.Element, *Trace) {
	t.Helper()
	for e := range view.Root.All() {
		if e.Source.Tag == word || e.Props[element.Content].Text == word {
			return e, view.Traces[e]
		}
	}
	t.Fatalf("no %s in %s", word, outline(view.Root.Children))
	return nil, nil
}

// spell gives each piece as its text, with ? for Maybe, ^depth, and ! where it is written nowhere.
func spell(pieces []Piece) string {
	var spelt []string
	for _, piece := range pieces {
		word := strings.TrimSpace(piece.Text)
		if piece.Runtime {
			word = "_"
		} else if path.Base(piece.Path) == "." {
			word += "!"
		}
		if piece.Maybe {
			word += "?"
		}
		if piece.Depth > 0 {
			word += fmt.Sprint("^", piece.Depth)
		}
		spelt = append(spelt, word)
	}
	return strings.Join(spelt, " | ")
}
