package link

import (
	"slices"
	"strings"

	"s2c/internal/element"
)

func (r *reading) leafSupport(i, frame int, grounded bool) float64 {
	c := r.claim(i)
	switch {
	case r.isFragment(i):
		return likely
	case c.proof >= loneProof:
		return proved
	case !grounded && c.proof > 0 && c.basis != byLikeness && c.sides == 2 && r.standsAlone(r.root) && r.hasProvedNeighbour(i):
		return placed
	case c.basis == byWords && (r.isRareWithin(i, frame) || r.isHeading(i)):
		return placed
	case (c.basis == bySample || c.basis == byWords) && r.fillsWrapper(i, frame):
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

// isMadeUp reports whether text i is a specimen's label, whose partner is what some page passes to the component.
func (r *reading) isMadeUp(i int) bool {
	c := r.claim(i)
	if r.design[i].Kind != element.KindText || !r.ofComponent || c.basis == bySample {
		return false
	}
	return r.sourceRoot > 1 && (c.basis != byWords || r.source[c.partner].Source.File != r.source[r.sourceRoot].Source.File)
}

// isRareWithin reports whether text i is a word that each side has once, in a section that
// is soundly linked, however differently the two lay out that section.
func (r *reading) isRareWithin(i, frame int) bool {
	const shortest, farthest = 6, 3
	if r.design[i].wording.letters < shortest || !slices.Contains(r.anchors, pair{i, r.claim(i).partner}) {
		return false
	}
	for step := 0; step < farthest && frame > 0 && (frame != r.root || step > 0); step, frame = step+1, r.frameOf(frame) {
		if around := r.claim(frame); around.texts-around.echoes >= 5 && around.weight >= 2*soundProof && step > 0 {
			return true // such as a long list of tags, of which each side has some that the other lacks
		} else if around.support >= certainty {
			return around.texts > 1 && r.agreement(frame) >= 40
		}
	}
	return false
}

// fillsWrapper reports whether leaf i is all that a frame and its partner hold, and those
// lie in the same place within a sound link. That the two look unlike says nothing of the leaf.
func (r *reading) fillsWrapper(i, frame int) bool {
	if frame == none || r.design[frame].end != frame+2 || r.frameOf(frame) == none {
		return false
	}
	c, wrapper, around := r.claim(i), r.claim(frame), r.frameOf(frame)
	return wrapper.support == likely && wrapper.sides == 2 && c.sides == 2 && r.claim(around).proven > 0 &&
		!r.isConditional(wrapper.partner, around) && r.design[i].datum.agreement(r.source[c.partner].datum) >= 0
}

// isHeading reports whether text i is a phrase that each side has once, as a heading, on a soundly linked screen.
func (r *reading) isHeading(i int) bool {
	const smallest = 20
	c := r.claim(i)
	if c.proof < phraseProof || r.root != 0 || !slices.Contains(r.anchors, pair{i, c.partner}) || !r.standsAlone(r.root) {
		return false
	}
	box := r.source[c.partner].parent
	for box > 0 && isInline(r.source[box].Source.Tag) {
		box = r.source[box].parent
	}
	tag := r.source[box].Source.Tag
	return (tag == "h1" || tag == "h2" || tag == "h3") && r.design[i].Get(element.FontSize).Float() >= smallest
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
	isVouchedFor := around.matches > 0 && (around.texts > 0 || around.sides == 2) || r.isWhole(frame) || r.isOnlyDifference(frame)
	return isVouchedFor && !r.spokenSource[j] && !r.source[j].optional && r.source[j].wording.pattern == nil &&
		(r.design[i].datum == prose && r.source[j].wording.letters > 1 || !r.spokenDesign[i] && isOtherFigure(r.design[i].wording.text, r.source[j].wording.text))
}

// isOnlyDifference reports whether the label of control i is all that differs in the frame around it.
func (r *reading) isOnlyDifference(i int) bool {
	frame := r.frameOf(i)
	if frame == none || r.design[i].most != 1 || r.claim(i).sides < 2 {
		return false
	}
	drawn, built := r.coverage(frame)
	return r.claim(frame).texts > 1 && r.claim(frame).doubts == 1 && min(drawn, built) == 100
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
