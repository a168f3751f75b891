//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"

	"github.com/go-json-experiment/json"

	"s2c/internal/page"
	"s2c/overlay/queue"
	"s2c/state"
)

// A request retypes a heading from the page.
type request struct {
	heading fact
	text    string
}

func (s *soak) post(route string, body any) error {
	var address struct {
		Origin string `json:"origin"`
		Token  string `json:"token"`
	}
	text, err := os.ReadFile(s.abs(".s2c/overlay.json"))
	if err = errors.Join(err, json.Unmarshal(text, &address)); err != nil {
		return err
	}
	if text, err = json.Marshal(body); err != nil {
		return err
	}
	call, err := http.NewRequestWithContext(s.ctx, http.MethodPost, address.Origin+"/__s2c/"+route, bytes.NewReader(text))
	if err != nil {
		return err
	}
	call.Close, call.Header = true, http.Header{"Content-Type": {"application/json"}, "X-S2c-Token": {address.Token}}
	response, err := http.DefaultClient.Do(call)
	if err != nil {
		return err
	}
	text, err = io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the overlay answered %s with %s: %s", route, response.Status, text)
	}
	return errors.Join(err, response.Body.Close())
}

// sendRequest picks a heading that no request is under way for.
func (s *soak) sendRequest() error {
	f := fact{kind: heading, section: s.dice.IntN(len(s.files))}
	id := fmt.Sprint("g", s.nextNumber())
	for _, other := range s.requests {
		if other.heading == f {
			return nil
		}
	}
	if !s.watch.isReady() {
		return nil
	}
	text, err := os.ReadFile(s.abs(s.files[f.section]))
	if err != nil {
		return err
	}
	pick := page.Pick{
		Node:  page.Node{Tag: "h2", Classes: "text-2xl font-semibold text-foreground", Text: group(patterns[heading], string(text))},
		Route: "/" + path.Base(path.Dir(s.files[f.section])), Twins: 1,
	}
	s.requests[id] = request{f, "Heading " + id}
	s.counts.add("overlay requests")
	s.trace("request %s: %s", id, f)
	item := queue.Request{ID: id, Pick: pick, Edits: []page.Edit{{Op: page.SetText, Target: pick, Value: s.requests[id].text}}}
	return s.post("queue", map[string]any{"items": []queue.Request{item}})
}

func (s *soak) shows(r request) bool {
	now, _ := s.snapshot() // the check that follows tells of a torn file
	return now[state.Design][r.heading] == r.text || now[state.Code][r.heading] == r.text
}

// concludeRequests waits for each request to leave the queue, which makes it an edit that is owed, or to be turned down.
func (s *soak) concludeRequests() error {
	if len(s.requests) == 0 {
		return nil
	}
	if err := s.awaitReady(); err != nil {
		return err
	}
	err := s.await(func() error {
		found, err := queue.Own(s.watch.dir).Read()
		if err != nil {
			return err
		}
		for _, item := range found.Items {
			if item.Reason == "" {
				return notYet{fmt.Errorf("request %s is still %s", item.ID, item.Status)}
			}
			if r := s.requests[item.ID]; !s.shows(r) { // what a formatter has touched, recovery leaves in place
				delete(s.requests, item.ID)
			}
			s.counts.add("overlay requests turned down: " + gist(item.Reason))
			if err := s.post("dismiss", map[string]string{"id": item.ID}); err != nil {
				return err
			}
		}
		return nil
	})
	for _, r := range s.requests {
		delete(s.ledger()[state.Design], r.heading)
		s.ledger().edit(state.Code, r.heading, r.text)
	}
	clear(s.requests)
	return err
}
