package overlay

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	gosync "sync"
	"testing"

	"s2c/internal/claude"
	"s2c/internal/page"
	"s2c/overlay/queue"
	"s2c/sync"
)

const (
	writersOfEachKind = 4
	sendsPerWriter    = 25
	picksPerSend      = 5
	// writerVariable makes the test binary a writer. It holds the writer's name and the project.
	writerVariable = "S2C_TEST_WRITER"
)

func idsOfSend(writer string, send int) (ids []string) {
	for i := range picksPerSend {
		ids = append(ids, fmt.Sprintf("%s-%d-%d", writer, send, i))
	}
	return ids
}

func writeAsProcess(t *testing.T, writer, root string) {
	for send := range sendsPerWriter {
		var items []queue.Item
		for _, id := range idsOfSend(writer, send) {
			items = append(items, queue.Item{Request: queue.Request{ID: id, Edits: []page.Edit{{Op: page.Delete}}}})
		}
		_, _, err := queue.Own(root).Add(items...)
		ensure(t, err)
	}
}

// Four pages and four processes write while two watches drain, and each page sends everything to both.
func TestThousandPicksFromConcurrentWriters(t *testing.T) {
	if writer, root, isWriter := strings.Cut(os.Getenv(writerVariable), " "); isWriter {
		writeAsProcess(t, writer, root)
		return
	}
	cfg, engine := emptyProject(t), &fakeEngine{}
	rigs := []*rig{startRig(t, cfg, engine), startRig(t, cfg, engine)}
	var want []string
	var writers gosync.WaitGroup
	for n := range writersOfEachKind {
		process, tab := fmt.Sprint("process", n), fmt.Sprint("tab", n)
		for send := range sendsPerWriter {
			want = slices.Concat(want, idsOfSend(process, send), idsOfSend(tab, send))
		}
		writers.Go(func() {
			command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
			command.Env = append(os.Environ(), writerVariable+"="+process+" "+cfg.Dir)
			if output, err := command.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
			rigs[n%2].Arrived()
		})
		writers.Go(func() {
			for send := range sendsPerWriter {
				var items []string
				for _, id := range idsOfSend(tab, send) {
					items = append(items, gesture(id))
				}
				rigs[n%2].send(items...)
				rigs[1-n%2].send(items...)
			}
		})
	}
	writers.Wait()
	wantQueue(t, queue.Own(cfg.Dir), "")
	got := strings.Fields(strings.ReplaceAll(strings.Join(engine.logged(), " "), "retouch ", ""))
	slices.Sort(got)
	if slices.Sort(want); len(want) != 1000 || !slices.Equal(got, want) {
		t.Errorf("%d picks were handled, of which %d differ; want %d", len(got), len(slices.Compact(got)), len(want))
	}
}

func TestARequestStaysWithItsWatchUntilThatEnds(t *testing.T) {
	cfg := emptyProject(t)
	moneyless := func(context.Context, []sync.Wish) (sync.Handled, error) {
		return sync.Handled{}, claude.Unavailable("no money")
	}
	own, other := startRig(t, cfg, &fakeEngine{onFulfil: moneyless}), startRig(t, cfg, &fakeEngine{})
	own.send(commented("a", "make it friendlier"))
	own.wantStory("a", "queued | working | queued no money")
	other.send(commented("b", "make it shorter"))
	other.wantCalls("fulfil b")
	wantQueue(t, queue.Own(cfg.Dir), "a queued")
	own.end()
	other.wantCalls("fulfil b | fulfil a")
}
