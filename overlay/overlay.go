// Package overlay takes requests from the running app. [Listen] opens the local server, whose routes
// are in client/protocol.ts; items wait in the files of package queue, and two lanes take them to
// the [Engine]: one by the fast paths, and one to the model, for which the first never waits.
package overlay

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	gosync "sync"
	"time"

	"s2c/internal/config"
	"s2c/internal/page"
	"s2c/lock"
	"s2c/overlay/queue"
	"s2c/sync"
)

// Engine is what the overlay needs of a [sync.Remote].
type Engine interface {
	Locate(context.Context, page.Pick) (sync.Located, error)
	Retouch(ctx context.Context, id string, edits []page.Edit) (sync.Handled, error)
	Fulfil(context.Context, []sync.Wish) (sync.Handled, error)
	Answer(context.Context, sync.Wish) (sync.Handled, error)
	ReadInk(context.Context, page.Sketch, page.Plan) (page.Plan, error)
	KeepInk(ctx context.Context, run string, drawn page.Ink) error
	Recall(ctx context.Context, id string) (sync.Handled, error)
	Undo(ctx context.Context, run string) (sync.Entry, error)
	Apply(ctx context.Context, run string) (*sync.Report, error)
	Evidence(ctx context.Context, run string) (sync.Entry, error)
	Choose(context.Context, []sync.Choice) error
	Theme(ctx context.Context, dark bool) (sync.Theme, error)
	Holds(path string) bool
	Budget() (spentUsd, maxUsd float64)
}

// Options say how to serve.
type Options struct {
	// Mapping, when set, is the only one that is watched.
	Mapping string
	// Port is 0 for any that is free.
	Port int
	// Proxy, when set, is a dev server whose pages are served with the overlay in them.
	Proxy *url.URL
	// Emit gets the overlay's own notices and errors.
	Emit func(sync.Event)
}

// Overlay is the server, and the work behind it.
type Overlay struct {
	*dispatcher
	address   address
	listener  net.Listener
	server    *http.Server
	proxy     http.Handler
	conflicts conflicts
	seated    *lock.Lock
	stop      context.CancelFunc
	running   gosync.WaitGroup
	// reportKey opens reports and nothing else. Unlike the token, it may stand in a link.
	reportKey string
}

// Listen takes a port on loopback. Requests wait until [Overlay.Start].
func Listen(cfg *config.Config, options Options) (*Overlay, error) {
	o := &Overlay{dispatcher: newDispatcher(cfg, options), address: address{Token: rand.Text(), PID: os.Getpid()}, reportKey: rand.Text()}
	var err error
	if options.Proxy != nil {
		if o.proxy, err = newProxy(options.Proxy, o.address.Token); err != nil {
			return nil, sync.UsageError(err.Error())
		}
	}
	if o.listener, err = net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(options.Port))); err != nil {
		return nil, fmt.Errorf("serve the overlay: %w; give another --port, or --no-overlay", err)
	}
	o.address.Origin = "http://" + o.listener.Addr().String()
	return o, nil
}

// Origin returns the server's address, as http://127.0.0.1:PORT.
func (o *Overlay) Origin() string { return o.address.Origin }

// Inboxes returns the files whose changes [Overlay.Arrived] must hear of.
func Inboxes(cfg *config.Config) (paths []string) {
	for _, folder := range queue.Folders(cfg) {
		paths = append(paths, folder.QueuePath())
	}
	return paths
}

// Start serves, and takes up the items that wait, until ctx ends or [Overlay.Close].
func (o *Overlay) Start(ctx context.Context, engine Engine) (err error) {
	if o.seat, o.seated, err = o.own.TakeSeat(); err != nil {
		return fmt.Errorf("serve the overlay: %w", err)
	}
	ctx, o.stop = context.WithCancel(ctx)
	o.engine = engine
	o.feed.refresh()
	o.server = &http.Server{Handler: o.handler(), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	o.running.Go(func() {
		if err := o.server.Serve(o.listener); !errors.Is(err, http.ErrServerClosed) {
			o.complain(fmt.Errorf("serve the overlay: %w", err))
		}
	})
	o.running.Go(func() { o.feed.run(ctx, o.emit) })
	o.running.Go(func() { o.runLane(ctx, o.fastDue, o.drainFast) })
	o.running.Go(func() { o.runLane(ctx, o.modelDue, o.drainModel) })
	o.running.Go(func() { o.standBy(ctx) })
	o.Arrived()
	return o.announce()
}

// Close ends the server, and waits for the work that is under way.
func (o *Overlay) Close() error {
	if o.server == nil {
		return o.listener.Close()
	}
	o.stop()
	err := o.server.Close()
	o.running.Wait()
	o.feed.flush(o.emit)
	return errors.Join(err, o.withdraw(), o.seated.Release())
}
