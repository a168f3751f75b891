package ink

import (
	"math"
	"slices"

	"s2c/internal/page"
)

// snap is how many pixels an arrow may stop short of what it means.
const snap = 28

// move is what an arrow asks for.
type move struct {
	mover, other *node
	place        page.Place
}

// at is the innermost node under a point, and the body if there is no other.
func (s *scene) at(point vec) *node {
	inner := s.body()
	for n := range s.all() {
		if rectHolds(n.Rect, point) && (inner.holds(n) || rectHolds(n.seen, point)) {
			inner = n
		}
	}
	return inner
}

// pointedAt is the node that an end of an arrow means. In a gap, that is the nearest item but for one to leave aside.
func (s *scene) pointedAt(point vec, aside *node) *node {
	n := s.at(point)
	if n.isContent() {
		return n
	}
	nearest := nearestItem(n, point, aside)
	// On a card, a point near some of its text still means the card.
	if nearest == nil || n.isSurface() && !s.isPage(n) && !n.holds(aside) && !nearest.isSurface() && !nearest.isRepeated() {
		return n
	}
	return nearest
}

// nearestItem looks through bare wrappers for what is within reach of a point. It may find nothing.
func nearestItem(parent *node, point vec, aside *node) *node {
	var nearest *node
	gap := float64(snap)
	for _, item := range parent.children {
		if rectGap(item.seen, rectAt(point)) >= gap {
			continue
		}
		if !item.isSurface() && !item.isContent() && !item.isRepeated() {
			item = nearestItem(item, point, aside)
		}
		if item != nil && !item.holds(aside) && rectGap(item.seen, rectAt(point)) < gap {
			nearest, gap = item, rectGap(item.seen, rectAt(point))
		}
	}
	return nearest
}

// moveOf reads an arrow that starts on a node. The move has no mover if it is in doubt.
func (s *scene) moveOf(from *node, tip vec) move {
	from = from.wrapped()
	to := s.pointedAt(tip, from)
	if s.isPage(from) || from.holds(to) || to.holds(from) {
		return move{}
	}
	common := from.parent
	for !common.holds(to) {
		common = common.parent
	}
	source, goal := common.childWith(from), common.childWith(to)
	// Go up from where the arrow starts to the first thing that can move by itself.
	for mover := from; mover != common; mover = mover.parent {
		if mover.isCell() {
			continue
		}
		item := mover.isRepeated() && (!mover.hasText() || mover.isSurface() || mover.Tag == "li" || !source.isSurface())
		if mover == source {
			return betweenSiblings(source, goal, to, tip)
		}
		if item || mover.isControl() || mover.isSurface() && !mover.isWhole() && !alike(source, goal) {
			return across(mover, to, common, tip)
		}
	}
	return move{}
}

// betweenSiblings reads an arrow from one child of a parent to another, whose tip is on a node within the second.
func betweenSiblings(mover, other, under *node, tip vec) move {
	if !alike(mover, other) && isRoomFor(mover, under, tip) {
		return move{mover, under, page.Into}
	}
	// An item that is pointed at a like one inside a list goes there, and not beside the list.
	if peer := peerOf(mover, under, other); peer != nil && !alike(mover, other) {
		return move{mover, peer, sideOf(peer, tip)}
	}
	near, far := page.Before, page.After
	if mover.order > other.order {
		near, far = far, near
	}
	siblings := mover.parent.children
	apart := slices.Index(siblings, mover) - slices.Index(siblings, other)
	// An arrow to the middle of an item takes its place. So does one to a neighbour: its near side is where the mover is.
	if apart != 1 && apart != -1 && math.Abs(along(other, tip)) > 0.25 && sideOf(other, tip) == near {
		return move{mover, other, near}
	}
	return move{mover, other, far}
}

// across reads an arrow that leaves the mover's parent.
func across(mover, under, common *node, tip vec) move {
	if peer := peerOf(mover, under, common); peer != nil {
		// From one card's button to the next card's may as well mean the cards.
		if !mover.isRepeated() && !peer.isRepeated() && alike(mover.parent, peer.parent) {
			return move{}
		}
		return move{mover, peer, sideOf(peer, tip)}
	}
	var last *node
	for _, child := range under.children {
		if alike(child, mover) {
			last = child
		}
	}
	switch {
	case last != nil && sideOf(last, tip) == page.After:
		return move{mover, last, page.After}
	case isRoomFor(mover, under, tip) && (mover.isRepeated() || !alike(under, mover.parent)):
		return move{mover, under, page.Into}
	}
	return move{}
}

// peerOf is the element of the mover's kind that holds a node, below a limit.
func peerOf(mover, under, limit *node) *node {
	for n := under; n != limit; n = n.parent {
		if alike(n, mover) || n.Tag == mover.Tag && mover.isControl() {
			return n
		}
	}
	return nil
}

// isRoomFor reports whether a tip is well inside the free space of a container that is larger than the mover.
func isRoomFor(mover, container *node, tip vec) bool {
	return container.isSurface() && !container.isContent() && !container.isControl() && container.takesChildren() &&
		rectArea(container.Rect) > 2*rectArea(mover.seen) && rectHolds(rectGrown(container.Rect, -12), tip)
}

// along is where a point is in a node, in the direction of the flow: -0.5 at its start and 0.5 at its end.
func along(n *node, point vec) float64 {
	flow := n.flow()
	return ratio(point.sub(rectCenter(n.seen)).dot(flow), math.Abs(flow.dot(vec{n.seen.Width, n.seen.Height})))
}

func sideOf(n *node, point vec) page.Place {
	if along(n, point) < 0 {
		return page.Before
	}
	return page.After
}
