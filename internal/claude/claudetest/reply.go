package claudetest

import (
	"fmt"
	"net/http"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Reply is the answer to one request. Unless [Reply.Using] says otherwise, it uses 1000 tokens in and 100 out.
type Reply struct {
	// content is the tool's input, or prose if there is no tool.
	tool, content string
	stop          string
	in, out       int
	status        int
	cut, always   bool
	gate          *Gate
}

// Prose is plain text that ends the turn.
func Prose(text string) Reply { return Reply{content: text, stop: "end_turn", in: 1000, out: 100} }

// Tool calls a tool, such as Read, Edit or Write. A file_path may be relative to the agent's folder.
func Tool(name, inputJSON string) Reply {
	reply := Prose(inputJSON)
	reply.tool, reply.stop = name, "tool_use"
	return reply
}

// Structured is the answer to a call with a schema.
func Structured(answerJSON string) Reply { return Tool("StructuredOutput", answerJSON) }

// Status is an HTTP error.
func Status(code int) Reply { return Reply{status: code} }

// Cut drops the connection in the middle of a reply. The CLI then asks again without streaming.
func Cut() Reply {
	reply := Prose("This reply is never fini")
	reply.cut = true
	return reply
}

// Hang never answers.
func Hang() Reply { return Reply{}.Behind(NewGate()) }

// Using sets the tokens that the reply reports, from which the CLI works out the cost.
func (r Reply) Using(inputTokens, outputTokens int) Reply {
	r.in, r.out = inputTokens, outputTokens
	return r
}

// Truncated makes the reply stop at the request's max_tokens.
func (r Reply) Truncated() Reply {
	r.stop = "max_tokens"
	return r
}

// Always makes this the reply to every request from its turn on. For a few, use [slices.Repeat].
func (r Reply) Always() Reply {
	r.always = true
	return r
}

// Behind holds the reply until the gate opens.
func (r Reply) Behind(gate *Gate) Reply {
	r.gate = gate
	return r
}

// Gate holds a reply, so that a test can act while the model is at work.
type Gate struct {
	// Reached is closed when the request has come, and Abandoned when its sender has hung up.
	Reached, Abandoned <-chan struct{}
	// Open lets the reply go.
	Open func()

	open           <-chan struct{}
	reach, abandon func()
}

// NewGate returns a closed gate.
func NewGate() *Gate {
	var g Gate
	g.Reached, g.reach = signal()
	g.Abandoned, g.abandon = signal()
	g.open, g.Open = signal()
	return &g
}

func signal() (<-chan struct{}, func()) {
	fired := make(chan struct{})
	return fired, sync.OnceFunc(func() { close(fired) })
}

type object = map[string]any

var errorTypes = map[int]string{
	400: "invalid_request_error", 401: "authentication_error", 403: "permission_error",
	404: "not_found_error", 429: "rate_limit_error", 500: "api_error", 529: "overloaded_error",
}

// send ignores write errors: the CLI may have been stopped, and the test sees that for itself.
func (r Reply) send(w http.ResponseWriter, request Request) {
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.status != 0:
		w.WriteHeader(r.status)
		_ = json.MarshalWrite(w, object{"type": "error", "error": object{"type": errorTypes[r.status], "message": "scripted failure"}})
	case request.stream:
		r.stream(w, request)
	case r.cut:
		panic(http.ErrAbortHandler)
	default:
		message := r.message(request, r.out, r.block(request, r.content, r.content))
		message["stop_reason"] = r.stop
		_ = json.MarshalWrite(w, message)
	}
}

func (r Reply) stream(w http.ResponseWriter, request Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	emit := func(kind string, event object) {
		event["type"] = kind
		data, _ := json.Marshal(event)
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, data)
		_ = http.NewResponseController(w).Flush()
	}
	delta := object{"type": "text_delta", "text": r.content}
	if r.tool != "" {
		delta = object{"type": "input_json_delta", "partial_json": r.content}
	}
	emit("message_start", object{"message": r.message(request, 1)})
	emit("content_block_start", object{"index": 0, "content_block": r.block(request, "", "{}")})
	emit("content_block_delta", object{"index": 0, "delta": delta})
	if r.cut {
		panic(http.ErrAbortHandler)
	}
	emit("content_block_stop", object{"index": 0})
	emit("message_delta", object{"delta": object{"stop_reason": r.stop}, "usage": object{"output_tokens": r.out}})
	emit("message_stop", object{})
}

func (r Reply) message(request Request, outputTokens int, content ...object) object {
	return object{
		"id": fmt.Sprint("msg_", request.number), "type": "message", "role": "assistant", "model": request.Model,
		"content": content, "usage": object{"input_tokens": r.in, "output_tokens": outputTokens},
	}
}

func (r Reply) block(request Request, text, input string) object {
	if r.tool == "" {
		return object{"type": "text", "text": text}
	}
	return object{"type": "tool_use", "id": fmt.Sprint("toolu_", request.number), "name": r.tool, "input": jsontext.Value(input)}
}
