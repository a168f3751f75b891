package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"s2c/internal/claude"
	"s2c/internal/edit"
	"s2c/internal/secret"
	"s2c/internal/verify"
)

// maxRepairs is how often failures go back to the model.
const maxRepairs = 3

// Run does a task. It returns an error, and no rounds, if the model was [claude.Unavailable] from the start.
// When ctx ends it returns that error with the rounds so far. Any other failure is a blocked result.
func Run(ctx context.Context, model Model, task Task) (Result, error) {
	l := &loop{Task: task, model: model, workshop: openWorkshop(ctx, task.Project, task.Files, task.Tell)}
	defer l.workshop.close()
	if l.workshop.given = l.Given; l.Start != nil {
		l.rounds, l.attempts = []Round{l.Start.Round}, []attempt{l.Start.attempt}
	}
	unasked := len(l.rounds)
	if l.Look != nil && l.editsSource() {
		// A running app shows the working tree, and not the model's edit.
		l.workshop.openStudio(ctx, &Look{Required: l.Look.Required, Pages: l.Look.Pages})
	}
	if checks := l.workshop.refusal(); checks != nil {
		return Result{Verdict: verify.Blocked, Reason: Reason(checks), Checks: checks}, ctx.Err()
	}
	if l.editsSource() {
		l.workshop.findSteps()
	}
	ending := l.run(ctx)
	if ctx.Err() != nil {
		return Result{Verdict: verify.Blocked, Reason: "interrupted", Rounds: l.rounds, Usage: l.usage}, ctx.Err()
	}
	if l.fault == Unavailable && len(l.rounds) == unasked {
		return Result{Usage: l.usage}, ending
	}
	return l.result(ending), nil
}

type loop struct {
	Task
	model    Model
	workshop *workshop

	rounds   []Round
	usage    claude.Usage
	attempts []attempt
	fault    Fault
	masks    secret.Masks
	// veiled are the files of the agent's copy that differ from the project's only by their masks.
	veiled map[string][]byte
}

func (t Task) editsSource() bool { return t.Interpret == nil }

// run returns what ended the work, unless that was the checks.
func (l *loop) run(ctx context.Context) error {
	turn := Turn{Agent: l.Agent && l.editsSource()}
	if l.Start != nil {
		turn.Failures = l.Start.attempt.failures()
	}
	var earlier []edit.Write
	for repairs := 0; ctx.Err() == nil; {
		next, err := l.round(ctx, turn, earlier)
		if errors.Is(err, errNeedsFiles) {
			turn, earlier = Turn{Agent: true}, nil
			continue
		}
		if next == nil {
			return err
		}
		repeats := slices.ContainsFunc(l.attempts, next.repeats)
		l.attempts = append(l.attempts, *next)
		failures := next.failures()
		if err != nil || len(failures) == 0 || repeats || next.isFinal {
			return err
		}
		handsOver := !turn.Agent && l.editsSource() && l.namesUnseenFile(failures)
		if !handsOver {
			if repairs++; repairs > maxRepairs {
				break
			}
		}
		turn, earlier = Turn{Agent: turn.Agent || handsOver, Failures: failures}, next.writes
		if !turn.Agent {
			turn.Previous = l.rounds[len(l.rounds)-1].Reply
		}
	}
	return nil
}

// round asks once and checks the answer. An error ends the work; an agent that was cut short gives both.
func (l *loop) round(ctx context.Context, turn Turn, earlier []edit.Write) (*attempt, error) {
	call, err := l.prepare(turn, earlier)
	if err != nil {
		return nil, l.fail(Aborted, err)
	}
	reply, callErr := l.ask(ctx, turn, call)
	if callErr != nil && (!turn.Agent || !errors.Is(callErr, claude.ErrCutShort)) {
		return nil, callErr
	}
	next, err := l.read(turn, reply)
	if err != nil {
		return nil, cmp.Or(callErr, err)
	}
	next.reply = reply.Text
	err = l.check(ctx, &next)
	if callErr != nil {
		next.checks = append(next.checks, verify.Check{
			Name: "finished", Status: verify.Failed, Advisory: true, Findings: []string{"the edit may be incomplete"},
		})
	}
	round := &l.rounds[len(l.rounds)-1]
	round.Diff, round.Checks, round.Shots = edit.Diff(next.all), next.checks, next.shots
	next.round = len(l.rounds) - 1
	if err != nil {
		return nil, l.fail(Aborted, err)
	}
	return &next, callErr
}

func (l *loop) prepare(turn Turn, earlier []edit.Write) (call claude.Call, err error) {
	call.Images = l.illustrate(&turn)
	if call.System, call.Prompt, err = l.Prompt(turn); err != nil {
		return call, err
	}
	defer l.masks.Hide(&call.System, &call.Prompt) // last, as the copy may show that some word in them is a secret
	if !turn.Agent {
		call.Schema = cmp.Or(l.Schema, editsSchema)
		return call, nil
	}
	staged, err := l.workshop.copy()
	if err != nil {
		return call, err
	}
	call.Dir = staged.Dir
	return call, l.veil(staged, earlier)
}

// ask makes the call, and keeps its record and its cost however it ends.
func (l *loop) ask(ctx context.Context, turn Turn, call claude.Call) (claude.Reply, error) {
	l.workshop.tell(describe(turn))
	reply, err := l.model.Ask(ctx, call)
	l.usage.InputTokens += reply.InputTokens
	l.usage.OutputTokens += reply.OutputTokens
	l.usage.CostUsd += reply.CostUsd
	if _, unavailable := errors.AsType[claude.Unavailable](err); unavailable {
		return reply, l.fail(Unavailable, err)
	}
	round := Round{Agent: turn.Agent, System: call.System, Prompt: call.Prompt, Usage: reply.Usage}
	round.Reply = cmp.Or(string(reply.Output), reply.Text)
	if err != nil {
		round.Error = l.fail(CallFailed, err).Error()
	}
	l.rounds = append(l.rounds, round)
	return reply, err
}

func describe(turn Turn) string {
	whom := "the model"
	if turn.Agent {
		whom = "an agent"
	}
	if len(turn.Failures) > 0 {
		return fmt.Sprintf("asking %s to repair what failed: %s", whom, turn.Failures[0].Name)
	}
	return "asking " + whom
}

func (l *loop) fail(fault Fault, err error) error {
	l.fault = fault
	return err
}

func (l *loop) result(ending error) Result {
	result := Result{Verdict: verify.Blocked, Fault: l.fault, Rounds: l.rounds, Usage: l.usage}
	if len(l.attempts) > 0 {
		best := slices.MaxFunc(l.attempts, compareAttempts)
		result.Verdict, result.Checks, result.Reason = verify.Judge(best.checks), best.checks, Reason(best.checks)
		result.Best = best.round
		if best.reached > reachedScope {
			result.Writes = best.writes
		}
	}
	if ending != nil && result.Reason != "" {
		result.Reason += "; then: " + oneLine(ending.Error())
	} else if ending != nil {
		result.Reason = oneLine(ending.Error())
	}
	return result
}
