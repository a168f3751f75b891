package overlay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/overlay/queue"
	"s2c/state"
	"s2c/sync"
)

// maxSend is how many items one request may bring.
const maxSend = 200

type send struct {
	Items []queue.Item `json:"items"`
}

func (o *Overlay) enqueue(_ context.Context, request send) (object, error) {
	if len(request.Items) == 0 || len(request.Items) > maxSend {
		return nil, badRequest(fmt.Sprintf("a send has 1 to %d items", maxSend))
	}
	resolver := o.resolverFor(o.own)
	for i, item := range request.Items {
		if _, err := resolver.item(item); err != nil {
			return nil, badRequest(err.Error())
		}
		item.Seat = o.seat
		request.Items[i] = illustrated(item)
	}
	added, pending, err := o.own.add(request.Items)
	o.Arrived()
	return object{"added": len(added), "pending": pending}, err
}

func (o *Overlay) state(context.Context, struct{}) (object, error) {
	seq := o.feed.seq() // first, so that the stream brings whatever the items below do not show
	var items []progress
	for _, in := range o.inboxes() {
		found, _ := in.Read() // the fast lane tells of a queue that cannot be read
		for _, item := range found.Items {
			items = append(items, progressOf(item))
		}
	}
	spent, budget := o.engine.Budget()
	agent := "none"
	if o.setup.Load().HandOver {
		agent = "session"
	} else if budget > 0 {
		agent = "s2c"
	}
	return object{"seq": seq, "items": items, "conflicts": o.conflicts.shown(), "spentUsd": spent, "budgetUsd": budget, "agent": agent, "reportKey": o.reportKey}, nil
}

type themeRequest struct {
	Dark bool `json:"dark"`
}

func (o *Overlay) theme(ctx context.Context, request themeRequest) (sync.Theme, error) {
	return o.engine.Theme(ctx, request.Dark)
}

func (o *Overlay) locate(ctx context.Context, pick page.Pick) (any, error) {
	pick, err := o.resolverFor(o.own).pick(pick)
	if err != nil {
		return nil, badRequest(err.Error())
	}
	located, err := o.engine.Locate(ctx, pick)
	if _, refused := errors.AsType[element.Refusal](err); refused {
		return object{"reason": err.Error()}, nil
	}
	return located, err
}

type runRequest struct {
	Run string `json:"run"`
}

// errNoRun keeps the engine from taking no name for the last run.
var errNoRun = badRequest("name the run")

func (o *Overlay) undo(ctx context.Context, request runRequest) (object, error) {
	if request.Run == "" {
		return nil, errNoRun
	}
	entry, err := o.engine.Undo(context.WithoutCancel(ctx), request.Run)
	if err != nil {
		return nil, element.Refusal(err.Error())
	}
	o.checks.drop(func(e *expectation) bool { return e.told.Run == request.Run }) // or its miss would be repaired
	o.feed.tell(entryOf("undone", object{"run": request.Run, "by": entry.Run}))
	o.modelDue.raise()
	return object{"run": entry.Run}, nil
}

func (o *Overlay) apply(ctx context.Context, request runRequest) (object, error) {
	if request.Run == "" {
		return nil, errNoRun
	}
	if _, err := o.engine.Apply(context.WithoutCancel(ctx), request.Run); err != nil {
		return nil, element.Refusal(err.Error())
	}
	o.modelDue.raise()
	return nil, nil
}

type itemRequest struct {
	ID    string `json:"id"`
	All   bool   `json:"all"`
	Model bool   `json:"model"`
}

// isAtRest reports whether s2c does nothing more about an item unless it is asked to.
func isAtRest(item queue.Item) bool {
	return waitsForModel(item) || item.Status != queue.Queued && item.Status != queue.Working
}

const errUnderWay = element.Refusal("the item is under way; undo its run once it is done")

func (o *Overlay) retry(_ context.Context, request itemRequest) (object, error) {
	in, item, err := o.find(request.ID)
	if err != nil {
		return nil, err
	}
	retried := false
	_, err = in.set([]queue.Item{item}, func(item *queue.Item) {
		if retried = isAtRest(*item) && item.Status != queue.Held; retried {
			item.Status, item.Reason, item.Run, item.Shared, item.Alone = queue.Queued, "", "", false, true
			item.Seat = o.seat
			item.All, item.ForModel = item.All || request.All, request.Model || item.ForModel && (!request.All || item.Repairs > 0)
		}
	})
	if err == nil && !retried {
		return nil, errUnderWay
	}
	o.stalled.Delete(item.ID)
	o.Arrived()
	return nil, err
}

func (o *Overlay) dismiss(_ context.Context, request itemRequest) (object, error) {
	in, item, err := o.find(request.ID)
	if err != nil {
		return nil, err
	}
	if !isAtRest(item) {
		return nil, errUnderWay
	}
	return nil, errors.Join(in.remove([]queue.Item{item}), in.conclude())
}

type choice struct {
	Key  string `json:"key"`
	Take string `json:"take"`
}

func (o *Overlay) choose(ctx context.Context, request choice) (object, error) {
	winner, known := map[string]state.Side{"design": state.Design, "code": state.Code, "merge": ""}[request.Take]
	open := o.conflicts.all()
	i := slices.IndexFunc(open, func(c sync.Conflict) bool { return keyOf(c) == request.Key })
	switch {
	case !known:
		return nil, badRequest("take design, code or merge")
	case i < 0:
		return nil, element.Refusal("that conflict has changed, or is settled")
	case winner == "" && !open[i].Mergeable:
		return nil, element.Refusal("that conflict cannot be merged; take the design or the code")
	}
	return nil, o.engine.Choose(context.WithoutCancel(ctx), []sync.Choice{{Conflict: open[i], Winner: winner}})
}
