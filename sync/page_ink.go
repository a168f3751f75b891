package sync

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
	"s2c/internal/ink"
	"s2c/internal/page"
	"s2c/internal/picture"
	"s2c/internal/retouch"
	"s2c/prompts"
	"s2c/state"
)

// ReadInk has the model read a sketch that geometry is unsure of. Nothing is edited.
func (r *Remote) ReadInk(ctx context.Context, sketch page.Sketch, unsure page.Plan) (plan page.Plan, err error) {
	menu := ink.Menu(sketch)
	wish := Wish{Comment: "read a drawing", Picture: picture.Encode(ink.Wireframe(sketch, menu))}
	handled, err := r.inquire(ctx, prompts.Ink, wish, func(m *commission) {
		m.work.Sketch = prompts.DescribeSketch(sketch, menu, ink.Features(sketch, unsure), unsure.Unsure)
		m.task.Schema = ink.AnswerSchema
		m.task.Interpret = func(output []byte) (_ []edit.Write, err error) {
			plan, err = ink.Interpret(sketch, unsure, output)
			return nil, err
		}
	})
	if err != nil {
		return unsure, err
	}
	if handled.Outcome != Applied {
		plan = unsure
		plan.Unsure, plan.Needs = "", "Claude could not read this: "+handled.Reason
	}
	return plan, r.KeepInk(ctx, handled.Run, page.Ink{Sketch: sketch, Plan: plan})
}

// KeepInk adds a drawing to the record of the run that it led to. It comes after the edit, so as not to delay it.
func (r *Remote) KeepInk(ctx context.Context, id string, drawn page.Ink) error {
	text, err := json.Marshal(drawn, state.Lenient())
	if err != nil || id == "" {
		return err
	}
	return r.do(ctx, func(ctx context.Context) error {
		e := r.w.engine
		return e.locked(ctx, false, func([]string) error {
			run, err := e.findRun(id)
			if err != nil {
				return err
			}
			run.Ink = append(run.Ink, state.Sum(text))
			return errors.Join(e.store.Put(state.Sum(text), text), e.store.Save())
		})
	})
}

func (e *Engine) inkOf(run *state.Run) ([]page.Ink, error) {
	all := make([]page.Ink, len(run.Ink))
	for i, hash := range run.Ink {
		text, err := e.store.Blob(hash)
		if err == nil {
			err = json.Unmarshal(text, &all[i], state.Lenient())
		}
		if err != nil {
			return nil, fmt.Errorf("read the run's drawing: %w", err)
		}
	}
	return all, nil
}

// drawingOf tells the model what to make of a wish's ink, beyond its comment.
func drawingOf(drawn *page.Ink) prompts.Drawing {
	switch {
	case drawn.Is(page.Refining):
		return prompts.Drawing{IsDoodle: true}
	case drawn.IsWireframe():
		return prompts.Drawing{Parts: ink.Parts(drawn.Sketch, drawn.Plan)}
	}
	return prompts.Drawing{}
}

// showPage adds the outer markup of the page at a pick's route, and returns its place. The body has none of its own.
func (j *job) showPage(pick page.Pick, sources *prompts.Sources) (place string) {
	views := retouch.PagesAt(drafting{j}, pick)
	if len(views) != 1 {
		return ""
	}
	for _, outer := range views[0].Root.Children {
		if outer.Source == nil {
			continue
		}
		sources.AddElement(views[0], outer)
		for _, section := range outer.Children {
			sources.AddMarkup(views[0], section)
		}
		place = fmt.Sprintf("%s:%d, or near it", outer.Source.File, outer.Source.Line)
	}
	return place
}
