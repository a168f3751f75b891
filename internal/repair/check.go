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
	if l.Look != nil { // The reply may name other pages for the same edit.
		for _, page := range l.Look.Pages(a.writes, a.reply) {
			a.views = append(a.views, page.View())
		}
	}
	if at := slices.IndexFunc(l.attempts, func(old attempt) bool { return a.sameEdit(old) && slices.Equal(a.views, old.views) }); at >= 0 {
		*a = l.attempts[at]
		return nil
	}
	if !l.editsSource() {
		a.checks, a.reached = []verify.Check{{Name: answerCheck, Status: verify.Passed}}, reachedReadBack
	} else if len(a.writes) == 0 {
		*a = badAnswer("the answer only adds imports that nothing uses")
		return nil
	} else if a.reached = reachedScope; !a.passes(verify.Scope(a.writes, l.Allows)) || !a.passesStatic(l.Sources(l.workshop.withGiven(a.writes))) {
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
