package link

// Two ordered trees are aligned by dynamic programming over their nodes in document order.
// At each step a design node or a source node is passed over, which dissolves a wrapper,
// or the two are linked and their children aligned in turn. A second pass, from the outside
// in, finds the best total that each other link would allow: that tells how close the
// runner-up came. Spreading greedily from anchors was turned down because it cannot tell.

// table holds the scores of one part of a screen against one part of a view.
type table struct {
	*comparer
	band
	// linked is the best score of two subtrees whose roots are linked; 0 forbids the link.
	linked []int32
	// outside is the best score of everything else, given that link.
	outside []int32
	// ahead and behind are scratch space: the best score from a cell on, and up to it.
	ahead, behind []int32
	total         int32
}

const (
	impossible = -1 << 29
	// clearLead is the lead over the runner-up beyond which a link gains no more confidence.
	clearLead = 50
)

func newTable(c *comparer, b band) *table {
	cells := make([]int32, 4*b.cells)
	t := &table{comparer: c, band: b, linked: cells[:b.cells], outside: cells[b.cells : 2*b.cells], ahead: cells[2*b.cells : 3*b.cells], behind: cells[3*b.cells:]}
	for i := b.designRoot; i < c.design[b.designRoot].end; i++ {
		for r, j := t.row(i), t.row(i).from; j < r.to; j++ {
			t.linked[r.offset+j], t.outside[r.offset+j] = int32(c.compare(i, j).score), impossible
		}
	}
	designHeads, sourceHeads := heads(c.design, b.designRoot), heads(c.source, b.sourceRoot)
	for x := len(designHeads) - 1; x >= 0; x-- {
		for y := len(sourceHeads) - 1; y >= 0; y-- {
			if t.meet(designHeads[x], sourceHeads[y]) {
				t.fill(designHeads[x], sourceHeads[y], true)
			}
		}
	}
	t.total = t.from(b.designRoot, b.sourceRoot, t.whole())
	for _, i := range designHeads {
		for _, j := range sourceHeads {
			if t.meet(i, j) && t.contends(i, j) {
				t.fill(i, j, false)
				t.spread(i, j)
			}
		}
	}
	return t
}

// heads returns the root and the branches that are not last children. A node shares
// its table with its last child, since the two end at the same index.
func heads(t tree, root int) []int {
	list := []int{root}
	for i := root + 1; i < t[root].end; i++ {
		if !t.isLeaf(i) && !t.isLast(i) {
			list = append(list, i)
		}
	}
	return list
}

// ends are the indexes at which the two sides of an alignment stop.
type ends struct{ design, source int }

func (t *table) endsOf(i, j int) ends { return ends{t.design[i].end, t.source[j].end} }

func (t *table) whole() ends { return t.endsOf(t.designRoot, t.sourceRoot) }

// meet reports whether the subtrees of i and j have any cell in the band.
func (t *table) meet(i, j int) bool {
	return t.row(i).from < t.source[j].end && j < t.row(t.design[i].end-1).to
}

// stretch is the part of one row of ahead that lies within a subtree of the view.
type stretch struct {
	from   int
	scores []int32
}

func (t *table) stretch(i, first int, to ends) stretch {
	if i >= to.design {
		return stretch{}
	}
	r := t.row(i)
	from, until := max(r.from, first), min(r.to, to.source)
	if from >= until {
		return stretch{}
	}
	return stretch{from, t.ahead[r.offset+from : r.offset+until]}
}

func (s stretch) at(j int) int32 {
	if k := max(0, j-s.from); k < len(s.scores) {
		return s.scores[k]
	}
	return 0
}

// from returns the best score of the nodes from i and j on.
func (t *table) from(i, j int, to ends) int32 { return t.stretch(i, j, to).at(j) }

// resume returns the source node, from first on, with which an alignment goes on after linking i and j.
func (t *table) resume(i, j, first int) int {
	if t.design[i].recurs {
		return max(first, t.source[j].again)
	}
	return t.source[j].next
}

// after returns what the link of i and j leads to, beside its own score.
func (t *table) after(i, j, first int, to ends) int32 {
	return t.from(t.design[i].end, t.resume(i, j, first), to) - t.source[j].premise
}

// fill works out ahead for two subtrees. The first time, it also adds the
// score of their children to the pairs that end where the subtrees do.
func (t *table) fill(top, first int, settle bool) {
	to := t.endsOf(top, first)
	for i := to.design - 1; i >= top; i-- {
		here := t.stretch(i, first, to)
		if here.scores == nil {
			continue
		}
		d, offset := &t.design[i], t.row(i).offset
		closes := settle && d.end == to.design && d.end > i+1
		below, beyond := t.stretch(i+1, first, to), t.stretch(d.end, first, to)
		for k := len(here.scores) - 1; k >= 0; k-- {
			j := here.from + k
			s, linked := &t.source[j], &t.linked[offset+j]
			best := max(here.at(s.end), here.at(j+1)-s.premise-s.toll, beyond.at(j), below.at(j)-d.toll)
			if *linked > 0 {
				if closes && s.end == to.source {
					*linked += below.at(j + 1)
				}
				best = max(best, *linked-s.premise+beyond.at(t.resume(i, j, first)))
			}
			here.scores[k] = best
		}
	}
}

// with returns the best total of any alignment that links i and j. It is exact within clearLead of the best.
func (t *table) with(i, j int) int32 {
	r := t.row(i)
	if j < r.from || j >= r.to || t.linked[r.offset+j] <= 0 {
		return impossible
	}
	return t.outside[r.offset+j] + t.linked[r.offset+j]
}

// contends reports whether a pair that shares the table of two heads comes close to the best total.
func (t *table) contends(top, first int) bool {
	if top == t.designRoot && first == t.sourceRoot {
		return true
	}
	for i := top; i != none; i = t.design.lastChild(i) {
		for j := first; j != none; j = t.source.lastChild(j) {
			if t.with(i, j) > t.total-clearLead {
				return true
			}
		}
	}
	return false
}

// spread works out outside for the pairs within two subtrees, whose ahead is filled.
func (t *table) spread(top, first int) {
	to := t.endsOf(top, first)
	for i := top; i < to.design; i++ {
		for r, j := t.row(i), max(t.row(i).from, first); j < min(r.to, to.source); j++ {
			t.behind[r.offset+j] = impossible
		}
	}
	reach := func(i, j int, score int32) {
		if i < to.design {
			if r := t.row(i); max(j, r.from) < min(r.to, to.source) {
				cell := r.offset + max(j, r.from)
				t.behind[cell] = max(t.behind[cell], score)
			}
		}
	}
	if top == t.designRoot && first == t.sourceRoot {
		reach(top, first, 0)
	}
	for i := top; i < to.design; i++ {
		r, d := t.row(i), &t.design[i]
		for j := max(r.from, first); j < min(r.to, to.source); j++ {
			cell, s := r.offset+j, &t.source[j]
			if best := t.behind[cell]; best+t.ahead[cell] > t.total-clearLead {
				reach(i, s.end, best)
				reach(i, j+1, best-s.premise-s.toll)
				reach(d.end, j, best)
				reach(i+1, j, best-d.toll)
				if score := t.linked[cell]; score > 0 {
					t.outside[cell] = max(t.outside[cell], best+t.after(i, j, first, to))
					reach(d.end, t.resume(i, j, first), best+score-s.premise)
				}
			}
			if d.end == to.design && s.end == to.source && t.linked[cell] > 0 {
				reach(i+1, j+1, t.with(i, j)-t.from(i+1, j+1, to))
			}
		}
	}
}

// best returns the partner of each design node in the best alignment, by index from the part's root.
func (t *table) best() []int {
	partners := make([]int, len(t.rows))
	for k := range partners {
		partners[k] = none
	}
	t.trace(t.designRoot, t.sourceRoot, 0, partners)
	for k, j := range partners { // in order, so that it meets the partners that it adds
		if i := t.designRoot + k; j != none && !t.design.isLeaf(i) {
			t.trace(i, j, 1, partners)
		}
	}
	return partners
}

// trace follows the best path through two subtrees, leaving out their roots if skip is 1.
func (t *table) trace(top, first, skip int, partners []int) {
	t.fill(top, first, false)
	to := t.endsOf(top, first)
	for i, j := top+skip, first+skip; t.from(i, j, to) > 0; {
		r := t.row(i)
		j = max(j, r.from)
		switch score, best := t.linked[r.offset+j], t.from(i, j, to); {
		case score > 0 && score+t.after(i, j, first, to) == best:
			partners[i-t.designRoot] = j
			i, j = t.design[i].end, t.resume(i, j, first)
		case t.from(t.design[i].end, j, to) == best:
			i = t.design[i].end
		case t.from(i+1, j, to)-t.design[i].toll == best:
			i++
		case t.from(i, t.source[j].end, to) == best:
			j = t.source[j].end
		default:
			j++
		}
	}
}
