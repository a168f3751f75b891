package ink

import (
	"cmp"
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
	case slices.ContainsFunc(r.marks, func(arrow *mark) bool { return r.ringAtTail(arrow) == m }):
		return nil, "" // it says what the arrow moves
	case m.color != "":
		return recolouring(nodes, m.color)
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

// recolouring paints what each node shows: its background if it has one, or else its text.
func recolouring(nodes []*node, color string) ([]command, doubt) {
	var all []command
	for _, n := range nodes {
		property := element.TextColor
		switch n = n.unwrapped(); {
		case n.Filled:
			property = element.Fill
		case n.hasText():
		case n.isSurface():
			return nil, "the ringed element has neither a background nor text to colour"
		default:
			inner, why := recolouring(n.children, color)
			if why != "" {
				return nil, why
			}
			all = append(all, inner...)
			continue
		}
		all = append(all, command{Step: page.Step{Intent: page.Editing, Op: page.SetStyle, Property: property, Value: color}, targets: []*node{n}})
	}
	if slices.ContainsFunc(all, func(c command) bool { return c.Property != all[0].Property }) {
		return nil, "the ring is around both backgrounds and texts"
	}
	return all, ""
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

// withCommand adds a command, to one that does the same if there is one. Two opposite moves become a swap.
func withCommand(all []command, c command) []command {
	for i := range all {
		known := &all[i]
		opposite := c.Op == page.Move && known.Op == page.Move && c.other == known.targets[0] && known.other == c.targets[0] &&
			c.Place != page.Into && known.Place != page.Into
		same := c.Intent == known.Intent && c.Op == known.Op && c.Place == known.Place && c.Property == known.Property &&
			c.Value == known.Value && c.other == known.other && (c.Place == "" || c.targets[0] == known.targets[0])
		switch {
		case opposite:
			known.Place = page.Swap
		case same:
			known.targets = slices.Concat(known.targets, c.targets)
			slices.SortFunc(known.targets, func(a, b *node) int { return cmp.Compare(a.order, b.order) })
			known.targets = slices.Compact(known.targets)
			if c.Op == page.Delete {
				known.targets = outermost(known.targets)
			}
		default:
			continue
		}
		known.Strokes = append(known.Strokes, c.Strokes...)
		return all
	}
	return append(all, c)
}

// outermost drops, from nodes in document order, those that are within another.
func outermost(nodes []*node) []*node {
	kept := nodes[:1]
	for _, n := range nodes[1:] {
		if !kept[len(kept)-1].holds(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

// clash reports whether the outcome of some commands depends on their order.
func clash(all []command) bool {
	for i, a := range all {
		for j, b := range all {
			if i != j && a.disturbs(b) {
				return true
			}
		}
	}
	return false
}

func (c command) disturbs(d command) bool {
	for _, mine := range c.touched() {
		for _, theirs := range d.touched() {
			switch {
			case c.Op == page.Delete && mine.holds(theirs),
				c.Op == page.Move && d.Place != "" && mine == theirs,
				c.Op == page.SetStyle && c.Property == d.Property && mine == theirs:
				return true
			}
		}
	}
	return false
}

func (c command) touched() []*node {
	if c.other == nil {
		return c.targets
	}
	return append(slices.Clip(c.targets), c.other)
}
