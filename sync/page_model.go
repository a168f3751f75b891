package sync

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"s2c/internal/claude"
	"s2c/internal/edit"
	"s2c/internal/page"
	"s2c/internal/preview"
	"s2c/internal/repair"
	"s2c/internal/retouch"
	"s2c/prompts"
	"s2c/state"
)

// Wish is a request from the page that takes a model.
type Wish struct {
	ID, Comment string
	// Picks are its elements, the main one first.
	Picks []page.Pick
	// Refusal is why the fast paths did not do it, and Misses what the page found wrong with an earlier edit.
	Refusal string
	Misses  []string
	// Picture is a screenshot of it, or shows the Ink that it was drawn with. Both may be nil.
	Picture []byte
	Ink     *page.Ink
}

// Fulfil has the model make the edits that wishes ask for, in one run. Ids count as in [Remote.Retouch].
// With no model, or no money, it returns a [claude.Unavailable].
func (r *Remote) Fulfil(ctx context.Context, wishes []Wish) (Handled, error) {
	return r.consult(ctx, prompts.Request, wishes, func(*commission) {})
}

const answerSchema = `{"type":"object","required":["answer"],"properties":{"answer":{"type":"string"}}}`

// Answer has the model answer a question. Nothing is edited.
func (r *Remote) Answer(ctx context.Context, wish Wish) (Handled, error) {
	var reply struct {
		Answer string `json:"answer"`
	}
	handled, err := r.inquire(ctx, prompts.Question, wish, func(m *commission) {
		m.task.Schema = answerSchema
		m.task.Interpret = func(output []byte) ([]edit.Write, error) {
			if json.Unmarshal(output, &reply) != nil || strings.TrimSpace(reply.Answer) == "" {
				return nil, errors.New("there is no answer in it")
			}
			return nil, nil
		}
	})
	handled.Answer = reply.Answer
	return handled, err
}

// inquire makes a call without tools that edits nothing. Its outcome is Applied once the answer has been interpreted.
func (r *Remote) inquire(ctx context.Context, kind prompts.Kind, wish Wish, adjust func(*commission)) (Handled, error) {
	handled, err := r.consult(ctx, kind, []Wish{wish}, func(m *commission) {
		m.task.Agent = false
		adjust(m)
	})
	if handled.Outcome == Ignored {
		handled.Outcome, handled.Reason = Applied, ""
	}
	return handled, err
}

func (r *Remote) consult(ctx context.Context, kind prompts.Kind, wishes []Wish, adjust func(*commission)) (handled Handled, err error) {
	if !r.w.UseModel {
		return handled, claude.Unavailable("it takes a model, and this watch was started with --no-agent")
	}
	ctx, cancel := r.bind(ctx)
	defer cancel()
	c := r.w.newConsultation(ctx, r.w.current.Load(), nil)
	emit := c.recorded
	hear := func(report *Report) {
		if i := slices.IndexFunc(report.Changes, func(c Result) bool { return c.Direction == FromPage && !c.Known }); i >= 0 {
			change := report.Changes[i]
			handled = Handled{Outcome: change.Outcome, Run: report.Run, Reason: change.Reason, Files: pathsOf(report.Writes), CostUsd: report.CostUsd}
			handled.Unfollowed = report.unfollowed()
		}
	}
	c.recorded = func(report *Report) { hear(report); emit(report) }
	c.pass = func(ctx context.Context, request Request) (*Report, error) {
		report, err := r.pass(ctx, request)
		if err == nil {
			hear(report)
		}
		return report, err
	}
	err = c.alone(ctx, func() error {
		var m *commission
		_, err := r.pass(ctx, Request{DryRun: true, asUser: func(jobs []*job) error {
			if len(jobs) == 0 {
				return nil
			}
			if before, ok := jobs[0].handledBefore(wishes[0].ID); ok {
				handled = before
			} else {
				m = jobFor(jobs, wishes[0]).commissionWishes(kind, wishes)
			}
			return nil
		}})
		switch {
		case err != nil || handled.Outcome != "":
			return err
		case m == nil:
			return ErrUnsteady
		}
		adjust(m)
		return c.carryOut(ctx, m)
	})
	return handled, err
}

// jobFor returns the mapping that has a wish's element, or else the first.
func jobFor(jobs []*job, wish Wish) *job {
	return jobs[max(0, slices.IndexFunc(jobs, func(j *job) bool {
		return len(jobs) > 1 && slices.ContainsFunc(wish.Picks, func(pick page.Pick) bool {
			_, err := retouch.Find(drafting{j}, pick)
			return err == nil
		})
	}))]
}

func (j *job) commissionWishes(kind prompts.Kind, wishes []Wish) *commission {
	m := &commission{mapping: j.mapping, branch: j.branchName, kind: kind, task: repair.Task{Project: j.projectOf(j.mapping)}}
	sources := j.newSources()
	var screen string
	for _, wish := range wishes {
		request := prompts.Wish{Comment: wish.Comment, Refusal: wish.Refusal, Misses: wish.Misses, Drawing: drawingOf(wish.Ink)}
		if wish.Picture != nil {
			m.task.Images = append(m.task.Images, wish.Picture)
			request.Image = len(m.task.Images)
		}
		if wish.mayNotDelete() {
			m.spared = append(m.spared, wish.Picks[0])
		}
		for _, pick := range wish.Picks {
			place := j.showPick(pick, sources)
			if place == "" && pick.Tag == "body" && len(request.Parts) > 0 {
				place = j.showPage(pick, sources)
			}
			if len(m.pages) == 0 {
				m.pages = []preview.Page{{Route: "/" + strings.TrimLeft(pick.Route, "/\\"), Width: int(pick.Viewport.Width), Dark: pick.Dark}}
			}
			request.Elements, m.task.Agent = append(request.Elements, prompts.DescribePick(pick, place)), m.task.Agent || place == ""
			if file, _, _ := strings.Cut(place, ":"); screen == "" && len(j.screensShowing(file)) > 0 {
				screen = j.screensShowing(file)[0].Design.ID
			}
		}
		m.work.Wishes, m.requests = append(m.work.Wishes, request), append(m.requests, wish.ID)
		m.results = append(m.results, j.wishResult(wish.Comment))
	}
	m.work.Excerpts, m.task.Files = sources.Excerpts(), sources.Files
	j.describeProject(&m.work, screen)
	return m
}

// describeProject gives the stack, the tokens and the shared parts, for work that may well add something new.
func (j *job) describeProject(work *prompts.Work, screen string) {
	j.describeStack(work)
	work.Tokens, work.Components = someTokens(j.now.tokens.Tokens(), "--", nil), j.components(screen, true)
}

func (m *mapping) wishResult(comment string) Result {
	return Result{Mapping: m.ID, Direction: FromPage, Subject: comment, Property: "request", Route: ModelRoute}
}

// showPick adds the source of a picked element, or of the nearest around it that is stamped, and returns its place.
func (j *job) showPick(pick page.Pick, sources *prompts.Sources) string {
	hints := slices.Clone(pick.Candidates)
	if found, err := retouch.Find(drafting{j}, pick); err == nil && !found.IsSure {
		hints = []page.Pointer{found.Pointer}
	} else if err == nil {
		sources.AddElement(found.View, found.Element)
		sources.AddElement(found.View, found.Element.Parent)
		return fmt.Sprintf("%s:%d", found.Element.Source.File, found.Element.Source.Line)
	}
	for _, node := range append([]page.Node{pick.Node}, pick.Ancestors...) {
		if stamp, ok := page.ParseStamp(node.Stamp); ok {
			hints = append(hints, page.Pointer{File: stamp.File, Line: stamp.Line})
		}
	}
	for _, hint := range hints {
		if isSource(hint.File) && j.next.Files.Get(hint.File).Exists() {
			sources.AddLine(hint.File, hint.Line)
			return fmt.Sprintf("%s:%d, or near it", hint.File, hint.Line)
		}
	}
	return ""
}

// deliverWishes saves the model's edit as the user would have, so that the design follows.
func (j *job) deliverWishes(m *commission, writes []edit.Write) error {
	if m.isOffer {
		if err := j.ensureUntouched(writes); err != nil {
			return err
		}
	}
	before := maps.Clone(j.draft)
	if err := j.mergeSparing(m.spared, writes); err != nil {
		return err
	}
	for _, result := range m.results {
		if result.Outcome, result.Files = Applied, pathsOf(j.draft.Since(before)); j.DryRun {
			result.Outcome = Planned
		}
		j.report.Changes = append(j.report.Changes, result)
	}
	j.next.Proposals = slices.DeleteFunc(j.next.Proposals, func(p state.Proposal) bool { return p.Run == m.heldAs })
	return nil
}

// reportHeldWishes adds the page's requests whose edits wait for review.
func (j *job) reportHeldWishes() {
	for _, proposal := range j.next.Proposals {
		for _, comment := range proposal.Wishes {
			result := j.wishResult(comment)
			result.Outcome, result.Known = Pending, true
			result.Reason = "held for review; see `s2c log " + state.RunID(proposal.Run) + "`"
			j.report.Changes = append(j.report.Changes, result)
		}
	}
}
