package sync

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"s2c/internal/element"
	"s2c/internal/fault"
	"s2c/internal/link"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/internal/source"
	"s2c/internal/source/render"
	"s2c/state"
)

// linking is a linked screen with the pins that went into it.
type linking struct {
	*mirror.Screen
	pins []link.Pin
}

// link aligns a screen with a version of the code, unless that has been done already.
func (j *job) link(design *element.Element, code *source.Code) *mirror.Screen {
	return j.linkAll([]*element.Element{design}, code)[0]
}

// linkAll is [job.link] on every core. Only aligning shares nothing, so the views are rendered meanwhile on this one.
func (j *job) linkAll(designs []*element.Element, code *source.Code) []*mirror.Screen {
	linkings := make([]linking, len(designs))
	var aligning errgroup.Group
	aligning.SetLimit(runtime.GOMAXPROCS(0))
	for i, design := range designs {
		views, pins := code.Views(design), j.pinsFor(design, code)
		known := j.linkings[design.ID]
		if linkings[i] = known; known.Screen == nil || known.Design != design || !slices.Equal(known.Views, views) || !slices.Equal(known.pins, pins) {
			aligning.Go(func() (err error) {
				defer fault.Catch(&err)
				linkings[i] = linking{mirror.Link(design, views, pins), pins}
				return nil
			})
		}
		j.tellGaps(views[:min(1, len(views))]...)
	}
	if err := aligning.Wait(); err != nil {
		panic(err) // on this goroutine, the pass survives it
	}
	screens := make([]*mirror.Screen, len(designs))
	for i, known := range linkings {
		screens[i] = known.Screen
		j.remember(known)
	}
	return screens
}

// mostPrepared is how many screens a watch keeps linked. As many again are remembered once they are asked for.
const mostPrepared = 64

func (m *mapping) remember(known linking) {
	if _, replaces := m.linkings[known.Design.ID]; !replaces && len(m.linkings) >= 2*mostPrepared {
		clear(m.linkings)
		m.ready.files = state.Hash{}
	}
	m.linkings[known.Design.ID] = known
}

func (j *job) release(screen *mirror.Screen) {
	delete(j.linkings, screen.Design.ID)
	j.now.design.Release(screen.Design.ID)
}

// linked returns a screen linked to the code of the base. Edits since then are followed by tracks.
func (j *job) linked(design *element.Element) *mirror.Screen {
	return j.allLinked([]*element.Element{design})[0]
}

func (j *job) allLinked(designs []*element.Element) (screens []*mirror.Screen) {
	unlinked := slices.DeleteFunc(slices.Clone(designs), func(design *element.Element) bool { return j.screens[design] != nil })
	for _, screen := range j.linkAll(unlinked, j.codeBefore()) {
		j.screens[screen.Design] = screen
	}
	for _, design := range designs {
		screens = append(screens, j.screens[design])
	}
	return screens
}

// designBefore returns the version of the design in which a change's links are to be found.
func (j *job) designBefore(change state.Pending) (*pen.Document, error) {
	if change.Before == (state.Hash{}) || change.Before == j.base.Files.Get(j.design).Hash {
		return j.before.design, nil
	}
	if j.pastDesigns[change.Before] == nil {
		past, err := pen.Open(j.design, func(path string) ([]byte, error) {
			if path == j.design {
				return j.store.Blob(change.Before)
			}
			return j.stored(j.base)(path)
		}, j.before.design)
		if err != nil {
			return nil, err
		}
		j.pastDesigns[change.Before] = past
	}
	return j.pastDesigns[change.Before], nil
}

// userTrack returns what the user's own edits have made of a linked view.
func (j *job) userTrack(view *render.View) *mirror.Track {
	if j.userTracks[view] == nil {
		track := mirror.NewTrack(view)
		if saved := j.codeAsSaved().Again(view); saved != view {
			track = track.Then(saved)
			j.tellGaps(saved)
		}
		j.userTracks[view] = track
	}
	return j.userTracks[view]
}

// editedByUser reports whether the user's edits changed a property of an element of a linked view.
func (j *job) editedByUser(view *render.View, e *element.Element, property element.Property) bool {
	now := j.userTrack(view).Of(e)
	return now != nil && !element.SameProperty(e.Get(property), now.Get(property))
}

// track returns what has become of a linked view, through the user's edits and those in the draft.
func (j *job) track(view *render.View) *mirror.Track {
	known, ok := j.tracks[view]
	if !ok {
		known = followed{j.userTrack(view), j.codeAsSaved()}
	}
	if code := j.codeNow(); known.code != code {
		if now := code.Again(known.View); now != known.View {
			known.Track = known.Then(now)
		}
		known.code = code
		j.tracks[view] = known
	}
	return known.Track
}

// followed is a track that is up to date with a version of the code.
type followed struct {
	*mirror.Track
	code *source.Code
}

// binding is a design node with a certain link.
type binding struct {
	screen *mirror.Screen
	*link.Link
}

func (b binding) view() *render.View { return b.screen.Views[b.View] }

// subjectNode returns the node whose link a design's change rests on: for an insertion, the parent.
func (t *task) subjectNode() string {
	if t.Op() == element.Insert && len(t.Within) > 0 {
		return t.Within[len(t.Within)-1]
	}
	return t.Node
}

// bind returns the certain links of a changed node, and of the instances that the change reaches.
func (j *job) bind(t *task) ([]binding, error) {
	if t.bindings == nil && t.unbound == nil {
		design, err := j.designBefore(t.Pending)
		if err != nil {
			return nil, err
		}
		node := design.Element(t.subjectNode())
		if node == nil {
			return nil, element.Refuse("it lies in a new element that the code does not have yet")
		}
		t.bindings, t.unbound = j.bindNode(design, node, func(instance *element.Element) bool {
			now := j.now.design.Element(instance.ID)
			return t.Op() > element.SetStyle || now != nil && !element.SameProperty(instance.Get(t.Property), now.Get(t.Property))
		})
		// The design may have come closer to the code since the change was first seen.
		if latest := j.now.design.Element(t.Node); t.unbound != nil && t.Op() <= element.SetStyle && t.Outcome != "" && latest != nil {
			t.bindings, t.unbound = j.bindNode(j.now.design, latest, func(*element.Element) bool { return false })
		}
	}
	return t.bindings, t.unbound
}

func (j *job) bindNode(design *pen.Document, node *element.Element, counts func(instance *element.Element) bool) (bindings []binding, err error) {
	built := false
	var likeliest *link.Link
	for _, e := range append([]*element.Element{node}, design.Instances(node)...) {
		if e != node && !counts(e) || !j.covers(design, e.Root().ID) {
			continue
		}
		screen := j.linked(e.Root())
		built = built || screen.Built() || len(j.pinsFor(e.Root(), j.codeBefore())) > 0
		if l := screen.Of(e.ID); l.Certain() && l.Source.Source != nil {
			bindings = append(bindings, binding{screen, l})
		} else if l != nil && l.Source.Source != nil && (likeliest == nil || l.Confidence > likeliest.Confidence) {
			likeliest = l
		}
	}
	switch {
	case len(bindings) > 0:
		return bindings, nil
	case likeliest != nil:
		at := likeliest.Source.Source
		return nil, element.Refuse("%s may be %s:%d, but that is not certain; if so, run `s2c link %s --pin %s:%d`", node.Label(), at.File, at.Line, node.ID, at.File, at.Line)
	case !built:
		return nil, needless("no code was found for this screen")
	default:
		return nil, element.Refuse("%s is not linked to any source; if it has one, run `s2c link %s --pin FILE:LINE`", node.Label(), node.ID)
	}
}

// screensUsing returns the screens of a design that were last linked through one of the files, or never.
func (j *job) screensUsing(design *pen.Document, files []string) (screens []*element.Element) {
	for _, id := range design.ScreenIDs() {
		known, surveyed := j.next.Screens[id]
		if (!surveyed || sharesAny(known.Files, files)) && j.covers(design, id) {
			screens = append(screens, design.Screen(id))
		}
	}
	return screens
}

func sharesAny(sorted, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		_, found := slices.BinarySearch(sorted, other)
		return found
	})
}
