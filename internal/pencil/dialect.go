package pencil

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// dialect is the tools of one period of the editor's releases.
type dialect interface {
	// needs returns the tools that reading takes, and those that writing takes besides.
	needs() (toRead, toWrite []string)
	screens(ctx context.Context, file string) (ids []string, err error)
	node(ctx context.Context, file, id string) (object, error)
	// variables returns an object with the members "variables" and "themes".
	variables(ctx context.Context, file string) (object, error)
	write(ctx context.Context, file string, calls []call, variables variableEdit) error
}

// script writes one call to a line, with each verb as spell gives it.
func script(calls []call, spell func(verb string) string) string {
	lines := make([]string, len(calls))
	for i, c := range calls {
		if lines[i] = spell(c.verb) + "(" + strings.Join(c.args, ",") + ")"; c.binding != "" {
			lines[i] = c.binding + "=" + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

func decode[T any](answer string, err error) (value T, _ error) {
	if err == nil && (answer == "null" || json.Unmarshal([]byte(answer), &value) != nil) {
		err = fmt.Errorf("the Pencil server's answer is cut short, or in a form that s2c does not know: %s", excerpt(answer))
	}
	return value, err
}

// executeDialect runs JavaScript. An error undoes the whole call.
type executeDialect struct{ *connection }

func (executeDialect) needs() (toRead, toWrite []string) { return []string{"execute"}, nil }

// evaluate returns the JSON of an expression, from among whatever else the server says.
func (d executeDialect) evaluate(ctx context.Context, file, expression string) (string, error) {
	const mark = "s2c-answer:"
	answer, err := d.call(ctx, "execute", file, object{"input": `Print("` + mark + `"+JSON.stringify(` + expression + `))`})
	for line := range strings.Lines(answer) {
		if printed, found := strings.CutPrefix(strings.TrimSpace(line), mark); found {
			return printed, err
		}
	}
	return answer, err
}

func (d executeDialect) screens(ctx context.Context, file string) ([]string, error) {
	return decode[[]string](d.evaluate(ctx, file, `(ids=>{Get((n,c)=>{c.skipChildren();ids.push(n.id)});return ids})([])`))
}

func (d executeDialect) node(ctx context.Context, file, id string) (object, error) {
	return decode[object](d.evaluate(ctx, file, fmt.Sprintf(`Get(%s,{depth:%d,includePathGeometry:true})`, literal(id), readDepth)))
}

func (d executeDialect) variables(ctx context.Context, file string) (object, error) {
	return decode[object](d.evaluate(ctx, file, `GetVariables()`))
}

func (d executeDialect) write(ctx context.Context, file string, calls []call, variables variableEdit) error {
	if len(variables.set) > 0 {
		calls = append([]call{{verb: "SetVariables", args: []string{literal(variables.set)}}}, calls...)
	}
	if variables.kept != nil {
		calls = append(calls, call{verb: "SetVariables", args: []string{literal(variables.kept), "true"}})
	}
	_, err := d.call(ctx, "execute", file, object{"input": script(calls, func(verb string) string { return verb })})
	return err
}

// batchDialect has a tool for each job, and knows the verbs by their initials.
type batchDialect struct{ *connection }

func (batchDialect) needs() (toRead, toWrite []string) {
	return []string{"batch_get", "get_variables"}, []string{"batch_design"}
}

func (d batchDialect) screens(ctx context.Context, file string) (ids []string, _ error) {
	nodes, err := decode[[]object](d.call(ctx, "batch_get", file, object{"readDepth": 0}))
	for _, node := range nodes {
		ids = append(ids, idOf(node))
	}
	return ids, err
}

func (d batchDialect) node(ctx context.Context, file, id string) (object, error) {
	nodes, err := decode[[]object](d.call(ctx, "batch_get", file, object{"nodeIds": []string{id}, "readDepth": readDepth, "includePathGeometry": true}))
	if err != nil || len(nodes) == 0 {
		return nil, err
	}
	return nodes[0], nil
}

func (d batchDialect) variables(ctx context.Context, file string) (object, error) {
	return decode[object](d.call(ctx, "get_variables", file, object{}))
}

func (d batchDialect) write(ctx context.Context, file string, calls []call, variables variableEdit) error {
	if len(variables.set) > 0 || variables.kept != nil {
		if err := d.ensureOffers("set_variables"); err != nil {
			return err
		}
	}
	if len(variables.set) > 0 {
		if err := d.setVariables(ctx, file, variables.set, false); err != nil {
			return err
		}
	}
	err := d.design(ctx, file, calls)
	switch {
	case err != nil && len(variables.set) > 0:
		return errors.Join(err, d.setVariables(context.WithoutCancel(ctx), file, variables.original, true))
	case err == nil && variables.kept != nil:
		return d.setVariables(ctx, file, variables.kept, true)
	default:
		return err
	}
}

func (d batchDialect) design(ctx context.Context, file string, calls []call) error {
	if len(calls) == 0 {
		return nil
	}
	parameter := "input"
	if d.takes("batch_design", "operations") {
		parameter = "operations"
	}
	_, err := d.call(ctx, "batch_design", file, object{parameter: script(calls, func(verb string) string { return verb[:1] })})
	return err
}

func (d batchDialect) setVariables(ctx context.Context, file string, variables object, replace bool) error {
	_, err := d.call(ctx, "set_variables", file, object{"variables": jsontext.Value(literal(variables)), "replace": replace})
	return err
}
