package overlay

import (
	"context"
	"encoding/base64"
	"errors"
	"slices"

	"s2c/internal/claude"
	"s2c/internal/element"
	"s2c/internal/ink"
	"s2c/internal/page"
	"s2c/internal/picture"
	"s2c/overlay/plain"
	"s2c/overlay/queue"
)

type inkRequest struct {
	page.Sketch
	// Model allows a call, if geometry is unsure.
	Model bool `json:"model"`
}

// readInk returns what a sketch means. It edits nothing: the page shows the plan, and then queues its steps.
func (o *Overlay) readInk(ctx context.Context, request inkRequest) (plan page.Plan, err error) {
	sketch := request.Sketch
	if err := ink.Validate(sketch); err != nil {
		return plan, badRequest(err.Error())
	}
	if sketch.Mode == page.Screenshot {
		return unread(sketch, page.Designing, "have Claude do what the picture shows"), nil
	}
	switch plan = ink.Read(sketch); {
	case plan.Unsure != "" && o.setup.Load().HandOver:
		return unread(sketch, page.Requesting, "have your agent do what the drawing shows"), nil
	case plan.Unsure != "" && request.Model:
		plan, err = o.engine.ReadInk(ctx, sketch, plan)
		if _, unavailable := errors.AsType[claude.Unavailable](err); unavailable {
			return plan, element.Refusal(err.Error())
		}
	}
	for i, step := range plan.Steps {
		plan.Steps[i].Confirm = step.Confirm || step.Intent == page.Requesting && asksToDelete(sketch, step)
	}
	return plan, err
}

// unread is the plan that leaves a whole drawing to whoever gets its picture.
func unread(sketch page.Sketch, intent page.Intent, words string) page.Plan {
	step := page.Step{Intent: intent, Words: words, Targets: []string{sketch.Boxes[0].Key}, Value: "Do what I have drawn on the page."}
	if sketch.Typed != "" {
		step.Value += " " + sketch.Typed
	}
	for i := range sketch.Strokes {
		step.Strokes = append(step.Strokes, i)
	}
	return page.Plan{Steps: []page.Step{step}}
}

func asksToDelete(sketch page.Sketch, step page.Step) bool {
	var picks []page.Pick
	for _, box := range sketch.Boxes {
		if slices.Contains(step.Targets, box.Key) {
			picks = append(picks, page.Pick{Node: box.Node})
		}
	}
	edits, _ := plain.Parse(step.Value, picks)
	return slices.ContainsFunc(edits, func(e page.Edit) bool { return e.Op == page.Delete })
}

// ensureInkIsWhole refuses ink that is past the limits, or whose steps name strokes that it lacks.
func ensureInkIsWhole(drawn *page.Ink) error {
	if drawn == nil {
		return nil
	}
	var named []int
	for _, step := range drawn.Plan.Steps {
		named = append(named, step.Strokes...)
	}
	for _, mark := range drawn.Plan.Marks {
		named = append(named, mark.Strokes...)
	}
	if slices.ContainsFunc(named, func(i int) bool { return i < 0 || i >= len(drawn.Strokes) }) {
		return errors.New("its plan names a stroke that was not drawn")
	}
	return ink.Validate(drawn.Sketch)
}

// illustrated gives a drawn item that takes a model its picture, unless the page has sent one.
func illustrated(item queue.Item) queue.Item {
	if item.Ink != nil && item.Screenshot == "" && len(editsOf(item)) == 0 {
		item.Screenshot = "data:image/png;base64," + base64.StdEncoding.EncodeToString(wireframeOf(item.Ink))
	}
	return item
}

func wireframeOf(drawn *page.Ink) []byte { return picture.Encode(ink.Wireframe(drawn.Sketch, nil)) }

// pictureOf returns what the model is shown. An edit that was refused has ink but no screenshot.
func pictureOf(in *inbox, item queue.Item) []byte {
	if shot := in.ReadScreenshot(item); shot != nil || item.Ink == nil {
		return shot
	}
	return wireframeOf(item.Ink)
}

// keepInk lets the report of a run show what was drawn for it.
func (d *dispatcher) keepInk(ctx context.Context, run string, items []queue.Item) {
	for _, item := range items {
		if item.Ink == nil {
			continue
		}
		if err := d.engine.KeepInk(ctx, run, *item.Ink); err != nil && ctx.Err() == nil {
			d.complain(err)
		}
	}
}

// inkMisses holds what the model built against what was drawn. It reports false if there is nothing to hold it against.
func inkMisses(drawn *page.Ink, before, after page.Measurement) (misses []string, judged bool) {
	switch {
	case drawn.Is(page.Refining):
		return ink.CheckComposition(*drawn, before.Boxes, after.Boxes), true
	case drawn.IsWireframe():
		return ink.CheckParts(*drawn, before.Boxes, after.Boxes), true
	}
	return nil, false
}
