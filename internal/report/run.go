package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/edit"
	"s2c/internal/prose"
	"s2c/internal/repair"
	"s2c/internal/verify"
	"s2c/sync"
)

// mostRows bounds a list of changes or of drift.
const mostRows = 2000

type runPage struct {
	summary
	Problems []sync.Problem
	Drawings []drawing
	Changes  []sync.Result
	// MoreChanges counts those past mostRows.
	MoreChanges int
	// Shots and Checks are what the verdict rests on.
	Shots  []shot
	Checks []verify.Check
	Diff   diff
	// IsWritten is false for an edit that was only checked.
	IsWritten bool
	Rounds    []round
}

// round is a call to the model, or with no prompt the check of the tree that a repair started from.
type round struct {
	repair.Round
	Number int
	Tone   tone
	// IsBest is true for the round that the verdict is about, whose checks and shots lead the page.
	IsBest bool
	Views  []shot
	// Passed names the checks that have nothing to say, and Notable are the others.
	Passed  []string
	Notable []verify.Check
	Edit    diff
}

// Run writes the page of a run, as [sync.Engine.Evidence] returns it.
func Run(w io.Writer, entry sync.Entry) error {
	changes := slices.DeleteFunc(slices.Clone(entry.Changes), sync.Result.Trivial)
	for i, change := range changes {
		if strings.Contains(change.Reason, "`s2c log "+entry.Run+"`") {
			changes[i].Reason = "" // it repeats the verdict, and points to what is on this page
		}
	}
	page := runPage{summary: verdictOf(entry), Problems: entry.Problems, IsWritten: len(entry.Writes) > 0}
	page.Name, page.When = entry.Run, entry.Time.Local().Format("2 Jan 2006, 15:04:05 MST")
	page.Changes, page.MoreChanges = changes[:min(len(changes), mostRows)], max(len(changes)-mostRows, 0)
	page.Diff, page.Drawings = readDiff(edit.Diff(entry.Writes)), drawingsOf(entry.Ink)
	if entry.Model != nil {
		page.addEvidence(entry.Model)
	}
	page.Figures = page.figures()
	return draw(w, "run", page)
}

func (p *runPage) addEvidence(evidence *sync.Evidence) {
	if p.Checks = evidence.Checks; !p.IsWritten {
		p.Diff = readDiff(evidence.Diff)
	}
	for i, kept := range evidence.Rounds {
		r := round{Round: kept, Number: i + 1, Tone: toneOfRound(kept), Views: shotsOf(kept, i)}
		if r.IsBest = i == evidence.Best && len(evidence.Checks) > 0; r.IsBest {
			p.Shots = r.Views
		}
		for _, check := range kept.Checks {
			if check.Status == verify.Passed && len(check.Findings) == 0 {
				r.Passed = append(r.Passed, check.Name)
			} else if !check.Lacking {
				r.Notable = append(r.Notable, check)
			}
		}
		if kept.Diff != evidence.Diff || !r.IsBest {
			r.Edit = readDiff(kept.Diff)
		}
		if reply := jsontext.Value(kept.Reply); reply.Kind() == '{' && reply.Indent(jsontext.WithIndent("  ")) == nil {
			r.Reply = string(reply)
		}
		if kept.Prompt != "" || len(evidence.Rounds) > 1 {
			p.Rounds = append(p.Rounds, r)
		}
	}
}

func toneOfRound(r repair.Round) tone {
	switch {
	case len(r.Checks) > 0:
		return toneOf(verify.Judge(r.Checks))
	case r.Error != "":
		return bad
	}
	return plain
}

func (p *runPage) figures() (figures []figure) {
	if len(p.Changes) > 0 {
		figures = append(figures, figure{"Changes", prose.Number(len(p.Changes) + p.MoreChanges)})
	}
	if p.IsWritten {
		figures = append(figures, figure{"Files written", prose.Number(p.Diff.FileCount)})
	} else if p.Diff.FileCount > 0 {
		figures = append(figures, figure{"Files checked", prose.Number(p.Diff.FileCount)})
	}
	made, passed := 0, 0
	for _, check := range p.Checks {
		if !check.Lacking {
			made++
		}
		if check.Status == verify.Passed {
			passed++
		}
	}
	if made > 0 {
		figures = append(figures, figure{"Checks passed", fmt.Sprintf("%d of %d", passed, made)})
	}
	calls, tokens, cost := 0, 0, 0.0
	for _, r := range p.Rounds {
		if r.Prompt != "" {
			calls, tokens, cost = calls+1, tokens+r.InputTokens+r.OutputTokens, cost+r.CostUsd
		}
	}
	if figures = append(figures, figure{"Model calls", prose.Number(calls)}); calls > 0 {
		figures = append(figures, figure{"Tokens", prose.Number(tokens)})
	}
	return append(figures, figure{"Cost", prose.Dollars(cost)})
}
