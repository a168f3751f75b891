package link

import (
	"slices"
	"strings"

	"s2c/internal/element"
)

// The best alignment links all that it can, even of a screen that was never built.
// These rules say which of its links have enough behind them.

// The degrees of support.
const (
	proved   = 1.0
	placed   = 0.85
	likely   = 0.6
	baseless = 0.0
)

const (
	// soundProof is what a group must prove to stand wherever it lies: about two short words.
	soundProof = 400
	// phraseProof is what a text proves that is longer than most single words.
	phraseProof = wordPoints + 100
	// loneProof is what one text must prove to do so: about five words.
	loneProof = wordPoints + 250
)

// judge sets the support of every link. within is true when the part and
// the stretch of source both lie in a frame whose link is already certain.
func (r *reading) judge(within bool) {
	for i := r.root; i < r.end(); i++ {
		c := r.claim(i)
		if c.partner == none {
			continue
		}
		frame := r.frameOf(i)
		c.sides = r.sharedSides(i, frame)
		grounded := frame == none && within && c.proven > 0 || frame != none && r.isGrounded(i, frame)
		switch {
		case c.basis == byPin:
			c.support, c.lead = proved, clearLead
		case r.design[i].Kind == element.KindBox:
			c.support = r.frameSupport(i, frame, grounded)
		case r.isMadeUp(i):
			c.support = baseless
		default:
			c.support = r.leafSupport(i, frame, grounded)
		}
	}
}

// frameOf returns the closest linked node above node i.
func (r *reading) frameOf(i int) int {
	for i > r.root {
		if i = r.design[i].parent; r.claim(i).partner != none {
			return i
		}
	}
	return none
}

// isGrounded reports whether the link of a frame vouches for node i: it is sound, and
// not so far above on either side that the node's partner could be just anything.
func (r *reading) isGrounded(i, frame int) bool {
	reach := 1
	if c := r.claim(i); c.proven > 0 || c.marks-c.doubts >= 3 {
		reach = 3
	}
	return r.claim(frame).support >= certainty && r.distance(i, frame) <= 1 && r.depth(r.claim(i).partner, frame) <= reach
}

// depth counts the boxes between source node j and a frame's partner that group several elements. A list's item counts twice.
func (r *reading) depth(j, frame int) (groups int) {
	wrappers := r.wrappers(r.claim(frame).partner)
	for k := r.source[j].parent; k > wrappers[len(wrappers)-1]; k = r.source[k].parent {
		if n := &r.source[k]; n.shown > 1 && n.repeated {
			groups += 2
		} else if n.shown > 1 {
			groups++
		}
	}
	return groups
}

// distance counts the unlinked frames between node i and a frame above it that group several nodes.
func (r *reading) distance(i, frame int) (groups int) {
	for k := r.design[i].parent; k != frame; k = r.design[k].parent {
		if r.design[k].shown > 1 {
			groups++
		}
	}
	return groups
}

func (r *reading) frameSupport(i, frame int, grounded bool) float64 {
	c := r.claim(i)
	d, s := &r.design[i], &r.source[c.partner]
	drawn, built := r.coverage(i)
	fit, looks := min(drawn, built), d.look.agreement(&s.look, boxTraits)
	// Where the partner may be absent or many, having no neighbour that disagrees means little.
	fixed := !s.repeated && !r.isConditional(c.partner, frame) && (s.template == none || c.proofs > 1)
	switch {
	case r.isOddRow(i):
		return likely
	case r.standsAlone(i):
		return proved
	case c.basis == byName && r.ofComponent && c.partner == r.sourceRoot && fit >= 60 && (looks >= 40 || looks >= -10 && isProper(d.Name)):
		if c.proof < namePoints && d.look.clashes(&s.look) {
			return likely // a variant that the code lacks, or that was not rendered
		}
		return placed
	case !grounded:
		return baseless
	case r.saysOtherThings(i, fixed), d.most == 0 && s.most > 0:
		return likely
	case c.proven > 0 && (fit >= 70 && c.doubts == 0 && (c.texts > 0 || c.sides > 0 || s.template != none) || (fixed || c.texts > 0) && (fit >= 50 || c.sides == 2)):
		return placed
	case frame == none:
		return baseless
	case d.fewest > 3 && r.agreement(i) < 50:
		return likely
	case c.doubts > 0 && (!fixed || c.sides < 2) && (3*c.doubts > c.marks || looks < 60):
		return likely
	case c.sides == 2 && (fit >= 70 || fixed && fit >= 50 || d.most <= 1) && (looks > 0 || fit == 100 && d.most > 1):
		return placed
	case c.sides == 1 && fit >= 75 && looks >= 40, fit >= 60 && c.marks > 1 && looks >= 80:
		return placed
	default:
		return likely
	}
}

// standsAlone reports whether node i holds enough to be known wherever it lies: the less of it agrees, the more it needs.
func (r *reading) standsAlone(i int) bool {
	c := r.claim(i)
	agreeing, built := r.agreement(i), 100
	if c.partner != none {
		_, built = r.coverage(i)
	}
	switch {
	case min(agreeing, built) >= 75 && c.texts > 0:
		return c.weight >= soundProof*3/4 && c.proofs >= 2 || c.weight >= loneProof
	case min(agreeing, built) >= 75:
		return c.weight >= soundProof
	case c.texts < 2:
		return false
	case min(agreeing, built) >= 30 && agreeing+built >= 100:
		return c.weight >= soundProof*3/2 || c.weight >= soundProof && agreeing >= 60
	default:
		return c.weight >= 3*soundProof || i == 0 && c.weight >= soundProof*3/2 && c.texts >= 4
	}
}

// agreement returns the percentage of the marks of node i that are linked to something that could show them.
func (r *reading) agreement(i int) int {
	c := r.claim(i)
	return 100 * (c.marks - c.doubts) / max(1, r.design[i].fewest)
}


// isOddRow reports whether frame i shares a template with a frame that is unlike it and fits it better.
func (r *reading) isOddRow(i int) bool {
	c := r.claim(i)
	best := r.bestRows[c.partner]
	return best != i && !r.design.areAlike(i, best) && r.claim(best).score > c.score
}

// saysOtherThings reports whether the partner of frame i has more words of its own than the design
// accounts for. It is then another page, or this one's empty or failed state, that has the same shape.
func (r *reading) saysOtherThings(i int, fixed bool) bool {
	const control = 3
	c := r.claim(i)
	unsaid := r.unsaid(c.partner)
	switch {
	case unsaid == 0:
		return false
	case c.texts > 0:
		return unsaid > 2*c.texts || r.agreement(i) < 25
	case r.design[i].most <= control: // a button or a tab may have been reworded
		return unsaid > 1 || !fixed
	default:
		return 3*unsaid > c.marks || r.agreement(i) < 60
	}
}

// unsaid counts the texts beneath source node j that must show, given the links, and whose words the design lacks.
func (r *reading) unsaid(j int) (texts int) {
	for k := j + 1; k < r.source[j].end; k++ {
		n := &r.source[k]
		i, linked := r.bestRows[k]
		switch {
		case (n.optional || n.hidden) && r.taken[n.end] == r.taken[k], linked && r.claim(i).proof > 0 && r.design[i].Kind == element.KindText:
			k = n.end - 1
		case n.Kind == element.KindText && n.wording.letters > 1:
			texts++
		}
	}
	return texts
}


// isConditional reports whether source node j may be missing while the partner of a frame above it shows.
func (r *reading) isConditional(j, frame int) bool {
	for ; j > r.sourceRoot && (frame == none || j != r.claim(frame).partner); j = r.source[j].parent {
		if r.source[j].optional {
			return true
		}
	}
	return false
}

// isMadeUp reports whether text i is a specimen's label, whose partner is what some page passes to the component.
func (r *reading) isMadeUp(i int) bool {
	c := r.claim(i)
	if r.design[i].Kind != element.KindText || !r.ofComponent || c.basis == bySample {
		return false
	}
	return r.sourceRoot > 1 && (c.basis != byWords || r.source[c.partner].Source.File != r.source[r.sourceRoot].Source.File)
}

func (r *reading) leafSupport(i, frame int, grounded bool) float64 {
	c := r.claim(i)
	switch {
	case r.isFragment(i):
		return likely
	case c.proof >= loneProof:
		return proved
	case !grounded && c.proof > 0 && c.basis != byLikeness && c.sides == 2 && r.standsAlone(r.root) && r.hasProvedNeighbour(i):
		return placed
	case c.basis == byWords && r.isRareWithin(i, frame):
		return placed
	case !grounded:
		return baseless
	case frame == none && c.basis != byLikeness:
		return proved
	case frame != none && r.fitsItsPlace(i, frame):
		return placed
	default:
		return likely
	}
}

// isRareWithin reports whether text i is a word that each side has once, in a section that
// is soundly linked, however differently the two lay out that section.
func (r *reading) isRareWithin(i, frame int) bool {
	const shortest, farthest = 6, 3
	if r.design[i].wording.letters < shortest || !slices.Contains(r.anchors, pair{i, r.claim(i).partner}) {
		return false
	}
	for step := 0; step < farthest && frame != none && frame != r.root; step, frame = step+1, r.frameOf(frame) {
		if around := r.claim(frame); around.support >= certainty {
			return around.texts > 1 && r.agreement(frame) >= 40
		}
	}
	return false
}

// hasProvedNeighbour reports whether a leaf next to node i has the same words or icon as its partner.
func (r *reading) hasProvedNeighbour(i int) bool {
	parent := r.design[i].parent
	return i > r.root && r.claim(parent).proofs > 1
}

// fitsItsPlace reports whether leaf i has as much around it as its kind of link needs.
func (r *reading) fitsItsPlace(i, frame int) bool {
	c := r.claim(i)
	drawn, built := r.coverage(frame)
	direct := r.distance(i, frame) == 0
	near := direct && min(drawn, built) >= 60
	snug := c.sides == 2 && (direct || r.hasProvedNeighbour(i)) || c.sides == 1 && near
	switch {
	case c.basis == byWords || c.basis == byPattern || c.basis == byIcon:
		return c.sides > 0 || near
	case c.basis == byLikeness && c.proof > 0:
		return snug && !r.spokenDesign[i] && !r.spokenSource[c.partner]
	case c.basis == bySample:
		return snug && r.design[i].datum.agreement(r.source[c.partner].datum) >= 0
	case r.design[i].Kind != element.KindText:
		return snug && (c.score >= samplePoints || c.sides == 2 && !r.source[c.partner].optional && !r.spokenSource[c.partner])
	default:
		return c.sides == 2 && direct && drawn == 100 && built >= 75 && r.isReworded(i, frame)
	}
}

// isReworded reports whether a text that shares no words with its partner can still be the same
// text: neither says something that the other side says elsewhere, and words or an icon beside it agree.
func (r *reading) isReworded(i, frame int) bool {
	j, around := r.claim(i).partner, r.claim(frame)
	return around.matches > 0 && (around.texts > 0 || around.sides == 2) && !r.spokenSource[j] && !r.source[j].optional && r.source[j].wording.pattern == nil &&
		r.design[i].datum == prose && r.source[j].wording.letters > 1
}

// isFragment reports whether one side breaks up a text that the other has whole,
// so that writing either over the other would repeat or lose words.
func (r *reading) isFragment(i int) bool {
	c := r.claim(i)
	if c.basis != byLikeness && c.basis != byPlace {
		return false
	}
	return spills(r.design, i, &r.source[c.partner].wording) || spills(r.source, c.partner, &r.design[i].wording)
}

// spills reports whether whole holds the words of a text next to node i.
func spills(t tree, i int, whole *wording) bool {
	const reach = 3
	for k := max(0, i-reach); k < min(len(t), t[i].end+reach); k++ {
		part := &t[k].wording
		if t[k].Kind == element.KindText && !t.holds(i, k) && part.letters > 2 && part.text != whole.text &&
			strings.Contains(whole.text, part.text) && !strings.Contains(t[i].wording.text, part.text) {
			return true
		}
	}
	return false
}

// coverage returns the percentage of the marks of frame i, and of those that its partner must show, that are linked.
func (r *reading) coverage(i int) (drawn, built int) {
	c := r.claim(i)
	percent := func(part, whole int) int {
		if whole == 0 {
			return 100
		}
		return min(100, 100*part/whole)
	}
	if partner := &r.source[c.partner]; c.marks == 0 && partner.most == unbounded && partner.shown == 0 {
		return 60, 60 // what the box holds is unknown
	}
	return percent(c.marks, r.design[i].fewest), percent(c.marks, c.marks+r.missing(c.partner))
}

// missing counts the marks beneath source node j that must show and that nothing is linked to.
func (r *reading) missing(j int) (marks int) {
	for k := j + 1; k < r.source[j].end; {
		if end := r.source[k].end; r.taken[end] == r.taken[k] {
			marks += r.source.due(k, end)
			k = end
		} else if r.source[k].wording.letters > 0 && r.taken[end] == r.taken[k+1] {
			k = end // linked as one sentence
		} else {
			k++
		}
	}
	return marks
}

// sharedSides counts the sides of node i on which neither tree has an unlinked mark before the next link, or the frame's edge.
func (r *reading) sharedSides(i, frame int) (sides int) {
	j := r.claim(i).partner
	first, last, sourceFirst, sourceLast := r.root, r.end(), r.sourceRoot, r.source[r.sourceRoot].end
	if frame != none {
		box := r.claim(frame).partner
		first, last, sourceFirst, sourceLast = frame+1, r.design[frame].end, box+1, r.source[box].end
	}
	for k := i - 1; k >= first; k-- {
		if r.claim(k).partner != none && r.frameOf(k) == frame {
			first, sourceFirst = r.design[k].end, r.source[r.claim(k).partner].end
			break
		}
	}
	for k := r.design[i].end; k < last; k++ {
		if r.claim(k).partner != none {
			last, sourceLast = k, r.claim(k).partner
			break
		}
	}
	if r.design.due(first, i)+r.source.due(sourceFirst, j) == 0 {
		sides++
	}
	if r.design.due(r.design[i].end, last)+r.source.due(r.source[j].end, sourceLast) == 0 {
		sides++
	}
	return sides
}
