package sync

import (
	"cmp"
	"slices"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/verify"
	"s2c/state"
)

// Outcome is what became of a change.
type Outcome string

// The outcomes.
const (
	Applied    Outcome = "applied"
	Planned    Outcome = "planned"
	Pending    Outcome = "pending"
	InConflict Outcome = "conflict"
	Failed     Outcome = "failed"
	Ignored    Outcome = "ignored"
)

// Route is the way that a change takes to the other side.
type Route string

// The routes.
const (
	TokenRoute   Route = "token"
	CodemodRoute Route = "codemod"
	ModelRoute   Route = "model"
	NoRoute      Route = "none"
)

// Report is what a pass found and did. Its JSON is what `sync --json` prints.
type Report struct {
	// Run is set when the pass was recorded in the journal.
	Run     string  `json:"run,omitempty"`
	CostUsd float64 `json:"costUsd"`
	// Verdict is set for a run that has evidence.
	Verdict verify.Verdict `json:"verdict,omitempty"`
	// Drift counts the standing disagreements that nobody has touched.
	Drift    int       `json:"drift"`
	Changes  []Result  `json:"changes"`
	Problems []Problem `json:"problems,omitempty"`
	// Drifted and Coverage are filled in on request: see [Request.Inspect].
	Drifted  []Drift    `json:"drifted,omitempty"`
	Coverage []Coverage `json:"coverage,omitempty"`

	// First is true when a base was recorded for the first time.
	First     bool         `json:"-"`
	Notices   []string     `json:"-"`
	Conflicts []Conflict   `json:"-"`
	Writes    []edit.Write `json:"-"`

	// unsteady is true when something was postponed, and another pass should follow soon.
	unsteady bool
	// unfinished is true when work that can wait was left for a quiet moment.
	unfinished bool
	// forModel is true when something is left that the model could try, and unasked when it has not yet.
	forModel, unasked bool
	// approved is true when a held deletion was let through.
	approved bool
	// reachedPage is true when the pass got as far as the page's request.
	reachedPage bool
}

// Result is one change and its outcome.
type Result struct {
	Mapping   string           `json:"mapping"`
	Direction config.Direction `json:"direction"`
	Subject   string           `json:"subject"`
	Property  string           `json:"property"`
	From      any              `json:"from"`
	To        any              `json:"to"`
	// Overwrote is the other side's value, where that had drifted from From.
	Overwrote any      `json:"overwrote,omitempty"`
	Route     Route    `json:"route"`
	Outcome   Outcome  `json:"outcome"`
	Reason    string   `json:"reason,omitempty"`
	Files     []string `json:"files,omitempty"`
	// Known is true when an earlier pass reported just this.
	Known bool `json:"-"`
}

// Trivial reports whether a change needed no edit for a reason that nobody would ask about.
func (r Result) Trivial() bool {
	return r.Outcome == Ignored && (isDesignsOwn(element.Property(r.Property)) || r.Reason == string(alreadySo))
}

func isDesignsOwn(property element.Property) bool {
	return property == element.LayerName || property == element.Canvas
}

// Action words a change that its two values do not describe, such as a move. For any other it is "".
func (r Result) Action() string {
	switch property := element.Property(r.Property); {
	case property == "request":
		return "asked for"
	case r.To == nil && (property == element.Presence || property == "value"):
		return "removed"
	case property == element.Presence:
		return "added"
	case property == element.Order:
		return "children reordered"
	case property == element.Parent:
		return "moved"
	}
	return ""
}

// Problem is something that kept a file or a mapping from being synced.
type Problem struct {
	Mapping string `json:"mapping"`
	Message string `json:"message"`
	// Passing is true for a normal state of work, such as a file being typed or a merge.
	Passing bool `json:"passing,omitempty"`
}

// Drift is a standing disagreement.
type Drift struct {
	Mapping string `json:"mapping"`
	// Screen is "" for a token.
	Screen   string `json:"screen,omitempty"`
	Subject  string `json:"subject"`
	Property string `json:"property"`
	Design   any    `json:"design"`
	Code     any    `json:"code"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

// Coverage says how much of a screen is linked to source.
type Coverage struct {
	Mapping string `json:"mapping"`
	Screen  string `json:"screen"`
	Nodes   int    `json:"nodes"`
	Linked  int    `json:"linked"`
}

// Conflict is one fact that both sides changed differently.
type Conflict struct {
	Mapping string
	element.Key
	Subject            string
	Base, Design, Code element.Value
	// Stale is true when the design was saved over what s2c had written to it.
	Stale bool
	// Mergeable is false for such a save, and in a mapping that writes one side only.
	Mergeable bool
}

// Choice settles a conflict, provided that it is still just as it was shown.
type Choice struct {
	Conflict
	// Winner is "" to have the two merged.
	Winner state.Side
	// worded is the merged value, once there is one.
	worded element.Value
}

// HasFailures reports whether something failed.
func (r *Report) HasFailures() bool {
	return r.Count(Failed) > 0 || slices.ContainsFunc(r.Problems, func(p Problem) bool { return !p.Passing })
}

// HasLeftovers reports whether something waits for a person, or for a route that can take it.
func (r *Report) HasLeftovers() bool {
	return r.Count(Pending)+r.Count(InConflict)+len(r.Problems) > 0
}

// Count returns how many changes had an outcome.
func (r *Report) Count(outcome Outcome) (count int) {
	for _, change := range r.Changes {
		if change.Outcome == outcome {
			count++
		}
	}
	return count
}

// MarkPlannedAsPending words an inspection as a status: what a sync would apply is still pending.
func (r *Report) MarkPlannedAsPending() {
	for i, change := range r.Changes {
		if change.Outcome == Planned {
			r.Changes[i].Outcome, r.Changes[i].Reason = Pending, "`s2c sync` will apply it"
		}
	}
}

// Then returns the report of two passes in a row: all that they settled, and what the second left.
func (r *Report) Then(next *Report) *Report {
	both := *next
	both.Changes = append(r.Settled().Changes, next.Changes...)
	both.Run, both.CostUsd, both.First = cmp.Or(next.Run, r.Run), r.CostUsd+next.CostUsd, r.First || next.First
	both.Notices = slices.Concat(r.Notices, next.Notices)
	return &both
}

func (r Result) isSettled() bool { return r.Outcome == Applied || r.Outcome == Ignored }

// Settled returns the part of a report that a later pass will not repeat.
func (r *Report) Settled() *Report {
	changes := slices.DeleteFunc(slices.Clone(r.Changes), func(c Result) bool { return !c.isSettled() })
	return &Report{Run: r.Run, CostUsd: r.CostUsd, Changes: changes, First: r.First, Notices: r.Notices}
}

// Leftovers returns the rest.
func (r *Report) Leftovers() *Report {
	left := *r
	left.Changes = slices.DeleteFunc(slices.Clone(r.Changes), Result.isSettled)
	left.Run, left.CostUsd, left.First, left.Notices = "", 0, false, nil
	return &left
}

func directionFrom(side state.Side) config.Direction {
	if side == state.Design {
		return config.PenToCode
	}
	return config.CodeToPen
}

// shown returns a value as reports give it; a node's reference stays one.
func shown(key element.Key, value element.Value) any {
	switch {
	case key.Property == element.Order:
		return value.IDs()
	case key.Token == "" && value.Ref != "" && value.Type != element.TypeSides:
		return "$" + value.Ref
	default:
		return value.Plain()
	}
}

func propertyName(key element.Key) string {
	if key.Token != "" {
		return "value"
	}
	return string(key.Property)
}
