package stage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"s2c/internal/edit"
	"s2c/internal/fileset"
)

const (
	// MaxFileBytes is the size above which a file is taken for media or data, and left out.
	MaxFileBytes  = 16 << 20
	maxTotalBytes = 512 << 20
	maxFiles      = 250_000
)

var errTooLarge = fmt.Errorf("it has more than %d MB or %d files; list what is not source in .gitignore", maxTotalBytes>>20, maxFiles)

// snapshot lists before it reads, so that too large a project is refused quickly.
func snapshot(ctx context.Context, source Source) (tree, error) {
	disk := edit.Disk{Root: source.Root}
	s := survey{disk: disk, codeDir: source.CodeDir, modes: map[string]fs.FileMode{}}
	project := fileset.New(source.Root, []string{"**"})
	err := s.walk(ctx, project, source.Root)
	if err == nil && !project.Enters(source.CodeDir) {
		err = s.walk(ctx, fileset.New(source.CodeDir, []string{"**"}), source.CodeDir)
	}
	if err != nil {
		return nil, err
	}
	files := tree{}
	for path, mode := range s.modes {
		text, err := disk.Read(path)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			continue
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		files[path] = file{text, mode & 0o100}
	}
	var overlay []edit.Write
	for path, text := range source.Files {
		overlay = append(overlay, edit.Write{Path: path, After: text})
	}
	return files.with(overlay), nil
}

// survey finds the files to copy. Unlike [fileset.Set.Walk], it asks where a link leads before following it.
type survey struct {
	disk    edit.Disk
	codeDir string
	modes   map[string]fs.FileMode
	bytes   int64
}

func (s *survey) walk(ctx context.Context, set *fileset.Set, dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrPermission) {
		return nil // Such as a database's volume, which the project's commands cannot read either.
	}
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	for _, entry := range entries {
		abs := filepath.Join(dir, entry.Name())
		path := s.disk.Rel(abs)
		info, err := os.Stat(abs)
		if err != nil || entry.Type() != info.Mode().Type() && !s.follows(abs, info) {
			continue
		}
		switch {
		case info.IsDir() && !withheldFolder(path) && set.Enters(abs):
			if err := s.walk(ctx, set, abs); err != nil {
				return err
			}
		case info.Mode().IsRegular() && info.Size() <= MaxFileBytes && !Withheld(path) && set.Has(abs):
			s.modes[path] = info.Mode()
			if s.bytes += info.Size(); s.bytes > maxTotalBytes || len(s.modes) > maxFiles {
				return errTooLarge
			}
		}
	}
	return nil
}

// follows reports whether what a link leads to is copied in its place. Of those that
// leave the project, only a source folder is.
func (s *survey) follows(link string, leadsTo fs.FileInfo) bool {
	target, err := Target(s.disk.Root, link)
	switch {
	case err != nil:
		return false
	case leadsTo.IsDir():
		return !withheldFolder(target) && (filepath.IsLocal(target) || overlap(link, s.codeDir))
	default:
		return !Withheld(target) && filepath.IsLocal(target)
	}
}

// Target returns where an absolute path really leads, relative to root and with forward slashes.
func Target(root, path string) (string, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return "", err
	}
	path, err = filepath.EvalSymlinks(path)
	return edit.Disk{Root: root}.Rel(path), err
}

// overlap reports whether one of two absolute paths holds the other.
func overlap(a, b string) bool { return holds(a, b) || holds(b, a) }

func holds(dir, path string) bool { return filepath.IsLocal(edit.Disk{Root: dir}.Rel(path)) }
