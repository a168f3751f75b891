package ink

import (
	"iter"

	"s2c/internal/page"
)

// scene is the boxes of a sketch as a tree, in document order. The first is the body.
type scene struct {
	nodes []node
	view  page.Rect
}

func newScene(sketch page.Sketch) *scene {
	s := &scene{nodes: make([]node, len(sketch.Boxes)), view: sketch.View}
	byKey := make(map[string]*node, len(s.nodes))
	for i := range s.nodes {
		n := &s.nodes[i]
		n.Box, n.order = &sketch.Boxes[i], i
		if n.parent = byKey[n.Parent]; n.parent == nil && i > 0 {
			n.parent = s.body()
		}
		byKey[n.Key] = n
		if n.isSurface() {
			n.show(n.Rect)
		}
		for _, line := range n.Lines {
			n.show(line)
		}
	}
	for i := len(s.nodes) - 1; i > 0; i-- {
		if n := &s.nodes[i]; n.visible && !n.parent.isWhole() && !n.parent.isSurface() {
			n.parent.show(n.seen)
		}
	}
	s.body().visible = true
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		if n.visible = n.visible && n.parent.visible && !n.parent.isWhole(); n.visible {
			n.parent.children = append(n.parent.children, n)
		}
	}
	return s
}

func (s *scene) body() *node { return &s.nodes[0] }

// all yields the nodes that show something, but for the body.
func (s *scene) all() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for i := 1; i < len(s.nodes); i++ {
			if s.nodes[i].visible && !yield(&s.nodes[i]) {
				return
			}
		}
	}
}

// isPage reports whether a node is the body, or a backdrop as large.
func (s *scene) isPage(n *node) bool {
	return n.parent == nil || rectShare(s.view, n.seen) > 0.85
}

// isRegion reports whether a node is so large that ink on a part of it says nothing about the whole.
func (s *scene) isRegion(n *node) bool { return rectArea(n.seen) > rectArea(s.view)/4 }

// inView reports whether all of a node is in view, so that the scene knows all its children.
func (s *scene) inView(n *node) bool { return rectShare(n.Rect, s.view) > 0.99 }

// around is the innermost node that holds most of a rectangle, and that accept takes. It may be nil.
func (s *scene) around(r page.Rect, accept func(*node) bool) *node {
	r = rectGrown(r, 1)
	var inner *node
	for i := range s.nodes {
		n := &s.nodes[i]
		if rectShare(r, n.Rect) > 0.8 && (inner == nil || rectArea(n.Rect) <= rectArea(inner.Rect)) && accept(n) {
			inner = n
		}
	}
	return inner
}
