package overlay

import (
	"fmt"
	"slices"
	gosync "sync"

	"github.com/go-json-experiment/json"

	"s2c/internal/element"
	"s2c/internal/prose"
	"s2c/overlay/queue"
	"s2c/state"
	"s2c/sync"
)

// The bounds of an entry of the ring.
const (
	maxTextLength = 4000
	maxListLength = 50
)

// object is a JSON object.
type object = map[string]any

// entryOf returns an entry with the fields of a struct or an object, cut down to size.
func entryOf(kind string, fields any) queue.Entry {
	entry := queue.Entry{Kind: kind}
	text, err := json.Marshal(fields, queue.Lenient)
	if err == nil {
		err = json.Unmarshal(text, &entry.Fields)
	}
	if err != nil {
		return queue.Entry{Kind: "error", Fields: object{"text": err.Error()}}
	}
	bounded(entry.Fields)
	return entry
}

func bounded(value any) any {
	switch value := value.(type) {
	case string:
		return prose.Clip(value, maxTextLength)
	case []any:
		value = slices.Clone(value[:min(len(value), maxListLength)])
		for i := range value {
			value[i] = bounded(value[i])
		}
		return value
	case object:
		for key := range value {
			value[key] = bounded(value[key])
		}
	}
	return value
}

func (f *feed) say(kind, text string) { f.tell(entryOf(kind, object{"text": text})) }

// progress is where an item stands, as the dock is told.
type progress struct {
	ID      string       `json:"id"`
	Status  queue.Status `json:"status"`
	Comment string       `json:"comment"`
	Route   sync.Route   `json:"route,omitempty"`
	Run     string       `json:"run,omitempty"`
	Reason  string       `json:"reason,omitempty"`
	Answer  string       `json:"answer,omitempty"`
	Files   []string     `json:"files,omitempty"`
	CostUsd float64      `json:"costUsd,omitzero"`
	Shared  bool         `json:"shared,omitzero"`
	Check   string       `json:"check,omitempty"`
	// Unfollowed is given with the last item of a run.
	Unfollowed string `json:"unfollowed,omitempty"`
}

func progressOf(item queue.Item) progress {
	p := progress{ID: item.ID, Status: item.Status, Comment: item.Comment, Run: item.Run, Reason: item.Reason, Shared: item.Shared}
	if item.ForModel {
		p.Route = sync.ModelRoute
	}
	return p
}

func (f *feed) show(p progress) { f.tell(entryOf("item", p)) }

// Hear puts an event of the engine in the ring. It does not block, and keeps nothing of the event.
func (o *Overlay) Hear(event sync.Event) {
	switch {
	case event.Err != nil:
		o.feed.say("error", event.Err.Error())
	case event.Step != "":
		o.feed.say("step", event.Step)
	case event.Notice != "":
		o.feed.say("notice", event.Notice)
	case event.Report != nil:
		o.hearReport(event.Report)
	}
}

func (o *Overlay) hearReport(report *sync.Report) {
	for _, notice := range report.Notices {
		o.feed.say("notice", notice)
	}
	for _, problem := range report.Problems {
		if problem.Passing {
			o.feed.say("notice", problem.Message)
		} else {
			o.feed.say("error", problem.Message)
		}
	}
	var news []sync.Result
	for _, change := range report.Changes {
		if !change.Known && !change.Trivial() && len(news) < maxListLength {
			news = append(news, change)
		}
	}
	if len(news) > 0 || report.CostUsd > 0 {
		o.feed.tell(entryOf("sync", struct {
			Run     string        `json:"run,omitempty"`
			Changes []sync.Result `json:"changes"`
			CostUsd float64       `json:"costUsd"`
		}{report.Run, news, report.CostUsd}))
	}
	if o.conflicts.replace(report.Conflicts) {
		o.feed.tell(entryOf("conflicts", object{"conflicts": o.conflicts.shown()}))
	}
	if o.holding.Swap(false) {
		o.modelDue.raise() // another s2c may have applied the held run
	}
}

// conflicts are those of the last report.
type conflicts struct {
	mu   gosync.Mutex
	open []sync.Conflict
}

func (c *conflicts) replace(open []sync.Conflict) (changed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed, c.open = !slices.Equal(c.open, open), slices.Clone(open)
	return changed
}

func (c *conflicts) all() []sync.Conflict {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.open
}

func (c *conflicts) shown() (shown []object) {
	for _, conflict := range c.all() {
		property := string(conflict.Property)
		if conflict.Token != "" {
			property = "value"
		}
		shown = append(shown, object{
			"key": keyOf(conflict), "subject": conflict.Subject, "property": property, "mergeable": conflict.Mergeable,
			"base": spelled(conflict, conflict.Base), "design": spelled(conflict, conflict.Design), "code": spelled(conflict, conflict.Code),
		})
	}
	return shown
}

// keyOf covers the values too, so that a choice is only for the conflict that was shown.
func keyOf(conflict sync.Conflict) string {
	sum := state.Sum(fmt.Appendf(nil, "%#v", conflict))
	return fmt.Sprintf("%x", sum[:8])
}

func spelled(conflict sync.Conflict, value element.Value) string {
	switch {
	case conflict.Property == element.Presence && value.Absent():
		return "deleted"
	case conflict.Property == element.Presence:
		return "there"
	case value.Absent():
		return "none"
	}
	return fmt.Sprint(value.Plain())
}
