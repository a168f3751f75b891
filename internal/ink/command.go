package ink

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/page"
)

// leastMargin is what a shape needs to be acted on. With less, it only just keeps one of its rules.
const leastMargin margin = 0.15

// command is a step, with its elements.
type command struct {
	page.Step
	targets []*node
	other   *node
}

// doubt says why a mark cannot be read without the model. It is empty if there is none.
type doubt string

// commands reads every mark as a command. One mark in doubt leaves all to the model, as it may be about the others.
func (r *reader) commands() page.Plan {
	var all []command
	for _, m := range r.marks {
		switch {
		case m.is(Writing):
			return unsure("there is handwriting to read")
		case m.is(Other), m.margin < leastMargin:
			return unsure("a stroke is no gesture that is known for certain")
		}
	}
	for _, m := range r.marks {
		found, why := r.commandsOf(m)
		if why != "" {
			return unsure(string(why))
		}
		for _, c := range found {
			c.Strokes = slices.Concat(m.strokes, c.Strokes)
			all = withCommand(all, c)
		}
	}
	if clash(all) {
		return unsure("two marks ask for different things of one element")
	}
	if plan, settled := r.accountForText(all); !settled {
		return plan
	}
	var plan page.Plan
	for _, c := range all {
		slices.Sort(c.Strokes)
		c.Strokes, c.Targets = slices.Compact(c.Strokes), keys(c.targets)
		if c.other != nil {
			c.Other = c.other.Key
		}
		plan.Steps = append(plan.Steps, c.Step)
	}
	return plan
}

// accountForText checks that there is typed text if and only if one command takes it.
func (r *reader) accountForText(all []command) (plan page.Plan, settled bool) {
	takers := slices.DeleteFunc(slices.Clone(all), func(c command) bool { return c.Intent == page.Editing && c.Op != page.Insert })
	switch {
	case len(takers) == 0 && r.typed != "":
		return unsure("the typed text belongs to no plain ring or caret"), false
	case len(takers) > 1 && r.typed != "":
		return unsure("the typed text may belong to more than one mark"), false
	case len(takers) == 0 || r.typed != "":
		return plan, true
	case takers[0].Op == page.Insert:
		return page.Plan{Needs: "type the text to insert"}, false
	}
	return page.Plan{Needs: "type or write what to change"}, false
}

func (r *reader) commandsOf(m *mark) ([]command, doubt) {
	switch m.shape {
	case Scribble:
		return deletion(r.scribbled(m), "the scribble fits no one element")
	case Line:
		return deletion(r.struck(m), "the line strikes out no whole text")
	case Arrow:
		return r.arrow(m)
	case Caret:
		at := r.slotAt(m)
		if at.model == nil {
			return nil, "the caret points at no gap between like elements"
		}
		return []command{{Step: page.Step{Intent: page.Editing, Op: page.Insert, Place: at.place, Value: r.typed}, targets: []*node{at.model}}}, ""
	}
	return r.ring(m)
}

func deletion(nodes []*node, otherwise doubt) ([]command, doubt) {
	if len(nodes) == 0 {
		return nil, otherwise
	}
	for i, n := range nodes {
		nodes[i] = n.wrapped()
	}
	slices.SortFunc(nodes, inOrder)
	nodes = outermost(nodes)
	if row := nodes[0].parent; row.Tag == "tr" && slices.Equal(nodes, row.children) {
		nodes = []*node{row}
	}
	if slices.ContainsFunc(nodes, func(n *node) bool { return n.parent != nodes[0].parent }) {
		return nil, otherwise
	}
	if nodes[0].isCell() {
		return nil, "deleting one cell would shift the rest of its row"
	}
	return []command{{Step: page.Step{Intent: page.Editing, Op: page.Delete, Confirm: true}, targets: nodes}}, ""
}

func (r *reader) ring(m *mark) ([]command, doubt) {
	nodes, sure := r.ringed(m)
	switch {
	case !sure:
		return nil, "the ring goes round only a part of an element"
	case len(nodes) == 0:
		return nil, "the ring is around no element"
	case m.color != "":
		return recolouring(nodes, m.color)
	case slices.ContainsFunc(r.marks, func(arrow *mark) bool { return r.ringAtTail(arrow) == m }):
		return nil, "" // it says what the arrow moves
	}
	intent := page.Requesting
	if strings.HasSuffix(r.typed, "?") || strings.HasSuffix(r.typed, "？") {
		intent = page.Asking
	}
	for i, n := range nodes {
		nodes[i] = n.unwrapped()
	}
	return []command{{Step: page.Step{Intent: intent, Value: r.typed}, targets: nodes}}, ""
}

// recolouring paints what the nodes show: their backgrounds, or else their texts.
func recolouring(nodes []*node, color string) ([]command, doubt) {
	targets := painted(nil, nodes)
	if slices.ContainsFunc(targets, func(n *node) bool { return !n.isIcon() }) {
		targets = slices.DeleteFunc(targets, (*node).isIcon)
	}
	step := page.Step{Intent: page.Editing, Op: page.SetStyle, Property: element.TextColor, Value: color}
	if targets[0].Filled {
		step.Property = element.Fill
	}
	for _, n := range targets {
		switch {
		case !n.Filled && !n.hasText():
			return nil, "a ringed element has neither a background nor text to colour"
		case n.Filled != targets[0].Filled:
			return nil, "the ring is around both backgrounds and texts"
		}
	}
	return []command{{Step: step, targets: targets}}, ""
}

// painted appends nodes to a list, with what bare wrappers hold in their place.
func painted(list, nodes []*node) []*node {
	for _, n := range nodes {
		if n.isSurface() || n.hasText() {
			list = append(list, n)
		} else {
			list = painted(list, n.children)
		}
	}
	return list
}

// ringAtTail is the plain ring that an arrow starts from, if any.
func (r *reader) ringAtTail(arrow *mark) *mark {
	if !arrow.is(Arrow) || r.typed != "" {
		return nil
	}
	for _, m := range r.marks {
		if m.is(Circle, Rectangle) && m.color == "" && rectHolds(rectGrown(m.bounds, snap/2), arrow.tail) && !rectHolds(m.bounds, arrow.tip) {
			return m
		}
	}
	return nil
}

func (r *reader) arrow(m *mark) ([]command, doubt) {
	step := page.Step{Intent: page.Editing, Op: page.Move}
	var found move
	if ring := r.ringAtTail(m); ring == nil {
		found = r.moveOf(r.pointedAt(m.tail, nil), m.tip)
	} else if nodes, sure := r.ringed(ring); sure && len(nodes) == 1 {
		if found = r.moveOf(nodes[0], m.tip); found.mover != nodes[0].wrapped() {
			found = move{}
		}
		step.Strokes = ring.strokes
	}
	if found.mover == nil {
		return nil, "the arrow does not clearly lead from an element to a place for it"
	}
	step.Place = found.place
	return []command{{Step: step, targets: []*node{found.mover}, other: found.other}}, ""
}
