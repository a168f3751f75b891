package sync

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/prompts"
	"s2c/state"
)

// auto-merge keeps both sides' edits where they touch different parts of a value. Otherwise the
// model picks a side or words a text. Either way the result is written by the fast paths.

// mergeConflicts gives the design each merged value, and returns the choices that carry it on to the code.
func (j *job) mergeConflicts(changes []state.Pending) (choices []Choice) {
	for _, d := range reconcile(changes, j.policy()) {
		if d.verdict != conflict || !d.conflict(j.policy()).Mergeable {
			continue
		}
		c, at := d.conflict(j.policy()), slices.IndexFunc(changes, func(change state.Pending) bool { return change.Key == d.change.Key && change.Side == d.change.Side })
		chosen := slices.IndexFunc(j.Choices, func(choice Choice) bool { return choice.Conflict == c })
		if chosen < 0 && !d.change.Merge && j.config.Settings.ConflictStrategy != config.AutoMerge {
			continue
		}
		changes[at].Merge = true
		merged, ok := element.Merge(c.Base, c.Design, c.Code)
		if chosen >= 0 {
			if changes[at].Attempt = nil; j.Choices[chosen].worded.Known() {
				merged, ok = j.Choices[chosen].worded, true
			}
		}
		if !ok || !isValueConflict(c) || j.draft.Attempt(func() error { return j.setInDesign(c.Node, c.Property, merged) }) != nil {
			continue
		}
		j.guard(c.Key, c.Design, false)
		changes[at].To, c.Design = merged, merged
		choices = append(choices, Choice{Conflict: c, Winner: state.Design, worded: merged})
	}
	return choices
}

func isValueConflict(c Conflict) bool {
	return c.Property == element.Content || c.Design.Type == element.TypeSides && c.Code.Type == element.TypeSides
}

const mergeSchema = `{"type":"object","required":["merges"],"properties":{"merges":{"type":"array","items":{"type":"object","required":["conflict","take"],` +
	`"properties":{"conflict":{"type":"integer"},"take":{"enum":["design","code","both","neither"]},"text":{"type":"string"}}}}}}`

type mergeAnswer struct {
	Merges []struct {
		Conflict int    `json:"conflict"`
		Take     string `json:"take"`
		Text     string `json:"text"`
	} `json:"merges"`
}

func (j *job) commissionMerges(m *commission, open []state.Pending) *commission {
	m.kind, m.task.Schema, m.task.Interpret = prompts.Merge, mergeSchema, m.interpretMerges
	for _, d := range reconcile(j.next.Pending, j.policy()) {
		if claim := j.claim(d.change); d.verdict == conflict && slices.ContainsFunc(open, isClaimedBy(claim)) && len(m.claims) < mostChanges {
			c := d.conflict(j.policy())
			m.claims, m.results, m.conflicts = append(m.claims, claim), append(m.results, j.result(d.change)), append(m.conflicts, c)
			m.work.Conflicts = append(m.work.Conflicts, prompts.Conflict{
				Subject: c.Subject, Property: propertyName(c.Key), Base: shown(c.Key, c.Base), Design: shown(c.Key, c.Design), Code: shown(c.Key, c.Code),
			})
		}
	}
	if len(m.claims) == 0 {
		return nil
	}
	return m
}

// interpretMerges turns the model's answer into choices. It may only reword text, in words that a side has.
func (m *commission) interpretMerges(output []byte) ([]edit.Write, error) {
	var answer mergeAnswer
	if err := json.Unmarshal(output, &answer); err != nil {
		return nil, err
	}
	var choices []Choice
	for _, merge := range answer.Merges {
		if merge.Conflict < 0 || merge.Conflict >= len(m.conflicts) {
			return nil, fmt.Errorf("there is no conflict %d", merge.Conflict)
		}
		c := m.conflicts[merge.Conflict]
		isForeign := func(word string) bool { return !slices.Contains(bareWords(c.Design.Text+" "+c.Code.Text), word) }
		switch words := bareWords(merge.Text); {
		case c.Property == element.Presence && (merge.Take == string(state.Design) && c.Design.Absent() || merge.Take == string(state.Code) && c.Code.Absent()):
			// Only a person may delete what the other side has just edited.
		case merge.Take == string(state.Design), merge.Take == string(state.Code):
			choices = append(choices, Choice{Conflict: c, Winner: state.Side(merge.Take)})
		case merge.Take != "both":
		case c.Property != element.Content:
			return nil, fmt.Errorf("conflict %d is not about text, so it cannot take both", merge.Conflict)
		case len(words) == 0 || slices.ContainsFunc(words, isForeign):
			return nil, fmt.Errorf("the text of conflict %d has to be made of the two sides' words", merge.Conflict)
		default:
			choices = append(choices, Choice{Conflict: c, worded: element.Text(merge.Text)})
		}
	}
	m.choices = choices
	return nil, nil
}

func bareWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".,;:!?", r) })
}

// leaveUnmerged hands the conflicts that outlast the model's choices to a person.
func (j *job) leaveUnmerged(m *commission) {
	for _, claim := range m.claims {
		if i := slices.IndexFunc(j.next.Pending, isClaimedBy(claim)); i >= 0 && j.next.Pending[i].Outcome == string(InConflict) {
			j.next.Pending[i].Attempt = &state.Attempt{Run: j.store.State.LastRun + 1, Sum: claim.Sum}
		}
	}
}

// giveUpMerges does the same when there is no model to ask.
func (c *consultation) giveUpMerges(ctx context.Context, m *commission) error {
	return c.onceSteady(ctx, m, c.request, func(j *job) error {
		j.leaveUnmerged(m)
		j.dirty = true
		return nil
	})
}
