package preview

import (
	"slices"
	"strings"
	"sync"

	"s2c/internal/lazy"
	"s2c/internal/prose"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json"
)

// maxErrors bounds what a page that logs in a loop can make us keep.
const maxErrors = 100

var (
	addressPattern = lazy.Regexp(`\b(?:https?|wss?)://[^\s'"]+`)
	placeholder    = lazy.Regexp(`%[sdifoOc]`)
	// incidental is what differs between two runs of one error: its stack, and the version that Vite gives a module.
	incidental = lazy.Regexp(`(?s)\n\s+at .*|\?[vt]=\w+`)
)

// traffic is what a tab has asked for and complained of.
type traffic struct {
	// host is left out of errors, as each server has another port.
	host string

	mu      sync.Mutex
	pending map[network.RequestID]bool
	errors  []string
	blocked []string
}

func (t *traffic) hear(event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		t.pending[e.RequestID] = true
		t.noteIfRemote(e.Request.URL)
	case *network.EventWebSocketCreated:
		t.noteIfRemote(e.URL)
	case *network.EventResponseReceived: // A stream never finishes.
		delete(t.pending, e.RequestID)
	case *network.EventLoadingFailed:
		delete(t.pending, e.RequestID)
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			t.addError("console error: " + formatted(e.Args))
		}
	case *runtime.EventExceptionThrown:
		t.addError("uncaught " + spelt(e.ExceptionDetails.Exception))
	case *log.EventEntryAdded:
		t.hearEntry(e.Entry)
	}
}

// hearEntry takes the browser's own errors, but for those that we cause and the icon that it asks for unbidden.
func (t *traffic) hearEntry(entry *log.Entry) {
	text := entry.Text
	if entry.Source == "network" && entry.NetworkRequestID != "" {
		text += " " + entry.URL
	}
	isBlocked := entry.Source == "network" && remoteHost(addressPattern().FindString(text)) != ""
	if entry.Level == "error" && !isBlocked && !strings.HasSuffix(entry.URL, "/favicon.ico") {
		t.addError(text)
	}
}

func (t *traffic) noteIfRemote(address string) {
	if host := remoteHost(address); host != "" && !slices.Contains(t.blocked, host) {
		t.blocked = append(t.blocked, host)
	}
}

func (t *traffic) addError(text string) {
	text = strings.NewReplacer("http://"+t.host, "", t.host, "").Replace(incidental().ReplaceAllString(text, ""))
	if text = prose.Line(text); len(t.errors) < maxErrors && !slices.Contains(t.errors, text) {
		t.errors = append(t.errors, text)
	}
}

func (t *traffic) isQuiet() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.pending) == 0
}

func (t *traffic) complaints() (errors, notes []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.blocked) > 0 {
		notes = []string{"nothing was loaded from " + strings.Join(slices.Sorted(slices.Values(t.blocked)), ", ") + ", as pages reach only this machine"}
	}
	return slices.Clone(t.errors), notes
}

// formatted joins the arguments of a call as the console does.
func formatted(args []*runtime.RemoteObject) string {
	if len(args) == 0 {
		return ""
	}
	format, rest := spelt(args[0]), args[1:]
	text := placeholder().ReplaceAllStringFunc(format, func(mark string) (value string) {
		if len(rest) == 0 {
			return mark
		}
		if mark != "%c" {
			value = spelt(rest[0])
		}
		rest = rest[1:]
		return value
	})
	for _, arg := range rest {
		text += " " + spelt(arg)
	}
	return text
}

func spelt(value *runtime.RemoteObject) (text string) {
	switch {
	case value == nil:
		return "error"
	case value.Description != "":
		return value.Description
	case json.Unmarshal(value.Value, &text) != nil:
		return string(value.Value)
	}
	return text
}
