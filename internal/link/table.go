package link

import "slices"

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
	// rowsUpTo holds, for each source node, the end of the rows that start at or before it.
	rowsUpTo []int
}

const (
	impossible = -1 << 29
	// clearLead is the lead over the runner-up beyond which a link gains no more confidence.
	clearLead = 50
	// tablePlanes is how many scores a table keeps for each pair.
	tablePlanes = 4
)

// newTable works in cells, which may hold anything, and is valid until they are used again.
func newTable(c *comparer, b band, cells []int32) *table {
	t := &table{comparer: c, band: b, linked: cells[:b.cells], outside: cells[b.cells : 2*b.cells], ahead: cells[2*b.cells : 3*b.cells], behind: cells[3*b.cells:]}
	for i := b.designRoot; i < c.design[b.designRoot].end; i++ {
		for r, j := t.row(i), t.row(i).from; j < r.to; j++ {
			t.linked[r.offset+j], t.outside[r.offset+j] = int32(c.compare(i, j).score), impossible
		}
	}
	t.rowsUpTo = make([]int, c.source[b.sourceRoot].end-b.sourceRoot)
	rows := 0
	for k := range t.rowsUpTo {
		for rows < len(b.rows) && b.rows[rows].from <= b.sourceRoot+k {
			rows++
		}
		t.rowsUpTo[k] = b.designRoot + rows
	}
	pairs := t.headPairs()
	for _, p := range slices.Backward(pairs) {
		t.fill(p.design, p.source, true)
	}
	t.total = t.from(b.designRoot, b.sourceRoot, t.endsOf(b.designRoot, b.sourceRoot))
	for k, p := range pairs {
		if k == 0 || t.contends(p.design, p.source) {
			if k > 0 { // the roots were filled last
				t.fill(p.design, p.source, false)
			}
			t.spread(p.design, p.source)
		}
	}
	return t
}

// headPairs returns the pairs of subtrees that need a table, outermost first: those with a cell in the band.
func (t *table) headPairs() (pairs []pair) {
	sourceHeads := heads(t.source, t.sourceRoot)
	for _, i := range heads(t.design, t.designRoot) {
		from, to := t.row(i).from, t.row(t.design[i].end-1).to
		for _, j := range sourceHeads {
			if j >= to {
				break
			}
			if from < int(t.steps[j].end) {
				pairs = append(pairs, pair{i, j})
			}
		}
	}
	return pairs
}

// heads returns the root and the branches that need a table of their own.
func heads(t tree, root int) []int {
	list := []int{root}
	for i := root + 1; i < t[root].end; i++ {
		if !t.isLeaf(i) && t.isHead(i) {
			list = append(list, i)
		}
	}
	return list
}

// step is what the innermost loop needs of a source node, packed to stay in the processor's cache.
type step struct {
	end, next, again, premise, entry int32
	// head is the node in whose table its children are aligned.
	head int32
}

// resume returns where an alignment within the children of first goes on after a link to this node.
func (s *step) resume(anotherRow bool, first int) int {
	if anotherRow && int(s.again) > first {
		return int(s.again)
	}
	return int(s.next)
}

func stepsOf(t tree) []step {
	steps := make([]step, len(t))
	for j := range t {
		n := &t[j]
		steps[j] = step{int32(n.end), int32(n.next), int32(n.again), n.premise, n.premise + n.toll, int32(j)}
		if !t.isHead(j) {
			steps[j].head = steps[n.parent].head
		}
	}
	return steps
}

// endsOf returns the indexes at which the alignment of two subtrees stops.
func (t *table) endsOf(i, j int) pair { return pair{t.design[i].end, t.source[j].end} }

// stretch is the part of one row of ahead that lies within a subtree of the view.
type stretch struct {
	from   int
	scores []int32
}

func (t *table) stretch(i, first int, to pair) stretch {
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
	if k := max(0, j-s.from); uint(k) < uint(len(s.scores)) {
		return s.scores[k]
	}
	return 0
}

// from returns the best score of the nodes from i and j on.
func (t *table) from(i, j int, to pair) int32 { return t.stretch(i, j, to).at(j) }

// resume returns the source node, from first on, with which an alignment goes on after linking i and j.
func (t *table) resume(i, j, first int) int { return t.steps[j].resume(t.design[i].recurs, first) }

// after returns what the link of i and j leads to, beside its own score.
func (t *table) after(i, j, first int, to pair) int32 {
	return t.from(t.design[i].end, t.resume(i, j, first), to) - t.source[j].premise
}

// fill works out ahead for two subtrees. The first time, it also adds the
// score of their children to the pairs that end where the subtrees do.
func (t *table) fill(top, first int, settle bool) {
	to := t.endsOf(top, first)
	for i := min(to.design, t.rowsUpTo[to.source-1-t.sourceRoot]) - 1; i >= top; i-- {
		here := t.stretch(i, first, to)
		if here.scores == nil {
			break // the rows above lie further left still
		}
		d, offset := &t.design[i], t.row(i).offset
		closes := settle && d.end == to.design && d.end > i+1
		below, beyond := t.stretch(i+1, first, to), t.stretch(d.end, first, to)
		linked, steps := t.linked[offset+here.from:][:len(here.scores)], t.steps[here.from:][:len(here.scores)]
		if t.design.isLeaf(i) {
			fillLeaf(here, beyond, linked, steps, d.recurs, first)
			continue
		}
		right := int32(0)
		for k := len(steps) - 1; k >= 0; k-- {
			j, s := here.from+k, &steps[k]
			best := max(right-s.entry, here.at(int(s.end)), beyond.at(j), below.at(j)-d.toll)
			if linked[k] > 0 {
				if closes && int(s.head) <= first {
					linked[k] += below.at(j + 1)
				}
				best = max(best, linked[k]-s.premise+beyond.at(s.resume(d.recurs, first)))
			}
			here.scores[k], right = best, best
		}
	}
}

// fillLeaf is fill's inner loop for a design node with no children, which most are.
func fillLeaf(here, next stretch, linked []int32, steps []step, recurs bool, first int) {
	right := int32(0)
	for k := len(steps) - 1; k >= 0; k-- {
		s := &steps[k]
		best := max(right-s.entry, here.at(int(s.end)), next.at(here.from+k))
		if linked[k] > 0 {
			best = max(best, linked[k]-s.premise+next.at(s.resume(recurs, first)))
		}
		here.scores[k], right = best, best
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
			if d.end == to.design && int(t.steps[j].head) <= first && t.linked[cell] > 0 {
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
