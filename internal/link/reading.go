package link

import (
	"slices"
	"strconv"
	"strings"

	"s2c/internal/element"
)

// reading is the best alignment of one part of a screen with one part of a view, and what speaks for each link.
type reading struct {
	*comparer
	view, root, sourceRoot int
	total                  int
	claims                 []claim
	anchors                []pair
	// taken counts, by source index, the linked nodes before it.
	taken []int
	// bestRows holds, for each linked source node, the design node that fits it best.
	bestRows map[int]int
}

// claim is what a reading says of one design node.
type claim struct {
	match
	partner int
	// lead is how far the best reading that links either node otherwise lies behind.
	lead  int
	rival *element.Element
	tally
	// sides counts on how many sides its neighbour is the partner's neighbour too.
	sides int
	// support runs from 0 to 1.
	support float64
}

// tally sums up the links at and beneath a design node.
type tally struct {
	// proven is the sum of their proofs, and proofs how many have any.
	proven, proofs int
	// weight is proven with what recurs by chance at half its worth: icons, single words and
	// similar phrases. What the rows of a list share counts once.
	weight int
	// marks counts the linked marks. Of those, matches equal their partners, doubts
	// have nothing in common with them, and texts are texts that prove something.
	marks, matches, doubts, texts int
	// echoes counts the texts whose partner another row of a list has too.
	echoes int
}

func (t *tally) add(other tally) {
	t.proven, t.proofs, t.marks = t.proven+other.proven, t.proofs+other.proofs, t.marks+other.marks
	t.weight, t.echoes = t.weight+other.weight, t.echoes+other.echoes
	t.matches, t.doubts, t.texts = t.matches+other.matches, t.doubts+other.doubts, t.texts+other.texts
}

func (r *reading) claim(i int) *claim { return &r.claims[i-r.root] }

func (r *reading) end() int { return r.design[r.root].end }

func newReading(t *table, view int) *reading {
	r := &reading{comparer: t.comparer, view: view, root: t.designRoot, sourceRoot: t.sourceRoot, total: int(t.total), anchors: t.anchors, taken: make([]int, len(t.source)+1)}
	r.claims, r.bestRows = make([]claim, 0, len(t.rows)), make(map[int]int, len(t.rows))
	for k, j := range t.best() {
		c := claim{partner: j, lead: clearLead}
		if j != none {
			c.match, r.taken[j+1] = t.compare(r.root+k, j), 1
		}
		r.claims = append(r.claims, c)
		if best, ok := r.bestRows[j]; !ok || c.score > r.claim(best).score {
			r.bestRows[j] = r.root + k
		}
	}
	for j := range t.source {
		r.taken[j+1] += r.taken[j]
	}
	for i := r.end() - 1; i >= r.root; i-- {
		r.sum(i)
	}
	r.findRivals(t)
	return r
}

// sum adds what node i proves to itself and hands the total to its parent.
func (r *reading) sum(i int) {
	c := r.claim(i)
	if c.proof > 0 {
		c.proven, c.proofs = c.proven+c.proof, c.proofs+1
		switch {
		case r.bestRows[c.partner] != i:
		case c.proof >= loneProof, c.proof >= phraseProof && c.basis != byLikeness:
			c.weight += c.proof
		default:
			c.weight += c.proof / 2
		}
	}
	if c.partner != none && r.design.isMark(i) {
		c.marks++
	}
	if c.basis == byWords || c.basis == byPattern || c.basis == byIcon {
		c.matches++
	}
	if c.proof > 0 && r.design[i].Kind == element.KindText && (r.design[i].wording.letters > 0 || !r.source[c.partner].optional) {
		c.texts++
		if r.bestRows[c.partner] != i {
			c.echoes++
		}
	}
	if c.basis == byPlace && r.design[i].wording.key != 0 && r.source[c.partner].wording.key != 0 && !mayShow(&r.source[c.partner], &r.design[i]) {
		c.doubts++
	}
	if i > r.root {
		r.claim(r.design[i].parent).add(c.tally)
	}
}

func (c *claim) contest(lead int, rival *element.Element) {
	if lead < c.lead {
		c.lead, c.rival = lead, rival
	}
}

// findRivals lets each link that comes close to the best contest the links of both its nodes.
func (r *reading) findRivals(t *table) {
	owners := map[int][]*claim{}
	for k := range r.claims {
		owners[r.claims[k].partner] = append(owners[r.claims[k].partner], &r.claims[k])
	}
	for i := r.root; i < r.end(); i++ {
		c, row := r.claim(i), t.row(i)
		for j := row.from; j < row.to; j++ {
			lead := r.total - int(t.outside[row.offset+j]+t.linked[row.offset+j])
			if lead >= clearLead || j == c.partner {
				continue
			}
			if c.partner != none && lead < c.lead && !r.interchangeable(c.partner, j) {
				c.contest(lead, r.source[j].Element)
			}
			for _, owner := range owners[j] {
				owner.contest(lead, r.design[i].Element)
			}
		}
	}
}

// interchangeable reports whether it makes no difference which of two source nodes is edited:
// they wrap the same content, or are two levels of a component that renders itself.
func (r *reading) interchangeable(j, other int) bool {
	a, b := &r.source[j], &r.source[other]
	return a.Kind == element.KindBox && slices.Contains(r.wrappers(j), other) ||
		a.template != b.template && a.template != none && b.template != none && sameMarkup(r.source, j, r.source, other)
}

// contestWith lowers the lead of the links that another reading of the same part makes otherwise.
func (r *reading) contestWith(other *reading) {
	for k := range r.claims {
		own, theirs := &r.claims[k], &other.claims[k]
		if own.partner != none && theirs.partner != none && !sameMarkup(r.source, own.partner, other.source, theirs.partner) {
			own.contest(r.total-other.total, other.source[theirs.partner].Element)
		}
	}
}

// safeLead is the lead at which a link is certain, if enough speaks for it.
const safeLead = 25

func (c *claim) confidence() float64 {
	clarity := 0.4 + (certainty-0.4)*float64(c.lead)/safeLead
	return min(c.support, clarity)
}

// link returns the link of design node i.
func (r *reading) link(i int) *Link {
	c := r.claim(i)
	l := &Link{Design: r.design[i].Element, Source: r.source[c.partner].Element, View: r.view, Confidence: c.confidence(), reading: r, node: i}
	if l.Design.Kind != element.KindBox {
		return l
	}
	chain := r.wrappers(c.partner)
	for _, j := range chain {
		l.wrappers = append(l.wrappers, r.source[j].Element)
	}
	if j := r.soleBranch(chain[len(chain)-1]); j != none && !r.isTaken(j) {
		l.content = r.source[j].Element
	}
	return l
}

// soleBranch returns the one child of source node j that is more than an empty box, or none.
func (r *reading) soleBranch(j int) int {
	sole := none
	for k := j + 1; k < r.source[j].end; k = r.source[k].end {
		if r.source[k].Kind == element.KindBox && r.source.isLeaf(k) {
			continue
		}
		if sole != none || r.source[k].repeated {
			return none
		}
		sole = k
	}
	return sole
}

// wrappers returns linked box j with the unlinked boxes around and inside it that hold nothing else, outermost first.
func (r *reading) wrappers(j int) []int {
	chain := []int{j}
	for outer := r.source[j].parent; outer > 0 && !r.isTaken(outer) && r.soleChild(outer) == chain[0]; outer = r.source[outer].parent {
		chain = slices.Insert(chain, 0, outer)
	}
	for inner := r.soleChild(j); inner != none && !r.isTaken(inner); inner = r.soleChild(inner) {
		chain = append(chain, inner)
	}
	return chain
}

func (r *reading) isTaken(j int) bool { return r.taken[j+1] > r.taken[j] }

// soleChild returns the one box in source node j that is linked, holds a link or must show; or none.
func (r *reading) soleChild(j int) int {
	sole := none
	for k := j + 1; k < r.source[j].end; k = r.source[k].end {
		n := &r.source[k]
		if r.taken[n.end] == r.taken[k] && (n.optional || n.hidden || n.most == 0 && r.source[j].shown > 1) {
			continue
		}
		if sole != none || n.Kind != element.KindBox || n.repeated {
			return none
		}
		sole = k
	}
	return sole
}

func (r *reading) evidence(i int) []string {
	c := r.claim(i)
	d, s := &r.design[i], &r.source[c.partner]
	lines := make([]string, 0, 4)
	note := func(holds bool, line string) {
		if holds {
			lines = append(lines, line)
		}
	}
	note(c.basis == byPin, "pinned")
	note(c.basis == byWords, "the same words")
	note(c.basis == byPattern, "the same words around a run-time value")
	note(c.basis == byLikeness, "similar words")
	note(c.basis == bySample, "a sample where the code shows a run-time value")
	note(c.basis == byIcon, "the same icon")
	if named := d.names.resemblance(&s.names); named.percent >= 50 {
		lines = append(lines, "named like "+named.name.text)
	}
	note(c.proven > c.proof, "holds the same words, icons or components")
	note(c.sides == 2, "the same place among its neighbours")
	note(c.sides == 1, "the same neighbour on one side")
	note(s.template != none, "part of an item of a list")
	if shared := d.look.shared(&s.look, traitsOf(d.Kind)); d.Kind == s.Kind && shared != nil {
		lines = append(lines, "the same "+strings.Join(shared, ", "))
	}
	note(c.support < certainty, "but too little around it agrees")
	if c.lead < safeLead {
		lines = append(lines, "but "+describe(c.rival)+" fits about as well")
	}
	return lines
}

func describe(e *element.Element) string {
	if e.Source == nil {
		return "the layer " + e.Label()
	}
	return e.Source.File + ":" + strconv.Itoa(e.Source.Line)
}
