package pencil

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// call is one operation on a node. Its arguments are JavaScript: literals, and names that earlier calls bound.
type call struct {
	binding, verb string
	args          []string
}

// plan is the way from one version of a design to another.
type plan struct {
	before, after *document
	calls         []call
	// variables names those that are added, changed or removed.
	variables []string
	// premises are what the calls take for granted about the editor's document.
	premises []premise

	// bindings name the new nodes, whose ids the editor will choose.
	bindings map[string]string
	// children and parents follow the editor's tree as the calls change it.
	children map[string][]string
	parents  map[string]string
}

func newPlan(before, after *document) (*plan, error) {
	p := &plan{
		before: before, after: after, variables: differingKeys(before.variables, after.variables),
		bindings: map[string]string{}, children: map[string][]string{}, parents: map[string]string{},
	}
	for address, old := range before.parts {
		p.children[address], p.parents[address] = slices.Clone(old.children), old.parent
	}
	for _, address := range after.order {
		if err := p.ensureExpressible(address); err != nil {
			return nil, err
		}
		if p.isOld(address) {
			p.update(address)
		}
		if p.isOld(address) || p.bindings[address] != "" && p.holdsOld(address) {
			p.arrange(address)
		}
	}
	for _, address := range before.order {
		if err := p.removeIfGone(address); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// isOld reports whether the editor has a part already.
func (p *plan) isOld(address string) bool {
	now := p.after.at(address)
	return p.before.parts[address] != nil || now.isOverride && p.before.parts[now.parent] != nil
}

func (p *plan) holdsOld(address string) bool {
	return slices.ContainsFunc(p.after.at(address).children, func(child string) bool { return p.isOld(child) || p.holdsOld(child) })
}

func (p *plan) ensureExpressible(address string) error {
	old, now := p.before.at(address), p.after.at(address)
	component, _ := now.properties["ref"].(string)
	switch {
	case address == root:
		for _, key := range differingKeys(old.properties, now.properties) {
			// The editor adds the themes that variables name.
			if key != "variables" && (key != "themes" || len(p.variables) == 0) {
				return inexpressible("change the design's %s", key)
			}
		}
	case p.after.parts[component] != nil && !p.isOld(component):
		return inexpressible("make the component %s and an instance of it at once", component)
	case !p.isOld(address):
	case !now.isOverride && !p.isOld(now.parent) && p.bindings[now.parent] == "":
		return inexpressible("move %s into a new instance", address)
	case old.replacement != now.replacement || old.properties["type"] != now.properties["type"]:
		return inexpressible("replace %s with another kind of node", address)
	case now.isOverride && (old.whole["children"] == nil) != (now.whole["children"] == nil):
		return inexpressible("start or stop overriding the children of %s", address)
	}
	return nil
}

func inexpressible(format string, name string) error {
	return fmt.Errorf("cannot "+format+" through the Pencil server; do that in the editor", name)
}

func (p *plan) update(address string) {
	now := p.after.at(address).properties
	keys := differingKeys(p.before.at(address).properties, now)
	if address == root || len(keys) == 0 {
		return
	}
	var members []string
	for _, key := range keys {
		value := "undefined"
		if now[key] != nil {
			value = literal(now[key])
		}
		members = append(members, literal(key)+":"+value)
	}
	p.premises = append(p.premises, premise{address: address, properties: keys})
	p.add("", "Update", p.name(address), "{"+strings.Join(members, ",")+"}")
}

// arrange gives a parent its children. Those that leave it are stepped over, and taken out later.
// A node only ever moves towards the front of its parent, so that an index means the same
// whether the editor counts it before or after taking the node out.
func (p *plan) arrange(parent string) {
	wanted := p.after.at(parent).children
	if slices.Equal(wanted, p.before.at(parent).children) {
		return
	}
	if p.isOld(parent) {
		p.premises = append(p.premises, premise{address: parent, children: true})
	}
	index := 0
	for _, child := range wanted {
		if !p.isOld(child) {
			p.insert(child, parent)
		}
		for index < len(p.children[parent]) && !slices.Contains(wanted, p.children[parent][index]) {
			index++
		}
		if index == len(p.children[parent]) || p.children[parent][index] != child {
			p.add("", "Move", p.name(child), p.name(parent), literal(index))
			p.place(child, parent, index)
		}
		index++
	}
}

// insert adds a node as its parent's last child. One that is to hold old nodes starts empty.
func (p *plan) insert(id, parent string) {
	node := withoutIDs(p.after.at(id).whole)
	if p.holdsOld(id) {
		delete(node, "children")
	}
	p.bindings[id] = fmt.Sprintf("s2cNode%d", len(p.bindings)+1)
	p.add(p.bindings[id], "Insert", p.name(parent), literal(node))
	p.place(id, parent, len(p.children[parent]))
}

func withoutIDs(node object) object {
	node = without(node, "id")
	if children := slices.Clone(asList(node["children"])); children != nil {
		for i, child := range children {
			children[i] = withoutIDs(asObject(child))
		}
		node["children"] = children
	}
	if overrides := without(asObject(node["descendants"])); overrides != nil {
		for path, override := range overrides {
			overrides[path] = withoutIDs(asObject(override))
		}
		node["descendants"] = overrides
	}
	return node
}

func (p *plan) place(id, parent string, index int) {
	from := p.parents[id]
	p.children[from] = slices.DeleteFunc(p.children[from], func(child string) bool { return child == id })
	p.children[parent], p.parents[id] = slices.Insert(p.children[parent], index, id), parent
}

func (p *plan) removeIfGone(address string) error {
	old := p.before.at(address)
	switch {
	case p.after.parts[address] != nil || p.after.parts[old.parent] == nil:
	case !old.isOverride:
		p.premises = append(p.premises, premise{address: address, whole: true})
		p.add("", "Delete", p.name(address))
	case old.replacement != "" || old.whole["children"] != nil:
		return inexpressible("take back the nodes that override %s", address)
	default:
		p.update(address)
	}
	return nil
}

func (p *plan) add(binding, verb string, args ...string) {
	p.calls = append(p.calls, call{binding, verb, args})
}

// name returns the expression that stands for a part.
func (p *plan) name(address string) string {
	if address == root {
		return "document"
	}
	if binding, isNew := p.bindings[address]; isNew {
		return binding
	}
	return literal(address)
}

// literal spells a value as JavaScript, on one line.
func literal(value any) string {
	text, _ := json.Marshal(value, json.Deterministic(true), jsontext.EscapeForJS(true)) // every value was decoded from JSON
	return string(text)
}
