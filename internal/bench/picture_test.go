package main

import (
	"testing"

	"s2c/internal/browser"
	"s2c/internal/pinned"
)

func TestSeededDefectsAreCaughtAndCleanPagesPass(t *testing.T) {
	_, err := browser.Find()
	pinned.Require(t, "Chromium", err)
	b, err := browser.Launch(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()

	// One page for a phone, and one for a desktop.
	const firstSeed, pages = 2003, 2
	counts, err := measureAccuracy(b, firstSeed, pages, t.Errorf)
	if err != nil {
		t.Fatal(err)
	}
	for i, d := range defects {
		if got := counts.spoiled[i]; got.pairs != pages || got.failed != pages {
			t.Errorf("%s: caught %d of %d, want all %d", d.name, got.failed, got.pairs, pages)
		}
	}
	if got := counts.spoiled[0].failedGrey; got != 0 {
		t.Errorf("grey-scale SSIM saw %d wrong colours, so their brightness is not equal", got)
	}
}
