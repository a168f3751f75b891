package claudetest

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync"
)

// Key is the made-up API key in [API.Env].
const Key = "sk-ant-made-up-for-tests"

// API is a Messages API that answers each request with the next reply of its script.
type API struct {
	server *httptest.Server
	closed chan struct{}
	close  sync.Once

	mu       sync.Mutex
	script   []Reply
	requests []Request
	err      error
}

// NewAPI starts an API on loopback.
func NewAPI(replies ...Reply) *API {
	a := &API{script: slices.Clone(replies), closed: make(chan struct{})}
	a.server = httptest.NewServer(http.HandlerFunc(a.serve))
	return a
}

// Close stops the API, and drops the replies that it holds.
func (a *API) Close() {
	a.close.Do(func() { close(a.closed) })
	a.server.Close()
}

// Env returns a whole environment in which s2c finds the CLI at cliPath, and the CLI finds
// this API and nothing of the user's. It makes no retries. Append to it to override a variable.
func (a *API) Env(cliPath, home string) []string {
	return []string{
		"PATH=/usr/bin:/bin",
		"HOME=" + home,
		"USERPROFILE=" + home,
		"SYSTEMROOT=" + os.Getenv("SYSTEMROOT"),
		"S2C_CLAUDE=" + cliPath,
		"ANTHROPIC_BASE_URL=" + a.server.URL,
		"ANTHROPIC_API_KEY=" + Key,
		"CLAUDE_CODE_MAX_RETRIES=0",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1",
		"DISABLE_TELEMETRY=1",
	}
}

// Script adds replies to the end of the script.
func (a *API) Script(replies ...Reply) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.script = append(a.script, replies...)
}

// Requests returns the requests so far.
func (a *API) Requests() []Request {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.requests)
}

// Err reports the requests that had no scripted reply, or could not be read.
func (a *API) Err() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.err
}

func (a *API) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/v1/messages" {
		http.NotFound(w, r)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The CLI was stopped while it was sending.
	}
	request, reply := a.next(body)
	if gate := reply.gate; gate != nil {
		gate.reach()
		select {
		case <-gate.open:
		case <-r.Context().Done():
			gate.abandon()
			return
		case <-a.closed:
			return
		}
	}
	reply.send(w, request)
}

// next records a request and takes its reply from the script.
func (a *API) next(body []byte) (Request, Reply) {
	a.mu.Lock()
	defer a.mu.Unlock()
	request, err := parseRequest(body)
	request.number = len(a.requests) + 1
	a.requests = append(a.requests, request)
	if err == nil && len(a.script) == 0 {
		err = errors.New("no reply is scripted")
	}
	if err != nil {
		a.err = errors.Join(a.err, fmt.Errorf("request %d to the scripted API: %w", request.number, err))
		return request, Status(http.StatusBadRequest)
	}
	reply := a.script[0]
	if !reply.always {
		a.script = a.script[1:]
	}
	return request, reply
}
