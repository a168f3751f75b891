package pen

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/style"
)

// OperationsSchema is the JSON schema of [Operations].
const OperationsSchema = `{"type":"object","required":["operations"],"properties":{"note":{"type":"string"},` +
	`"operations":{"type":"array","items":{"type":"object","required":["op","node"],"properties":{` +
	`"op":{"enum":["set","insert","move","delete"]},"node":{"type":"string"},"parent":{"type":"string"},"after":{"type":"string"},` +
	`"type":{"enum":["frame","rectangle","ellipse","text","icon"]},"name":{"type":"string"},"properties":{"type":"object"}}}}}}`

// Operations are edits to a design, told as plain data.
type Operations struct {
	Operations []Operation `json:"operations"`
	Note       string      `json:"note"`
}

// Operation is one edit to a node.
type Operation struct {
	Op string `json:"op"`
	// Node is an ID. An insertion makes one up, by which later operations can name the new node.
	Node   string `json:"node"`
	Parent string `json:"parent"`
	// After is the sibling to follow: "" for the first place, and nil for the last.
	After      *string                  `json:"after"`
	Type       string                   `json:"type"`
	Name       string                   `json:"name"`
	Properties map[element.Property]any `json:"properties"`
}

// Apply makes the operations in the design at file, all or none.
func (o Operations) Apply(file string, read edit.Reader) ([]edit.Write, error) {
	if len(o.Operations) == 0 {
		return nil, errors.New(cmp.Or(o.Note, "there are no operations"))
	}
	w := operator{file: file, read: read, draft: edit.Draft{}, created: map[string]string{}}
	if err := w.patch(nil, nil); err != nil {
		return nil, err
	}
	for i, operation := range o.Operations {
		if err := w.apply(operation); err != nil {
			return nil, fmt.Errorf("operation %d (%s %q): %w", i+1, operation.Op, operation.Node, err)
		}
	}
	return w.draft.Writes(), nil
}

type operator struct {
	*Document
	file    string
	read    edit.Reader
	draft   edit.Draft
	created map[string]string
}

func (w *operator) patch(patch edit.Patch, err error) error {
	if err = cmp.Or(err, w.draft.Apply(patch, w.read)); err == nil {
		w.Document, err = Open(w.file, w.draft.Over(w.read), w.Document)
	}
	return err
}

func (w *operator) find(name string) (*element.Element, error) {
	if e := w.Element(cmp.Or(w.created[name], name)); e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("the design has no node %q", name)
}

func (w *operator) apply(o Operation) error {
	if o.Op == "insert" {
		return w.insert(o)
	}
	node, err := w.find(o.Node)
	switch {
	case err != nil:
		return err
	case o.Op == "delete":
		return w.patch(w.Delete(node.ID))
	case o.Op == "move":
		parent, after, err := w.place(o, node.ID)
		if err != nil {
			return err
		}
		return w.patch(w.Move(node.ID, parent, after))
	case o.Op == "set":
		return w.set(node.ID, o.Properties)
	default:
		return errors.New("there is no such operation")
	}
}

func (w *operator) place(o Operation, moved string) (parent, after string, err error) {
	holder, err := w.find(o.Parent)
	if err != nil {
		return "", "", err
	}
	if o.After != nil {
		return holder.ID, cmp.Or(w.created[*o.After], *o.After), nil
	}
	for _, id := range holder.ChildIDs() {
		if id != moved {
			after = id
		}
	}
	return holder.ID, after, nil
}

func (w *operator) insert(o Operation) error {
	if _, err := w.find(o.Node); err == nil {
		return errors.New("a node has that name already; make up another")
	}
	parent, after, err := w.place(o, "")
	if err != nil {
		return err
	}
	kind := cmp.Or(map[string]element.Kind{"text": element.KindText, "icon": element.KindIcon}[o.Type], element.KindBox)
	node := &element.Element{Kind: kind, Name: o.Name, Props: map[element.Property]element.Value{Shape: element.Opaque(o.Type)}}
	for property, plain := range o.Properties {
		if keyOf(property, cmp.Or(o.Type, "frame")) == "" {
			return fmt.Errorf("a %s has no %s", cmp.Or(o.Type, "frame"), property)
		}
		if node.Props[property], err = w.valueOf(property, plain); err != nil {
			return err
		}
	}
	patch, id, err := w.Insert(parent, after, node, o.Node)
	w.created[o.Node] = id
	return w.patch(patch, err)
}

// set goes by name, which puts a stroke before its width.
func (w *operator) set(id string, properties map[element.Property]any) error {
	for _, property := range slices.Sorted(maps.Keys(properties)) {
		value, err := w.valueOf(property, properties[property])
		if err == nil {
			err = w.patch(w.SetProperty(id, property, value))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// valueOf reads a value as [element.Value.Plain] gives it, or a reference such as "$primary".
func (w *operator) valueOf(property element.Property, plain any) (element.Value, error) {
	switch plain := plain.(type) {
	case nil:
		return element.Value{}, nil
	case bool:
		return element.Text(strconv.FormatBool(plain)), nil
	case float64:
		return element.Number(plain), nil
	case string:
		return w.valueOfText(property, plain)
	case []any:
		var sides [4]float64
		isNumber := len(plain) == 2 || len(plain) == 4
		for i := 0; isNumber && i < len(sides); i++ {
			sides[i], isNumber = plain[i%len(plain)].(float64)
		}
		if isNumber {
			return element.Sides(sides), nil
		}
	}
	return element.Value{}, fmt.Errorf("its %s has to be a string, a number or four numbers", property)
}

func (w *operator) valueOfText(property element.Property, text string) (element.Value, error) {
	if property == element.Content {
		return element.Text(text), nil
	}
	if name, ok := strings.CutPrefix(text, "$"); ok {
		value := w.Tokens().Value(name, "")
		if value.Ref = name; !fits(property, value) {
			return value, fmt.Errorf("the design has no variable %q that can be a %s", name, property)
		}
		return value, nil
	}
	if color, ok := style.ParseColor(text); ok && fits(property, color) && !fits(property, element.Text(text)) {
		return color, nil
	}
	return element.Text(text), nil
}
