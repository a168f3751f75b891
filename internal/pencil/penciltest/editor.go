package penciltest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

type object = map[string]any

// documentID is what a script's `document` stands for.
const documentID = "document"

// editor is the open document and the operations on it.
type editor struct {
	options
	root object
	// vm runs the current script.
	vm *goja.Runtime
}

func childrenOf(node object) []any {
	children, _ := node["children"].([]any)
	return children
}

// member returns the object at a key, which it makes if need be.
func member(node object, key string) object {
	if node[key] == nil {
		node[key] = object{}
	}
	return node[key].(object)
}

// visit calls see with each node or override below parent.
func visit(parent object, see func(node, parent object)) {
	overrides, _ := parent["descendants"].(object)
	for _, node := range slices.AppendSeq(slices.Clone(childrenOf(parent)), maps.Values(overrides)) {
		see(node.(object), parent)
		visit(node.(object), see)
	}
}

// find returns the node with an id, or the override at "instance/path".
func (e *editor) find(address string) (node, parent object, err error) {
	if address == documentID {
		return e.root, nil, nil
	}
	id, path, isOverride := strings.Cut(address, "/")
	visit(e.root, func(candidate, holder object) {
		if candidate["id"] == id {
			node, parent = candidate, holder
		}
	})
	switch {
	case node == nil:
		return nil, nil, fmt.Errorf("no node has the id %s", id)
	case isOverride:
		return member(member(node, "descendants"), path), node, nil
	default:
		return node, parent, nil
	}
}

func (e *editor) get(id string, depth int, withGeometry bool) (object, error) {
	node, _, err := e.find(id)
	node = clone(node)
	elide(node, min(depth, e.depth), withGeometry)
	return node, err
}

func elide(node object, depth int, withGeometry bool) {
	if node["geometry"] != nil && !withGeometry {
		node["geometry"] = "..."
	}
	if depth == 0 && len(childrenOf(node)) > 0 {
		node["children"] = "..."
	}
	for _, child := range childrenOf(node) {
		elide(child.(object), depth-1, withGeometry)
	}
}

func (e *editor) insert(parentID string, node object) (string, error) {
	parent, _, err := e.find(parentID)
	if err != nil {
		return "", err
	}
	parent["children"] = append(childrenOf(parent), node)
	visit(object{"children": []any{node}}, func(added, _ object) {
		if added["type"] != nil {
			added["id"] = e.freshID()
		}
	})
	return node["id"].(string), nil
}

func (e *editor) freshID() string {
	for n := 1; ; n++ {
		if _, _, err := e.find(fmt.Sprintf("ed%03d", n)); err != nil {
			return fmt.Sprintf("ed%03d", n)
		}
	}
}

func (e *editor) update(address string, properties object) error {
	if e.fault == "refuse-edits" {
		return errors.New("the property is not valid")
	}
	node, instance, err := e.find(address)
	if err != nil {
		return err
	}
	for key, value := range properties {
		if value != nil {
			node[key] = value
		} else if e.fault != "keep-properties" {
			delete(node, key)
		}
	}
	if _, path, _ := strings.Cut(address, "/"); len(node) == 0 {
		if delete(member(instance, "descendants"), path); len(member(instance, "descendants")) == 0 {
			delete(instance, "descendants")
		}
	}
	return nil
}

func (e *editor) remove(id string) (object, error) {
	node, parent, err := e.find(id)
	if err != nil {
		return nil, err
	}
	parent["children"] = slices.DeleteFunc(childrenOf(parent), func(child any) bool { return child.(object)["id"] == id })
	if len(childrenOf(parent)) == 0 && parent["type"] != nil {
		delete(parent, "children")
	}
	return node, nil
}

func (e *editor) move(id, parentID string, index int) error {
	node, err := e.remove(id)
	if err != nil {
		return err
	}
	parent, _, err := e.find(parentID)
	if err != nil {
		return err
	}
	if index > len(childrenOf(parent)) {
		return fmt.Errorf("%s has no place %d", parentID, index)
	}
	parent["children"] = slices.Insert(childrenOf(parent), index, any(node))
	return nil
}

func (e *editor) getVariables() object {
	return clone(object{"variables": e.root["variables"], "themes": e.root["themes"]})
}

func (e *editor) setVariables(variables object, replace bool) {
	if replace {
		delete(e.root, "variables")
	}
	maps.Copy(member(e.root, "variables"), variables)
}
