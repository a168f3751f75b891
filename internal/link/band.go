package link

import "sort"

// band is the pairs worth comparing. Anchors, the wordings that occur once on each
// side, keep every design node to a stretch of the view, which makes a large screen cheap.
type band struct {
	designRoot, sourceRoot int
	anchors                []pair
	rows                   []row
	cells                  int
}

// row is the stretch of source nodes that one design node is compared with.
type row struct {
	from, to int
	// offset plus a source index is the pair's cell.
	offset int
}

func (b *band) row(i int) row { return b.rows[i-b.designRoot] }

const (
	// slack is how many anchors on each side of a node may be misleading.
	slack = 2
	// A band of more than roomyCells is drawn again with less slack; one of more than mostCells is given up.
	roomyCells = 20_000
	mostCells  = 500_000
)

// pair is an index on each side.
type pair struct{ design, source int }

func (c *comparer) newBand(designRoot, sourceRoot int) (b band) {
	anchors := c.findAnchors(designRoot, sourceRoot)
	for loose := slack; loose >= 0; loose-- {
		b = band{designRoot: designRoot, sourceRoot: sourceRoot, anchors: anchors, rows: make([]row, c.design[designRoot].end-designRoot)}
		next := 0
		for k := range b.rows {
			if next < len(anchors) && anchors[next].design < designRoot+k {
				next++
			}
			r := row{from: sourceRoot, to: c.source[sourceRoot].end}
			if before := next - 1 - loose; before >= 0 {
				r.from = anchors[before].source
			}
			if after := next + loose; after < len(anchors) {
				r.to = anchors[after].source + 1
			}
			r.offset = b.cells - r.from
			b.rows[k], b.cells = r, b.cells+r.to-r.from
		}
		if b.cells <= roomyCells*(slack+1-loose) {
			break
		}
	}
	return b
}

// findAnchors returns the longest run of anchors that both sides have in the same order.
func (c *comparer) findAnchors(designRoot, sourceRoot int) []pair {
	const several = -2
	found := map[uint64]pair{}
	for i := designRoot; i < c.design[designRoot].end; i++ {
		if n := &c.design[i]; n.pins != nil {
			return nil // a pin may point anywhere
		} else if _, again := found[n.wording.key]; again {
			found[n.wording.key] = pair{i, several}
		} else if c.spokenDesign[i] {
			found[n.wording.key] = pair{i, none}
		}
	}
	for j := sourceRoot; j < c.source[sourceRoot].end; j++ {
		if n := &c.source[j]; c.spokenSource[j] {
			a, ok := found[n.wording.key]
			if !ok || a.source != none || n.template != none || n.hidden {
				a.source = several
			} else {
				a.source = j
			}
			found[n.wording.key] = a
		}
	}
	var list []pair
	var places []int
	for i := designRoot; i < c.design[designRoot].end; i++ {
		if a, ok := found[c.design[i].wording.key]; ok && a.source >= 0 {
			list, places = append(list, a), append(places, a.source)
		}
	}
	kept := ascending(places)
	for k, index := range kept {
		list[k] = list[index]
	}
	return list[:len(kept)]
}

// ascending returns the indexes of a longest increasing subsequence of values.
func ascending(values []int) []int {
	var tails []int
	previous := make([]int, len(values))
	for i, value := range values {
		at := sort.Search(len(tails), func(k int) bool { return values[tails[k]] >= value })
		if at > 0 {
			previous[i] = tails[at-1]
		}
		if at == len(tails) {
			tails = append(tails, i)
		}
		tails[at] = i
	}
	for k := len(tails) - 1; k > 0; k-- {
		tails[k-1] = previous[tails[k]]
	}
	return tails
}
