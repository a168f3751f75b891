package overlay

import (
	"fmt"
	"path/filepath"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/prose"
	"s2c/overlay/queue"
)

// maxTargets bounds the time for which one item holds up the watch.
const maxTargets = 200

// resolver makes the pointers of one inbox's picks fit for the engine.
type resolver struct {
	project edit.Disk
	// base is the folder that they are relative to.
	base    string
	holds   func(string) bool
	learned queue.Map
}

func (d *dispatcher) resolverFor(in *inbox) resolver {
	r := resolver{project: edit.Disk{Root: d.root}, base: filepath.Dir(in.Dir), holds: d.engine.Holds}
	if in == d.own { // ui-grab puts what it has learned in its items
		r.learned, _ = in.Map() // it only helps, and the next lesson tells of an error
	}
	return r
}

// pick leaves a pick the candidates that are source files of the project, after the one that
// was learned for it. It refuses one that points out of the project.
func (r resolver) pick(pick page.Pick) (page.Pick, error) {
	for _, node := range slices.Concat([]page.Node{pick.Node}, pick.Ancestors, pick.Children) {
		if stamp, ok := page.ParseStamp(node.Stamp); ok && !filepath.IsLocal(stamp.File) {
			return pick, outside(stamp.File)
		}
	}
	given := pick.Candidates
	pick.Candidates = nil
	if pointer, ok := r.learned.Recall(pick); ok && r.holds(pointer.File) {
		pick.Candidates = append(pick.Candidates, pointer)
	}
	for _, pointer := range given {
		path := pointer.File
		if !filepath.IsAbs(path) {
			path = filepath.Join(r.base, path)
		}
		if path = r.project.Rel(path); !filepath.IsLocal(path) {
			return pick, outside(pointer.File)
		}
		if pointer.File = path; r.holds(path) {
			pick.Candidates = append(pick.Candidates, pointer)
		}
	}
	return pick, nil
}

func outside(file string) error {
	return element.Refusal(fmt.Sprintf("it points at %q, which is outside the project", prose.Clip(file, 200)))
}

// item returns an item with all its picks resolved.
func (r resolver) item(item queue.Item) (_ queue.Item, err error) {
	if item.Malformed != nil {
		return item, item.Malformed
	}
	if err := ensureInkIsWhole(item.Ink); err != nil {
		return item, fmt.Errorf("its ink cannot be read: %w", err)
	}
	if len(item.Also) >= maxTargets || len(item.Edits) > maxTargets {
		return item, element.Refuse("a request is about at most %d elements; select fewer", maxTargets)
	}
	item.Also, item.Edits = slices.Clone(item.Also), slices.Clone(item.Edits)
	picks := []*page.Pick{&item.Pick}
	for i := range item.Also {
		picks = append(picks, &item.Also[i])
	}
	for i := range item.Edits {
		change := &item.Edits[i]
		if picks = append(picks, &change.Target); change.Other != nil {
			change.Other = new(*change.Other)
			picks = append(picks, change.Other)
		}
	}
	for _, pick := range picks {
		pick.PickedAt = item.PickedAt
		if *pick, err = r.pick(*pick); err != nil {
			break
		}
	}
	return item, err
}

// targetsOf returns the elements that an item is about, in the order in which the page measures them.
func targetsOf(item queue.Item) (targets []page.Pick) {
	if len(item.Edits) == 0 {
		return append([]page.Pick{item.Pick}, item.Also...)
	}
	for _, change := range item.Edits {
		targets = append(targets, change.Target)
	}
	return targets
}
