package watch

import (
	"reflect"
	"testing"
	"testing/synctest"
	"time"
)

func TestMerge(t *testing.T) {
	got := Batch{Paths: []string{"b", "c"}, Notice: "polling"}
	got.merge(Batch{Paths: []string{"a", "c"}, Rescan: true})
	got.merge(Batch{})
	if want := (Batch{Paths: []string{"a", "b", "c"}, Rescan: true, Notice: "polling"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// The clock is simulated, so these durations are exact on any machine.
func TestSettling(t *testing.T) {
	const settle, maxDelay = 2 * time.Millisecond, 50 * time.Millisecond
	cases := map[string]struct {
		events func(g *gatherer)
		want   time.Duration
	}{
		"one save": {func(g *gatherer) { g.addChanged("a") }, settle},
		"a constant stream": {func(g *gatherer) {
			for range 50 {
				g.addChanged("a")
				time.Sleep(time.Millisecond)
			}
		}, maxDelay},
		"a removal": {func(g *gatherer) { g.addRemoved("a") }, maxDelay},
		"a slow save by rename is no deletion": {func(g *gatherer) {
			g.addRemoved("a")
			time.Sleep(20 * time.Millisecond)
			g.addChanged("a")
		}, 20*time.Millisecond + settle},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g := newGatherer(settle, maxDelay)
				for range 2 {
					start := time.Now()
					go c.events(g)
					<-g.settled()
					if got := time.Since(start); got != c.want {
						t.Errorf("settled after %v, want %v", got, c.want)
					}
					synctest.Wait()
					if got := g.take(); !reflect.DeepEqual(got, Batch{Paths: []string{"a"}}) {
						t.Errorf("took %+v", got)
					}
				}
			})
		})
	}
}
