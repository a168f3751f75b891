// Package stage keeps a private copy of a project, where an agent may edit and the
// project's own commands may run without touching the user's files. Start at [New].
//
// The originals are held in memory, and the folder is brought back to them before each
// use. So nothing that a command leaves behind can pass for an edit or reach the next one.
package stage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/scratch"
)

// Source is the project to copy.
type Source struct {
	// Root and CodeDir are absolute.
	Root, CodeDir string
	// Files take the place of the disk's bytes.
	Files map[string][]byte
}

// Copy is a project's stand-in. It is not safe for concurrent use, except
// that [Copy.Equip] may run beside [Copy.Hold] and [Copy.Edits].
type Copy struct {
	// Dir stands for the project's root.
	Dir string

	source    Source
	folder    *scratch.Folder
	originals tree
	// generated and modules are there only while a command runs.
	generated tree
	modules   []modules
}

// New copies the files that are neither ignored nor [Withheld]. The caller must [Copy.Remove] it.
func New(ctx context.Context, source Source) (*Copy, error) {
	originals, err := snapshot(ctx, source)
	if err != nil {
		return nil, fmt.Errorf("copy the project: %w", err)
	}
	folder, err := scratch.New()
	if err != nil {
		return nil, fmt.Errorf("copy the project: %w", err)
	}
	c := &Copy{source: source, folder: folder, originals: originals}
	c.Dir = filepath.Join(folder.Dir, "tree", nesting(source.Root))
	if err := c.Hold(nil); err != nil {
		c.Remove()
		return nil, err
	}
	return c, nil
}

// nesting returns the end of root's path, long enough to leave room for each node_modules above it.
// Its names lose their dots, as the CLI would write nothing in a worktree under .claude.
func nesting(root string) string {
	top := filepath.Dir(root)
	if outer := outerModules(root); len(outer) > 0 {
		top = filepath.Dir(outer[len(outer)-1])
	}
	return strings.ReplaceAll("/"+edit.Disk{Root: top}.Rel(root), "/.", "/_")
}

// standIn returns the place in the copy of a path in the project, or in a node_modules above it.
func (c *Copy) standIn(path string) string {
	return filepath.Join(c.Dir, edit.Disk{Root: c.source.Root}.Rel(path))
}

// Remove deletes the copy.
func (c *Copy) Remove() { c.folder.Remove() }

// Originals returns the bytes of each file that was copied, by path.
func (c *Copy) Originals() map[string][]byte {
	files := make(map[string][]byte, len(c.originals))
	for path, original := range c.originals {
		files[path] = original.text
	}
	return files
}

// Hold makes the copy the originals with writes made, and nothing else.
func (c *Copy) Hold(writes []edit.Write) error {
	return c.originals.with(writes).impose(c.Dir)
}

// Edits returns how the copy differs from the originals, sorted by path. No file is ignored.
func (c *Copy) Edits() ([]edit.Write, error) {
	disk, draft := edit.Disk{Root: c.Dir}, edit.Draft{}
	for path, original := range c.originals {
		draft[path] = edit.Write{Path: path, Before: original.text, Removes: true}
	}
	err := filepath.WalkDir(c.Dir, func(abs string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		path := disk.Rel(abs)
		original, existed := c.originals[path]
		write := edit.Write{Path: path, Before: original.text, Creates: !existed}
		write.After, err = os.ReadFile(abs)
		if draft[path] = write; write.Void() {
			delete(draft, path)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("find the edits in the copy: %w", err)
	}
	return draft.Writes(), nil
}

// Equip gets the project's dependencies and generated types ready for [Copy.Try].
// Packages are links to the user's if mayLink is set, and copies otherwise.
func (c *Copy) Equip(ctx context.Context, mayLink bool) (err error) {
	packages := packageDirs(slices.Sorted(maps.Keys(c.originals)))
	if c.generated, err = generatedFiles(c.source.Root, packages); err == nil {
		c.modules, err = c.prepareModules(ctx, packages, mayLink)
	}
	if err != nil {
		return fmt.Errorf("copy the project's dependencies: %w", err)
	}
	return nil
}

// Try calls run while the copy holds writes, and all that [Copy.Equip] got ready.
// What run leaves behind stays until the next Try or [Copy.Hold].
func (c *Copy) Try(writes []edit.Write, run func()) (err error) {
	files := tree{}
	maps.Copy(files, c.generated)
	maps.Copy(files, c.originals)
	if err := files.with(writes).impose(c.Dir); err != nil {
		return err
	}
	for _, modules := range c.modules {
		if err := modules.lend(); err != nil {
			return fmt.Errorf("put dependencies in the copy: %w", err)
		}
		defer func() { err = errors.Join(err, modules.takeBack()) }()
	}
	run()
	return nil
}
