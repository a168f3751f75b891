package penciltest

import (
	"context"
	"errors"
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func (e *editor) server() *server.MCPServer {
	s := server.NewMCPServer("pencil", "0", server.WithInputSchemaValidation(), server.WithStrictInputSchemaDefault())
	add := func(name string, answer func(mcp.CallToolRequest) (string, error), parameters ...mcp.ToolOption) {
		if name != e.hidden {
			s.AddTool(mcp.NewTool(name, parameters...), e.handler(answer))
		}
	}
	state := func(mcp.CallToolRequest) (string, error) { return "## Active editor\n- `" + e.document + "`\n", nil }
	schema, file := mcp.WithBoolean("include_schema", mcp.Required()), mcp.WithString("filePath", mcp.Required())
	if e.dialect == "execute" {
		add("get_app_state", state, schema)
		add("execute", func(r mcp.CallToolRequest) (string, error) { return e.execute(r.GetString("input", "")) }, mcp.WithString("input", mcp.Required()))
		return s
	}
	operations := map[string]string{"batch": "operations", "batch-input": "input"}[e.dialect]
	add("get_editor_state", state, schema)
	add("batch_get", e.batchGet, file, mcp.WithArray("nodeIds"), mcp.WithNumber("readDepth"), mcp.WithBoolean("includePathGeometry"))
	add("batch_design", func(r mcp.CallToolRequest) (string, error) {
		return "OK", e.run(r.GetString(operations, ""), object{"I": e.insert, "U": e.update, "M": e.move, "D": e.remove})
	}, file, mcp.WithString(operations, mcp.Required()))
	add("get_variables", func(mcp.CallToolRequest) (string, error) { return string(encode(e.getVariables())), nil }, file)
	add("set_variables", func(r mcp.CallToolRequest) (string, error) {
		e.setVariables(member(r.GetArguments(), "variables"), r.GetBool("replace", false))
		return "OK", nil
	}, file, mcp.WithObject("variables", mcp.Required()), mcp.WithBoolean("replace"))
	return s
}

// handler records a call, and makes it all or nothing.
func (e *editor) handler(answer func(mcp.CallToolRequest) (string, error)) server.ToolHandlerFunc {
	return func(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if err := e.record(request.Params.Name, request.GetArguments()); err != nil {
			return nil, err
		}
		if e.fault == "no-editor" {
			return mcp.NewToolResultError("transport not connected to app: desktop"), nil
		}
		before := clone(e.root)
		text, err := answer(request)
		if err != nil {
			e.root = before
			return mcp.NewToolResultError(err.Error()), nil
		}
		if e.fault == "cut-answers" && len(text) > 200 && !strings.HasSuffix(request.Params.Name, "_state") {
			text = text[:200]
		}
		if e.root = clone(e.root); !reflect.DeepEqual(e.root, before) {
			err = e.keepUnsaved()
		}
		return mcp.NewToolResultText(text), err
	}
}

func (e *editor) batchGet(request mcp.CallToolRequest) (string, error) {
	var screens []string
	for _, screen := range childrenOf(e.root) {
		screens = append(screens, screen.(object)["id"].(string))
	}
	var nodes []object
	for _, id := range request.GetStringSlice("nodeIds", screens) {
		node, err := e.get(id, request.GetInt("readDepth", 1), request.GetBool("includePathGeometry", false))
		if err != nil {
			return "", err
		}
		nodes = append(nodes, node)
	}
	return string(encode(nodes)), nil
}

func (e *editor) execute(input string) (string, error) {
	answer := "OK\n## Print output\n"
	err := e.run(input, object{
		"Insert": e.insert, "Update": e.update, "Move": e.move, "Delete": e.remove, "Get": e.getOrVisit,
		"GetVariables": e.getVariables, "SetVariables": e.setVariables,
		"Print": func(line string) { answer += line + "\n" },
	})
	return answer, err
}

// getOrVisit takes an id, or a function to call with each node.
func (e *editor) getOrVisit(target goja.Value, options object) (object, error) {
	see, isVisitor := goja.AssertFunction(target)
	if !isVisitor {
		depth, _ := options["depth"].(int64)
		return e.get(target.String(), int(depth), options["includePathGeometry"] == true)
	}
	var descend func(parent object) error
	descend = func(parent object) (err error) {
		for _, child := range childrenOf(parent) {
			skipped := false
			_, seeErr := see(goja.Undefined(), e.vm.ToValue(child), e.vm.ToValue(object{"skipChildren": func() { skipped = true }}))
			if err = errors.Join(err, seeErr); !skipped {
				err = errors.Join(err, descend(child.(object)))
			}
		}
		return err
	}
	return nil, descend(e.root)
}

func (e *editor) run(script string, globals object) error {
	e.vm, globals["document"] = goja.New(), documentID
	for name, value := range globals {
		if err := e.vm.Set(name, value); err != nil {
			return err
		}
	}
	_, err := e.vm.RunString(script)
	return err
}
