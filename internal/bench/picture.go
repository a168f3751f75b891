package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/chromedp/cdproto/page"

	"s2c/internal/browser"
	"s2c/internal/picture"
)

// firstHeldOutSeed is past the seeds on which the comparison's constants were chosen: 1 to 24, 1000 to 1011 and 2000 to 2013.
const firstHeldOutSeed = 3000

// exports are the ways in which a design may show the very page that the browser does.
var exports = []struct {
	name string
	rendering
}{
	{"identical re-render", plain},
	{"at 2×", rendering{scale: 2, format: page.CaptureScreenshotFormatPng}},
	{"through JPEG", rendering{scale: 1, format: page.CaptureScreenshotFormatJpeg}},
	{"through WebP", rendering{scale: 1, format: page.CaptureScreenshotFormatWebp}},
	{"at 2×, text heavier and off by sub-pixels", rendering{scale: 2, format: page.CaptureScreenshotFormatPng, script: otherRasteriser}},
}

// tally counts pairs of images, and those that s2c and grey-scale SSIM alone each fail.
type tally struct{ pairs, failed, failedGrey int }

func (t *tally) count(c picture.Comparison, failed bool) {
	t.pairs++
	if failed {
		t.failed++
	}
	if c.GreySSIM() < picture.DefaultLimits.MinSSIM {
		t.failedGrey++
	}
}

// accuracy has a tally for each of [exports], and two for each of [defects]: against the
// identical re-render, and against the other exports.
type accuracy struct{ clean, spoiled, spoiledExported []tally }

func measurePictures(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("picture", flag.ExitOnError)
	seed := flags.Int("seed", firstHeldOutSeed, "the `seed` of the first page")
	pages := flags.Int("pages", 30, "the `number` of pages; 0 only takes the times")
	runs := flags.Int("runs", 9, "timed runs on each layout, after one to warm up; 0 only counts")
	if err := flags.Parse(args); err != nil || flags.NArg() > 0 || min(*seed, *pages, *runs) < 0 {
		return errors.New("usage: bench picture [-seed N] [-pages N] [-runs N], with none negative")
	}
	b, err := browser.Launch(ctx)
	if err != nil {
		return err
	}
	defer b.Close()

	out := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	if *pages > 0 {
		counts, err := measureAccuracy(b, *seed, *pages, log.Printf)
		if err != nil {
			return err
		}
		counts.print(out)
	}
	if *runs > 0 {
		err = timeComparisons(b, *seed, *runs, out)
	}
	return errors.Join(err, out.Flush())
}

// measureAccuracy tells each wrong verdict to complain.
func measureAccuracy(b *browser.Browser, firstSeed, pages int, complain func(format string, args ...any)) (accuracy, error) {
	a := accuracy{make([]tally, len(exports)), make([]tally, len(defects)), make([]tally, len(defects))}
	for seed := firstSeed; seed < firstSeed+pages; seed++ {
		if err := a.add(b, newSamplePage(seed), complain); err != nil {
			return accuracy{}, fmt.Errorf("page %d: %w", seed, err)
		}
	}
	return a, nil
}

func (a accuracy) add(b *browser.Browser, p samplePage, complain func(format string, args ...any)) error {
	c, err := newCamera(b, p)
	if err != nil {
		return err
	}
	defer c.close()
	shot, err := c.render(plain)
	if err != nil {
		return err
	}
	designs := make([]picture.Scaled, len(exports))
	for i, export := range exports {
		if designs[i], err = c.render(export.rendering); err != nil {
			return err
		}
		comparison := picture.Compare(designs[i], shot, nil)
		misses := comparison.Misses(picture.DefaultLimits)
		a.clean[i].count(comparison, len(misses) > 0)
		if len(misses) > 0 {
			complain("page %d (%s), %s: false failure: %s", p.seed, p.layout, export.name, misses[0])
		}
	}
	for i, d := range defects {
		shot, place, err := c.renderSpoiled(d)
		if err != nil {
			return err
		}
		for j, design := range designs {
			comparison := picture.Compare(design, shot, nil)
			// A failure somewhere else would be luck.
			caught := slices.ContainsFunc(comparison.Regions, func(r picture.Region) bool { return r.Bounds.Overlaps(place) })
			if exports[j].rendering == plain {
				a.spoiled[i].count(comparison, caught)
			} else {
				a.spoiledExported[i].count(comparison, caught)
			}
			if !caught {
				complain("page %d (%s), %s: missed %s at %v", p.seed, p.layout, exports[j].name, d.name, place)
			}
		}
	}
	return nil
}

func (a accuracy) print(out io.Writer) {
	heading := func(title string) {
		_, _ = fmt.Fprintf(out, "%s\ts2c\tgrey SSIM < %g\n", title, picture.DefaultLimits.MinSSIM)
	}
	row := func(name string, t tally) {
		_, _ = fmt.Fprintf(out, "  %s\t%d/%d\t%d/%d\n", name, t.failed, t.pairs, t.failedGrey, t.pairs)
	}
	heading("caught")
	for i, d := range defects {
		row(d.name, a.spoiled[i])
	}
	heading("false failures")
	for i, export := range exports {
		row(export.name, a.clean[i])
	}
	heading("caught, against the 2× and lossy designs")
	for i, d := range defects {
		row(d.name, a.spoiledExported[i])
	}
	_, _ = fmt.Fprintln(out)
}
