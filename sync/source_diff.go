package sync

import (
	"fmt"
	"slices"

	"s2c/internal/config"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/source/render"
	"s2c/state"
)

// diffSource returns what the user's edits to the code mean for the design's nodes.
func (j *job) diffSource(inDesign []state.Pending) (changes []state.Pending) {
	files := j.editedSources()
	if len(files) == 0 {
		return nil
	}
	var edits, carried, passed []sourceEdit
	var edited []editedView
	screens := j.allLinked(j.screensUsing(j.before.design, files))
	var views []*render.View
	for _, screen := range screens {
		views = append(views, screen.LinkedViews()...)
	}
	j.codeAsSaved().Renew(views)
	for _, screen := range screens {
		if design := screen.Design; !j.followMovedPages(screen) {
			changes = append(changes, j.inCode(design.Change(element.Presence, element.Text(string(design.Kind)), element.Value{})))
			continue
		}
		for i, view := range screen.Views {
			if slices.Contains(screen.LinkedViews(), view) && j.userTrack(view).View != view && j.isComparable(view) {
				edited = append(edited, editedView{j.userTrack(view), screen, view})
				for _, effect := range screen.Effects(i, j.userTrack(view), j.variableOf) {
					edits = append(edits, sourceEdit{effect, screen, view})
				}
			}
		}
	}
	for _, e := range edits {
		if change, ok := j.asChange(e, edits); ok {
			changes, carried = append(changes, change), append(carried, e)
		} else {
			passed = append(passed, e)
		}
	}
	// If nothing follows from the page's edits, [job.tellUnfollowed] knows better why.
	if j.mapping.Direction != config.PenToCode && (len(j.picks) == 0 || len(carried) > 0) {
		j.tellUncarried(edited, carried, passed)
	}
	return j.liftToComponents(changes, slices.Concat(inDesign, j.next.Pending))
}

// editedSources returns the changed files in which more changed than the values of tokens.
func (j *job) editedSources() []string {
	return slices.DeleteFunc(slices.Clone(j.changed), func(path string) bool {
		return isDesign(path) || j.before.tokens.DiffersOnlyInValues(j.saved.tokens, path)
	})
}

// sourceEdit is an effect of the user's edits on one screen.
type sourceEdit struct {
	mirror.Effect
	screen *mirror.Screen
	view   *render.View
}

func (j *job) inCode(change element.Change) state.Pending {
	return state.Pending{Change: change, Side: state.Code, Before: j.base.Files.Get(j.design).Hash}
}

// followMovedPages finds a view again that was renamed or moved, and reports whether the screen still has code.
func (j *job) followMovedPages(screen *mirror.Screen) bool {
	for _, view := range screen.LinkedViews() {
		if len(j.userTrack(view).View.Root.Children) > 0 {
			continue
		}
		// Whatever is not found again is left as it is: a lost view is no list of deletions.
		j.userTracks[view] = mirror.NewTrack(view)
		again := j.link(screen.Design, j.codeAsSaved())
		for _, candidate := range again.LinkedViews() {
			if track := mirror.NewTrack(view).Then(candidate); 2*track.Kept() > len(view.Traces) {
				j.userTracks[view] = track
			}
		}
		if view == screen.LinkedViews()[0] && screen.Links.Built() && !again.Links.Built() {
			return false
		}
	}
	return true
}

// asChange turns an effect into a change to the design, unless it calls for none.
func (j *job) asChange(e sourceEdit, all []sourceEdit) (state.Pending, bool) {
	if rival := j.rivalOf(e); rival != nil {
		return j.asRevisedInsertion(e, rival)
	}
	change, track := j.inCode(e.Change), j.userTrack(e.view)
	switch {
	case e.Op() == element.Insert:
		change.Markup = markupSum(track.View, e.Source, track.Original)
		return j.asInsertion(e, change, track)
	case e.Op() == element.Delete:
		change.Markup = markupSum(e.view, e.Source, track.Of)
		return change, isReallyGone(track, e.Source) && j.markupGrowth(e.view, e.Source) < 0 && (j.onlyDeletes() || !j.showsElsewhere(e))
	case e.Property == element.Parent:
		change.Insertion = &state.Insertion{Parent: e.To.Text, After: idOf(e.After)}
		return change, true
	case e.Property == element.Order:
		return change, true
	}
	if j.lostItsStyles(e, all) {
		return change, false
	}
	// What is pending has to hear of every later edit.
	awaited := slices.ContainsFunc(j.next.Pending, func(pending state.Pending) bool { return pending.Key == e.Key })
	// Copies that agreed follow. If none did, the edit overwrites the drift, but never a list's samples.
	otherCopyAgreed := slices.ContainsFunc(all, func(other sourceEdit) bool {
		return other.Agreed && other.Property == e.Property && other.From == e.From && mirror.Instance(other.view, other.Source) == mirror.Instance(e.view, e.Source)
	})
	if !e.Agreed && !awaited && (otherCopyAgreed || e.Op() == element.SetText && len(e.screen.Shows(e.Link.Source)) > 1) {
		return change, false
	}
	own := e.Link.Design.Get(e.Property)
	change.To = mirror.Carry(e.Property, own, e.From, e.To)
	if e.Agreed {
		change.From = own
	}
	if own.Ref == "" && e.From.Ref != "" && change.To.Type != element.TypeColor {
		change.To.Ref = "" // the design spells such values out
	}
	// What has become a run-time value is logic, and leaves the design a sample of it.
	isLogic := e.To.Type == element.TypeOpaque || e.From.Type == element.TypeOpaque || e.Op() == element.SetText && mirror.Agree(e.Property, own, e.To) && change.To.Type == element.TypeOpaque
	inherits := e.To.Absent() && (e.Property == element.TextColor || e.Property == element.FontFamily || e.Property == element.FontSize)
	saidAlready := element.SameProperty(own, change.To) || change.To.Ref == "" && own.Equal(change.To)
	if saidAlready && !e.Agreed {
		j.caughtUp = append(j.caughtUp, change.Change)
	}
	return change, !isLogic && !inherits && (awaited || !saidAlready)
}

func idOf(e *element.Element) string {
	if e == nil {
		return ""
	}
	return e.ID
}

// asReturn recognises the source of a node that the design still has: one that was switched off
// when it went, or a text whose tag stood empty while it was being retyped.
func (j *job) asReturn(e sourceEdit, track *mirror.Track) (state.Pending, bool) {
	parent := element.Index([]*element.Element{e.screen.Design})[e.Node]
	for _, node := range parent.Children[slices.Index(parent.Children, e.After)+1:] {
		switch drawn, _ := mirror.Variables(j.variableOf).Draw(e.Source); {
		case e.Link == nil, e.screen.Anchor(node, e.Link.View) != nil && node.Get(element.Visible).Text != "false":
			return state.Pending{}, false
		case node.Get(element.Visible).Text == "false" && mirror.Words(node) == mirror.Words(e.Source):
			return j.inCode(node.Change(element.Visible, node.Get(element.Visible), element.Default(element.Visible))), true
		case node.Kind == element.KindText && drawn != nil && drawn.Kind == element.KindText && track.Original(e.Source) != nil:
			return j.inCode(node.Change(element.Content, node.Get(element.Content), drawn.Get(element.Content))), true
		}
	}
	return state.Pending{}, false
}

func (j *job) asInsertion(e sourceEdit, change state.Pending, track *mirror.Track) (state.Pending, bool) {
	if parent := j.now.design.Element(e.Node); parent != nil && j.removalBy(change.Markup, parent) != nil {
		return j.drawInsertion(e, change, track), true
	}
	if showsAtTimes(e.Source) || j.isDecoration(track.View, e.Source) {
		return change, false
	}
	if back, ok := j.asReturn(e, track); ok {
		return back, !back.Void()
	}
	if mirror.IsBlank(e.Source) || isRegrouped(track, e.Source) || j.markupGrowth(track.View, e.Source) <= 0 || j.wasDrawnAllAlong(e) {
		return change, false
	}
	return j.drawInsertion(e, change, track), true
}

// drawInsertion gives a change the node that is to be added to the design.
func (j *job) drawInsertion(e sourceEdit, change state.Pending, track *mirror.Track) state.Pending {
	insertion := &state.Insertion{Parent: e.Node, After: idOf(e.After), Words: mirror.Words(e.Source)}
	// It has no ID yet. This one starts with its parent's, and tells it from its new neighbours.
	change.Node = fmt.Sprintf("%s+%d %s", e.Node, slices.Index(e.Source.Parent.Children, e.Source), mirror.Label(e.Source))
	change.Insertion = insertion
	j.notePendingBehind(change, e.Source)
	parent := element.Index([]*element.Element{e.screen.Design})[e.Node]
	at := slices.Index(parent.Children, e.After)
	neighbours := parent.Children[max(0, at):min(len(parent.Children), at+2)]
	for _, like := range slices.Concat(neighbours, e.screen.InstancesLike(e.Source, track)) {
		if drawn := e.screen.DrawLike(like, e.Source, track, j.variableOf); drawn != nil && insertion.Element == nil {
			insertion.Element, insertion.Like = drawn, like.ID
		}
	}
	if insertion.Element == nil {
		var err error
		if insertion.Element, err = mirror.Variables(j.variableOf).Draw(e.Source); err != nil {
			insertion.Refusal = err.Error()
		}
	}
	return change
}
