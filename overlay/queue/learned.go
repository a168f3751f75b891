package queue

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"s2c/internal/page"
)

const (
	mapFile    = "map.json"
	maxLessons = 400
)

// Map holds where picked elements have proved to be written.
type Map struct {
	Version int               `json:"version"`
	Entries map[string]lesson `json:"entries"`
}

type lesson struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Anchor string `json:"anchor"`
	Hits   int    `json:"hits"`
	At     int64  `json:"at"`
}

func keyOf(pick page.Pick) string {
	route, _, _ := strings.Cut(pick.Route, "?")
	return route + "|" + cmp.Or(pick.Selector, pick.ID, pick.Classes)
}

// Map returns what has been learned.
func (f *Folder) Map() (Map, error) {
	learned, _, err := load[Map](f, mapFile)
	return learned, err
}

// Recall returns the pointer that was learned for a pick.
func (m Map) Recall(pick page.Pick) (page.Pointer, bool) {
	known, ok := m.Entries[keyOf(pick)]
	return page.Pointer{File: known.File, Line: known.Line, Anchor: known.Anchor, Confirmed: true}, ok
}

// Learn remembers where a pick is written.
func (f *Folder) Learn(pick page.Pick, at page.Pointer) error {
	return update(f, mapFile, func(m *Map) error {
		if m.Version = 1; m.Entries == nil {
			m.Entries = map[string]lesson{}
		}
		key := keyOf(pick)
		hits := m.Entries[key].Hits + 1
		delete(m.Entries, key)
		byAge := slices.SortedFunc(maps.Keys(m.Entries), func(a, b string) int { return cmp.Compare(m.Entries[a].At, m.Entries[b].At) })
		for _, old := range byAge[:max(0, len(byAge)+1-maxLessons)] {
			delete(m.Entries, old)
		}
		m.Entries[key] = lesson{at.File, at.Line, at.Anchor, hits, time.Now().UnixMilli()}
		return nil
	})
}

// Unlearn forgets where a pick is written.
func (f *Folder) Unlearn(pick page.Pick) error {
	return update(f, mapFile, func(m *Map) error {
		if _, known := m.Recall(pick); !known {
			return errUnchanged
		}
		delete(m.Entries, keyOf(pick))
		return nil
	})
}
