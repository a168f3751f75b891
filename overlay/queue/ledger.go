package queue

import (
	"errors"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"s2c/internal/edit"
)

const (
	ledgerFile = "handled.txt"
	// maxHandled is how many ids the ledger remembers.
	maxHandled = 10000
)

// ledger is the ids that are done with, escaped, one a line. It is not JSON, as each pick waits while it is read.
type ledger string

func (f *Folder) ledger() (ledger, error) {
	text, err := edit.ReadFile(f.path(ledgerFile), maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return ledger(edit.Plain(edit.Decode(text))), err
}

func (f *Folder) saveLedger(l ledger) error { return edit.WriteFile(f.path(ledgerFile), []byte(l)) }

// with returns the ledger with some ids as its newest.
func (l ledger) with(ids []string) ledger {
	lines := strings.Fields(string(l))
	for _, id := range ids {
		lines = append(lines, url.QueryEscape(id))
	}
	return ledger(strings.Join(newest(lines, maxHandled), "\n") + "\n")
}

func (l ledger) without(id string) ledger {
	escaped := url.QueryEscape(id)
	return ledger(strings.Join(slices.DeleteFunc(strings.Fields(string(l)), func(line string) bool { return line == escaped }), "\n") + "\n")
}

// sift returns the first item of each id that is not in the ledger.
func (l ledger) sift(items []Item) (fresh []Item) {
	wanted := make(map[string]bool, len(items))
	for _, item := range items {
		wanted[url.QueryEscape(item.ID)] = true
	}
	for line := range strings.SplitSeq(string(l), "\n") {
		delete(wanted, line)
	}
	for _, item := range items {
		if id := url.QueryEscape(item.ID); wanted[id] {
			wanted[id], fresh = false, append(fresh, item)
		}
	}
	return fresh
}
