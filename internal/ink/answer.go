package ink

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"s2c/internal/page"
)

// AnswerSchema describes what [Interpret] reads. It has no place for a coordinate.
const AnswerSchema = `{"type":"object","required":["steps"],"properties":{"note":{"type":"string"},"steps":{"type":"array","items":{` +
	`"type":"object","required":["do","targets","strokes"],"properties":{` +
	`"do":{"enum":["delete","move","swap","insert","modify","ask","add","draw"]},"targets":{"type":"array","items":{"type":"string"}},` +
	`"other":{"type":"string"},"place":{"enum":["before","after","into"]},"text":{"type":"string"},"strokes":{"type":"array","items":{"type":"integer"}}}}}}}`

const (
	mostSteps   = 12
	longestText = 2000
)

// reading is one step as the model gives it.
type reading struct {
	Do      string     `json:"do"`
	Targets []string   `json:"targets"`
	Other   string     `json:"other"`
	Place   page.Place `json:"place"`
	Text    string     `json:"text"`
	Strokes []int      `json:"strokes"`
}

// Interpret puts the model's answer in the place of an unsure plan. Its error tells the model what to correct.
func Interpret(sketch page.Sketch, unsure page.Plan, answer []byte) (page.Plan, error) {
	var given struct {
		Steps []reading `json:"steps"`
		Note  string    `json:"note"`
	}
	if json.Unmarshal(answer, &given) != nil || len(given.Steps) > mostSteps {
		return page.Plan{}, fmt.Errorf("the answer must fit the schema, and have at most %d steps", mostSteps)
	}
	plan := page.Plan{Marks: unsure.Marks, ByModel: true}
	if len(given.Steps) == 0 {
		plan.Needs = "Claude could not read this: " + cmp.Or(strings.TrimSpace(given.Note), "it gave no reason")
	}
	menu := Menu(sketch)
	var faults []error
	for i, r := range given.Steps {
		step, err := r.step()
		if err = cmp.Or(err, ensureOffered(step, sketch, menu)); err != nil {
			faults = append(faults, fmt.Errorf("step %d: %w", i+1, err))
			continue
		}
		step.Words = Describe(sketch, step)
		plan.Steps = append(plan.Steps, step)
	}
	if len(faults) == 0 && clash(newScene(sketch).commandsFor(plan.Steps)) {
		return plan, errors.New("two steps ask for different things of one element, or one needs an element that another deletes")
	}
	return plan, errors.Join(faults...)
}

// commandsFor finds the elements of steps that keep to the menu.
func (s *scene) commandsFor(steps []page.Step) []command {
	byKey := make(map[string]*node, len(s.nodes))
	for i := range s.nodes {
		byKey[s.nodes[i].Key] = &s.nodes[i]
	}
	all := make([]command, len(steps))
	for i, step := range steps {
		all[i] = command{Step: step, other: byKey[step.Other]}
		for _, key := range step.Targets {
			all[i].targets = append(all[i].targets, byKey[key])
		}
	}
	return all
}

func (r reading) step() (page.Step, error) {
	step := page.Step{Intent: page.Editing, Targets: slices.Compact(slices.Sorted(slices.Values(r.Targets))), Strokes: r.Strokes}
	takesSeveral, takesText, isPlaced := false, false, true
	switch r.Do {
	case "delete":
		step.Op, step.Confirm, takesSeveral = page.Delete, true, true
	case "move":
		step.Op, step.Other, step.Place = page.Move, r.Other, r.Place
		isPlaced = slices.Contains([]page.Place{page.Before, page.After, page.Into}, r.Place)
	case "swap":
		step.Op, step.Other, step.Place = page.Move, r.Other, page.Swap
	case "insert":
		step.Op, step.Place, takesText = page.Insert, r.Place, true
		isPlaced = r.Place == page.Before || r.Place == page.After
	case "draw":
		step.Op = page.Draw
	case "modify":
		step.Intent, takesSeveral, takesText = page.Requesting, true, true
	case "ask":
		step.Intent, takesSeveral, takesText = page.Asking, true, true
	case "add":
		step.Intent, takesText = page.Designing, true
	default:
		return step, fmt.Errorf("%q is nothing to do", r.Do)
	}
	if takesText {
		step.Value = strings.TrimSpace(r.Text)
	}
	switch {
	case len(step.Targets) == 0 || len(step.Targets) > 1 && !takesSeveral:
		return step, fmt.Errorf("%s cannot have %d targets", r.Do, len(step.Targets))
	case !isPlaced:
		return step, fmt.Errorf("%s cannot have the place %q", r.Do, r.Place)
	case takesText && (step.Value == "" || len(step.Value) > longestText):
		return step, fmt.Errorf("%s needs a text of at most %d bytes", r.Do, longestText)
	}
	return step, nil
}

// ensureOffered checks that a step names only what the model was shown, in a way that can be done.
func ensureOffered(step page.Step, sketch page.Sketch, menu []page.Box) error {
	keys := step.Targets
	if step.Op == page.Move {
		keys = append(slices.Clone(keys), step.Other)
	}
	for _, key := range keys {
		if !slices.ContainsFunc(menu, func(box page.Box) bool { return box.Key == key }) {
			return fmt.Errorf("the menu has no element %q", key)
		}
	}
	switch body := sketch.Boxes[0].Key; {
	case len(step.Strokes) == 0 || slices.ContainsFunc(step.Strokes, func(i int) bool { return i < 0 || i >= len(sketch.Strokes) }):
		return fmt.Errorf("it must name its strokes, from 0 to %d", len(sketch.Strokes)-1)
	case step.Op != "" && step.Op != page.Draw && slices.Contains(step.Targets, body):
		return fmt.Errorf("%s is the whole page", body)
	case step.Op == page.Delete && slices.ContainsFunc(step.Targets, func(outer string) bool {
		return slices.ContainsFunc(step.Targets, func(inner string) bool { return inner != outer && encloses(sketch, outer, inner) })
	}):
		return errors.New("one of its targets holds another")
	case step.Op == page.Move && (encloses(sketch, step.Targets[0], step.Other) || step.Place == page.Swap && encloses(sketch, step.Other, step.Targets[0])):
		return fmt.Errorf("one of %s and %s holds the other", step.Targets[0], step.Other)
	}
	return nil
}

// encloses reports whether a box is another, or lies around it. Parents come before their children.
func encloses(sketch page.Sketch, outer, inner string) bool {
	for _, box := range slices.Backward(sketch.Boxes) {
		if box.Key == inner && inner != outer {
			inner = box.Parent
		}
	}
	return inner == outer
}
