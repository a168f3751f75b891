package sync

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
)

// settingsFiles tell where imports lead, and which framework and Tailwind a project uses.
var settingsFiles = []string{"package.json", "tsconfig.json", "tsconfig.app.json", "tsconfig.base.json", "jsconfig.json"}

// ensureSettingsAreWhole stops a mapping while one of them is broken. Taken for missing, it would cut
// components off from their pages, and edits to those would be passed over.
func (j *job) ensureSettingsAreWhole() error {
	for folder := j.disk.Rel(j.CodeDir); ; folder = path.Dir(folder) {
		for _, name := range settingsFiles {
			file := path.Join(folder, name)
			text, err := j.readOutside(file)
			if err == nil && !isBlank(text) {
				_, err = jsontree.Parse(text)
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return unreadable{fmt.Errorf("%w; edits wait until it can be read", edit.InFile(file, err))}
			}
		}
		if folder == path.Dir(folder) || path.Base(folder) == ".." {
			return nil
		}
	}
}

// isBlank reports whether JSON holds nothing but comments, which TypeScript takes for no settings.
func isBlank(text []byte) bool {
	_, err := jsontree.Parse(slices.Concat([]byte("null\n"), text))
	return err == nil
}
