package sync

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/pen"
	"s2c/internal/source/render"
)

// codeEdit is one edit to the code on behalf of a design change.
type codeEdit struct {
	*task
	design *pen.Document
	binding
	// source is the element to be edited, in the view as it is before the edit.
	source *element.Element
	// inPlace is true when the edit may change values only.
	inPlace bool
	// isNew is true when source was just added, so that nothing older may change.
	isNew bool
	// lenient lets an edit to a design's component reach code that is shared under another name.
	lenient bool
	// readsBack checks the edit in its own view.
	readsBack func(after *mirror.Track) error

	patch edit.Patch
	// goesAlone is true when patch rests on what else its file holds, which other edits might change.
	goesAlone bool
	// slot is where an insertion puts its element, and added receives that.
	slot  *slot
	added **element.Element
}

// try makes the first of the patches that does what was meant, and nothing that the design contradicts.
func (j *job) try(e codeEdit, patches ...edit.Patch) (refusal error) {
	for _, e.patch = range patches {
		if j.riding != nil {
			return j.await(leg{e.patch, &e})
		}
		tracks := maps.Clone(j.tracks)
		err := j.draft.Attempt(func() error { return j.patchAndCheck(codeEdits{e}, e.patch) })
		if err == nil {
			return nil
		}
		j.tracks, refusal = tracks, cmp.Or(refusal, j.reread(), err)
	}
	if !e.lenient && j.componentAround(e) != nil {
		e.lenient = true
		return j.try(e, patches...)
	}
	return refusal
}

// patchAndCheck makes the patch that holds those of some edits.
func (j *job) patchAndCheck(edits codeEdits, patch edit.Patch) error {
	e, code := edits[0], j.codeNow()
	screens := j.witnesses(e, slices.Collect(maps.Keys(patch)))
	before := map[*render.View]*mirror.Track{}
	for _, screen := range screens {
		for _, view := range screen.LinkedViews() {
			before[view] = j.track(view)
		}
	}
	var views []*render.View
	for _, track := range before {
		views = append(views, track.View)
	}
	renew := func() { j.codeNow().Renew(views) }
	own, err := before[e.view()], j.patchWhile(patch, renew)
	if err == nil && len(edits) > 1 && e.Op() == element.Delete {
		err = j.dropUnusedImports(code, patch)
		renew()
	}
	if err != nil {
		return err
	}
	for view, track := range before {
		if now := j.codeNow().Again(track.View); now != track.View {
			track = edits.follow(track, own.View, now)
		}
		if track == nil {
			return mirror.ErrLogicDependsOn
		}
		j.tracks[view] = followed{track, j.codeNow()}
	}
	if j.track(e.view()) == own {
		return errNoReadBack
	}
	if err := edits.readBack(j.track(e.view())); err != nil {
		return err
	}
	if e.isNew {
		return j.ensureOnlyNewChanged(before)
	}
	if err := j.ensureMeantForAll(edits, own); err != nil {
		return err
	}
	causes := edits.causes(own)
	for _, screen := range screens {
		for i, view := range screen.Views {
			if before[view] == nil || j.track(view) == before[view] {
				continue
			}
			for _, effect := range screen.Effects(i, j.track(view), j.variableOf) {
				if j.wants(effect) {
					continue
				}
				if err := j.ensureTolerated(edits, causes.of(effect, before[view]), effect, screen); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (j *job) ensureOnlyNewChanged(before map[*render.View]*mirror.Track) error {
	for view, track := range before {
		if after := j.track(view); after != track {
			for changed := range after.Changed {
				if after.Original(changed) != nil {
					return element.Refuse("a copy of its neighbour would share this value with %s:%d", changed.Source.File, changed.Source.Line)
				}
			}
		}
	}
	return nil
}

var errNoReadBack = mirror.ErrNoReadBack

// witnesses returns the screens that an edit to some files could show on, its own first.
func (j *job) witnesses(e codeEdit, files []string) []*mirror.Screen {
	others := slices.DeleteFunc(j.screensUsing(e.design, files), func(design *element.Element) bool { return design == e.screen.Design })
	return append([]*mirror.Screen{e.screen}, j.allLinked(others)...)
}

// wants reports whether the design now says what an edit would make the code say.
func (j *job) wants(effect mirror.Effect) bool {
	switch now := j.now.design.ElementOn(effect.Screen(), effect.Node); {
	case now == nil:
		return true
	case effect.Op() == element.Delete:
		return now.Get(element.Visible).Text == "false"
	case effect.Op() == element.Insert:
		isInserted := func(t *task) bool {
			child := j.now.design.ElementOn(effect.Screen(), t.Node)
			return t.Op() == element.Insert && child != nil && child.Parent == now
		}
		if slices.ContainsFunc(j.batch, isInserted) {
			return true
		}
		drawn := element.Index([]*element.Element{effect.Link.Design.Root()})
		return slices.ContainsFunc(now.Children, func(child *element.Element) bool { return drawn[child.ID] == nil })
	case effect.Property == element.Order:
		return element.SameOrder(now.ChildIDs(), effect.To.IDs())
	case effect.Property == element.Parent:
		return now.Parent != nil && now.Parent.ID == effect.To.Text
	case effect.Property == element.Content:
		return mirror.Agree(effect.Property, now.Get(effect.Property), effect.To)
	default:
		value := now.Get(effect.Property)
		return mirror.Agree(effect.Property, value, mirror.Carry(effect.Property, value, effect.From, effect.To)) && effect.To.Type != element.TypeOpaque
	}
}

// tolerates reports whether an edit may leave a design node behind as drift.
// sameUse is true when that node is another drawing of the very element that is edited.
func (j *job) tolerates(e codeEdit, effect mirror.Effect, on *mirror.Screen, sameUse bool) bool {
	touched := slices.ContainsFunc(j.batch, func(t *task) bool {
		return t.Side == e.Side && t.Property == effect.Property && (t.Node == effect.Node || slices.Contains(effect.Link.Design.Origins, t.Node) && t.From == effect.Link.Design.Get(t.Property))
	})
	own := effect.Link.Design.Get(effect.Property)
	theirs := on.Views[effect.Link.View]
	// Another screen of the same page that differs in neither theme nor width may be the real one, and this a sketch.
	twin := samePage(e.view(), theirs) && sameWidth(e.view(), theirs) && on != e.screen
	rival := twin && on.Design.Theme == e.screen.Design.Theme
	elsewhere := sameUse && on != e.screen && !rival
	switch {
	case e.drifted || touched && effect.Op() != element.Insert && effect.Op() != element.Delete:
		return effect.Node == e.Design.ID && effect.Property != e.Property
	case effect.Agreed && on.IsMostlyLinked() && !e.screen.IsMostlyLinked():
		return false // a frame that has little in common with the code, such as a social card, has the lesser claim to it
	case effect.Op() == element.Delete:
		return elsewhere && twin
	case effect.Op() == element.Insert || effect.Op() == element.Move:
		return elsewhere || !effect.Agreed
	case effect.Node == e.Design.ID:
		return true // a property that goes with the edited one
	case effect.Op() == element.SetText:
		isOverride := strings.Contains(e.Node, "/") && len(effect.Link.Design.Origins) > 0 && !sameUse
		// A screen that words it otherwise than the code does has the lesser claim to the page.
		isSketch := slices.Contains(j.next.Drafts, e.screen.Design.ID) || !mirror.Agree(e.Property, e.Design.Get(e.Property), effect.From)
		return !effect.Agreed || !isOverride && (!rival || !isSketch)
	case !effect.Agreed && !element.SameProperty(own, e.From):
		return true // it had drifted before, and is no copy
	case own.Type == element.TypeColor || effect.To.Type == element.TypeColor:
		return elsewhere && on.Design.Theme == e.screen.Design.Theme
	default:
		return elsewhere && sameWidth(e.view(), theirs)
	}
}

func samePage(a, b *render.View) bool {
	return a.Target.File == b.Target.File && a.Target.Export == b.Target.Export && a.Target.At == b.Target.At
}

func sameWidth(a, b *render.View) bool {
	const narrow = 1024
	return a.Root.Get(element.Width).Float() < narrow == (b.Root.Get(element.Width).Float() < narrow)
}
