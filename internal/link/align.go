package link

import (
	"cmp"
	"slices"
	"sync"

	"s2c/internal/element"
)

const (
	// mostWork bounds the cells of all the tables of one screen.
	mostWork = 2_000_000
	// mostViews is how many views one part of a screen is aligned with.
	mostViews = 3
)

// Align links the nodes of a design screen to the elements of rendered views, which come best first.
// It aligns the whole screen with the view that fits best. Each part that is left over, such as a
// dialog, a specimen or something that the code has in another order, is then placed by itself.
func Align(screen *element.Element, views []*element.Element, pins []Pin) *Links {
	a := newAligner(screen, views, pins)
	spare := scratches.Get().(*[]int32)
	a.scratch = (*spare)[:0]
	a.place(0)
	*spare = a.scratch
	scratches.Put(spare)
	return a.result()
}

type aligner struct {
	design tree
	words  *vocabulary
	views  []*view
	// settled holds, for each design node, the reading that links it best.
	settled []*reading
	// shelfEnd is where the last sheet of components that was entered ends.
	shelfEnd int
	work     int
	// scratch is the memory of one table after another.
	scratch []int32
}

var scratches = sync.Pool{New: func() any { return new([]int32) }}

func newAligner(screen *element.Element, roots []*element.Element, pins []Pin) *aligner {
	a := &aligner{words: newVocabulary()}
	a.design = newTree(screen, a.words)
	a.design.markRows()
	a.settled = make([]*reading, len(a.design))
	keys := map[uint64]int{}
	for i := range a.design {
		n := &a.design[i]
		if n.wording.key != 0 {
			keys[n.wording.key] = i
		}
		for _, pin := range pins {
			if pin.Node == n.ID {
				n.pins = append(n.pins, pin)
			}
		}
	}
	for index, root := range roots {
		a.views = append(a.views, a.survey(root, index, keys))
	}
	return a
}

// place links the part of the screen at node i, and then each part of it that is left over.
func (a *aligner) place(i int) {
	if a.work > mostWork {
		return
	}
	if a.isOpen(i) {
		a.placeNearby(i)
	}
	if a.design.isShelf(i) {
		a.shelfEnd = max(a.shelfEnd, a.design[i].end)
	} else if a.isOpen(i) {
		a.placeAnywhere(i)
	}
	for child := i + 1; child < a.design[i].end; child = a.design[child].end {
		a.place(child)
	}
}

func (a *aligner) isCertain(i int) bool {
	return a.settled[i] != nil && a.settled[i].claim(i).confidence() >= certainty
}

// isOpen reports whether nothing in the part at node i has its place yet, or is torn between two.
func (a *aligner) isOpen(i int) bool {
	if a.design[i].forced() != nil {
		return !a.isCertain(i)
	}
	for k := i; k < a.design[i].end; k++ {
		// Specimens are torn only while they are read together; each may show the same component.
		if r := a.settled[k]; a.isCertain(k) || r != nil && !r.ofComponent && r.claim(k).support >= certainty {
			return false
		}
	}
	return true
}

// placeNearby looks for the part at node i in the box of the frame around it, in any order.
func (a *aligner) placeNearby(i int) {
	frame := a.design[i].parent
	for frame != none && !a.isCertain(frame) {
		frame = a.design[frame].parent
	}
	if frame == none || a.design[i].parent != frame && a.design[a.design[i].parent].parent != frame {
		return
	}
	around := a.settled[frame]
	if v := a.views[around.view]; a.votes(i, v) > 0 || a.design[i].parent == frame && a.design[i].isPhrase() {
		if r := a.read(i, candidate{view: v, root: around.claim(frame).partner, isComponent: around.ofComponent}); r != nil {
			r.judge(a.design[i].parent == frame)
			a.settle(r)
			if isWholeView := 10*(r.source[r.sourceRoot].end-r.sourceRoot) > 9*len(r.source); isWholeView && a.isOpen(i) {
				v.triedEnd = r.end()
			}
		}
	}
}

// placeAnywhere aligns the part at node i with the views that share most with it,
// and with the components that it is named after.
func (a *aligner) placeAnywhere(i int) {
	var readings []*reading
	for _, c := range a.candidates(i) {
		if r := a.read(i, c); r != nil {
			readings = append(readings, r)
		}
	}
	if readings == nil {
		return
	}
	slices.SortStableFunc(readings, func(x, y *reading) int { return cmp.Compare(y.total, x.total) })
	for _, other := range readings[1:] {
		readings[0].contestWith(other)
	}
	readings[0].judge(false)
	a.settle(readings[0])
	if i == 0 || !a.isOpen(i) {
		return
	}
	for _, r := range readings {
		if !r.ofComponent {
			a.views[r.view].triedEnd = r.end()
		}
	}
}

// read aligns the part at node i with a candidate. It returns nil when that is too much work, or another page.
func (a *aligner) read(i int, with candidate) *reading {
	// A large screen with hardly a word in common is the dearest to align, and shows another page.
	isAnotherPage := func(cells, anchors int) bool {
		return i == 0 && !with.isComponent && cells > roomyCells && anchors < 2 && with.votes < 2*soundProof && a.design[0].forced() == nil
	}
	if len(with.view.keys) == 0 && isAnotherPage(len(a.design)*with.view.size, 0) {
		return nil // and the view need not be indexed to tell
	}
	c := *a.open(with.view)
	if with.isComponent {
		c.ofComponent, c.taken = true, nil // any number of layers may show one component
	}
	b := c.newBand(i, with.root)
	if b.cells > mostCells || a.work > mostWork || isAnotherPage(b.cells, len(b.anchors)) {
		return nil
	}
	a.work += b.cells + len(c.source)
	r := newReading(newTable(&c, b, a.room(tablePlanes*b.cells)), with.view.index)
	if isSiblingPage(a.design[0].Element, with.view.root) && a.design[i].forced() == nil && r.differsInWords() {
		return nil
	}
	return r
}

func (a *aligner) room(cells int) []int32 {
	if len(a.scratch) < cells {
		a.scratch = append(a.scratch[:0], make([]int32, cells)...)
	}
	return a.scratch[:cells]
}

// settle keeps the links of a reading that are better than those found before.
func (a *aligner) settle(r *reading) {
	for i := r.root; i < r.end(); i++ {
		c := r.claim(i)
		certain := c.confidence() >= certainty
		if certain || c.support > baseless && a.settled[i] == nil {
			a.settled[i] = r
		}
		if certain && !r.ofComponent {
			a.views[r.view].take(c.partner)
		}
	}
}

func (a *aligner) result() *Links {
	links := &Links{byID: make(map[string]*Link, len(a.design)), built: a.isBuilt()}
	for i, r := range a.settled {
		if r != nil {
			l := r.link(i)
			links.all, links.byID[l.Design.ID] = append(links.all, l), l
		}
	}
	a.doubtLookalikes(links.all)
	return links
}

// isBuilt reports whether a page is named after the screen, or the screen and its main area, the frame just beneath
// it that holds most of it, have a certain link. A page that was only drawn has none, though the layout around it has.
func (a *aligner) isBuilt() bool {
	for _, v := range a.views {
		if names := a.words.namesOf(v.root); a.design[0].names.resemblance(&names).percent >= 75 {
			return true
		}
	}
	for i := range a.design {
		n := &a.design[i]
		if isNearTop := i == 0 || a.design[n.parent].parent <= 0; isNearTop && 2*(n.end-i) > len(a.design) && !a.holdsCertain(i) {
			return false
		}
	}
	return true
}

func (a *aligner) holdsCertain(i int) bool {
	for k := i; k < a.design[i].end; k++ {
		if a.isCertain(k) {
			return true
		}
	}
	return false
}
