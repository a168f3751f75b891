package overlay

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"s2c/internal/claude"
	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/sync"
)

const freeForm = "make it look friendlier"

func TestEachItemOfASendTakesItsRoute(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{})
	r.send(commented("a", "delete this"), commented("b", freeForm), commented("c", "delete this"), gesture("d"),
		`{"id":"e","kind":"ask","comment":"delete this"}`, commented("f", freeForm))
	r.wantCalls("retouch a+c | retouch d | fulfil b, f | answer e")
	r.wantStory("c", "queued | applied r-a+c")
	r.wantStory("f", "queued | working | applied r-b")
	r.wantStory("e", "queued | working | answered because")
	wantQueue(t, r.own.Folder, "")
	r.post("queue", `{"items":[`+gesture("d")+`]}`, `^200.*"added":0`)
}

func TestRefusedCommentGoesToTheModelAlone(t *testing.T) {
	r := startRig(t, emptyProject(t), &fakeEngine{onRetouch: func(edits []page.Edit) error {
		if slices.ContainsFunc(edits, func(e page.Edit) bool { return e.Target.Selector == "#a" }) {
			return element.Refusal("is computed")
		}
		return nil
	}})
	r.send(commented("a", "delete this"), commented("b", "delete this"))
	r.wantCalls("retouch a+b | retouch a | retouch b | fulfil a is computed")
}

func TestRefusedGestureWaitsForTheUser(t *testing.T) {
	cfg := emptyProject(t)
	engine := &fakeEngine{onRetouch: func(edits []page.Edit) error {
		if edits[0].All {
			return nil
		}
		return errShared
	}}
	r := startRig(t, cfg, engine)
	r.send(gesture("a"), gesture("b"), gesture("c"))
	r.wantStory("c", "queued | refused it serves 3 true")
	r.end()

	r = startRig(t, cfg, engine)
	r.post("state", "{}", `^200.*\{"id":"a","status":"refused","comment":"retype","reason":"[^"]+","shared":true\}`)
	r.post("retry", `{"id":"a","all":true}`, "^200 {}")
	wantQueue(t, r.own.Folder, "b refused | c refused")
	r.post("retry", `{"id":"b","model":true}`, "^200")
	r.post("dismiss", `{"id":"c"}`, "^200")
	r.post("dismiss", `{"id":"c"}`, "^404")
	wantQueue(t, r.own.Folder, "")
	r.wantCalls("retouch a | retouch b | retouch c | retouch a | fulfil b it serves 3")
}

func TestFailureCostsNoModelCall(t *testing.T) {
	for _, err := range []error{errors.New("the disk is full"), sync.ErrUnsteady} {
		r := startRig(t, emptyProject(t), &fakeEngine{onRetouch: func([]page.Edit) error { return err }})
		r.send(commented("a", "delete this"))
		r.wantStory("a", "queued | failed "+err.Error())
		r.wantCalls("retouch a")
	}
}

func TestSlowModelHoldsUpNothingAndSurvivesARestart(t *testing.T) {
	cfg := emptyProject(t)
	r := startRig(t, cfg, &fakeEngine{onFulfil: func(ctx context.Context, _ []sync.Wish) (sync.Handled, error) {
		<-ctx.Done()
		return sync.Handled{}, ctx.Err()
	}})
	r.send(commented("a", freeForm), commented("b", freeForm))
	r.wantCalls("fulfil a, b")
	r.send(gesture("c"))
	r.wantStory("c", "queued | applied r-c")
	r.post("retry", `{"id":"a"}`, "^409.*under way")
	r.post("dismiss", `{"id":"a"}`, "^409")

	second := startRig(t, cfg, &fakeEngine{})
	second.send(gesture("d"))
	wantQueue(t, r.own.Folder, "a working | b working")
	r.end()
	wantQueue(t, r.own.Folder, "")
	second.wantCalls("retouch d | fulfil a, b")
}

func TestItemWaitsForMoney(t *testing.T) {
	cfg := emptyProject(t)
	var funded atomic.Bool
	r := startRig(t, cfg, &fakeEngine{onFulfil: func(context.Context, []sync.Wish) (sync.Handled, error) {
		if !funded.Load() {
			return sync.Handled{}, claude.Unavailable("the budget is spent")
		}
		return sync.Handled{Outcome: sync.Failed, Reason: "the checks failed"}, nil
	}})
	r.send(commented("a", freeForm))
	r.wantStory("a", "queued | working | queued the budget is spent")
	r.send(commented("b", freeForm))
	r.wantStory("b", "queued | working | queued the budget is spent")
	funded.Store(true)
	r.Reconfigure(cfg)
	r.wantStory("b", "queued | working | queued the budget is spent | working | failed the checks failed")
	r.wantCalls("fulfil a | fulfil b | fulfil a | fulfil b")
}

func TestHeldItemFollowsItsRun(t *testing.T) {
	held := sync.Handled{Outcome: sync.Pending, Run: "r-1", Reason: "review it"}
	r := startRig(t, emptyProject(t), &fakeEngine{recalled: held, onFulfil: func(context.Context, []sync.Wish) (sync.Handled, error) { return held, nil }})
	r.send(commented("a", freeForm))
	r.wantStory("a", "queued | working | held r-1 review it")
	r.post("undo", `{"run":"r-1"}`, `^200 {"run":"r-undo"}`)
	wantQueue(t, r.own.Folder, "a refused")

	r.fake.remember(held)
	r.send(commented("b", freeForm))
	r.wantStory("b", "queued | working | held r-1 review it")
	r.fake.remember(sync.Handled{Outcome: sync.Applied, Run: "r-2"})
	r.Hear(sync.Event{Report: &sync.Report{}})
	r.wantStory("b", "queued | working | held r-1 review it | applied r-2")
}

func TestHandOver(t *testing.T) {
	cfg := emptyProject(t)
	cfg.Settings.HandOver = true
	r := startRig(t, cfg, &fakeEngine{})
	r.send(commented("a", freeForm), `{"id":"b","kind":"ask"}`, commented("c", freeForm), gesture("d"))
	wantQueue(t, r.own.Folder, "a handed-over | b handed-over | c handed-over")
	r.post("state", "{}", `"agent":"session"`)
	r.post("dismiss", `{"id":"c"}`, "^200")
	ensure(t, r.own.Finish("a"), r.own.Answer("b", "it is a link"))
	r.Arrived()
	r.wantStory("a", "queued | handed-over | applied")
	r.wantStory("b", "queued | handed-over | answered it is a link")
	r.wantStory("c", "queued | handed-over")
	r.wantCalls("retouch d")
}
