// Package claudetest runs the real Claude CLI, pinned and in a clean environment, against a
// scripted Messages API on loopback. No model and no account is involved. Start at [Start].
package claudetest

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Version is the release of the CLI that npm/package-lock.json pins.
const Version = "2.1.358"

//go:embed npm/package.json npm/package-lock.json
var manifest embed.FS

// Install returns the path of the pinned CLI, which is alone in its folder. The first call
// on a machine fetches it with npm into the user's cache.
func Install() (path string, err error) { return installed() }

var installed = sync.OnceValues(func() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "s2c-test", "claude-"+Version)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	// go test runs packages in parallel.
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "claude")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if _, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		err = fetch(path, dir+".npm")
	}
	return path, errors.Join(err, lock.Unlock())
})

// fetch installs the package in scratch, and moves its native binary to path.
func fetch(path, scratch string) (err error) {
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if err := errors.Join(os.RemoveAll(scratch), os.CopyFS(scratch, manifest)); err != nil {
		return err
	}
	npm := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir = filepath.Join(scratch, "npm")
	if output, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm ci: %w\n%s", err, output)
	}
	binaries, _ := filepath.Glob(filepath.Join(npm.Dir, "node_modules", "@anthropic-ai", "claude-code-*", filepath.Base(path)))
	if len(binaries) == 0 {
		return fmt.Errorf("the npm package has no binary for %s/%s", runtime.GOOS, runtime.GOARCH)
	}
	return os.Rename(binaries[0], path)
}

// CLI returns the path of the pinned CLI. Without it the test is skipped, or fails if CI is set.
func CLI(t testing.TB) string {
	t.Helper()
	path, err := Install()
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("the pinned Claude CLI could not be installed: %v", err)
	}
	if err != nil {
		t.Fatalf("install the pinned Claude CLI: %v", err)
	}
	return path
}

// Start serves replies until the test ends, and fails the test if a request was not scripted.
// It also returns the whole environment for a claude.CLI or an s2c process, with a fresh home.
func Start(t testing.TB, replies ...Reply) (api *API, env []string) {
	t.Helper()
	cli, home := CLI(t), t.TempDir()
	api = NewAPI(replies...)
	t.Cleanup(func() {
		api.Close()
		if err := api.Err(); err != nil {
			t.Error(err)
		}
	})
	return api, api.Env(cli, home)
}
