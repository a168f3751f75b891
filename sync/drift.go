package sync

import (
	"slices"

	"s2c/internal/config"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/state"
)

// drift is a standing disagreement, as the change that would give the code the design's value.
type drift = mirror.Drift

// untouched leaves out the disagreements that are changes on their way.
func untouched(drifts []drift, changes []state.Pending) []drift {
	touched := map[element.Key]bool{}
	for _, change := range changes {
		touched[change.Key] = true
	}
	return slices.DeleteFunc(drifts, func(d drift) bool { return touched[d.Key] })
}

// countDrift adds the mapping's drift to the report, and counts it again if anything has changed.
func (j *job) countDrift() error {
	if !j.next.Counted || j.Inspect {
		if err := j.open(); err != nil {
			return err
		}
		drifts := untouched(j.tokenDrift(), j.next.Pending)
		j.next.TokenDrift, j.next.Counted, j.dirty = len(drifts), true, true
		drifts = append(drifts, j.surveyScreens()...)
		if j.Inspect {
			j.listDrift(drifts)
		}
		if j.Inspect && j.Stateless && !j.comparesAnything() {
			message := "nothing could be compared, as no variable and no node has a counterpart in the code; `s2c doctor` shows which files are read"
			j.report.Problems = append(j.report.Problems, Problem{Mapping: j.ID, Message: message, Passing: true})
		}
	}
	j.report.Drift += j.next.TokenDrift
	for _, screen := range j.next.Screens {
		j.report.Drift += screen.Drift
	}
	return nil
}

// comparesAnything tells sides that agree from sides that have nothing to do with each other.
func (j *job) comparesAnything() bool {
	return j.pairedVariables() > 0 || slices.ContainsFunc(j.report.Coverage, func(screen Coverage) bool { return screen.Mapping == j.ID && screen.Linked > 0 })
}

func (j *job) listDrift(drifts []drift) {
	for _, d := range drifts {
		j.report.Drifted = append(j.report.Drifted, Drift{
			Mapping: j.ID, Screen: j.now.design.ScreenName(d.Screen()), Subject: d.Subject, Property: propertyName(d.Key),
			Design: shown(d.Key, d.To), Code: shown(d.Key, d.From), File: d.File, Line: d.Line,
		})
	}
}

// driftTasks turns drift into changes in the direction of the pass.
func (j *job) driftTasks(changes []state.Pending) (tasks []*task) {
	for _, d := range untouched(append(j.tokenDrift(), j.nodeDrift()...), changes) {
		change := state.Pending{Change: d.Change, Side: state.Design}
		if j.Request.Direction == config.CodeToPen {
			change = opposite(change)
		}
		if j.policy().admit(change.Side) == carry {
			tasks = append(tasks, &task{Pending: change, drifted: true})
		}
	}
	return tasks
}
