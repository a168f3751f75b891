//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"s2c/state"
	"s2c/sync"
)

func TestAShortSoak(t *testing.T) {
	dir := t.TempDir()
	binary := filepath.Join(dir, "s2c")
	if output, err := exec.Command("go", "build", "-o", binary, "s2c/cmd/s2c").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	counts, err := plan{s2c: binary, seed: 1, rounds: 3, saves: 40, kills: 6, limit: time.Minute, progress: t.Logf}.run(t.Context(), dir)
	if t.Logf("\n%s", counts); err != nil {
		log, _ := os.ReadFile(filepath.Join(dir, logFile))
		t.Fatalf("%v\n%s", err, log)
	}
}

func TestTheLedger(t *testing.T) {
	f := fact{kind: title}
	saying := func(design, code string) snapshot { return snapshot{state.Design: {f: design}, state.Code: {f: code}} }
	conflict := []sync.Result{{To: "drawn", Outcome: sync.InConflict}}
	for name, c := range map[string]struct {
		// typedOver is what the code said when it was edited too, if it was.
		typedOver string
		end       snapshot
		reported  []sync.Result
		fault     string
	}{
		"carried":                   {end: saying("drawn", "drawn")},
		"taken back":                {end: saying("old", "old"), fault: "lost"},
		"never carried":             {end: saying("drawn", "old"), fault: "unreported"},
		"superseded":                {typedOver: "drawn", end: saying("typed", "typed")},
		"crossed, and reported":     {typedOver: "old", end: saying("drawn", "typed"), reported: conflict},
		"crossed, and not reported": {typedOver: "old", end: saying("drawn", "typed"), fault: "unreported"},
		"crossed, and one side won": {typedOver: "old", end: saying("typed", "typed"), fault: "lost"},
	} {
		l := newLedger(saying("old", "old"))
		l.see(state.Design, facts{f: "old"})
		if l.edit(state.Design, f, "drawn"); c.typedOver != "" {
			l.see(state.Code, facts{f: c.typedOver})
			l.edit(state.Code, f, "typed")
		}
		if err := l.audit(c.end, c.reported); (err == nil) != (c.fault == "") || err != nil && !strings.HasPrefix(err.Error(), c.fault) {
			t.Errorf("%s: got %v, want %q", name, err, c.fault)
		}
	}
}
