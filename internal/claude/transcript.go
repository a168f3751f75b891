package claude

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
)

// lenient takes JSON as JavaScript does.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// event is one line of the CLI's output.
type event struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`

	// An assistant event with an Error is the CLI's own account of a failure.
	Error   string `json:"error"`
	Message struct {
		Content []struct {
			Text  string         `json:"text"`
			Name  string         `json:"name"`
			Input jsontext.Value `json:"input"`
		} `json:"content"`
	} `json:"message"`

	// A result's subtype is "success" for most failures; only IsError tells.
	IsError    bool           `json:"is_error"`
	Status     int            `json:"api_error_status"`
	StopReason string         `json:"stop_reason"`
	Result     string         `json:"result"`
	Errors     []string       `json:"errors"`
	Output     jsontext.Value `json:"structured_output"`
	CostUsd    float64        `json:"total_cost_usd"`
	// ModelUsage, unlike usage, includes a reply that was dropped at the budget.
	ModelUsage map[string]struct {
		Input      int `json:"inputTokens"`
		CacheRead  int `json:"cacheReadInputTokens"`
		CacheWrite int `json:"cacheCreationInputTokens"`
		Output     int `json:"outputTokens"`
	} `json:"modelUsage"`
}

// transcript is what matters in the CLI's events.
type transcript struct {
	// started is true if the CLI got far enough to make a request.
	started bool
	// prose and answer are the model's last text and last try at a structured answer.
	prose  string
	answer jsontext.Value
	// fault is the CLI's name for what went wrong, and detail its words, redacted.
	fault, detail string
	result        *event
}

func readTranscript(stdout []byte, redact func(string) string) (t transcript) {
	for line := range bytes.Lines(stdout) {
		var e event
		if json.Unmarshal(line, &e, lenient) != nil {
			continue // An event of another shape, or one that was cut off.
		}
		t.started = true
		switch {
		case e.Type == "result":
			t.result, t.detail = &e, redact(cmp.Or(e.Result, strings.Join(e.Errors, "; "), e.Subtype))
		case e.Type == "assistant" && e.Error != "":
			t.fault = e.Error
		case e.Type == "assistant":
			for _, block := range e.Message.Content {
				if t.prose = cmp.Or(block.Text, t.prose); block.Name == "StructuredOutput" {
					t.answer = block.Input
				}
			}
		}
	}
	return t
}

func (t transcript) reply(call Call, model string) (Reply, error) {
	result := t.result
	reply := Reply{Text: t.prose, Output: result.Output, Usage: Usage{CostUsd: result.CostUsd}}
	for _, used := range result.ModelUsage {
		reply.InputTokens += used.Input + used.CacheRead + used.CacheWrite
		reply.OutputTokens += used.Output
	}
	outOfTurns, outOfMoney := result.Subtype == "error_max_turns", result.Subtype == "error_max_budget_usd"
	switch {
	case call.agent() && outOfTurns:
		return reply, fmt.Errorf("%w after %d turns; sync fewer changes at a time", ErrCutShort, agentTurns)
	case call.agent() && outOfMoney:
		return reply, fmt.Errorf("%w by the budget, at $%.2f; raise maxBudgetUsd or maxDailyUsd", ErrCutShort, reply.CostUsd)
	case outOfMoney && fits(t.answer, call.Schema):
		// The CLI drops the reply that reaches the budget, although it was paid for.
		reply.Output = t.answer
	case outOfMoney && (call.Schema != "" || result.StopReason == "max_tokens"):
		return reply, fmt.Errorf("the budget ran out at $%.2f, before the model had answered; raise maxBudgetUsd or maxDailyUsd", reply.CostUsd)
	case result.IsError && !outOfTurns && !outOfMoney:
		return reply, t.failure(model, reply.Usage)
	}
	if reply.Output == nil && t.answer != nil {
		reply.Text = string(t.answer)
	}
	return reply, nil
}

// fits reports whether answer is whole and matches schema, which the CLI had no chance to check.
func fits(answer jsontext.Value, schema string) bool {
	var parsed jsonschema.Schema
	var value map[string]any
	if json.Unmarshal([]byte(schema), &parsed) != nil || json.Unmarshal(answer, &value) != nil || value["__unparsedToolInput"] != nil {
		return false
	}
	resolved, err := parsed.Resolve(nil)
	return err == nil && resolved.Validate(value) == nil
}

func (t transcript) failure(model string, used Usage) error {
	switch status := t.result.Status; {
	case status == 0 && t.fault == "authentication_failed" && used == Usage{}:
		return errLoggedOut
	case status == http.StatusUnauthorized:
		return errors.New("the API rejected the Claude CLI's login (401); run `claude auth login`, or correct ANTHROPIC_API_KEY")
	case status == http.StatusNotFound:
		return fmt.Errorf("the model %q does not exist, or this account cannot use it (404); correct the model setting", model)
	case status == http.StatusTooManyRequests:
		return fmt.Errorf("the account has reached a rate or usage limit (%s); try again later", t.detail)
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("the API is overloaded or down (%d); try again later", status)
	case status != 0:
		return fmt.Errorf("the API refused the request (%s); check the account and the model setting", t.detail)
	case t.fault == "max_output_tokens":
		return errors.New("the model's reply was too long; sync fewer changes at a time, or raise maxBudgetUsd")
	case t.fault == "server_error":
		return fmt.Errorf("the connection to the API failed (%s); check the network and try again", t.detail)
	}
	return fmt.Errorf("the Claude CLI failed (%s); run `s2c doctor`", t.detail)
}
