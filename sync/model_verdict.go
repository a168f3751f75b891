package sync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/repair"
	"s2c/internal/verify"
	"s2c/prompts"
	"s2c/state"
)

// Evidence is what the model was asked, what it said, and how that was checked.
type Evidence struct {
	repair.Result
	// Diff is the best edit, whether or not it was made.
	Diff  string   `json:"diff,omitempty"`
	Files []string `json:"files,omitempty"`
}

func evidenceOf(result repair.Result) *Evidence {
	return &Evidence{Result: result, Diff: edit.Diff(result.Writes), Files: pathsOf(result.Writes)}
}

func (e *Engine) keepEvidence(evidence *Evidence) (state.Hash, error) {
	text, err := json.Marshal(evidence, state.Lenient())
	return state.Sum(text), errors.Join(err, e.store.Put(state.Sum(text), text))
}

// conclude acts on the verdict: ready is delivered, manual-review is held, and blocked changes nothing.
func (c *consultation) conclude(ctx context.Context, m *commission, evidence *Evidence) error {
	end := ending{reason: evidence.Reason}
	switch evidence.Verdict {
	case verify.ManualReview:
		end.held = evidence.Writes
	case verify.Ready:
		if end.isAnswer = m.kind.IsInquiry(); end.isAnswer {
			break
		}
		if m.isOffer {
			end.held, end.reason = evidence.Writes, "every check passed"
			break
		}
		err := c.deliver(ctx, m, evidence, false)
		if err == nil {
			return nil
		}
		end.reason, end.isVoid = err.Error(), errors.Is(err, errOvertaken)
		if evidence.Verdict = verify.Blocked; !end.isVoid && !errors.Is(err, errClash) && m.kind != prompts.Merge {
			evidence.Verdict, end.held = verify.ManualReview, evidence.Writes // it is paid for, and may yet fit
		}
		if evidence.Reason = end.reason; end.isVoid {
			c.asked = c.asked[:len(c.asked)-len(m.claims)]
		}
	}
	return errors.Join(c.record(context.WithoutCancel(ctx), m, evidence, end), ctx.Err())
}

// deliver makes the model's edit, merged with whatever has been saved meanwhile.
func (c *consultation) deliver(ctx context.Context, m *commission, evidence *Evidence, approved bool) error {
	request := c.request
	request.Choices = m.choices
	viaEditor := m.kind == prompts.ToDesign && c.config.Settings.MCPConfigPath != "" && !request.DryRun
	request.DryRun = request.DryRun || viaEditor
	var delivered *trial
	err := c.onceSteady(ctx, m, request, func(j *job) (err error) {
		if j.evidence, err = j.keepEvidence(evidence); err != nil {
			return err
		}
		if j.report.Verdict = evidence.Verdict; !approved {
			j.report.CostUsd = evidence.CostUsd
		}
		if m.kind == prompts.Merge {
			j.leaveUnmerged(m)
			return nil
		}
		if m.isAsUser() {
			return j.deliverWishes(m, evidence.Writes)
		}
		if delivered, err = j.propose(m.claims, evidence.Writes); err != nil {
			return err
		}
		if !approved && verify.Judge(delivered.checks()) != verify.Ready {
			return errors.New("with what was saved meanwhile, the edit no longer reads back")
		}
		delivered.settle()
		return nil
	})
	if err != nil || !viaEditor {
		return err
	}
	if err := c.sendToEditor(ctx, delivered.writes); err != nil {
		return err
	}
	if approved {
		evidence.CostUsd = 0 // the run that was held has it
	}
	return c.record(context.WithoutCancel(ctx), m, evidence, ending{sent: delivered.designChanges()})
}

// ending is what is left of a commission that wrote no file.
type ending struct {
	reason string
	// isVoid is true when the model is not to blame, so that the changes may be asked again unbidden.
	isVoid   bool
	isAnswer bool
	held     []edit.Write
	sent     []element.Change
}

func (end ending) attempt(run int, fault repair.Fault, isWish bool) (Outcome, string) {
	id := state.RunID(run)
	switch {
	case end.isAnswer:
		return Ignored, "an answer was asked for, so nothing was edited"
	case isWish && end.held == nil:
		return Failed, fmt.Sprintf("%s; see `s2c log %s`", cmp.Or(end.reason, "interrupted"), id)
	case end.isVoid:
		return Pending, "the model's work was dropped: " + cmp.Or(end.reason, "interrupted")
	case end.sent != nil:
		return Pending, "sent to the design editor; save the design there"
	case end.held != nil:
		return Pending, fmt.Sprintf("the model's edit is held for review: %s; see `s2c log %s`, then `s2c apply %s` or `s2c undo %s`", end.reason, id, id, id)
	case fault == repair.Unavailable:
		return Pending, fmt.Sprintf("%s; see `s2c log %s`", end.reason, id)
	default:
		return Failed, fmt.Sprintf("%s; see `s2c log %s`, and `s2c sync` tries again", end.reason, id)
	}
}

// record puts a commission that wrote no file in the journal, and marks its changes.
func (c *consultation) record(ctx context.Context, m *commission, evidence *Evidence, end ending) error {
	report := &Report{CostUsd: evidence.CostUsd, Verdict: evidence.Verdict}
	err := c.locked(ctx, false, func([]string) error {
		run := &state.Run{Requests: m.requests}
		return c.store.Commit(run, nil, func() (err error) {
			outcome, reason := end.attempt(run.Number, evidence.Fault, len(m.claims) == 0)
			if m.kind == prompts.Merge {
				outcome = InConflict
			}
			for _, result := range m.results {
				result.Route, result.Outcome, result.Reason = ModelRoute, outcome, reason
				report.Changes = append(report.Changes, result)
			}
			report.Run = state.RunID(run.Number)
			if run.Evidence, err = c.keepEvidence(evidence); err == nil && !end.isVoid {
				c.mark(m, state.Attempt{Run: run.Number, Outcome: string(outcome), Reason: reason})
				err = c.hold(m, run, end)
			}
			return errors.Join(err, c.keepReport(run, report))
		})
	})
	if err == nil {
		c.recorded(report)
	}
	return err
}

func (c *consultation) baseOf(m *commission) *state.Base {
	if p := newPass(context.Background(), c.Engine, Request{}, nil); c.store.State.Branches[m.branch] == nil {
		if p.enterBranch(); p.branchName == m.branch { // no sync has been made on it yet
			c.store.State.Enter(p.branchName, p.branch)
		}
	}
	if branch := c.store.State.Branches[m.branch]; branch != nil && branch.Bases[m.mapping.ID] != nil {
		return branch.Bases[m.mapping.ID]
	}
	return &state.Base{}
}

func (c *consultation) mark(m *commission, attempt state.Attempt) {
	pending := c.baseOf(m).Pending
	for _, claim := range m.claims {
		if i := slices.IndexFunc(pending, isClaimedBy(claim)); i >= 0 {
			attempt.Sum = claim.Sum
			pending[i].Attempt = new(attempt)
		}
	}
}

func (c *consultation) hold(m *commission, run *state.Run, end ending) error {
	if end.held == nil && end.sent == nil {
		return nil
	}
	proposal := state.Proposal{Run: run.Number, Evidence: run.Evidence, Claims: m.claims, Sent: end.sent, IsOffer: m.isOffer}
	for _, write := range end.held {
		kept, err := c.store.Keep(write)
		if err != nil {
			return err
		}
		proposal.Writes = append(proposal.Writes, kept)
	}
	for _, result := range m.results {
		if m.isAsUser() {
			proposal.Wishes = append(proposal.Wishes, result.Subject)
		}
	}
	base := c.baseOf(m)
	isReplaced := func(old state.Proposal) bool { return m.claims != nil && slices.Equal(old.Claims, m.claims) }
	base.Proposals = append(slices.DeleteFunc(base.Proposals, isReplaced), proposal)
	return nil
}
