// Package queue keeps the overlay's files, in ui-grab's formats: the items that wait ([Folder.Read]),
// the activity ring ([Folder.Append]), answers, and the pointers that the page has confirmed.
//
// s2c's processes change them under one lock for each folder. ui-grab takes no lock, so a file is
// compared once more just before it is replaced, and a ledger makes an item that comes back count once.
package queue

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/jsontree"
	"s2c/internal/prose"
	"s2c/lock"
	"s2c/state"
)

const (
	uiGrabDir = ".ui-grab"
	// maxFileBytes bounds each file, as it is read and as it is written.
	maxFileBytes = 64 << 20
	// maxAttempts is how often a change is made anew when a writer with no lock got in between.
	maxAttempts = 20
)

// ErrUnreadable marks a file that is half-written or damaged. It is left as it is.
var ErrUnreadable = errors.New("cannot be read")

// Lenient are the options for JSON from a page, which may cut a text in the middle of a character.
var Lenient = json.JoinOptions(state.Lenient(), jsontext.AllowDuplicateNames(true))

// Folder is a project's .s2c, or a .ui-grab. It need not exist.
type Folder struct {
	// Dir is absolute. Paths in its files are relative to its parent.
	Dir string
	// turns spares goroutines from polling for a file's lock.
	turns sync.Map
}

// Own returns s2c's folder in a project.
func Own(root string) *Folder { return &Folder{Dir: filepath.Join(root, config.LocalDir)} }

// Folders returns the places where a project can have a queue: s2c's own first, and then
// ui-grab's, in the root and in each mapping's package.
func Folders(cfg *config.Config) []*Folder {
	parents := []string{cfg.Dir}
	for _, mapping := range cfg.Mappings {
		if dir := packageOf(mapping.CodeDir, cfg.Dir); !slices.Contains(parents, dir) {
			parents = append(parents, dir)
		}
	}
	folders := []*Folder{Own(cfg.Dir)}
	for _, parent := range parents {
		folders = append(folders, &Folder{Dir: filepath.Join(parent, uiGrabDir)})
	}
	return folders
}

func packageOf(dir, root string) string {
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "package.json")); err == nil {
			return dir
		}
	}
	return root
}

// IsUIGrab reports whether the folder is ui-grab's.
func (f *Folder) IsUIGrab() bool { return filepath.Base(f.Dir) == uiGrabDir }

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

// locked runs work while no other s2c changes a file, or those that go with it.
func (f *Folder) locked(name string, work func() error) error {
	turn, _ := f.turns.LoadOrStore(name, &sync.Mutex{})
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return err
	}
	held, err := lock.Acquire(context.Background(), f.path(name+".lock"))
	if err != nil {
		return err
	}
	return errors.Join(work(), held.Release())
}

// Claim waits until no other process does the work of a name. One that dies gives it up.
func (f *Folder) Claim(ctx context.Context, work string) (*lock.Lock, error) {
	return lock.Await(ctx, f.path(work+".lock"), func() {})
}

// load reads a file. One that is missing gives the zero value, and no text.
func load[T any](f *Folder, name string) (value T, text []byte, err error) {
	path := f.path(name)
	text, err = edit.ReadFile(path, maxFileBytes)
	if _, isLarge := errors.AsType[edit.SizeError](err); isLarge {
		return value, nil, fmt.Errorf("%s %w: it is over %d MB; delete it", path, ErrUnreadable, maxFileBytes>>20)
	} else if errors.Is(err, fs.ErrNotExist) {
		return value, nil, nil
	} else if err != nil {
		return value, nil, err
	}
	plain := text
	if !jsontext.Value(plain).IsValid(Lenient) {
		var tree *jsontree.Tree
		if tree, err = jsontree.Parse(edit.Decode(text)); err == nil {
			plain = tree.Root.Raw()
		}
	}
	if err == nil {
		err = json.Unmarshal(plain, &value, Lenient)
	}
	if err != nil {
		err = fmt.Errorf("%s %w: %s; repair or delete it", path, ErrUnreadable, prose.Clip(err.Error(), 200))
	}
	return value, text, err
}

// errUnchanged is how a change says that there is nothing to write.
var errUnchanged = errors.New("unchanged")

// rewrite reads, changes and replaces a file whose lock is held. It may call change more than once.
func rewrite[T any](f *Folder, name string, change func(*T) error) (err error) {
	for range maxAttempts {
		if err = rewriteOnce(f, name, change); errors.Is(err, errUnchanged) {
			return nil
		} else if _, moved := errors.AsType[*edit.MovedError](err); !moved {
			break
		}
	}
	return err
}

func rewriteOnce[T any](f *Folder, name string, change func(*T) error) error {
	value, before, err := load[T](f, name)
	if err != nil {
		return err
	}
	if err := change(&value); err != nil {
		return err
	}
	after, err := json.Marshal(&value, Lenient, jsontext.WithIndent("  "), json.Deterministic(true))
	if err != nil {
		return err
	}
	if len(after) >= maxFileBytes {
		return fmt.Errorf("%w: %s would be over %d MB", ErrFull, f.path(name), maxFileBytes>>20)
	}
	return edit.Disk{Root: f.Dir}.CommitOrRollBack(edit.Write{Path: name, Before: before, After: append(after, '\n'), Creates: before == nil})
}

// update is rewrite under the file's own lock.
func update[T any](f *Folder, name string, change func(*T) error) error {
	return f.locked(name, func() error { return rewrite(f, name, change) })
}

func newest[T any](list []T, most int) []T { return list[max(0, len(list)-most):] }
