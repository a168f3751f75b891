package sync

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/link"
)

// NodeLink says where a design node is linked, and why.
type NodeLink struct {
	Mapping string `json:"mapping"`
	Node    string `json:"node"`
	Subject string `json:"subject"`
	Label   string `json:"-"`
	Depth   int    `json:"-"`
	// File is "" for a node with no link.
	File       string   `json:"file,omitempty"`
	Line       int      `json:"line,omitempty"`
	Confidence float64  `json:"confidence"`
	Certain    bool     `json:"certain"`
	Evidence   []string `json:"evidence,omitempty"`
}

// Links explains the nodes that a query names by ID, name or text, with all that they hold; with no query, every node.
func (e *Engine) Links(ctx context.Context, mappingID, query string) (links []NodeLink, err error) {
	err = e.eachMappingAsItIs(ctx, mappingID, func(j *job) error {
		for _, named := range j.findNodes(query) {
			screen := j.link(named.Root(), j.codeNow())
			for node := range named.All() {
				explained := NodeLink{Mapping: j.ID, Node: node.ID, Subject: node.Subject(), Label: node.Label(), Depth: len(node.Ancestors()) - len(named.Ancestors())}
				if l := screen.Of(node.ID); l != nil && l.Source.Source != nil {
					explained.File, explained.Line = l.Source.Source.File, l.Source.Source.Line
					explained.Confidence, explained.Certain, explained.Evidence = l.Confidence, l.Certain(), l.Evidence()
				}
				links = append(links, explained)
			}
		}
		return nil
	})
	if err == nil && len(links) == 0 && query != "" {
		err = UsageError(fmt.Sprintf("no node has the id, name or text %q", query))
	}
	return links, err
}

func (j *job) findNodes(query string) (found []*element.Element) {
	if node := j.now.design.Element(query); node != nil && query != "" {
		return []*element.Element{node}
	}
	for _, screen := range j.now.design.Screens() {
		for node := range screen.All() {
			names := []string{node.Name, node.Subject(), node.Props[element.Content].Text}
			matches := query == "" && node == screen || query != "" && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, query) })
			if matches && j.covers(j.now.design, screen.ID) {
				found = append(found, node)
			}
		}
	}
	return found
}

// eachMappingAsItIs visits the files as they are on disk, with no regard to any base.
func (e *Engine) eachMappingAsItIs(ctx context.Context, mappingID string, visit func(*job) error) error {
	mappings, err := e.selected(mappingID)
	if err != nil {
		return err
	}
	return e.locked(ctx, true, func([]string) error {
		p := newPass(ctx, e, Request{DryRun: true, Stateless: true}, nil)
		p.enterBranch()
		for _, m := range mappings {
			j := p.newJob(m)
			if err := j.run(); err != nil {
				return err
			}
			if j.next == nil {
				return fmt.Errorf("%s", p.report.Problems[len(p.report.Problems)-1].Message)
			}
			if err := visit(j); err != nil {
				return err
			}
		}
		return nil
	})
}

// SetPin forces or forbids a link for the one node that a query names, in place of any earlier
// pin that would contradict it. A pin that does neither clears the node's. file is absolute.
func (e *Engine) SetPin(ctx context.Context, mappingID, query string, pin link.Pin) error {
	var candidates []Pin
	err := e.eachMappingAsItIs(ctx, mappingID, func(j *job) error {
		for _, node := range j.findNodes(query) {
			candidate, err := j.pinOf(node, pin)
			if err != nil {
				return err
			}
			candidates = append(candidates, candidate)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(candidates) != 1 {
		return UsageError(fmt.Sprintf("%q names %d nodes; `s2c link %q` lists the ids, and -m picks a mapping", query, len(candidates), query))
	}
	return e.locked(ctx, false, func([]string) error { return e.replacePin(candidates[0]) })
}

func (j *job) pinOf(node *element.Element, wanted link.Pin) (Pin, error) {
	pin := Pin{Mapping: j.ID, Pin: wanted}
	if pin.Node = node.ID; pin.File == "" {
		return pin, nil
	}
	pin.File = j.disk.Rel(pin.File)
	text, err := j.stored(j.next)(pin.File)
	lines := strings.Split(string(text), "\n")
	if err != nil || pin.Line < 1 || pin.Line > len(lines) {
		return pin, UsageError(fmt.Sprintf("%s:%d is no line of a source file of this mapping", pin.File, pin.Line))
	}
	pin.Text = strings.TrimSpace(lines[pin.Line-1])
	j.pins = append(slices.DeleteFunc(j.pins, pin.replaces), pin)
	if !pin.Forbid && j.link(node.Root(), j.codeNow()).Certain(node.ID) == nil {
		return pin, UsageError(fmt.Sprintf("nothing that %s could stand for is rendered from %s:%d; give the line where its tag or text starts", node.Label(), pin.File, pin.Line))
	}
	return pin, nil
}

// replaces is false only between pins that forbid different places.
func (p Pin) replaces(old Pin) bool {
	return old.Mapping == p.Mapping && old.Node == p.Node && (!p.Forbid || !old.Forbid || p.File == "" || old.Pin == p.Pin)
}
