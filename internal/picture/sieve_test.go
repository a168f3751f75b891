package picture

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestSieveRulesOutNoMatch(t *testing.T) {
	random, ruledOut, matches := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 500 {
		// Gains on both sides of the limit for shapes, at any contrast.
		a, b := image.NewGray(image.Rect(0, 0, 32, 16)), image.NewGray(image.Rect(0, 0, 32, 16))
		contrast, gain, lift := 1+random.IntN(1<<random.IntN(8)), 0.3+2*random.Float64(), 12*random.Float64()
		for i := range a.Pix {
			a.Pix[i] = uint8(random.IntN(2) * contrast)
			b.Pix[i] = uint8(min(255, lift+gain*float64(a.Pix[i])))
		}
		design, shot, window := newLayers(onWhite(a)), newLayers(onWhite(b)), image.Pt(4, 0)
		s := newSieve(design.soft, shot.soft, window)
		for _, slip := range slips {
			switch found := faultAt(design, shot, window, slip); {
			case found != wrongShape && s.rulesOut(slip), found == noFault && s.rulesOutBrightness():
				t.Fatalf("at contrast %d and gain %.2f, the match at %v was ruled out", contrast, gain, slip)
			case found == noFault:
				matches++
			case s.rulesOut(slip):
				ruledOut++
			}
		}
	}
	if matches == 0 || ruledOut == 0 {
		t.Errorf("%d slips matched, and %d were ruled out", matches, ruledOut)
	}
}
