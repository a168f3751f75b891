package claudetest

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// Request is what the CLI sent.
type Request struct {
	// Body is the JSON as sent; its length is the request's size.
	Body []byte
	// Text is every string in the system prompt and the messages, tool results included, one a line.
	Text      string
	Model     string
	MaxTokens int
	// Tools are the names of the tools on offer, sorted.
	Tools []string

	number int
	stream bool
}

func parseRequest(body []byte) (Request, error) {
	var sent struct {
		Model     string `json:"model"`
		MaxTokens int    `json:"max_tokens"`
		Stream    bool   `json:"stream"`
		System    any    `json:"system"`
		Messages  any    `json:"messages"`
		Tools     []struct {
			Name string `json:"name"`
		} `json:"tools"`
	}
	err := json.Unmarshal(body, &sent)
	request := Request{Body: body, Model: sent.Model, MaxTokens: sent.MaxTokens, stream: sent.Stream}
	request.Text = strings.Join(stringsIn([]any{sent.System, sent.Messages}), "\n")
	for _, tool := range sent.Tools {
		request.Tools = append(request.Tools, tool.Name)
	}
	slices.Sort(request.Tools)
	return request, err
}

func stringsIn(value any) (found []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			found = append(found, stringsIn(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(found, stringsIn(value[key])...)
		}
	}
	return found
}
