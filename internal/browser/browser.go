// Package browser finds the user's Chrome, Chromium or Edge, and runs it headless. Start at [Launch].
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/chromedp/chromedp"

	"s2c/internal/scratch"
)

// PathVariable is the environment variable that names the browser to use.
const PathVariable = "S2C_BROWSER"

const (
	quitTimeout = 5 * time.Second
	// maxTempPath leaves room for the socket that the browser makes in its temporary folder, whose path may have 103 bytes.
	maxTempPath = 103 - len("/.org.chromium.Chromium.XXXXXX/SingletonSocket")
)

var commands = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"}

// Find returns the browser that [PathVariable] names, or else one on PATH or where installers put them.
func Find() (string, error) {
	if chosen := os.Getenv(PathVariable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s names no browser: %w", PathVariable, err)
		}
		return path, nil
	}
	for _, candidate := range slices.Concat(commands, usualPlaces()) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", errors.New("found no Chrome, Chromium or Edge: install one, or set " + PathVariable + " to its path")
}

// Browser is a headless browser with a profile of its own.
type Browser struct {
	ctx  context.Context
	stop func()
}

// Launch starts the browser. It ends with ctx, at [Browser.Close], or when this process dies and its pipe closes.
// chromedp turns background networking off, and drops the sandbox only for root.
func Launch(ctx context.Context, options ...chromedp.ExecAllocatorOption) (*Browser, error) {
	path, err := Find()
	if err != nil {
		return nil, err
	}
	return LaunchAt(ctx, path, options...)
}

// LaunchAt is [Launch] for the browser at a path.
func LaunchAt(ctx context.Context, path string, options ...chromedp.ExecAllocatorOption) (*Browser, error) {
	profile, err := scratch.New()
	if err != nil {
		return nil, fmt.Errorf("make a profile for the browser: %w", err)
	}
	if len(profile.Dir) <= maxTempPath {
		options = append(options, chromedp.Env("TMPDIR="+profile.Dir))
	}
	ctx, stopProcess := chromedp.NewExecAllocator(ctx, slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.UserDataDir(profile.Dir),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		// Text as design tools draw it: as wide at every scale, and with no coloured fringes.
		chromedp.Flag("font-render-hinting", "none"),
		chromedp.Flag("disable-lcd-text", true),
	}, options)...)
	ctx, disconnect := chromedp.NewContext(ctx)
	b := &Browser{ctx, func() { disconnect(); stopProcess(); profile.Remove() }}
	if err := chromedp.Do(ctx); err != nil {
		b.stop()
		return nil, fmt.Errorf("start %s: %w", path, err)
	}
	return b, nil
}

// NewTab opens a tab that shares no cookies or storage with others, and returns the context for chromedp's actions.
func (b *Browser) NewTab(width, height int) (tab context.Context, closeTab func(), err error) {
	tab, closeTab = chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	if err := chromedp.Do(tab, chromedp.EmulateViewport(int64(width), int64(height))); err != nil {
		closeTab()
		return nil, nil, fmt.Errorf("open a tab: %w", err)
	}
	return tab, closeTab, nil
}

// Close ends the browser, and removes its profile.
func (b *Browser) Close() {
	// A browser that is asked to quit waits for its children, which would else write to the profile as it is removed.
	limited, cancel := context.WithTimeout(b.ctx, quitTimeout)
	defer cancel()
	_ = chromedp.Cancel(limited) // One that does not quit is killed.
	b.stop()
}
