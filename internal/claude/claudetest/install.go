// Package claudetest runs the real Claude CLI, pinned and in a clean environment, against a
// scripted Messages API on loopback. No model and no account is involved. Start at [Start].
package claudetest

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"s2c/internal/pinned"
)

// Version is the release of the CLI that npm/package-lock.json pins.
const Version = "2.1.358"

//go:embed npm/package.json npm/package-lock.json
var manifest embed.FS

// Install returns the path of the pinned CLI, which is alone in its folder. The first call
// on a machine fetches it with npm into the user's cache.
func Install() (path string, err error) { return installed() }

var installed = sync.OnceValues(func() (string, error) {
	name := "claude"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	dir, err := pinned.Install("claude-"+Version, manifest, func(installed string) (string, error) {
		binaries, _ := filepath.Glob(filepath.Join(installed, "node_modules", "@anthropic-ai", "claude-code-*", name))
		if len(binaries) == 0 {
			return "", fmt.Errorf("the npm package has no binary for %s/%s", runtime.GOOS, runtime.GOARCH)
		}
		alone := filepath.Join(installed, "bin")
		return alone, errors.Join(os.Mkdir(alone, 0o777), os.Rename(binaries[0], filepath.Join(alone, name)))
	})
	return filepath.Join(dir, name), err
})

// CLI returns the path of the pinned CLI. Without it the test is skipped, or fails if CI is set.
func CLI(t testing.TB) string {
	t.Helper()
	path, err := Install()
	pinned.Require(t, "the pinned Claude CLI", err)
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
