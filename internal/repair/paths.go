package repair

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"s2c/internal/edit"
	"s2c/internal/fileset"
	"s2c/internal/lazy"
	"s2c/internal/stage"
	"s2c/internal/verify"
)

var (
	// unportable matches what some file system reads as another path, or a terminal as a command.
	unportable = lazy.Regexp(`[\\:\pC]|[. ](/|$)|~\d`)
	// fileMention matches what may be a file's path in a finding.
	fileMention = lazy.Regexp(`[^\s:'"` + "`" + `]+\.\pL+`)

	errWithheld = errors.New("is a secret, a design or a tool's own file, which may not be edited")
)

func (p Project) disk() edit.Disk { return edit.Disk{Root: p.Root} }

func (p Project) exists(file string) bool {
	_, err := os.Lstat(p.disk().Abs(file))
	return err == nil
}

// ensureWritable returns why the model may not write a file, which it names along with others. It opens no file.
func (t Task) ensureWritable(file string, others []string) error {
	var err error
	switch {
	case !fs.ValidPath(file) || !filepath.IsLocal(file) || unportable().MatchString(file):
		return fmt.Errorf("%q is not a plain path inside the project, with forward slashes", file)
	case stage.Withheld(file):
		err = errWithheld
	case !t.Allows(file):
		err = errors.New("is outside the files that may be edited")
	default:
		if err = ensureNoTwin(file, others); err == nil {
			err = t.ensureReallyInside(file)
		}
	}
	if err != nil {
		return edit.InFile(file, err)
	}
	return nil
}

// ensureInScope returns why an agent's write may not stand.
func (t Task) ensureInScope(write edit.Write, others []string) error {
	if err := t.ensureWritable(write.Path, others); err != nil {
		return err
	}
	if write.Creates && t.exists(write.Path) {
		return fmt.Errorf("%s: exists in the project, but was left out of the copy", write.Path)
	}
	if !utf8.Valid(write.Before) { // The agent's tools would have mangled its other bytes.
		return fmt.Errorf("%s: is not UTF-8 text; save it as UTF-8", write.Path)
	}
	if scope := verify.Scope([]edit.Write{write}, t.Allows); scope.Status == verify.Failed {
		return errors.New(scope.Findings[0])
	}
	return nil
}

// ensureNoTwin refuses a name that would be another's on macOS and Windows.
func ensureNoTwin(name string, others []string) error {
	for _, other := range others {
		if other != name && strings.EqualFold(other, name) {
			return fmt.Errorf("differs only in letter case from %s", other)
		}
	}
	return nil
}

// ensureReallyInside follows a path on the disk, as far as it exists. A linked folder may leave
// the project only for a file that the prompt showed, since then the model did not choose it.
func (t Task) ensureReallyInside(file string) error {
	_, shown := t.Files[file]
	at := t.Root
	for name := range strings.SplitSeq(file, "/") {
		entries, err := os.ReadDir(at)
		if err != nil {
			return errors.New("is not in a folder that can be read")
		}
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		if !slices.Contains(names, name) {
			return ensureNoTwin(name, names)
		}
		at = filepath.Join(at, name)
		target, err := stage.Target(t.Root, at)
		if err != nil || !filepath.IsLocal(target) && (!shown || at == t.disk().Abs(file) && isLink(at)) {
			return errors.New("is behind a link that leads out of the project")
		}
	}
	if target, _ := stage.Target(t.Root, at); stage.Withheld(target) {
		return errWithheld
	}
	if stamp, err := fileset.Stat(at); err != nil || stamp.Size > stage.MaxFileBytes {
		return errors.New("is not a source file")
	}
	return nil
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// namesUnseenFile reports whether failures point at source that only an agent could look at.
func (t Task) namesUnseenFile(failures []verify.Check) bool {
	isUnseen := func(file string) bool {
		_, shown := t.Files[file]
		return !shown && t.ensureWritable(file, nil) == nil && t.exists(file)
	}
	for _, check := range failures {
		if check.Name == scopeCheck {
			continue
		}
		for _, mention := range fileMention().FindAllString(strings.Join(check.Findings, "\n"), -1) {
			// A tool names files from its package's folder, which is the code folder or above it.
			for dir := t.disk().Rel(t.CodeDir); ; dir = path.Dir(dir) {
				if isUnseen(path.Join(dir, mention)) {
					return true
				}
				if dir == path.Dir(dir) {
					break
				}
			}
		}
	}
	return false
}

// sources lists the files under the code folder, when first asked.
func (p Project) sources(yield func(string) bool) {
	files, _ := fileset.New(p.CodeDir, []string{"**"}).Walk() // Without them, imports stay as they were written.
	for _, file := range files {
		if !yield(p.disk().Rel(file.Path)) {
			return
		}
	}
}
