package claude

import (
	"context"
	"errors"
	"testing"
	"time"

	"s2c/internal/claude/claudetest"
	"s2c/state"
)

// overspend costs $0.603.
func overspend(reply claudetest.Reply) claudetest.Reply { return reply.Using(1000, 40_000) }

func wantToday(t *testing.T, budget *Budget, want float64) {
	t.Helper()
	err := state.UpdateLedger(t.Context(), budget.Dir, func(ledger *state.Ledger) error {
		spent, held := ledger.Today()
		wantUsd(t, "today's spend", spent, want)
		wantUsd(t, "the money set aside", held, 0)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTooLittleMakesNoRequest(t *testing.T) {
	for _, c := range []struct {
		max, daily float64
		want       string
	}{
		{0, 5, "maxBudgetUsd is 0"},
		{5, 0, "maxDailyUsd is 0"},
		{0.01, 5, "$0.00 of $0.01 is spent, and this one needs $0.04; raise maxBudgetUsd"},
		{5, 0.01, "raise maxDailyUsd"},
	} {
		cli, _ := start(t)
		cli.Budget.SetLimits(c.max, c.daily)
		_, err := cli.Ask(t.Context(), question)
		wantError(t, err, true, c.want)
	}
}

func TestRepliesAreCappedByWhatIsLeft(t *testing.T) {
	cli, api := start(t, answer.Using(0, 20_000), answer.Using(0, 0), done, answer)
	agent := question
	agent.Dir, agent.Schema = t.TempDir(), ""
	ask := func(call Call, wantTokens int) {
		t.Helper()
		if _, err := cli.Ask(t.Context(), call); err != nil {
			t.Fatal(err)
		}
		if requests := api.Requests(); requests[len(requests)-1].MaxTokens != wantTokens {
			t.Errorf("max_tokens is %d, want %d", requests[len(requests)-1].MaxTokens, wantTokens)
		}
	}
	ask(question, 32_000)
	ask(question, 12_725) // $0.20 is left.
	ask(agent, 6365)
	cli.Env = append(cli.Env, "CLAUDE_CODE_MAX_OUTPUT_TOKENS=4096")
	ask(question, 4096)
}

func TestOverspendKeepsTheAnswerAndStopsCalls(t *testing.T) {
	cli, api := start(t, overspend(answer))
	reply, err := cli.Ask(t.Context(), question)
	if err != nil || string(reply.Output) != `{"gap":24}` || reply.OutputTokens != 40_000 {
		t.Fatalf("got %+v, %v", reply, err)
	}
	_, err = cli.Ask(t.Context(), question)
	wantError(t, err, true, "$0.60 of $0.50", "maxBudgetUsd")

	api.Script(answer)
	cli.Budget.SetLimits(1, 5)
	if _, err := cli.Ask(t.Context(), question); err != nil {
		t.Fatal(err)
	}
	wantUsd(t, "the spend", cli.Budget.Spent(), 0.603+replyUsd)
	wantToday(t, cli.Budget, 0.603+replyUsd)
}

func TestOverspendRecoversNoBadAnswer(t *testing.T) {
	for name, reply := range map[string]claudetest.Reply{
		"prose":   done,
		"misfit":  claudetest.Structured(`{"gap":"wide"}`),
		"cut off": claudetest.Structured(`{"gap":2`).Truncated(),
	} {
		t.Run(name, func(t *testing.T) {
			cli, _ := start(t, overspend(reply))
			reply, err := cli.Ask(t.Context(), Call{Prompt: "How wide?", Schema: `{"type":"object","properties":{"gap":{"type":"integer"}}}`})
			wantError(t, err, false, "budget ran out at $0.60")
			if reply.Output != nil {
				t.Errorf("recovered %s", reply.Output)
			}
		})
	}
}

func TestTheLastDollarIsSpentOnce(t *testing.T) {
	for setting, second := range map[string]func(*Budget) *Budget{
		"maxBudgetUsd": func(first *Budget) *Budget { return first },
		"maxDailyUsd": func(first *Budget) *Budget {
			first.SetLimits(5, 0.5)
			return &Budget{MaxUsd: 5, MaxDailyUsd: 0.5, Dir: first.Dir}
		},
	} {
		t.Run(setting, func(t *testing.T) {
			gate := claudetest.NewGate()
			first, _ := start(t, overspend(answer).Behind(gate))
			other := *first
			other.Budget = second(first.Budget)
			finished := make(chan error)
			go func() { _, err := first.Ask(t.Context(), question); finished <- err }()
			<-gate.Reached

			impatient, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
			defer cancel()
			if _, err := other.Ask(impatient, question); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("did not wait for the money: %v", err)
			}
			gate.Open()
			_, err := other.Ask(t.Context(), question)
			wantError(t, err, true, setting)
			if err := <-finished; err != nil {
				t.Error(err)
			}
			wantToday(t, first.Budget, 0.603)
		})
	}
}

func TestCallsRunTogetherWhileThereIsMoney(t *testing.T) {
	gate := claudetest.NewGate()
	cli, _ := start(t, answer.Behind(gate), answer)
	cli.Budget.SetLimits(2, 2)
	finished := make(chan error)
	go func() { _, err := cli.Ask(t.Context(), question); finished <- err }()
	<-gate.Reached
	_, err := cli.Ask(t.Context(), question)
	gate.Open()
	if err := errors.Join(err, <-finished); err != nil {
		t.Fatal(err)
	}
	wantToday(t, cli.Budget, 2*replyUsd)
}
