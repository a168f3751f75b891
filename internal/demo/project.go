// Package demo holds what `s2c demo` plays with: a small [Project], and a [StandIn] for the model.
package demo

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/scratch"
)

//go:embed project
var files embed.FS

// The project's files.
const (
	Config = "s2c.config.json"
	Design = "design.pen"
	Page   = site + "/index.html"
	Styles = site + "/styles.css"

	site = "site"
)

// Project is a coffee shop's design and its plain HTML and CSS, in a temporary folder.
type Project struct {
	edit.Disk
	// Close removes the folder, unless it is to be kept.
	Close func()
}

// Unpack makes a fresh copy of the project.
func Unpack(keep bool) (Project, error) {
	p, err := newFolder(keep)
	if err != nil {
		return p, fmt.Errorf("make a folder for the demo: %w", err)
	}
	content, _ := fs.Sub(files, "project") // the name is valid
	if err := os.CopyFS(p.Root, content); err != nil {
		p.Close()
		return p, fmt.Errorf("unpack the demo: %w", err)
	}
	return p, nil
}

func newFolder(keep bool) (Project, error) {
	if keep {
		dir, err := os.MkdirTemp("", "s2c-demo-")
		return Project{edit.Disk{Root: dir}, func() {}}, err
	}
	folder, err := scratch.New()
	if err != nil {
		return Project{}, err
	}
	return Project{edit.Disk{Root: folder.Dir}, folder.Remove}, nil
}

// Edit is what a person changes in one file.
type Edit struct{ File, Old, New string }

// Save makes edits, as an editor would.
func (p Project) Save(edits ...Edit) error {
	for _, e := range edits {
		text, err := p.Read(e.File)
		if err != nil {
			return err
		}
		before, after, found := strings.Cut(string(text), e.Old)
		if !found {
			return fmt.Errorf("found no %s in %s", e.Old, e.File)
		}
		if err := edit.WriteFile(p.Abs(e.File), []byte(before+e.New+after)); err != nil {
			return err
		}
	}
	return nil
}
