// Package pen reads a .pen design as tokens and elements, and turns edits into byte
// splices. Start at [Open]. Screens are built when asked for, and carried from one
// version of the file to the next while their bytes stay the same.
package pen

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/jsontree"
)

// Document is one version of a design, with the local libraries that it imports.
// It is not safe for concurrent use.
type Document struct {
	Path string

	tree *jsontree.Tree
	// prefix goes before the ids and variables of a library: "alias:".
	prefix     string
	libraries  []*Document
	screens    []*screen
	themes     themes
	tokens     *element.Tokens
	components map[string]*jsontree.Node
	// all has the libraries' screens too, and byID the first with each ID.
	all  []*screen
	byID map[string]*screen
	// holders has the screen, or nil, of each node that has been searched for.
	holders map[string]*screen
	// givenIDs has the seed of each ID that was made up for an edit to this version.
	givenIDs map[string]seed
}

// screen is a top-level node.
type screen struct {
	*heading
	node *jsontree.Node
	// place is its index in its file.
	place int
	owner *Document
	built *element.Element
	// index has built's elements, and sites those that are built together with their JSON. Both are made on first use.
	index map[string]*element.Element
	sites map[string]*site
}

// heading is what is known of a screen without building it. Screens that share one have the same bytes.
type heading struct {
	id, name      string
	hasComponents bool
	// ids are the sorted hashes of the ids in it, once a node has been searched for.
	ids []uint64
}

// Open reads the design at file. previous, which may be nil, is another version of it to reuse work from.
func Open(file string, read edit.Reader, previous *Document) (*Document, error) {
	d, err := opener{read: read, opened: new(int)}.open(file, "", previous)
	if err != nil || d == previous {
		return d, err
	}
	d.tokens = d.readTokens()
	for _, part := range d.parts() {
		part.tokens, d.all = d.tokens, append(d.all, part.screens...)
	}
	d.byID, d.holders = make(map[string]*screen, len(d.all)), map[string]*screen{}
	for _, s := range slices.Backward(d.all) {
		d.byID[s.id] = s
	}
	d.keepScreens(previous)
	return d, nil
}

type opener struct {
	read      edit.Reader
	importers []string
	// opened counts libraries, each as often as it is imported.
	opened *int
}

func (o opener) open(file, prefix string, previous *Document) (*Document, error) {
	text, err := o.read(file)
	if err != nil {
		return nil, err
	}
	if previous == nil {
		previous = &Document{}
	}
	d := &Document{Path: file, prefix: prefix, givenIDs: map[string]seed{}}
	if d.tree, err = parse(text, previous.tree); err != nil {
		return nil, edit.InFile(file, err)
	}
	if err := o.openLibraries(d, previous); err != nil {
		return nil, err
	}
	sameTree := func(a, b *Document) bool { return a.tree == b.tree }
	if prefix == "" && previous.Path == file && slices.EqualFunc(d.parts(), previous.parts(), sameTree) {
		return previous, nil
	}
	d.themes = readThemes(d.tree.Root.Get("themes"))
	d.listScreens(previous)
	return d, nil
}

func parse(text []byte, previous *jsontree.Tree) (*jsontree.Tree, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("is empty; save the design again, or restore it")
	}
	tree, err := previous.Update(text)
	if err != nil {
		return nil, cmp.Or(edit.EnsureText(text), err)
	}
	if !tree.Root.Get("children").IsArray() {
		return nil, errors.New(`is not a .pen design: it has no "children" list`)
	}
	return tree, nil
}

func (o opener) openLibraries(d, previous *Document) error {
	o.importers = append(slices.Clip(o.importers), d.Path)
	for _, entry := range d.tree.Root.Get("imports").Children() {
		file := path.Join(path.Dir(d.Path), strings.ReplaceAll(entry.String(), `\`, "/"))
		if !strings.EqualFold(path.Ext(file), ".pen") || strings.Contains(entry.String(), ":") || slices.Contains(o.importers, file) {
			continue // bundled with the editor, or a cycle
		}
		if *o.opened++; *o.opened > mostLibraries {
			return d.faultAt(entry, "makes more than %d imports of libraries, with those of other libraries", mostLibraries)
		}
		var before *Document
		if i := slices.IndexFunc(previous.libraries, func(l *Document) bool { return l.Path == file }); i >= 0 {
			before = previous.libraries[i]
		}
		library, err := o.open(file, d.prefix+entry.Key+":", before)
		if errors.Is(err, fs.ErrNotExist) {
			continue // the editor opens a design without its libraries too
		}
		if err != nil {
			return err
		}
		d.libraries = append(d.libraries, library)
	}
	return nil
}

// parts returns the design and all its libraries.
func (d *Document) parts() []*Document {
	parts := []*Document{d}
	for _, library := range d.libraries {
		parts = append(parts, library.parts()...)
	}
	return parts
}

// Files returns the paths of the design and of its libraries.
func (d *Document) Files() (files []string) {
	for _, part := range d.parts() {
		files = append(files, part.Path)
	}
	return files
}

// Version returns the format version that the file states.
func (d *Document) Version() string { return d.tree.Root.Get("version").String() }

// Empty reports whether the design holds nothing, as after a failed save.
func (d *Document) Empty() bool { return len(d.screens) == 0 && len(d.tokens.List) == 0 }

// Tokens returns the variables of the design and its libraries.
func (d *Document) Tokens() *element.Tokens { return d.tokens }
