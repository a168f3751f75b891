package sync

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/prompts"
	"s2c/state"
)

// readDesign looks for a change of the code in the edited design.
func (t *trial) readDesign(change state.Pending) reading {
	if change.Op() == element.Insert && change.Insertion != nil {
		return t.readDrawing(*change.Insertion)
	}
	node := t.now.design.Element(change.Node)
	switch {
	case change.Op() == element.Delete:
		return holdsIf(node == nil || node.Get(element.Visible).Text == "false", "the design still has it")
	case node == nil:
		return missing("the node is gone")
	case change.Property == element.Order:
		return holdsIf(element.SameOrder(node.ChildIDs(), change.To.IDs()), "its children are in another order")
	case change.Property == element.Parent:
		return holdsIf(idOf(node.Parent) == change.To.Text, "it is not in %s", prompts.Quote(change.To.Text))
	}
	wanted := change.To
	if wanted.Type == element.TypeOpaque && change.Property == element.Content {
		wanted = element.Text(strings.ReplaceAll(wanted.Text, "…", element.Hole))
	}
	return holdsIf(mirror.Agree(change.Property, node.Get(change.Property), wanted), "its %s does not fit %s", change.Property, prompts.Quote(change.To.Plain()))
}

// readDrawing looks for a new node with an insertion's words, in its place. Each node answers for one insertion.
func (t *trial) readDrawing(insertion state.Insertion) reading {
	r := missing("no new node in %s says %s", prompts.Quote(insertion.Parent), prompts.Quote(insertion.Words))
	for _, made := range pen.Diff(t.was.design, t.now.design) {
		node := t.now.design.Element(made.Node)
		if made.Op() != element.Insert || t.added[node] || idOf(node.Parent) != insertion.Parent ||
			!mirror.Agree(element.Content, element.Text(mirror.Words(node)), element.Text(insertion.Words)) {
			continue
		}
		after := ""
		for _, sibling := range node.Parent.Children[:slices.Index(node.Parent.Children, node)] {
			if t.was.design.Element(sibling.ID) != nil {
				after = sibling.ID
			}
		}
		if after == insertion.After || insertion.After != "" && !slices.Contains(node.Parent.ChildIDs(), insertion.After) {
			t.added[node] = true
			return reading{holds: true}
		}
		r = missing("its node has to go after %s", prompts.Quote(insertion.After))
	}
	return r
}

func (t *trial) strayDesignChanges() (findings []string) {
	for _, made := range pen.Diff(t.was.design, t.now.design) {
		isAsked := slices.ContainsFunc(t.changes, func(change state.Pending) bool {
			if made.Op() == element.Insert {
				return t.added[t.now.design.Element(made.Node)]
			}
			isStroke := made.Property == element.Stroke || made.Property == "strokeAlignment"
			return made.Key == change.Key || made.Node == change.Node && change.Property == element.StrokeWidth && isStroke
		})
		if !isAsked {
			findings = append(findings, fmt.Sprintf("it changes the %s of %s, which the code did not", made.Property, prompts.Quote(made.Subject)))
		}
	}
	return findings
}
