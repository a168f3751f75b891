package preview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/chromedp/chromedp"

	"s2c/internal/browser"
	"s2c/internal/config"
	"s2c/internal/verify"
)

// FindBrowser returns the browser that a setting names, or else the one that [browser.Find] does.
func FindBrowser(setting string) (string, error) {
	switch {
	case cmp.Or(setting, os.Getenv(browser.PathVariable)) == config.NoBrowser:
		return "", errors.New("the browser is turned off")
	case setting == "":
		return browser.Find()
	}
	path, err := exec.LookPath(setting)
	if err != nil {
		return "", fmt.Errorf("settings.browser names no browser: %w", err)
	}
	return path, nil
}

// Viewer is a browser whose pages reach loopback only.
type Viewer struct {
	browser *browser.Browser
	masks   []string
}

// Open starts the browser at a path, until ctx ends or [Viewer.Close]. Masks are CSS selectors.
func Open(ctx context.Context, path string, masks []string, options ...chromedp.ExecAllocatorOption) (*Viewer, error) {
	b, err := browser.LaunchAt(ctx, path, append(confinement(), options...)...)
	if err != nil {
		return nil, err
	}
	return &Viewer{b, masks}, nil
}

// VisitApp loads pages from an app that runs at an address, and whose sources are in root.
func (v *Viewer) VisitApp(address, root string, pages []Page) ([]verify.Visit, error) {
	return v.visitAll(address, pages, readSources(root, pages))
}

// VisitCopy serves a copy of the project with its [verify.Server], and loads pages from it. It leaves
// stamps in the copy's sources. The log is what the server complained of.
func (v *Viewer) VisitCopy(ctx context.Context, server verify.Step, copyRoot string, pages []Page) (visits []verify.Visit, log []string, err error) {
	files := readSources(copyRoot, pages)
	if err := files.stamp(copyRoot); err != nil {
		return nil, nil, err
	}
	log, err = serve(ctx, server, copyRoot, func(origin, base string) (err error) {
		var served []Page
		for _, p := range pages {
			served = append(served, p.under(base))
		}
		visits, err = v.visitAll(origin, served, files)
		return err
	})
	for i := range visits {
		visits[i].ServerLog = log
	}
	return visits, log, err
}

func (v *Viewer) visitAll(address string, pages []Page, files sources) (visits []verify.Visit, err error) {
	for _, p := range pages {
		visit, err := v.visit(address, p, files)
		if err != nil {
			return nil, err
		}
		visits = append(visits, visit)
	}
	return visits, nil
}

// Close ends the browser.
func (v *Viewer) Close() { v.browser.Close() }
