package main

import (
	"context"
	"fmt"
	"image"
	"net/url"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"s2c/internal/browser"
	"s2c/internal/picture"
)

// rendering is one way to make an image of a page.
type rendering struct {
	scale  float64
	format page.CaptureScreenshotFormat
	script string
}

var plain = rendering{scale: 1, format: page.CaptureScreenshotFormatPng}

// lossyQuality is below what design tools export by default.
const lossyQuality = 75

// camera is a tab that takes pictures of one page.
type camera struct {
	tab   context.Context
	close func()
	page  samplePage
}

func newCamera(b *browser.Browser, p samplePage) (camera, error) {
	tab, closeTab, err := b.NewTab(p.size.X, p.size.Y)
	return camera{tab, closeTab, p}, err
}

// load shows the page afresh, and runs a script on it.
func (c camera) load(scale float64, script string) error {
	return chromedp.Do(c.tab,
		chromedp.EmulateViewport(int64(c.page.size.X), int64(c.page.size.Y), chromedp.EmulateScale(scale)),
		chromedp.Navigate("data:text/html,"+url.PathEscape(c.page.html+"<script>"+script+"</script>")))
}

func (c camera) capture(format page.CaptureScreenshotFormat) ([]byte, error) {
	shot, err := chromedp.Call(c.tab, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: format, Quality: new(int64(lossyQuality))})
	if err != nil {
		return nil, fmt.Errorf("take a screenshot: %w", err)
	}
	return shot.Data, nil
}

func (c camera) decoded(r rendering) (picture.Scaled, error) {
	data, err := c.capture(r.format)
	if err != nil {
		return picture.Scaled{}, err
	}
	img, err := picture.Decode(data)
	return picture.Scaled{Image: img, Scale: r.scale}, err
}

func (c camera) render(r rendering) (picture.Scaled, error) {
	if err := c.load(r.scale, r.script); err != nil {
		return picture.Scaled{}, err
	}
	return c.decoded(r)
}

// renderSpoiled returns the page with a defect, and where that is.
func (c camera) renderSpoiled(d defect) (picture.Scaled, image.Rectangle, error) {
	if err := c.load(plain.scale, ""); err != nil {
		return picture.Scaled{}, image.Rectangle{}, err
	}
	box, err := chromedp.Run(c.tab, chromedp.Evaluate[[4]int](d.on(c.page)))
	if err != nil {
		return picture.Scaled{}, image.Rectangle{}, fmt.Errorf("seed %s: %w", d.name, err)
	}
	shot, err := c.decoded(plain)
	return shot, image.Rect(box[0], box[1], box[2], box[3]), err
}
