package main

import (
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"s2c/internal/browser"
	"s2c/internal/picture"
)

// timeComparisons prints, for each desktop layout, the median time of a screenshot, of a comparison, and of decoding its two PNGs.
func timeComparisons(b *browser.Browser, firstSeed, runs int, out io.Writer) error {
	_, _ = fmt.Fprintf(out, "%d×%d\tscreenshot\tcomparison\tratio (goal: under 1)\tdecoding\tratio with decoding\n", desktop.X, desktop.Y)
	for i := range layouts {
		p := newSamplePage(firstSeed + i)
		if p.size != desktop {
			continue
		}
		t, err := timeComparison(b, p, runs)
		if err != nil {
			return fmt.Errorf("page %d: %w", p.seed, err)
		}
		_, _ = fmt.Fprintf(out, "  %s\t%d ms\t%d ms\t%.2f\t%d ms\t%.2f\n", p.layout, t.shooting.Milliseconds(), t.comparing.Milliseconds(),
			t.comparing.Seconds()/t.shooting.Seconds(), t.decoding.Milliseconds(), (t.decoding+t.comparing).Seconds()/t.shooting.Seconds())
	}
	return nil
}

type pictureTimes struct{ shooting, decoding, comparing time.Duration }

// timeComparison takes the steps in turn, so that a busy machine slows them all. The screenshot is of a page
// that has loaded. The pair is no easy one: all its text is drawn differently, and two cards are swapped.
func timeComparison(b *browser.Browser, p samplePage, runs int) (pictureTimes, error) {
	c, err := newCamera(b, p)
	if err != nil {
		return pictureTimes{}, err
	}
	defer c.close()
	if err := c.load(plain.scale, otherRasteriser); err != nil {
		return pictureTimes{}, err
	}
	design, err := c.capture(plain.format)
	if err != nil {
		return pictureTimes{}, err
	}
	if err := c.load(plain.scale, swappedCards.on(p)); err != nil {
		return pictureTimes{}, err
	}
	var shots, decodings, comparisons []time.Duration
	for range 1 + runs {
		start := time.Now()
		shot, err := c.capture(plain.format)
		if err != nil {
			return pictureTimes{}, err
		}
		taken := time.Now()
		wanted, shown, err := decodePair(design, shot)
		if err != nil {
			return pictureTimes{}, err
		}
		decoded := time.Now()
		picture.Compare(wanted, shown, nil).Misses(picture.DefaultLimits)
		shots, decodings, comparisons = append(shots, taken.Sub(start)), append(decodings, decoded.Sub(taken)), append(comparisons, time.Since(decoded))
	}
	return pictureTimes{middle(shots[1:]), middle(decodings[1:]), middle(comparisons[1:])}, nil
}

func decodePair(designPNG, shotPNG []byte) (design, shot picture.Scaled, err error) {
	design.Scale, shot.Scale = 1, 1
	var decoding errgroup.Group
	decoding.Go(func() (err error) { design.Image, err = picture.Decode(designPNG); return err })
	decoding.Go(func() (err error) { shot.Image, err = picture.Decode(shotPNG); return err })
	err = decoding.Wait()
	return design, shot, err
}
