package retouch

import (
	"cmp"
	"errors"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/source/render"
)

// Apply makes edits that were all picked on one version of the page. After an error the project may hold some of them.
func Apply(project Project, edits []page.Edit) ([]Done, error) {
	b := &batch{project: project, tracks: map[*render.View]*mirror.Track{}}
	for _, e := range edits {
		if err := b.add(e); err != nil {
			return nil, err
		}
	}
	for _, t := range b.tasks {
		if err := t.run(); err != nil {
			return nil, err
		}
	}
	done := make([]Done, len(b.tasks))
	for i, t := range b.tasks {
		if done[i] = t.Done; t.now() != nil {
			done[i].At = pointerTo(t.track().View, t.now())
		}
	}
	return done, nil
}

// batch is the edits of one [Apply].
type batch struct {
	project Project
	tasks   []*task
	// tracks follow the views that targets were found in.
	tracks map[*render.View]*mirror.Track
}

// task is one edit. What it has located stays that of the version that the page showed.
type task struct {
	*batch
	Done
	located
	// other is the element for Edit.Other, in the same view.
	other *element.Element
	// asked is Edit.Value as it came.
	asked string
	// depth is that of the last way that was taken.
	depth int
}

func (b *batch) add(e page.Edit) error {
	at, err := locate(b.project, e.Target, nil)
	if err != nil {
		return err
	}
	if !at.isSure && !e.All {
		return at.refuseUnsure()
	}
	t := &task{batch: b, Done: Done{Edit: e, Was: Found{View: at.view, Element: at.e}}, located: at, asked: e.Value}
	if e.Op == page.Move && e.Other != nil {
		other, err := locate(b.project, *e.Other, at.view)
		if err != nil {
			return err
		}
		if t.other = other.e; !other.isSure {
			return element.Refuse("the markup at %s shows several times, and it is not clear which one the move refers to; move it in the code", where(other.e))
		}
	}
	b.tasks, b.tracks[at.view] = append(b.tasks, t), mirror.NewTrack(at.view)
	return nil
}

func (t *task) track() *mirror.Track { return t.tracks[t.view] }

// now returns what has become of the picked element; nil if it is gone.
func (t *task) now() *element.Element { return t.track().Of(t.e) }

func (t *task) run() error {
	if t.Op == page.Delete {
		return t.delete()
	}
	if t.now() == nil {
		return element.Refuse("another edit of this request deletes the markup at %s; leave one of the two out", where(t.e))
	}
	switch t.Op {
	case page.SetText:
		return t.setText()
	case page.SetStyle:
		return t.setStyle()
	case page.Move:
		return t.move()
	case page.Offset:
		return t.offset()
	case page.Insert:
		return t.insert()
	case page.Draw:
		return t.draw()
	default:
		return element.Refuse("%q is no kind of edit; use text, style, delete, move, offset, insert or draw", t.Op)
	}
}

// fellows returns the tasks that ask for the same as this one, itself included, as those of a multi-selection do.
func (t *task) fellows() []*task {
	return slices.DeleteFunc(slices.Clone(t.tasks), func(other *task) bool {
		return other.view != t.view || other.Op != t.Op || other.Property != t.Property || other.asked != t.asked ||
			other.Place != t.Place || other.other != t.other || other.X != t.X || other.Y != t.Y
	})
}

// way is a patch that may make an edit.
type way struct {
	patch edit.Patch
	// depth is how many calls out from the element it is known to be written.
	depth int
}

// trial says how to judge the ways to make an edit.
type trial struct {
	// subject is the element that is edited, as it is before.
	subject *element.Element
	// children, for an edit of structure, lists those that each element should have afterwards.
	children func(*element.Element) []*element.Element
	// readsBack checks that the edit did what was meant.
	readsBack func(after *mirror.Track) error
	// stray returns an element that the edit was not meant for and has changed, or nil.
	stray func(before *render.View, after *mirror.Track) *element.Element
}

// try makes the first of the ways that passes a trial. If one failed only for being shared, that is the refusal.
func (t *task) try(tr trial, ways ...way) (refusal error) {
	for _, w := range ways {
		err := t.attempt(tr, w)
		if err == nil {
			return nil
		}
		refusal = moreTelling(refusal, err)
	}
	return cmp.Or[error](refusal, mirror.ErrNoReadBack)
}

func moreTelling(first, second error) error {
	if first == nil || second == nil || errors.Is(second, ErrShared) && !errors.Is(first, ErrShared) {
		return second
	}
	return first
}

func (t *task) attempt(tr trial, w way) error {
	before := t.track().View
	if w.patch.IsEmpty() {
		return nil
	}
	witnesses, err := t.ensureWithinReach(tr, w)
	if err != nil {
		return err
	}
	next := map[*render.View]*mirror.Track{}
	err = t.project.Try(w.patch, func() error {
		for view, track := range t.tracks {
			if next[view] = t.follow(track, tr); next[view] == nil {
				return mirror.ErrLogicDependsOn
			}
		}
		after := next[t.view]
		if after.View == before {
			return mirror.ErrNoReadBack
		}
		if err := tr.readsBack(after); err != nil || t.All {
			return err
		}
		if tr.children != nil && mirror.EditsEntry(w.patch, before.Traces[tr.subject]) {
			return nil // an entry is one thing, wherever its list is shown
		}
		if stray := tr.stray(before, after); stray != nil {
			return refuseShared("the same code also shows %s at %s", describe(stray), where(stray))
		}
		return t.ensureUnseenOn(witnesses, tr)
	})
	if err == nil {
		t.tracks, t.depth = next, w.depth
	}
	return err
}

// follow returns a track as it is after an edit; nil if one of values changed the structure.
func (t *task) follow(track *mirror.Track, tr trial) *mirror.Track {
	switch now := t.project.Code().Again(track.View); {
	case now == track.View:
		return track
	case tr.children == nil:
		return track.ThenInPlace(now)
	default:
		return track.ThenArranged(now, tr.children)
	}
}

func describe(e *element.Element) string {
	if label := mirror.Label(e); label != e.Source.Tag {
		return "“" + label + "”"
	}
	return "<" + e.Source.Tag + ">"
}
