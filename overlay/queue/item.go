package queue

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/page"
	"s2c/internal/prose"
)

// Status is how far an item has come. One that ui-grab wrote has none, which is [Queued].
type Status string

// The statuses. Applied and Answered are only told, as such an item leaves the queue.
const (
	Queued     Status = "queued"
	Working    Status = "working"
	HandedOver Status = "handed-over"
	Held       Status = "held"
	Applied    Status = "applied"
	Answered   Status = "answered"
	Refused    Status = "refused"
	Failed     Status = "failed"
)

// Request is what the page asked for.
type Request struct {
	page.Pick
	ID      string `json:"id"`
	URL     string `json:"url,omitempty"`
	Comment string `json:"comment"`
	// Kind is "ask" for a question.
	Kind  string      `json:"kind,omitempty"`
	Also  []page.Pick `json:"also,omitempty"`
	Edits []page.Edit `json:"edits,omitempty"`
	Ink   *page.Ink   `json:"ink,omitempty"`
}

// IsQuestion reports whether the request wants an answer, and no edit.
func (r Request) IsQuestion() bool { return r.Kind == "ask" }

// Standing is the part of an item that s2c writes.
type Standing struct {
	// QueuedAt is the same for the items of one send.
	QueuedAt string `json:"queuedAt,omitempty"`
	// Screenshot is a path, relative to the folder's parent.
	Screenshot string `json:"screenshot,omitempty"`
	// SourceRefs are keys of [Queue.Sources].
	SourceRefs []string `json:"sourceRefs,omitempty"`

	// Seat is that of the watch whose page sent it, and which alone can check it there.
	Seat   int    `json:"seat,omitzero"`
	Status Status `json:"status,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Shared is true when a refusal would not hold for all instances, and All once that is what the user wants.
	Shared bool `json:"shared,omitzero"`
	All    bool `json:"all,omitzero"`
	// Alone is true once it is not to share a run of the fast paths with others of its send.
	Alone bool `json:"alone,omitzero"`
	// ForModel is true once the fast paths have had their turn, and Refusal is why they declined.
	ForModel bool   `json:"forModel,omitzero"`
	Refusal  string `json:"refusal,omitempty"`
	// Misses are what the page found wrong with the model's edits, of which there have been Repairs.
	Misses  []string `json:"misses,omitempty"`
	Repairs int      `json:"repairs,omitzero"`
	// Run is the run that is held for review, or that failed.
	Run string `json:"run,omitempty"`
}

// Item is one entry of a queue. Once it has been read, only its Standing can be changed:
// the rest is written as it came, with the fields that s2c does not know.
type Item struct {
	Request
	Standing
	// Malformed is set when the request has a field of the wrong type, and is only partly read.
	Malformed error

	rest   jsontext.Value
	source []jsontext.Value
}

type storedItem struct {
	Standing
	// Source is where version 1 kept the blocks of [Queue.Sources].
	Source []jsontext.Value `json:"source,omitempty"`
	Rest   jsontext.Value   `json:",embed"`
}

// UnmarshalJSON reads an item.
func (i *Item) UnmarshalJSON(text []byte) error {
	var stored storedItem
	if err := json.Unmarshal(text, &stored, Lenient); err != nil {
		return err
	}
	*i = Item{Standing: stored.Standing, rest: stored.Rest, source: stored.Source}
	if err := json.Unmarshal(text, &i.Request, Lenient); err != nil {
		var named struct {
			ID string `json:"id"`
		}
		_ = json.Unmarshal(text, &named, Lenient) // with no id it is given one below
		i.ID, i.Malformed = named.ID, fmt.Errorf("the item is malformed: %s", prose.Clip(err.Error(), 200))
	}
	i.sortCandidates(text)
	if i.ID == "" {
		i.ID = digest(i.rest)
	}
	if i.Status == "" {
		i.Status = Queued
	}
	return nil
}

// sortCandidates gives each element its own: ui-grab lists them all on the item, with their lines as snippets.
func (i *Item) sortCandidates(text []byte) {
	var listed struct {
		Candidates []struct {
			page.Pointer
			Snippet string `json:"snippet"`
			Element int    `json:"el"`
		} `json:"candidates"`
	}
	if len(i.Candidates) == 0 || json.Unmarshal(text, &listed, Lenient) != nil {
		return
	}
	i.Candidates = nil
	for _, c := range listed.Candidates {
		if c.Anchor = cmp.Or(c.Anchor, c.Snippet); c.Element == 0 {
			i.Candidates = append(i.Candidates, c.Pointer)
		} else if at := c.Element - 1; at >= 0 && at < len(i.Also) {
			i.Also[at].Candidates = append(i.Also[at].Candidates, c.Pointer)
		}
	}
}

// MarshalJSON writes an item.
func (i Item) MarshalJSON() (text []byte, err error) {
	if i.rest == nil {
		if i.rest, err = json.Marshal(i.Request, Lenient); err != nil {
			return nil, err
		}
	}
	return json.Marshal(storedItem{i.Standing, i.source, i.rest}, Lenient)
}

// digest names a JSON value, whatever its layout.
func digest(value jsontext.Value) string {
	value = value.Clone()
	_ = value.Compact(Lenient) // it has been parsed already
	return fmt.Sprintf("x%.8x", sha256.Sum256(value))
}
