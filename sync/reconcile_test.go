package sync

import (
	"fmt"
	"strings"
	"testing"

	"s2c/internal/config"
	"s2c/internal/element"
	"s2c/state"
)

func set(side state.Side, node string, from, to float64) state.Pending {
	key := element.Key{Node: node, Property: element.Gap}
	return state.Pending{Side: side, Change: element.Change{Key: key, From: element.Number(from), To: element.Number(to), Within: []string{"screen", "card"}}}
}

func deleted(side state.Side, node string) state.Pending {
	return state.Pending{Side: side, Change: element.Change{Key: element.Key{Node: node, Property: element.Presence}, From: element.Text("box")}}
}

func summary(decisions []decision) string {
	var lines []string
	for _, d := range decisions {
		verdict := [...]string{"carry", "agree", "conflict", "wait", "drop"}[d.verdict]
		lines = append(lines, fmt.Sprintf("%s %s %s %s>%s", verdict, d.change.Side, d.change.Node, d.change.From.Text, d.change.To.Text))
	}
	return strings.Join(lines, "; ")
}

func TestReconcile(t *testing.T) {
	const design, code = state.Design, state.Code
	clash := []state.Pending{set(design, "a", 1, 2), set(code, "a", 1, 3)}
	reverted, guards := []state.Pending{set(design, "a", 2, 1)}, []state.Guard{{Key: clash[0].Key, Was: []element.Value{element.Number(1)}}}
	shown := Conflict{Mergeable: true, Key: clash[0].Key, Base: element.Number(1), Design: element.Number(2), Code: element.Number(3)}
	outdated := shown
	outdated.Design = element.Number(9)
	editInsideDeleted := []state.Pending{deleted(design, "card"), set(code, "a", 1, 3)}
	for name, c := range map[string]struct {
		changes []state.Pending
		policy  policy
		want    string
	}{
		"different facts":           {[]state.Pending{set(design, "a", 1, 2), set(code, "b", 1, 3)}, policy{}, "carry design a 1>2; carry code b 1>3"},
		"the same end":              {[]state.Pending{set(design, "a", 1, 2), set(code, "a", 5, 2)}, policy{}, "agree design a 1>2"},
		"a clash":                   {clash, policy{}, "conflict design a 1>2"},
		"pen-wins":                  {clash, policy{strategy: config.PenWins}, "carry design a 3>2"},
		"a direction over pen-wins": {clash, policy{strategy: config.PenWins, only: config.CodeToPen}, "carry code a 2>3"},
		"a choice":                  {clash, policy{choices: []Choice{{Conflict: shown, Winner: code}}}, "carry code a 2>3"},
		"an outdated choice":        {clash, policy{choices: []Choice{{Conflict: outdated, Winner: code}}}, "conflict design a 1>2"},
		"the other direction":       {clash[1:], policy{only: config.PenToCode}, "wait code a 1>3"},
		"one way":                   {clash[1:], policy{flow: config.PenToCode}, "drop code a 1>3"},
		"one way, and code-wins":    {clash, policy{flow: config.PenToCode, strategy: config.CodeWins}, "drop code a 2>3"},
		"a stale save":              {reverted, policy{guards: guards, strategy: config.PenWins}, "conflict design a 2>1"},
		"a stale save, code-wins":   {reverted, policy{guards: guards, strategy: config.CodeWins}, "carry code a 1>2"},
		"an edit inside a deletion": {editInsideDeleted, policy{}, "conflict design card box>"},
		"the deletion wins":         {editInsideDeleted, policy{strategy: config.PenWins}, "carry design card box>"},
		"the edit wins":             {editInsideDeleted, policy{strategy: config.CodeWins}, "carry code card >box"},
	} {
		if c.policy.flow == "" {
			c.policy.flow = config.Both
		}
		if got := summary(reconcile(c.changes, c.policy)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestJoinKeepsTheFirstFromAndDropsWhatCameBack(t *testing.T) {
	pending := []state.Pending{set(state.Design, "a", 1, 2), set(state.Design, "b", 1, 2)}
	fresh := []state.Pending{set(state.Design, "a", 2, 3), set(state.Design, "b", 2, 1)}
	if got := summary(reconcile(join(pending, fresh), policy{flow: config.Both})); got != "carry design a 1>3" {
		t.Errorf("got %q", got)
	}
}
