package stage

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"

	"s2c/internal/edit"
)

const (
	privateFile = 0o600
	privateDir  = 0o700
)

// tree is the whole content of a folder, by relative path with forward slashes.
type tree map[string]file

type file struct {
	text []byte
	// executable holds the owner's x bit, which a project's scripts need.
	executable fs.FileMode
}

func (t tree) with(writes []edit.Write) tree {
	t = maps.Clone(t)
	for _, write := range writes {
		if write.Removes {
			delete(t, write.Path)
		} else if filepath.IsLocal(write.Path) && !Withheld(write.Path) {
			t[write.Path] = file{write.After, t[write.Path].executable}
		}
	}
	return t
}

// impose makes dir hold the tree and nothing else. It follows no link that it finds there.
func (t tree) impose(dir string) error {
	disk := edit.Disk{Root: dir}
	missing, err := t.prune(disk)
	if err != nil {
		return fmt.Errorf("clear the copy: %w", err)
	}
	for name, file := range missing {
		err := os.MkdirAll(filepath.Dir(disk.Abs(name)), privateDir)
		if err == nil {
			err = os.WriteFile(disk.Abs(name), file.text, privateFile|file.executable)
		}
		if err != nil {
			return fmt.Errorf("fill the copy: %w", err)
		}
	}
	return nil
}

// prune deletes whatever differs from the tree, and returns what is then missing.
func (t tree) prune(disk edit.Disk) (missing tree, err error) {
	folders := map[string]bool{".": true}
	for name := range t {
		for dir := path.Dir(name); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	if err := os.MkdirAll(disk.Root, privateDir); err != nil {
		return nil, err
	}
	missing = maps.Clone(t)
	return missing, filepath.WalkDir(disk.Root, func(abs string, entry fs.DirEntry, err error) error {
		name := disk.Rel(abs)
		if err != nil || entry.IsDir() && folders[name] {
			return err
		}
		if wanted, ok := t[name]; ok && entry.Type().IsRegular() {
			if text, err := os.ReadFile(abs); err == nil && bytes.Equal(text, wanted.text) {
				delete(missing, name)
				return nil
			}
		}
		if err := os.RemoveAll(abs); err != nil || !entry.IsDir() {
			return err
		}
		return fs.SkipDir
	})
}
