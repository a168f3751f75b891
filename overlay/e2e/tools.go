// Package e2e runs the overlay for real: a fixture app in its dev server, `s2c watch`, and a tab of a
// headless browser. It serves tests and the benchmark. Start at [Start], and call [Shutdown] at the end.
package e2e

import (
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"s2c/internal/browser"
	"s2c/internal/pinned"
	"s2c/state"
)

// T is the part of testing.TB that is used here. Fatalf and Skipf must not return.
type T interface {
	pinned.T
	Cleanup(func())
	Failed() bool
	Logf(format string, args ...any)
	TempDir() string
}

// patience bounds every wait. It only ends a test that has failed, on however busy a machine.
const patience = 3 * time.Minute

//go:embed npm/package.json npm/package-lock.json npm/offline.cjs
var manifest embed.FS

// packages is the folder whose node_modules serves every fixture.
var packages = sync.OnceValues(func() (string, error) {
	lock, err := manifest.ReadFile("npm/package-lock.json")
	if err != nil {
		return "", err
	}
	sum := state.Sum(lock)
	return pinned.Install(fmt.Sprintf("fixtures-%x", sum[:4]), manifest, func(installed string) (string, error) { return installed, nil })
})

// stopBrowser and binaryDir are set by what makes them, for [Shutdown].
var (
	stopBrowser = func() {}
	binaryDir   string
)

var binary = sync.OnceValues(func() (path string, err error) {
	if binaryDir, err = os.MkdirTemp("", "s2c-e2e"); err != nil {
		return "", err
	}
	if output, err := exec.Command("go", "build", "-ldflags=-s", "-o", binaryDir, "s2c/cmd/s2c").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build s2c: %w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(binaryDir, "s2c"))
})

var sharedBrowser = sync.OnceValues(func() (*browser.Browser, error) {
	b, err := browser.Launch(context.Background(), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"))
	if err == nil {
		stopBrowser = b.Close
	}
	return b, err
})

// Shutdown ends the browser that all tabs share, and removes the build of s2c.
func Shutdown() {
	stopBrowser()
	_ = os.RemoveAll(binaryDir) // it is in the system's temporary folder
}

func must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Await polls until check returns nil, and fails with its last error if it never does.
func Await(t T, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting: %v", err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
