package state

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func today(t *testing.T, dir string) (spent, held float64, err error) {
	err = UpdateLedger(t.Context(), dir, func(ledger *Ledger) error {
		spent, held = ledger.Today()
		return nil
	})
	return spent, held, err
}

func TestLedgerReading(t *testing.T) {
	now := time.Now()
	yesterday := now.AddDate(0, 0, -1)
	dates := strings.NewReplacer("TODAY", now.Format(time.DateOnly), "BEFORE", yesterday.Format(time.DateOnly))
	for name, c := range map[string]struct {
		text    string
		written time.Time
		spent   float64
		refusal string
	}{
		"only today counts": {`{"format":1,"days":{"BEFORE":4,"TODAY":1.5}}`, now, 1.5, ""},
		"BOM and CRLF":      {"\uFEFF{\"format\":1,\r\n\"days\":{\"TODAY\":1.5}}\r\n", now, 1.5, ""},
		"a dead owner":      {`{"format":1,"days":{"TODAY":1},"holds":[{"id":"A","usd":4,"forfeitUsd":0.25}]}`, now, 1.25, ""},
		"cut off":           {`{"format":1,"da`, now, 0, "corrupt"},
		"empty":             {``, now, 0, "corrupt"},
		"negative":          {`{"format":1,"days":{"TODAY":-9}}`, now, 0, "corrupt"},
		"a path for an id":  {`{"format":1,"days":{},"holds":[{"id":"/../../yarn"}]}`, now, 0, "corrupt"},
		"corrupt but old":   {`{"format":1,"da`, yesterday, 0, ""},
		"newer":             {`{"format":2,"days":[]}`, yesterday, 0, "newer s2c"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, text := t.TempDir(), dates.Replace(c.text)
			path := filepath.Join(dir, spendFile)
			if err := errors.Join(os.WriteFile(path, []byte(text), 0o666), os.Chtimes(path, c.written, c.written)); err != nil {
				t.Fatal(err)
			}
			for range 2 {
				spent, held, err := today(t, dir)
				if spent != c.spent || held != 0 || (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("got %v, %v, %v", spent, held, err)
				}
			}
			if after, _ := os.ReadFile(path); c.refusal != "" && string(after) != text {
				t.Errorf("overwritten with %s", after)
			}
		})
	}
}

func TestLedgerLosesNoUpdate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), ".s2c")
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			var hold *Hold
			err := UpdateLedger(t.Context(), dir, func(ledger *Ledger) (err error) {
				hold, err = ledger.Hold(1, 0.25)
				return err
			})
			if err == nil {
				defer hold.Release()
				err = UpdateLedger(t.Context(), dir, func(ledger *Ledger) error {
					ledger.Settle(hold, 0.5)
					return nil
				})
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	if spent, held, err := today(t, dir); spent != 4 || held != 0 || err != nil {
		t.Errorf("got %v, %v, %v", spent, held, err)
	}
	if files, _ := os.ReadDir(dir); len(files) != 3 {
		t.Errorf("want .gitignore, the ledger and its lock; got %v", files)
	}
}
