package sync

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"s2c/internal/element"
	"s2c/internal/git"
	"s2c/prompts"
	"s2c/state"
)

// claim names a pending change as it is now. For a new node that includes its parent and all that it holds.
func (j *job) claim(change state.Pending) state.Claim {
	text, _ := json.Marshal([]any{change.To, change.Insertion}, json.Deterministic(true), state.Lenient()) // as in the state file
	if node := j.now.design.Element(change.Node); node != nil && change.Side == state.Design && change.Op() == element.Insert {
		text = append(text, idOf(node.Parent)...)
		for e := range node.All() {
			props := maps.Clone(e.Props)
			delete(props, element.Canvas)
			delete(props, element.LayerName)
			text = fmt.Append(text, e.ID, props, e.ChildIDs())
		}
	}
	return state.Claim{Key: change.Key, Side: change.Side, Sum: state.Sum(text)}
}

func isClaimedBy(claim state.Claim) func(state.Pending) bool {
	return func(change state.Pending) bool { return change.Key == claim.Key && change.Side == claim.Side }
}

// claimed returns the pending changes that claims name, if all are still just as they were.
func (j *job) claimed(claims []state.Claim) (changes []state.Pending, ok bool) {
	for _, claim := range claims {
		i := slices.IndexFunc(j.next.Pending, isClaimedBy(claim))
		if i < 0 || j.claim(j.next.Pending[i]) != claim || j.next.Pending[i].Outcome == string(InConflict) {
			return nil, false
		}
		changes = append(changes, j.next.Pending[i])
	}
	return changes, true
}

// expireAttempts frees the changes that have moved on since the model saw them, and drops its held edits for them.
func (j *job) expireAttempts() {
	var dropped []int
	j.next.Proposals = slices.DeleteFunc(j.next.Proposals, func(p state.Proposal) bool {
		if _, stands := j.claimed(p.Claims); stands || p.Sent != nil {
			return false
		}
		dropped = append(dropped, p.Run)
		return true
	})
	for i, change := range j.next.Pending {
		if change.Attempt != nil && (slices.Contains(dropped, change.Attempt.Run) || change.Attempt.Sum != j.claim(change).Sum) {
			j.next.Pending[i].Attempt, j.dirty = nil, true
		}
	}
}

// awaitsPerson reports whether the model's edit for a change is held, or sits unsaved in the design editor.
func (j *job) awaitsPerson(change state.Pending) bool {
	return change.Attempt != nil && slices.ContainsFunc(j.next.Proposals, func(p state.Proposal) bool { return p.Run == change.Attempt.Run })
}

// waiting is a proposal on the current branch.
type waiting struct {
	state.Proposal
	mapping *mapping
	branch  string
	base    *state.Base
}

// proposals returns those of the current branch, oldest first.
func (e *Engine) proposals() (all []waiting) {
	name := ""
	if repo := git.Find(e.disk.Root); repo != nil {
		name = repo.Branch()
	}
	for _, m := range e.mappings {
		if branch := e.store.State.Branches[name]; branch != nil && branch.Bases[m.ID] != nil {
			for _, proposal := range branch.Bases[m.ID].Proposals {
				all = append(all, waiting{proposal, m, name, branch.Bases[m.ID]})
			}
		}
	}
	slices.SortFunc(all, func(a, b waiting) int { return a.Run - b.Run })
	return all
}

func (e *Engine) proposalOf(run int) (waiting, bool) {
	all := e.proposals()
	if i := slices.IndexFunc(all, func(w waiting) bool { return w.Run == run }); i >= 0 {
		return all[i], true
	}
	return waiting{}, false
}

// discard drops a proposal. Its changes stay pending, until the user asks again.
func (w waiting) discard() {
	w.base.Proposals = slices.DeleteFunc(w.base.Proposals, func(p state.Proposal) bool { return p.Run == w.Run })
	for _, change := range w.base.Pending {
		if change.Attempt != nil && change.Attempt.Run == w.Run {
			change.Attempt.Reason = "the model's edit was turned down; `s2c sync` asks again"
		}
	}
}

// Apply accepts a run that was held for review. With no id it lets held deletions through,
// or if there are none, accepts the newest held run.
func (e *Engine) Apply(ctx context.Context, id string, request Request) (*Report, error) {
	request.Approve = id == ""
	first, err := e.Sync(ctx, request)
	if err != nil || first.approved {
		return first, err
	}
	m, evidence, err := e.heldRun(ctx, id, request.Mapping)
	if err != nil || m == nil {
		return first, err
	}
	total := first
	c := e.newConsultation(Request{Mapping: request.Mapping, DryRun: request.DryRun}, nil)
	c.recorded = func(report *Report) { total.Run = report.Run }
	c.pass = func(ctx context.Context, next Request) (*Report, error) {
		report, err := e.Sync(ctx, next)
		if err == nil && request.DryRun {
			total = report
		} else if err == nil && !next.DryRun {
			total = total.Then(report)
		}
		return report, err
	}
	if err := c.deliver(ctx, m, evidence, true); err != nil {
		return nil, fmt.Errorf("cannot apply the held run: %w", err)
	}
	if m.kind == prompts.ToDesign && !request.DryRun {
		_, err = c.pass(ctx, c.request) // it may only have been sent to the editor
	}
	return total, err
}

// heldRun brings back the commission of a held run; nil if no id is given and none is held.
func (e *Engine) heldRun(ctx context.Context, id, mappingID string) (m *commission, evidence *Evidence, err error) {
	err = e.locked(ctx, true, func([]string) error {
		held := slices.DeleteFunc(e.proposals(), func(w waiting) bool {
			return w.Sent != nil || id != "" && w.Run != runNumber(id) || mappingID != "" && w.mapping.ID != mappingID
		})
		if len(held) == 0 && id != "" {
			return UsageError(id + " is not held for review: it is done with, its changes have moved on, or it waits on another branch; see `s2c status`")
		} else if len(held) == 0 {
			return nil
		}
		w := held[len(held)-1]
		m = &commission{mapping: w.mapping, branch: w.branch, claims: w.Claims, kind: prompts.Request, heldAs: w.Run, isOffer: w.IsOffer}
		if i := slices.IndexFunc(e.store.State.Runs, func(run *state.Run) bool { return run.Number == w.Run }); i >= 0 {
			m.requests = e.store.State.Runs[i].Requests
		}
		for _, comment := range w.Wishes {
			m.results = append(m.results, w.mapping.wishResult(comment))
		}
		for _, claim := range w.Claims {
			m.kind = kindFor(claim.Side)
			if i := slices.IndexFunc(w.base.Pending, isClaimedBy(claim)); i >= 0 {
				m.results = append(m.results, w.mapping.result(w.base.Pending[i]))
			}
		}
		if evidence, err = e.evidence(w.Evidence); err == nil {
			evidence.Writes, err = e.store.Writes(w.Writes)
		}
		return err
	})
	return m, evidence, err
}

func (e *Engine) evidence(hash state.Hash) (*Evidence, error) {
	text, err := e.store.Blob(hash)
	if err != nil {
		return nil, err
	}
	var evidence Evidence
	return &evidence, json.Unmarshal(text, &evidence, state.Lenient())
}
