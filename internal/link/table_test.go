package link

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"s2c/internal/element"
)

func randomOutline(random *rand.Rand, flags ...string) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	outline, depth := "top\n", 1
	for i := range 30 {
		outline += fmt.Sprintf("%sn%d %s", strings.Repeat("\t", depth), i, pick(append(flags, "", "gap=4", "fill=red")...))
		if random.IntN(2) == 0 {
			outline, depth = outline+"\n", depth+1
		} else {
			outline, depth = outline+": "+pick("One", "Two", "Three", "Four", "Five", "{}", fmt.Sprint(i))+"\n", 1+random.IntN(depth)
		}
	}
	return outline
}

// Confidence rests on this: the pass from the outside in agrees with the one from the inside out.
func TestNoLinkBeatsTheBestAlignment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		design, view := randomOutline(random), randomOutline(random, "optional", "repeated")
		a := newAligner(drawn(design), []*element.Element{rendered("view.tsx", view)}, nil)
		c := a.open(a.views[0])
		b := c.newBand(0, 0)
		scores := newTable(c, b, slices.Repeat([]int32{1 << 20}, tablePlanes*b.cells)) // as an earlier table may leave them
		for i := range c.design {
			for j := range c.source {
				if got := scores.with(i, j); got > scores.total {
					t.Fatalf("linking %d and %d gives %d of %d in\n%s\n%s", i, j, got, scores.total, design, view)
				}
			}
		}
		for i, j := range scores.best() {
			if j != none && scores.with(i, j) != scores.total {
				t.Fatalf("the best link of %d gives %d of %d in\n%s\n%s", i, scores.with(i, j), scores.total, design, view)
			}
		}
	}
}
