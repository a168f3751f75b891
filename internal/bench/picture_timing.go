package main

import (
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"s2c/internal/browser"
	"s2c/internal/picture"
)

// timeComparisons prints, for each desktop layout, the median time of a screenshot and of a comparison.
func timeComparisons(b *browser.Browser, firstSeed, runs int, out io.Writer) error {
	_, _ = fmt.Fprintf(out, "%d×%d, two PNGs decoded and compared\tscreenshot\tcomparison\tratio (goal: under 1)\n", desktop.X, desktop.Y)
	for i := range layouts {
		p := newSamplePage(firstSeed + i)
		if p.size != desktop {
			continue
		}
		shooting, comparing, err := timeComparison(b, p, runs)
		if err != nil {
			return fmt.Errorf("page %d: %w", p.seed, err)
		}
		_, _ = fmt.Fprintf(out, "  %s\t%d ms\t%d ms\t%.2f\n", p.layout, shooting.Milliseconds(), comparing.Milliseconds(), comparing.Seconds()/shooting.Seconds())
	}
	return nil
}

// timeComparison takes turns between the two, so that a busy machine slows both. The screenshot is of a page
// that has loaded. The pair is no easy one: all its text is drawn differently, and two cards are swapped.
func timeComparison(b *browser.Browser, p samplePage, runs int) (shooting, comparing time.Duration, err error) {
	c, err := newCamera(b, p)
	if err != nil {
		return 0, 0, err
	}
	defer c.close()
	if err := c.load(plain.scale, otherRasteriser); err != nil {
		return 0, 0, err
	}
	design, err := c.capture(plain.format)
	if err != nil {
		return 0, 0, err
	}
	if err := c.load(plain.scale, swappedCards.on(p)); err != nil {
		return 0, 0, err
	}
	var shots, comparisons []time.Duration
	for range 1 + runs {
		start := time.Now()
		shot, err := c.capture(plain.format)
		if err != nil {
			return 0, 0, err
		}
		taken := time.Now()
		if err := decodeAndCompare(design, shot); err != nil {
			return 0, 0, err
		}
		shots, comparisons = append(shots, taken.Sub(start)), append(comparisons, time.Since(taken))
	}
	return middle(shots[1:]), middle(comparisons[1:]), nil
}

func decodeAndCompare(designPNG, shotPNG []byte) error {
	design, shot := picture.Scaled{Scale: 1}, picture.Scaled{Scale: 1}
	var decoding errgroup.Group
	decoding.Go(func() (err error) { design.Image, err = picture.Decode(designPNG); return err })
	decoding.Go(func() (err error) { shot.Image, err = picture.Decode(shotPNG); return err })
	if err := decoding.Wait(); err != nil {
		return err
	}
	picture.Compare(design, shot, nil).Misses(picture.DefaultLimits)
	return nil
}
