package repair

import (
	"context"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/verify"
)

// check gathers the evidence on an attempt, cheapest first, until something blocks it.
func (l *loop) check(ctx context.Context, a *attempt) error {
	if len(a.checks) > 0 {
		return nil
	}
	if l.editsSource() {
		a.writes = slices.DeleteFunc(verify.TidyImports(a.writes, l.exists, l.sources), edit.Write.Void)
	}
	a.all = a.writes
	if at := slices.IndexFunc(l.attempts, a.sameEdit); at >= 0 && (l.Look == nil || l.attempts[at].reply == a.reply) { // The reply may name the page.
		*a = l.attempts[at]
		return nil
	}
	if !l.editsSource() {
		a.checks, a.reached = []verify.Check{{Name: answerCheck, Status: verify.Passed}}, reachedReadBack
	} else if len(a.writes) == 0 {
		*a = badAnswer("the answer only adds imports that nothing uses")
		return nil
	} else if a.reached = reachedScope; !a.passes(verify.Scope(a.writes, l.Allows)) || !a.passesStatic(l.workshop.withGiven(a.writes)) {
		return nil
	}
	reach := verify.Reach(l.Root, a.writes)
	if reach.Status == verify.Failed {
		a.checks = append(a.checks, reach)
	}
	var readBack []verify.Check
	if l.ReadBack != nil {
		var err error
		if readBack, err = l.ReadBack(ctx, a.writes); err != nil {
			return err
		}
	}
	switch {
	case !a.passes(readBack...):
	case reach.Status == verify.Failed:
		l.workshop.skipSteps(a, "it might run the code that failed the reach check")
	default:
		l.workshop.runSteps(ctx, a)
		l.workshop.look(ctx, a)
	}
	return nil
}

func (a *attempt) passesStatic(writes []edit.Write) bool {
	return a.passes(verify.Syntax(writes)) && a.passes(verify.Silencing(writes))
}
