package pencil

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/jsontree"
)

// object is a node, or any other JSON object.
type object = map[string]any

// root is the address of the document itself.
const root = ""

// document is a design, with its nodes by address: a node's id, or "instance/path" for an override.
type document struct {
	parts     map[string]*part
	variables object
	// order lists the addresses with parents first.
	order []string
}

// part is a node, or an override of a node inside an instance.
type part struct {
	whole object
	// properties are those of whole that hold no other parts.
	properties object
	parent     string
	children   []string
	// isOverride is true for a part that an instance has even when it states nothing for it.
	isOverride bool
	// replacement is the id of the node that an override puts in place of the component's.
	replacement string
}

func parseDocument(text []byte) (*document, error) {
	tree, err := jsontree.Parse(text)
	if err != nil {
		return nil, err
	}
	var whole object
	if err := json.Unmarshal(tree.Root.Raw(), &whole, jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, err
	}
	if _, ok := whole["children"].([]any); !ok {
		return nil, errors.New(`it has no "children" list`)
	}
	d := newDocument(whole)
	if len(d.parts) != len(d.order) {
		return nil, errors.New("two of its nodes have the same id")
	}
	return d, nil
}

func newDocument(whole object) *document {
	d := &document{parts: map[string]*part{}, variables: asObject(whole["variables"])}
	d.add(root, &part{whole: whole})
	return d
}

func (d *document) add(address string, p *part) {
	d.parts[address], d.order = p, append(d.order, address)
	p.properties = without(p.whole, "id", "children", "descendants")
	for _, item := range asList(p.whole["children"]) {
		if child := asObject(item); idOf(child) != "" {
			p.children = append(p.children, idOf(child))
			d.add(idOf(child), &part{whole: child, parent: address})
		}
	}
	overrides := asObject(p.whole["descendants"])
	for _, path := range slices.Sorted(maps.Keys(overrides)) {
		override, at := asObject(overrides[path]), address+"/"+path
		if override["type"] == nil || idOf(override) == "" {
			d.add(at, &part{whole: override, parent: address, isOverride: true})
			continue
		}
		d.add(at, &part{parent: address, isOverride: true, replacement: idOf(override)})
		d.add(idOf(override), &part{whole: override, parent: at})
	}
}

// at returns the part at an address, or an empty override if there is none.
func (d *document) at(address string) *part {
	if p := d.parts[address]; p != nil {
		return p
	}
	return &part{isOverride: true}
}

// screenOf returns the id of the top-level node that holds a part.
func (d *document) screenOf(address string) string {
	for d.at(address).parent != root {
		address = d.at(address).parent
	}
	return address
}

func asObject(value any) object {
	found, _ := value.(object)
	return found
}

func asList(value any) []any {
	found, _ := value.([]any)
	return found
}

func idOf(node object) string {
	id, _ := node["id"].(string)
	return id
}

func without(whole object, keys ...string) object {
	rest := maps.Clone(whole)
	for _, key := range keys {
		delete(rest, key)
	}
	return rest
}

// differingKeys returns, in order, the keys for which a and b have different values.
func differingKeys(a, b object) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return reflect.DeepEqual(a[key], b[key]) })
}

// walk visits every object within a value, parents first.
func walk(value any, visit func(object)) {
	for _, item := range asList(value) {
		walk(item, visit)
	}
	if found := asObject(value); found != nil {
		visit(found)
		for _, member := range found {
			walk(member, visit)
		}
	}
}
