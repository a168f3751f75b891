package link

import (
	"slices"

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
		case r.isHiddenTwin(i):
			c.support = likely
		case r.design[i].Kind == element.KindBox:
			c.support = r.frameSupport(i, frame, grounded)
		case r.isMadeUp(i):
			c.support = baseless
		default:
			c.support = r.leafSupport(i, frame, grounded)
		}
	}
}

// isHiddenTwin reports whether the partner of node i is hidden while other markup shows its first
// words, as with a list that is written once for phones and once for desktops.
func (r *reading) isHiddenTwin(i int) bool {
	partner := &r.source[r.claim(i).partner]
	if !partner.hidden || r.design[i].hidden {
		return false
	}
	words := r.source[r.claim(i).partner:partner.end]
	first := slices.IndexFunc(words, func(n node) bool { return n.Kind == element.KindText && n.wording.key != 0 })
	return first >= 0 && slices.ContainsFunc(r.source, func(n node) bool { return !n.hidden && n.wording.key == words[first].wording.key }) &&
		!slices.ContainsFunc(r.source, func(n node) bool { return !n.hidden && samePlace(n.Element, partner.Element) })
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

func (r *reading) frameSupport(i, frame int, grounded bool) float64 {
	f := r.fitOf(i, frame)
	switch {
	case r.isOddRow(i):
		return likely
	case r.standsAlone(i):
		return proved
	case r.isWhole(i):
		return placed
	case r.isSpecimen(f):
		if f.proof < namePoints && f.drawn.look.clashes(&f.built.look) {
			return likely // a variant that the code lacks
		}
		return placed
	case !grounded:
		return baseless
	case f.drawn.hidden != f.built.hidden && f.proofs < 2, frame == none && f.texts == 0 && f.weight < 25*f.marks:
		return likely
	case f.holdsByName():
		return placed
	case r.saysOtherThings(i, f.fixed), f.drawn.most == 0 && f.built.most > 0:
		return likely
	case f.holdsByContent(), frame != none && f.holdsByShape():
		return placed
	default:
		return likely
	}
}

// fit is how a frame compares with its partner, all their children considered.
type fit struct {
	*claim
	drawn, built *node
	// covered is the lesser of the two sides' coverage.
	covered, agreeing, looks int
	// fixed is false where the partner may be absent or many, so that having no neighbour that disagrees means little.
	fixed bool
}

func (r *reading) fitOf(i, frame int) fit {
	c := r.claim(i)
	d, s := &r.design[i], &r.source[c.partner]
	drawn, built := r.coverage(i)
	return fit{
		claim: c, drawn: d, built: s,
		covered: min(drawn, built), agreeing: r.agreement(i), looks: d.look.agreement(&s.look, boxTraits),
		fixed: !s.repeated && !r.isConditional(c.partner, frame) && (s.template == none || c.proofs > 1),
	}
}

// isSpecimen reports whether a frame is linked to the component that it is named after, and resembles it.
func (r *reading) isSpecimen(f fit) bool {
	return f.basis == byName && r.ofComponent && f.partner == r.sourceRoot && f.covered >= 60 &&
		(f.looks >= 40 || f.looks >= -10 && isProper(f.drawn.Name))
}

// holdsByName reports whether a frame is named after the landmark that it is linked to, and shares
// some words with it. A header or a hero stays what it is when most of its content is rewritten.
func (f fit) holdsByName() bool {
	switch f.built.Source.Tag {
	case "header", "footer", "nav", "aside", "section":
		return f.fixed && f.texts > 0 && f.sides > 0 && f.drawn.names.resemblance(&f.built.names).percent >= 66
	default:
		return false
	}
}

// holdsByContent reports whether the words or icons in a frame bear out its place.
func (f fit) holdsByContent() bool {
	switch {
	case f.proven == 0:
		return false
	case f.fixed || f.texts > 0:
		return f.covered >= 50 || f.sides == 2 && (f.drawn.fewest <= 4 || f.weight >= phraseProof || f.looks >= 40)
	default:
		return f.covered >= 70 && f.doubts == 0 && (f.sides > 0 || f.built.template != none)
	}
}

// holdsByShape reports whether neighbours, children and style do: the less of one agrees, the more of the others must.
func (f fit) holdsByShape() bool {
	isPinnedDown := f.fixed && f.sides == 2
	switch {
	case f.drawn.fewest > 3 && f.agreeing < 50:
		return false
	case f.doubts > 0 && !isPinnedDown && (3*f.doubts > f.marks || f.looks < 60):
		return false
	case f.covered >= 60 && f.marks > 1 && f.looks >= 80:
		return true
	case f.sides == 2 && f.drawn.most <= 1:
		return f.looks > 0
	case f.sides == 2:
		return f.covered == 100 && (f.fixed || f.marks > 2) || f.looks > 0 && (f.covered >= 70 || f.fixed && f.covered >= 50)
	default:
		return f.sides == 1 && f.covered >= 75 && f.looks >= 40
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
		return unsaid > 2*max(1, c.texts-c.echoes) || r.agreement(i) < 25
	case r.design[i].most <= control: // a button or a tab may have been reworded
		return unsaid > 1 || !fixed
	default:
		return 3*unsaid > c.marks || r.agreement(i) < 60
	}
}
