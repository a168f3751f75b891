package link

import "s2c/internal/element"

// These measure how a link lies among the others, for the rules of support.

// frameOf returns the closest linked node above node i.
func (r *reading) frameOf(i int) int {
	for i > r.root {
		if i = r.design[i].parent; r.claim(i).partner != none {
			return i
		}
	}
	return none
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

// isConditional reports whether source node j may be missing while the partner of a frame above it shows.
func (r *reading) isConditional(j, frame int) bool {
	for ; j > r.sourceRoot && (frame == none || j != r.claim(frame).partner); j = r.source[j].parent {
		if r.source[j].optional {
			return true
		}
	}
	return false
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

// agreement returns the percentage of the marks of node i that are linked to something that could show them.
func (r *reading) agreement(i int) int {
	c := r.claim(i)
	return 100 * (c.marks - c.doubts) / max(1, r.design[i].fewest)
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

// unsaid counts the texts beneath source node j that must show, given the links, and whose words the design lacks.
func (r *reading) unsaid(j int) (texts int) {
	for k := j + 1; k < r.source[j].end; k++ {
		n := &r.source[k]
		i, linked := r.bestRows[k]
		switch {
		case (n.optional || n.hidden) && r.taken[n.end] == r.taken[k], linked && r.design[i].Kind == element.KindText && (r.claim(i).proof > 0 || mayShow(n, &r.design[i])):
			k = n.end - 1
		case n.Kind == element.KindText && n.wording.letters > 1:
			texts++
		}
	}
	return texts
}
