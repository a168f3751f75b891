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
		if !rectHolds(rectGrown(item.seen, snap), point) {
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
	if s.isPage(from) || s.isPage(to) || from.holds(to) || to.holds(from) {
		return move{}
	}
	common := from.parent
	for !common.holds(to) {
		common = common.parent
	}
	source, goal := common.childWith(from), common.childWith(to)
	twins := alike(source, goal) || arePanels(source, goal)
	// A control's icon or label does not leave it.
	for outer := from; outer != common; outer = outer.parent {
		if outer.isControl() {
			from = outer
		}
	}
	// Go up from where the arrow starts to the first thing that can move by itself.
	for mover := from; mover != source; mover = mover.parent {
		switch listed := mover.isRepeated() || mover.Tag == "li"; {
		case mover.isCell():
		case listed && (mover.isSurface() || mover.Tag == "li" || mover.Tag == "tr" || !twins):
			return across(mover, to, common, tip)
		case twins && (mover.isControl() || listed && peerOf(mover, to, goal) != nil):
			// From one card's button to another card, or from a row to its like there, may as well mean the cards.
			return move{}
		case !twins && (mover.isControl() || mover.isSurface()):
			return across(mover, to, common, tip)
		}
	}
	switch {
	case source.isCell():
		return move{}
	case twins:
		return betweenSiblings(source, goal, tip)
	case from != source && s.isRegion(source):
		return move{}
	}
	inside := across(source, to, goal, tip)
	if inside.other == goal && len(goal.children) > 0 { // into a sibling, or past it
		return move{}
	}
	if inside.mover != nil || s.isRegion(goal) {
		return inside
	}
	return betweenSiblings(source, goal, tip)
}

// betweenSiblings reads an arrow from one child of a parent to another.
func betweenSiblings(mover, other *node, tip vec) move {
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

// across reads an arrow that leaves the mover's parent: for a place beside a like element below a limit, or a container.
func across(mover, under, limit *node, tip vec) move {
	if mover.parent.Tag == "thead" {
		return move{}
	}
	if peer := peerOf(mover, under, limit); peer != nil {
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
	case isRoomFor(mover, under, tip):
		return move{mover, under, page.Into}
	}
	return move{}
}

// peerOf is the element of the mover's kind that holds a node, below a limit.
func peerOf(mover, under, limit *node) *node {
	for n := under; n != limit; n = n.parent {
		if alike(n, mover) && n.parent.Tag != "thead" || n.Tag == mover.Tag && mover.isControl() {
			return n
		}
	}
	return nil
}

// isRoomFor reports whether a tip is well inside a container, at a spot that is free and large enough for the mover.
func isRoomFor(mover, container *node, tip vec) bool {
	room, spot := container.Rect, mover.seen
	if !container.isSurface() || container.isContent() || container.isControl() || !container.takesChildren() ||
		room.Height < 2*spot.Height || room.Width < 0.8*spot.Width || !rectHolds(rectGrown(room, -12), tip) {
		return false
	}
	spot.X = clamp(tip.x-spot.Width/2, room.X, room.X+room.Width-spot.Width)
	spot.Y = clamp(tip.y-spot.Height/2, room.Y, room.Y+room.Height-spot.Height)
	return !slices.ContainsFunc(container.children, func(child *node) bool {
		return max(rectShare(spot, child.seen), rectShare(child.seen, spot)) > 0.25
	})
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
