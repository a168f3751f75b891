package repair

import (
	"context"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/verify"
)

// Inspection is the evidence on edits that are already in the tree.
type Inspection struct {
	Round
	attempt attempt
}

// Inspect runs the checks that need no model on writes that are already in the tree; look may be nil.
// As in [Run], they stop at the first that blocks. Its only error is that ctx ended.
func Inspect(ctx context.Context, project Project, writes []edit.Write, look *Look) (Inspection, error) {
	a := attempt{reached: reachedSyntax}
	sources := project.Sources(writes)
	switch {
	case len(sources) > 0 && !a.passesStatic(sources):
	case project.Ban != "":
		a.checks = append(a.checks, verify.Check{Name: "commands", Status: verify.Skipped, Findings: []string{project.Ban}})
	default:
		w := openWorkshop(ctx, project, nil, nil)
		defer w.close()
		w.given, a.reached = writes, reachedSteps
		w.openStudio(ctx, look)
		w.findSteps()
		w.runSteps(ctx, &a)
		a.checks = append(a.checks, verify.LackingSteps(w.steps)...)
		w.look(ctx, &a)
	}
	return Inspection{Round{Diff: edit.Diff(sources), Checks: a.checks, Shots: a.shots}, a}, ctx.Err()
}

// Sources returns the writes that are to source files. Only those are parsed, or shown in a diff.
func (p Project) Sources(writes []edit.Write) []edit.Write {
	return slices.DeleteFunc(slices.Clone(writes), func(write edit.Write) bool { return !p.Allows(write.Path) })
}

// CallsForRepair reports whether something failed that an edit could put right.
func (i Inspection) CallsForRepair() bool { return len(i.attempt.failures()) > 0 && !i.attempt.isFinal }

// withGiven returns the given edits and writes as one edit. Checks judge that, so that
// the faults that are to be repaired do not count as having been there before.
func (w *workshop) withGiven(writes []edit.Write) []edit.Write {
	whole := slices.Clone(w.given)
	for _, write := range writes {
		if at := slices.IndexFunc(whole, func(given edit.Write) bool { return given.Path == write.Path }); at >= 0 {
			whole[at].After, whole[at].Removes = write.After, write.Removes
		} else {
			whole = append(whole, write)
		}
	}
	return whole
}
