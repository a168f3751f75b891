package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/go-json-experiment/json"

	"s2c/internal/pinned"
)

// The size of a tab, in CSS pixels.
const (
	Width  = 1280
	Height = 800
)

// Tab is a page in the shared browser. Its selectors are CSS; one that starts with ">>>" looks inside
// the overlay's shadow root. Its scripts are expressions, may await, and have $ and $$ for such selectors.
type Tab struct {
	// Context runs chromedp's actions.
	Context context.Context

	t       T
	pointer Point
	buttons int64
	// hand is the clock of what is drawn.
	hand time.Time

	mu     sync.Mutex
	errors []string
}

// NewTab opens a blank tab until the test ends.
func NewTab(t T) *Tab {
	t.Helper()
	b, err := sharedBrowser()
	pinned.Require(t, "a browser", err)
	ctx, closeTab, err := b.NewTab(Width, Height)
	must(t, err)
	tab := &Tab{Context: ctx, t: t}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException {
				tab.mu.Lock()
				tab.errors = append(tab.errors, message.Text+" "+message.URL)
				tab.mu.Unlock()
			}
		}
	}()
	t.Cleanup(func() {
		if closeTab(); t.Failed() {
			t.Logf("console errors: %q", tab.ConsoleErrors())
		}
	})
	return tab
}

// ConsoleErrors returns the errors that the page has logged or thrown so far.
func (tab *Tab) ConsoleErrors() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.Clone(tab.errors)
}

func run[V any](tab *Tab, action chromedp.Action[V]) (V, error) {
	ctx, cancel := context.WithTimeout(tab.Context, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (tab *Tab) do(action chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	_, err := run(tab, action)
	must(tab.t, err)
}

// Open loads a URL.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	tab.do(chromedp.Navigate(url))
}

const scriptFrame = `(async () => {
	const $$ = (selector) => selector.startsWith(">>>")
		? [...document.querySelectorAll(":not(nextjs-portal)")].flatMap((host) => [...host.shadowRoot?.querySelectorAll(selector.slice(3)) ?? []])
		: [...document.querySelectorAll(selector)];
	const $ = (selector) => $$(selector)[0];
	return JSON.stringify((%s) ?? null);
})()`

func evaluate[V any](tab *Tab, script string) (value V, err error) {
	text, err := run(tab, chromedp.Evaluate[string](fmt.Sprintf(scriptFrame, script), chromedp.EvalAwaitPromise))
	if err == nil {
		err = json.Unmarshal([]byte(text), &value, json.MatchCaseInsensitiveNames(true))
	}
	if err != nil {
		return value, fmt.Errorf("%s: %w", script, err)
	}
	return value, nil
}

// Eval returns the value of a script, by way of JSON.
func Eval[V any](tab *Tab, script string) V {
	tab.t.Helper()
	value, err := evaluate[V](tab, script)
	must(tab.t, err)
	return value
}

// Do runs a script for its effect.
func (tab *Tab) Do(script string) {
	tab.t.Helper()
	Eval[any](tab, "void await ("+script+")")
}

// Until waits until a script's value is truthy, through exceptions and reloads.
func (tab *Tab) Until(script string) {
	tab.t.Helper()
	Await(tab.t, func() error {
		holds, err := evaluate[bool](tab, "!!await ("+script+")")
		if err == nil && !holds {
			err = fmt.Errorf("%s is false", script)
		}
		return err
	})
}

// Text waits for an element, and returns its text.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("$(%q)", selector))
	return Eval[string](tab, fmt.Sprintf("$(%q).textContent.trim()", selector))
}

// AwaitText waits until an element that matches holds text.
func (tab *Tab) AwaitText(selector, text string) {
	tab.t.Helper()
	Await(tab.t, func() error {
		now, err := evaluate[[]string](tab, fmt.Sprintf("$$(%q).map((e) => e.textContent)", selector))
		if err == nil && !slices.ContainsFunc(now, func(shown string) bool { return strings.Contains(shown, text) }) {
			err = fmt.Errorf("%s shows %q, and not %q", selector, now, text)
		}
		return err
	})
}

// SetDark sets the system's colour scheme, which the Vite fixtures follow.
func (tab *Tab) SetDark(isDark bool) {
	tab.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if isDark {
		scheme.Value = "dark"
	}
	_, err := chromedp.Call(tab.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
	must(tab.t, err)
	tab.Frame()
}

// Frame waits until the page has been painted again.
func (tab *Tab) Frame() {
	tab.t.Helper()
	tab.Do("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// Shot saves a screenshot as name.png in the folder that $S2C_SHOTS names, if it is set.
func (tab *Tab) Shot(name string) {
	tab.t.Helper()
	dir := os.Getenv("S2C_SHOTS")
	if dir == "" {
		return
	}
	tab.Frame()
	tab.Until(`[...$$("*"), ...$$(">>> *")].flatMap((e) => e.getAnimations()).every((a) => a.playState !== "running" || a.effect.getTiming().iterations === Infinity)`)
	image, err := run(tab, chromedp.CaptureScreenshot())
	must(tab.t, err)
	file := filepath.Join(dir, name+".png")
	must(tab.t, os.MkdirAll(filepath.Dir(file), 0o777))
	must(tab.t, os.WriteFile(file, image, 0o666))
}
