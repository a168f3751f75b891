package link

import (
	"strings"

	"s2c/internal/element"
)

// basis is the main thing that two nodes have in common.
type basis uint8

const (
	unrelated basis = iota
	byPlace         // nothing but where they lie
	bySample        // the code has a run-time value where the design has a sample
	byLikeness
	byPattern
	byWords
	byIcon
	byName
	byPin
)

// Scores are points. One short word that both sides have is worth about 200.
const (
	wordPoints   = 180
	iconPoints   = 200
	namePoints   = 200
	pinPoints    = 600
	samplePoints = 70
	placePoints  = 20
)

// match is how well two nodes fit, leaving their children aside.
type match struct {
	basis basis
	score int
	// proof is the part of the score that would hold wherever the two lay.
	proof int
}

// comparer compares the nodes of a screen with those of one view.
type comparer struct {
	design, source tree
	steps          []step
	// spoken marks the nodes of each side whose very words the other side has somewhere.
	spokenDesign, spokenSource []bool
	// taken marks the source nodes that other parts of the screen are linked to or into.
	taken []bool
	// ofComponent is true when a part is compared with a component that it is named after.
	ofComponent bool
}

func (c *comparer) compare(i, j int) (m match) {
	d, s := &c.design[i], &c.source[j]
	switch {
	case c.taken != nil && c.taken[j]:
	case d.Kind == element.KindBox && s.Kind == element.KindBox:
		m = c.compareBoxes(i, j)
	case d.Kind == element.KindText && s.Kind == element.KindText:
		m = c.compareTexts(i, j)
	case d.Kind == element.KindText && s.Kind == element.KindBox && s.wording.letters > 0:
		m = compareWords(&d.wording, &s.wording)
		m.score -= 10 // a run that says as much is the better link
	case isPicture(d) && isPicture(s):
		m = c.comparePictures(i, j)
	}
	if s.hidden != d.hidden {
		if m.proof == 0 && d.Kind != element.KindBox {
			m = match{}
		}
		m.score, m.proof = m.score/3, m.proof/2
	}
	if d.pins != nil {
		return pinned(d, s, m)
	}
	return m
}

func isPicture(n *node) bool { return n.Kind == element.KindIcon || n.Kind == element.KindVector }

func pinned(d, s *node, m match) match {
	for _, pin := range d.pins {
		switch {
		case pin.Forbid == pin.names(s.Element):
			return match{}
		case !pin.Forbid && (d.Kind == s.Kind || m.score > 0):
			m = match{byPin, pinPoints + max(0, m.score), pinPoints}
		}
	}
	return m
}

func (c *comparer) compareBoxes(i, j int) match {
	d, s := &c.design[i], &c.source[j]
	if s.parent == none { // a view's root stands for no markup
		return match{}
	}
	m := match{basis: byPlace, score: 10 + d.look.agreement(&s.look, boxTraits)}
	switch {
	case d.most == 0 && s.most > 0: // a spacer, or a place left empty
		m.score -= 40
	case s.shown == 0 && s.most == unbounded: // what it holds is unknown
		m.score += 15
	case d.most < s.fewest:
		m.score += 150*(d.most+1)/(s.fewest+1) - 80
	case d.most > s.most:
		m.score += 150*(s.most+1)/(d.most+1) - 80
	case s.most > 3*d.most+2 && !d.lists: // it could show so little, but is made for more
		m.score += 25
	case d.shown == s.shown:
		m.score += 75
	default:
		m.score += 55
	}
	switch r := d.names.resemblance(&s.names); {
	case r.ofComponent() && (c.ofComponent || isProper(d.Name)):
		m.basis, m.proof = byName, namePoints*r.percent/100
		m.score += m.proof
	default:
		m.score += r.percent * 2 / 3
	}
	if d.recurs && s.shown == 1 && c.source[j+1].repeated { // a row is the list's item, not the list
		m.score -= 40
	}
	// Any frame fits somewhere in a box that holds a great deal.
	const roomy = 8
	m.score -= min(60, 5*max(0, (s.end-j)/(d.end-i)-roomy))
	if !c.design.isLeaf(i) {
		m.score = max(1, m.score) // its children may still make the case
	}
	return m
}

func (c *comparer) compareTexts(i, j int) match {
	d, s := &c.design[i], &c.source[j]
	m := compareWords(&d.wording, &s.wording)
	switch {
	case m.basis == byWords || m.basis == byPattern || m.basis == bySample:
	case s.wording.pattern != nil && s.wording.letters == 0:
		m = match{basis: bySample, score: samplePoints}
		if s.wording.fixed() > 0 {
			m.score = placePoints
		}
		m.score += d.datum.agreement(s.datum)
	case c.spokenDesign[i] && c.spokenSource[j]:
		return match{} // each has a better partner: they have changed places, not words
	case m.basis == unrelated, s.optional: // an arm is often what stands in for a missing value
		return c.comparePlaces(i, j)
	}
	m.score += d.look.agreement(&s.look, textTraits) + d.names.resemblance(&s.names).percent/2
	return m
}

// comparePlaces scores two texts or two icons that differ.
func (c *comparer) comparePlaces(i, j int) match {
	d, s := &c.design[i], &c.source[j]
	score := placePoints + (d.look.agreement(&s.look, textTraits)+d.names.resemblance(&s.names).percent)/2
	if c.spokenDesign[i] || c.spokenSource[j] || s.optional {
		score /= 3
	}
	if mayShow(s, d) {
		score += placePoints / 2
	}
	return match{basis: byPlace, score: score}
}

// compareWords finds nothing unless the design's words are, fill or resemble those of the code.
func compareWords(d, s *wording) match {
	worth := func(letters int) int {
		if letters == 0 {
			return wordPoints * 2 / 3
		}
		return wordPoints + 10*min(letters, 40)
	}
	if d.key == s.key && d.key != 0 {
		return match{byWords, worth(d.letters), worth(d.letters)}
	}
	if s.pattern != nil && s.fixed() > 0 && fills(d.text, s.pattern) {
		// Any sentence ends in a full stop, and many a long one in some given word.
		if s.letters < 2 && d.letters > 3 || s.letters < 10 && d.letters > s.letters+24 {
			return match{basis: bySample, score: samplePoints}
		}
		points := worth(s.letters) * 9 / 10
		return match{byPattern, points, points}
	}
	likeness := d.grams.likeness(&s.grams)
	if likeness < 50 {
		return match{}
	}
	points := worth(min(d.letters, s.letters)) * (likeness - 20) / 100
	// One word in common does as much, and so does a label inside a short sentence about it.
	if likeness < 65 || d.letters < 20 && 2*s.letters > 3*d.letters {
		return match{basis: byLikeness, score: points}
	}
	return match{byLikeness, points, points * likeness / 100}
}

func (c *comparer) comparePictures(i, j int) match {
	d, s := &c.design[i], &c.source[j]
	own, other := d.wording.text, s.wording.text
	m := match{basis: byPlace}
	switch {
	case own == "" || other == "":
		m.score = samplePoints
	case own == other:
		m = match{byIcon, iconPoints, iconPoints}
	case !c.spokenSource[j] && (strings.Contains(own, other) || strings.Contains(other, own)):
		m.score = iconPoints / 2
	default:
		return c.comparePlaces(i, j)
	}
	m.score += d.look.agreement(&s.look, textTraits)
	return m
}
