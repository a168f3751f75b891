package link

// smallScreen is how many nodes a screen may have and yet be too small to prove itself by its words.
const smallScreen = 12

// isWhole reports whether frame i is about all that a small screen shows, and its partner about all that a
// small view does. Nothing else could then be meant, so that one word or the frame's name is enough.
func (r *reading) isWhole(i int) bool {
	if len(r.design) > smallScreen || len(r.source) > 2*smallScreen || r.root != 0 || r.sourceRoot > 1 {
		return false
	}
	c := r.claim(i)
	d, s := &r.design[i], &r.source[c.partner]
	spare := max(0, r.design[0].fewest-c.marks) + r.missing(0)
	isExact := spare == 0 && c.marks == r.source[0].most
	sharesWords := c.texts > 0 && c.matches >= max(1, c.doubts)
	if d.names.resemblance(&s.names).percent == 100 {
		return sharesWords && spare <= 1 || isExact && c.doubts <= 1 && d.look.agreement(&s.look, boxTraits) >= 0
	}
	return sharesWords && (isExact || spare == 0 && c.matches > 1)
}
