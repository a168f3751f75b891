package pencil

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// readDepth is how many levels are asked for at once. What lies deeper is asked for again.
const readDepth = 64

// elided is what the server puts in place of what it leaves out.
const elided = "..."

// Read returns the design at the absolute path file as the editor has it, unsaved edits included.
// The same content gives the same bytes. The server tells nothing of imported libraries.
func (e *Editor) Read(ctx context.Context, file string) ([]byte, error) {
	if err := e.CanRead(); err != nil {
		return nil, err
	}
	whole, err := e.read(ctx, file, func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	whole["version"] = impliedVersion(whole)
	return json.Marshal(whole, json.Deterministic(true), jsontext.WithIndent("  "))
}

// read returns the editor's document. A top-level node that is not wanted has only its id.
func (e *Editor) read(ctx context.Context, file string, wanted func(id string) bool) (object, error) {
	if err := e.ensureOpen(ctx, file); err != nil {
		return nil, err
	}
	ids, err := e.dialect.screens(ctx, file)
	if err != nil {
		return nil, err
	}
	screens := make([]any, len(ids))
	for i, id := range ids {
		if screens[i] = (object{"id": id}); wanted(id) {
			if screens[i], err = e.readNode(ctx, file, id); err != nil {
				return nil, err
			}
		}
	}
	answer, err := e.dialect.variables(ctx, file)
	if err != nil {
		return nil, err
	}
	if answer["variables"] == nil && len(without(answer, "variables", "themes")) > 0 {
		return nil, errors.New("the Pencil server lists variables in a form that s2c does not know")
	}
	whole := object{"children": screens}
	for _, key := range []string{"themes", "variables"} {
		if len(asObject(answer[key])) > 0 {
			whole[key] = answer[key]
		}
	}
	return whole, nil
}

func (e *Editor) readNode(ctx context.Context, file, id string) (object, error) {
	node, err := e.dialect.node(ctx, file, id)
	if err != nil {
		return nil, err
	}
	if idOf(node) != id || isCutShort(node) {
		return nil, cutShort(id)
	}
	return node, e.complete(ctx, file, node)
}

// complete reads the children that were left out anywhere below a node.
func (e *Editor) complete(ctx context.Context, file string, node object) error {
	if isCutShort(node) {
		if idOf(node) == "" {
			return cutShort("an override")
		}
		fuller, err := e.readNode(ctx, file, idOf(node))
		clear(node)
		maps.Copy(node, fuller)
		return err
	}
	for _, part := range partsOf(node) {
		if err := e.complete(ctx, file, asObject(part)); err != nil {
			return err
		}
	}
	return nil
}

func partsOf(node object) []any {
	return slices.AppendSeq(slices.Clone(asList(node["children"])), maps.Values(asObject(node["descendants"])))
}

func isCutShort(node object) bool {
	_, noChildren := node["children"].(string)
	_, noOverrides := node["descendants"].(string)
	return noChildren || noOverrides || node["geometry"] == elided || slices.ContainsFunc(partsOf(node), func(part any) bool { return asObject(part) == nil })
}

func cutShort(subject string) error {
	return fmt.Errorf("the Pencil server gave only part of %s, so the design cannot be read", subject)
}

// impliedVersion returns a format version that spells strokes and icons as the nodes do.
func impliedVersion(whole object) string {
	version := "2.13"
	walk(whole, func(node object) {
		if stroke := asObject(node["stroke"]); node["type"] == "icon_font" || stroke != nil && stroke["type"] == nil {
			version = "2.11"
		}
	})
	return version
}
