// Package pinned installs the npm packages that tests need into the user's cache, once for each
// machine. Start at [Install].
package pinned

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Install returns the cache's folder of a name. If there is none, it runs `npm ci` on the npm folder
// of manifest, and keeps the folder that keep picks from the result.
func Install(name string, manifest fs.FS, keep func(installed string) (string, error)) (dir string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir = filepath.Join(cache, "s2c-test", name)
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return "", err
	}
	// go test runs packages in parallel.
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	if _, err = os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		err = fetch(dir, manifest, keep)
	}
	return dir, errors.Join(err, lock.Unlock())
}

// fetch works beside dir, which so exists only when it is whole.
func fetch(dir string, manifest fs.FS, keep func(string) (string, error)) (err error) {
	scratch := dir + ".npm"
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if err := errors.Join(os.RemoveAll(scratch), os.CopyFS(scratch, manifest)); err != nil {
		return err
	}
	npm := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir = filepath.Join(scratch, "npm")
	if output, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm ci: %w\n%s", err, output)
	}
	kept, err := keep(npm.Dir)
	if err != nil {
		return err
	}
	return os.Rename(kept, dir)
}

// T is the part of testing.TB that [Require] uses.
type T interface {
	Helper()
	Skipf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Require skips a test for want of a tool, or fails it if CI is set. With no error it does nothing.
func Require(t T, tool string, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv("CI") == "":
		t.Skipf("%s is not available: %v", tool, err)
	default:
		t.Fatalf("%s is not available: %v", tool, err)
	}
}
