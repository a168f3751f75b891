package link

import "testing"

// Pairs that share a bit make unrelated texts seem alike.
func TestPairsOfLettersSpreadOverTheBits(t *testing.T) {
	seen := map[grams]bool{}
	for first := 'a'; first <= 'z'; first++ {
		for second := 'a'; second <= 'z'; second++ {
			var g grams
			g.add(first, second)
			seen[g] = true
		}
	}
	if len(seen) < 450 {
		t.Errorf("the 676 pairs set only %d of 512 bits", len(seen))
	}
}
