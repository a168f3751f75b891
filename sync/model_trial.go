package sync

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/pen"
	"s2c/internal/source"
	"s2c/internal/verify"
	"s2c/state"
)

// Why the model's edit cannot be made as things stand.
var (
	errOvertaken = errors.New("what it was asked for has changed meanwhile")
	errClash     = errors.New("nothing was overwritten")
	errBusy      = errors.New("its files cannot be read just now")
)

// trial is a job with the model's edit in its draft.
type trial struct {
	*job
	changes []state.Pending
	writes  []edit.Write
	// was is the project without the edit.
	was      version
	compared map[*element.Element]*comparison
	readings []reading
	// The readings note what carries the changes: elements with their properties, and those that come or go.
	carriers       map[*element.Element][]element.Property
	added, deleted map[*element.Element]bool
	// hasUntriedLines is true when the edit has more lines than are tried one by one.
	hasUntriedLines bool
}

// propose merges the model's edit into the draft. After an error the job is of no further use.
func (j *job) propose(claims []state.Claim, writes []edit.Write) (*trial, error) {
	changes, stands := j.claimed(claims)
	if !stands {
		return nil, errOvertaken
	}
	t := &trial{
		job: j, changes: changes, was: j.now, compared: map[*element.Element]*comparison{},
		carriers: map[*element.Element][]element.Property{}, added: map[*element.Element]bool{}, deleted: map[*element.Element]bool{},
	}
	earlier := j.next.Clone()
	untouched := maps.Clone(j.draft)
	t.was.code = source.Open(sourceFiles{&earlier.Files, untouched.Over(j.stored(earlier)), j}, &j.cache, j.now.tokens, j.codeTheme)
	for _, write := range writes {
		if err := j.mergeIn(write); err != nil {
			return nil, err
		}
		if err := j.record(j.next, look(write.Path, j.draft[write.Path].After)); err != nil { // its imports and words are new to the index
			return nil, err
		}
	}
	if err := j.reread(); err != nil {
		return nil, fmt.Errorf("with what was saved meanwhile, %w; %w", err, errClash)
	}
	t.writes = j.draft.Since(untouched)
	j.pairTokens()
	for _, change := range changes {
		t.readings = append(t.readings, t.read(change))
	}
	t.takeAlong()
	return t, nil
}

// takeAlong adds the pending changes beyond the batch that the edit carries too, as when one class
// styles thirty nodes. They would else be asked for again.
func (t *trial) takeAlong() {
	asked := t.changes
	for _, change := range t.next.Pending {
		isAlike := func(c state.Pending) bool {
			return c.Side == change.Side && c.Property == change.Property && c.To.Equal(change.To)
		}
		if change.Side != state.Design || change.Op() > element.SetStyle || !t.isForModel(change) || t.isAsked(change.Key) || !slices.ContainsFunc(asked, isAlike) {
			continue
		}
		if r := t.read(change); r.holds && r.misses == nil {
			t.changes, t.readings = append(t.changes, change), append(t.readings, r)
		}
	}
}

func (j *job) mergeIn(write edit.Write) error {
	if j.postponed[write.Path] {
		return errBusy
	}
	current, err := j.draft.Over(j.stored(j.next))(write.Path)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case !j.holds(write.Path):
		return fmt.Errorf("%s is no longer a file of this mapping; %w", write.Path, errClash)
	case absent != write.Creates:
		return fmt.Errorf("%s was created or deleted meanwhile; %w", write.Path, errClash)
	case !absent && err != nil:
		return err
	case !absent:
		if err := j.disk.EnsureWritable(write.Path); err != nil {
			return err
		}
	}
	merged, err := write.Onto(current)
	if err == nil && isSource(write.Path) {
		err = verify.Parses(write.Path, merged)
	}
	if err != nil {
		return fmt.Errorf("%w; %w", edit.InFile(write.Path, err), errClash)
	}
	if planned, ok := j.draft[write.Path]; ok {
		current = planned.Before
	}
	j.draft[write.Path] = edit.Write{Path: write.Path, Before: current, After: merged, Creates: write.Creates}
	return nil
}

// settle takes the changes that the edit carries as done. One that it is known to miss stays pending.
func (t *trial) settle() {
	for i, change := range t.changes {
		at := slices.IndexFunc(t.next.Pending, isClaimedBy(t.claim(change)))
		if t.readings[i].misses != nil && !t.readings[i].holds {
			t.next.Pending[at].Attempt = &state.Attempt{
				Run: t.store.State.LastRun + 1, Sum: t.claim(change).Sum, Outcome: string(Failed), Reason: t.readings[i].misses[0] + "; `s2c sync` tries again",
			}
			continue
		}
		done := &task{Pending: change, route: ModelRoute, writes: t.writes}
		t.next.Pending, t.batch = slices.Delete(t.next.Pending, at, at+1), append(t.batch, done)
		t.next.Drafts = slices.DeleteFunc(t.next.Drafts, func(id string) bool { return id == change.Node })
		t.liftGuard(change.Key)
		t.job.settle(done)
	}
	for _, change := range pen.Diff(t.was.design, t.now.design) {
		t.guard(change.Key, change.From, false)
	}
	t.expireAttempts()
}

// designChanges returns what the edit does to the design. New nodes are told by their words, as the editor picks their IDs.
func (t *trial) designChanges() []element.Change {
	changes := pen.Diff(t.was.design, t.now.design)
	for i, change := range changes {
		changes[i] = t.withoutNewID(change)
	}
	return changes
}
