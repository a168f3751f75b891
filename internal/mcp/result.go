package mcp

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"

	"s2c/state"
)

// mostBytes keeps a result within what clients hand to their model whole.
const mostBytes = 50_000

// limit is the most items that a list keeps, and the most characters that a string does.
type limit struct{ items, characters int }

// limits are tried in turn. None cuts a list of four, which may be one value, such as a padding.
var limits = []limit{{200, 20_000}, {100, 20_000}, {50, 20_000}, {25, 10_000}, {10, 10_000}, {4, 4000}, {4, 200}}

// toResult gives a value in the CLI's JSON, both structured and as text. An error is the tool's, for the agent to read.
func toResult(value any, err error) (*mcp.CallToolResult, error) {
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	text, err := json.Marshal(value, state.Lenient())
	if err == nil && len(text) > mostBytes {
		text, err = shorten(text)
	}
	return mcp.NewToolResultStructured(jsontext.Value(text), string(text)), err
}

// shorten cuts an object's lists and strings until it fits, and counts under "omitted" what each key lost.
func shorten(whole []byte) (text []byte, err error) {
	for _, most := range limits {
		var result map[string]any
		if err := json.Unmarshal(whole, &result); err != nil {
			return nil, err
		}
		omitted := map[string]int{}
		most.cut("", result, omitted)
		result["omitted"] = omitted
		if text, err = json.Marshal(result, json.Deterministic(true)); len(text) <= mostBytes {
			break
		}
	}
	return text, err
}

func (most limit) cut(key string, value any, omitted map[string]int) any {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			value[key] = most.cut(key, member, omitted)
		}
	case []any:
		if len(value) > most.items {
			omitted[key] += len(value) - most.items
			value = value[:most.items]
		}
		for i, item := range value {
			value[i] = most.cut(key, item, omitted)
		}
		return value
	case string:
		if characters := []rune(value); len(characters) > most.characters {
			omitted[key] += len(characters) - most.characters
			return fmt.Sprintf("%s… [cut short]", string(characters[:most.characters]))
		}
	}
	return value
}

func offsetParameter() mcp.ToolOption {
	return mcp.WithInteger("offset", mcp.Min(0), mcp.Description(`How many to skip, to go on from an answer that "omitted" some.`))
}

func fromOffset[T any](items []T, call mcp.CallToolRequest) []T {
	return items[min(max(0, call.GetInt("offset", 0)), len(items)):]
}
