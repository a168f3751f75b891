package preview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"s2c/internal/verify"
)

const (
	// loadTimeout allows for a dev server that compiles the page when it is first asked for.
	loadTimeout = 90 * time.Second
	// settleTimeout ends the wait for a page that keeps moving, and blankTimeout for one that shows nothing.
	settleTimeout = 8 * time.Second
	blankTimeout  = 2 * time.Second
	// A page has settled when it looks the same this many times in a row.
	stillLooks   = 4
	lookInterval = 50 * time.Millisecond
	// maxShotSide is in the screenshot's own pixels. In a taller window, a page is seen to overrun it by this many CSS pixels.
	maxShotSide, overrun = 12_000, 16
)

// visit loads a page of the app at an address, in a fresh tab. Its error is the browser's; the page's is in the result.
func (v *Viewer) visit(address string, p Page, files sources) (verify.Visit, error) {
	p = p.withDefaults()
	place, err := locate(address, p.Route)
	if err != nil {
		return verify.Visit{}, err
	}
	ctx, closeTab, err := v.browser.NewTab(p.Width, p.Height)
	if err != nil {
		return verify.Visit{}, err
	}
	defer closeTab()
	t := tab{Page: p, traffic: &traffic{host: place.Host, pending: map[network.RequestID]bool{}}}
	t.Visit = verify.Visit{Route: routeOf(place), Width: p.Width, Scale: p.Scale, Design: p.Design}
	if err := t.prepare(ctx); err != nil {
		return verify.Visit{}, fmt.Errorf("prepare a tab: %w", err)
	}
	limited, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	if err = t.load(limited, place.String()); err == nil {
		t.settle(limited)
		err = t.measure(limited, v.masks, files)
	}
	if failed, isLoad := errors.AsType[*chromedp.LoadError](err); isLoad && strings.Contains(failed.ErrorText, "ERR_CONNECTION_REFUSED") {
		return verify.Visit{}, fmt.Errorf("no server answers at %s", place.Host)
	} else if isLoad {
		t.Visit.Failure = cmp.Or(t.Visit.Failure, "the page did not load ("+failed.ErrorText+")")
	} else if errors.Is(err, context.DeadlineExceeded) {
		t.Visit.Failure = fmt.Sprintf("the page did not answer within %v", loadTimeout)
	} else if err != nil {
		return verify.Visit{}, fmt.Errorf("look at %s: %w", t.Visit.Route, err)
	}
	errs, notes := t.traffic.complaints()
	t.Visit.Errors, t.Visit.Notes = errs, append(notes, t.Visit.Notes...)
	visit := t.Visit
	if place.Fragment == "" && visit.Failure == "" {
		if place.Fragment = t.seek(limited, files); place.Fragment != "" {
			p.Route = routeOf(place)
			return v.visit(address, p, files)
		}
	}
	return visit, nil
}

// tab is a visit under way.
type tab struct {
	Page    Page
	Visit   verify.Visit
	traffic *traffic
}

func (t *tab) prepare(ctx context.Context) error {
	scheme := "light"
	if t.Page.Dark {
		scheme = "dark"
	}
	_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	return errors.Join(err,
		chromedp.Do(ctx, chromedp.EmulateViewport(int64(t.Page.Width), int64(t.Page.Height), chromedp.EmulateScale(t.Page.Scale))),
		chromedp.Listen(ctx, func(event any) {
			if _, isDialog := event.(*page.EventJavascriptDialogOpening); isDialog {
				// If this fails, the page runs out of time.
				go func() { _, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{}) }()
			}
			t.traffic.hear(event)
		}))
}

func (t *tab) load(ctx context.Context, address string) error {
	response, err := chromedp.Run(ctx, chromedp.NavigateResponse(address))
	if response != nil && response.Status >= http.StatusBadRequest {
		t.Visit.Failure = fmt.Sprintf("the server answers %d %s", response.Status, http.StatusText(int(response.Status)))
	}
	return err
}

// settle waits until the network is quiet, and the frozen page has stopped changing.
func (t *tab) settle(ctx context.Context) {
	var last glance
	for still, start := 0, time.Now(); pause(ctx, lookInterval); {
		now, err := call[glance](ctx, "freeze", t.Page.Dark) // It fails while the page is on its way to another.
		if still++; err != nil || now != last || now.IsLoading || !t.traffic.isQuiet() {
			still = 0
		}
		last = now
		switch waited := time.Since(start); {
		case still >= stillLooks && (!now.IsBlank || waited > blankTimeout):
			return
		case waited > settleTimeout:
			t.Visit.Notes = append(t.Visit.Notes, "the page was still changing when it was measured")
			return
		}
	}
}

func (t *tab) measure(ctx context.Context, masks []string, files sources) error {
	found, err := call[survey](ctx, "survey", question{Targets: files.targets(t.Page.Probes), Masks: masks, Styles: verify.MeasuredStyles()})
	if err != nil {
		return err
	}
	t.Visit.Failure, t.Visit.Notes = cmp.Or(t.Visit.Failure, found.Failure), append(t.Visit.Notes, found.Notes...)
	for _, box := range found.Masks {
		t.Visit.Masks = append(t.Visit.Masks, box.rectangle())
	}
	t.Visit.Sightings = sightings(t.Page.Probes, found.Instances)
	most := max(maxShotSide/t.Page.Scale, float64(t.Page.Height)+overrun)
	shot, err := chromedp.Call(ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Clip:                  &page.Viewport{Width: min(found.Width, most), Height: min(found.Height, most), Scale: 1},
		CaptureBeyondViewport: new(found.Width > float64(t.Page.Width) || found.Height > float64(t.Page.Height)),
	})
	if err == nil {
		t.Visit.PNG = shot.Data
	}
	return err
}

// sightings pairs probes with their instances, of which those of a screen that is not shown have none.
func sightings(probes []Probe, instances [][]verify.Instance) (all []verify.Sighting) {
	isShown := map[string]bool{}
	for i, probe := range probes {
		if probe.IsLandmark {
			isShown[probe.Screen] = isShown[probe.Screen] || len(instances[i]) > 0
		}
	}
	for i, probe := range probes {
		sighting := verify.Sighting{Place: fmt.Sprintf("%s:%d: %s", probe.File, probe.Line, probe.Subject), Words: probe.Words, Wants: probe.Wants}
		if shown, hasLandmarks := isShown[probe.Screen]; shown || !hasLandmarks {
			sighting.Instances = instances[i]
		}
		if !probe.IsLandmark {
			all = append(all, sighting)
		}
	}
	return all
}
