// Package ink reads what is drawn on a running page, and judges what was built from it. It does no I/O.
//
// Start at [Read]. It gives each stroke a shape ([Classify]), groups strokes into marks, finds the elements that
// each mark is on, and makes a plan. Where any of that is in doubt the plan has no steps, and a model is shown
// [Features] and [Menu].
package ink

import (
	"strings"

	"s2c/internal/page"
)

// Read says what a valid sketch means, from geometry alone.
func Read(sketch page.Sketch) page.Plan {
	if sketch.Mode == page.Screenshot {
		return page.Plan{Marks: []page.Mark{}, Steps: []page.Step{}, Unsure: "screenshot mode leaves the reading to the model"}
	}
	r := reader{scene: newScene(sketch), marks: marksOf(sketch.Strokes), typed: strings.TrimSpace(sketch.Typed)}
	plan := r.plan(sketch.Mode)
	for _, m := range r.marks {
		plan.Marks = append(plan.Marks, page.Mark{Strokes: m.strokes, Shape: string(m.shape), Confidence: m.confidence(), Rect: m.bounds})
	}
	if plan.Steps == nil {
		plan.Steps = []page.Step{}
	}
	for i, step := range plan.Steps {
		plan.Steps[i].Words = Describe(sketch, step)
	}
	return plan
}

type reader struct {
	*scene
	marks []*mark
	typed string
}

func (r *reader) plan(mode page.Mode) page.Plan {
	switch {
	case mode == page.Design, r.isWireframe():
		return r.design()
	case r.isDoodle():
		return r.draw()
	}
	return r.commands()
}

func unsure(why string) page.Plan { return page.Plan{Unsure: why} }
