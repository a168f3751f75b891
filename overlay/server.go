package overlay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"

	"s2c/internal/element"
	"s2c/internal/prose"
	"s2c/overlay/queue"
)

const pingEvery = 20 * time.Second

func (o *Overlay) handler() http.Handler {
	api := http.NewServeMux()
	api.HandleFunc("GET /__s2c/events", o.streamEvents)
	for name, handler := range map[string]http.Handler{
		"queue": route(o.enqueue), "state": route(o.state), "theme": route(o.theme), "locate": route(o.locate),
		"verify": route(o.verify), "undo": route(o.undo), "apply": route(o.apply), "retry": route(o.retry),
		"dismiss": route(o.dismiss), "choose": route(o.choose), "ink": route(o.readInk), "stamp": stampHandler(o.root, o.engine.Holds),
	} {
		api.Handle("POST /__s2c/"+name, handler)
	}
	api.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		replyError(w, statusError{http.StatusNotFound, "there is no such route"})
	})

	all := http.NewServeMux()
	all.Handle("/__s2c/client.js", requireLocalOrigin(http.HandlerFunc(serveClient)))
	all.HandleFunc("GET /__s2c/report", o.serveReport)
	all.Handle("/__s2c/", requireLocalOrigin(requireToken(o.address.Token, api)))
	if o.proxy != nil {
		all.Handle("/", o.proxy)
	}
	return requireLocalHost(all)
}

// route serves a function as JSON.
func route[Request, Reply any](serve func(context.Context, Request) (Reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		err := json.UnmarshalRead(r.Body, &request, queue.Lenient)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			replyError(w, statusError{http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is over %d MB; send fewer items at once", maxBodyBytes>>20)})
		} else if err != nil {
			replyError(w, badRequest("the body cannot be read: "+prose.Clip(err.Error(), 200)))
		} else if reply, err := serve(r.Context(), request); err != nil {
			replyError(w, err)
		} else {
			replyJSON(w, http.StatusOK, reply)
		}
	})
}

// statusError is an error with its HTTP status.
type statusError struct {
	status  int
	message string
}

func (e statusError) Error() string { return e.message }

func badRequest(message string) error { return statusError{http.StatusBadRequest, message} }

func statusOf(err error) int {
	if known, ok := errors.AsType[statusError](err); ok {
		return known.status
	}
	_, refused := errors.AsType[element.Refusal](err)
	switch {
	case refused:
		return http.StatusConflict
	case errors.Is(err, queue.ErrInvalid):
		return http.StatusBadRequest
	case errors.Is(err, queue.ErrFull):
		return http.StatusTooManyRequests
	case errors.Is(err, errNoSuchItem), errors.Is(err, errNothingToCheck):
		return http.StatusNotFound
	}
	return http.StatusInternalServerError
}

func replyError(w http.ResponseWriter, err error) {
	replyJSON(w, statusOf(err), object{"ok": false, "error": err.Error()})
}

func replyJSON(w http.ResponseWriter, status int, reply any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, reply, queue.Lenient) // a page that has gone needs no reply
}

// streamEvents pulls from the feed at its reader's pace, so a slow one holds up nobody else.
func (o *Overlay) streamEvents(w http.ResponseWriter, r *http.Request) {
	seq, err := strconv.ParseInt(cmp.Or(r.Header.Get("Last-Event-ID"), r.URL.Query().Get("since"), "0"), 10, 64)
	if err != nil {
		replyError(w, badRequest("since must be a number"))
		return
	}
	if seq > o.feed.seq() {
		seq = 0 // the ring has been deleted since
	}
	o.feed.listeners.Add(1)
	defer o.feed.listeners.Add(-1)
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store, no-transform")
	for frames := []byte(": open\n\n"); ; {
		entries, grown := o.feed.since(seq)
		for _, entry := range entries {
			data, _ := json.Marshal(entry, queue.Lenient) // it was made from JSON
			seq, frames = entry.Seq, fmt.Appendf(frames, "id: %d\ndata: %s\n\n", entry.Seq, data)
		}
		if _, err := w.Write(frames); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-r.Context().Done():
			return
		case <-grown:
			frames = nil
		case <-time.After(pingEvery):
			frames = []byte(": ping\n\n")
		}
	}
}
