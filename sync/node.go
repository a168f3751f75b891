package sync

import (
	"s2c/internal/element"
	"s2c/state"
)

func (j *job) routeNodes(tasks []*task) {
	for _, t := range tasks {
		t.done, t.err = true, j.ensureMatters(t)
		if t.err == nil {
			t.err = element.Refuse("no route carries this yet; make the change in the code")
		}
	}
}

// ensureMatters returns why a node's change has no bearing on the code, if so.
func (j *job) ensureMatters(t *task) error {
	switch {
	case t.Property == element.LayerName:
		return needless("layer names are not in the code")
	case t.Property == element.Canvas:
		return needless("a move on the canvas")
	case !j.covers(j.now.design, t.Screen()) && !j.covers(j.before.design, t.Screen()):
		return needless("the screen is not in penScreens")
	default:
		return nil
	}
}

func (j *job) diffSource() ([]state.Pending, error) { return nil, nil }

func (j *job) surveyScreens(bool, []state.Pending) []drift { return nil }

func (j *job) sizeOf(state.Pending) int { return 1 }
