package repair

import (
	"context"
	"slices"
	"sync"

	"s2c/internal/edit"
	"s2c/internal/stage"
	"s2c/internal/verify"
)

// workshop is a task's copy of the project, made when first needed, and the steps that run in it.
type workshop struct {
	project Project
	tell    func(step string)
	steps   []verify.Step
	// given are edits that the project already holds, and that are judged along with each attempt.
	given []edit.Write
	// baselines are the outcomes of the steps without any edit, by index.
	baselines map[int]verify.Outcome
	// studio is nil when no page is to be looked at.
	studio *studio

	// copy, and equipped which adds dependencies, do their work once; later calls wait for it.
	copy, equipped func() (*stage.Copy, error)
	made           *stage.Copy
	background     sync.WaitGroup
	cancel         context.CancelFunc
}

func openWorkshop(ctx context.Context, project Project, files map[string][]byte, tell func(string)) *workshop {
	ctx, cancel := context.WithCancel(ctx)
	w := &workshop{project: project, tell: tell, baselines: map[int]verify.Outcome{}, cancel: cancel}
	if tell == nil {
		w.tell = func(string) {}
	}
	w.copy = sync.OnceValues(func() (_ *stage.Copy, err error) {
		w.made, err = stage.New(ctx, stage.Source{Root: project.Root, CodeDir: project.CodeDir, Files: files})
		return w.made, err
	})
	w.equipped = sync.OnceValues(func() (*stage.Copy, error) {
		staged, err := w.copy()
		if err != nil {
			return nil, err
		}
		return staged, staged.Equip(ctx, !slices.ContainsFunc(w.commands(), verify.Step.NeedsOwnPackages))
	})
	return w
}

// findSteps also starts on the copy that they need, so that it is made while the model thinks.
func (w *workshop) findSteps() {
	if w.steps = verify.Steps(w.project.Root, w.project.CodeDir, w.project.Checks); len(w.commands()) > 0 {
		w.background.Go(func() { _, _ = w.equipped() }) // The step that needs it reports the error.
	}
}

// commands returns all that may run in the copy.
func (w *workshop) commands() []verify.Step {
	if s := w.studio; s != nil && s.lack == nil && s.server.Command != "" {
		return append(slices.Clone(w.steps), s.server)
	}
	return w.steps
}

func (w *workshop) close() {
	if w.studio != nil && w.studio.started != nil {
		w.studio.started.Close()
	}
	w.cancel()
	w.background.Wait()
	if w.made != nil {
		w.made.Remove()
	}
}

func (w *workshop) edits() ([]edit.Write, error) {
	staged, err := w.copy()
	if err != nil {
		return nil, err
	}
	return staged.Edits()
}

func (w *workshop) runSteps(ctx context.Context, a *attempt) {
	for i, step := range w.steps {
		w.tell("running " + step.Name)
		check, err := w.judge(ctx, i, w.withGiven(a.writes))
		if err != nil {
			check = step.Skipped(err.Error())
		}
		if ctx.Err() != nil || !a.passes(check) {
			return
		}
	}
}

func (w *workshop) skipSteps(a *attempt, why string) {
	for _, step := range w.steps {
		a.checks = append(a.checks, step.Skipped(why))
	}
	if w.studio != nil && w.studio.Required {
		a.checks = append(a.checks, failed(verify.BrowserCheck, unseen+why)...)
	}
}

func (w *workshop) judge(ctx context.Context, index int, writes []edit.Write) (verify.Check, error) {
	step := w.steps[index]
	after, err := w.run(ctx, step, writes)
	if err != nil {
		return verify.Check{}, err
	}
	check := step.Judge(after, func() verify.Outcome {
		before, known := w.baselines[index]
		if !known && !w.project.NoBaseline { // The zero outcome has no faults.
			if before, err = w.run(ctx, step, takenBack(writes)); err == nil {
				w.baselines[index] = before
			}
		}
		return before
	})
	return check, err
}

func (w *workshop) run(ctx context.Context, step verify.Step, writes []edit.Write) (outcome verify.Outcome, err error) {
	staged, err := w.equipped()
	if err == nil {
		err = staged.Try(writes, func() { outcome = step.Run(ctx, staged.Dir) })
	}
	return outcome, err
}

func takenBack(writes []edit.Write) (inverse []edit.Write) {
	for _, write := range writes {
		inverse = append(inverse, write.Inverse())
	}
	return inverse
}
