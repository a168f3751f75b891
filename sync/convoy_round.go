package sync

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
)

// round is the patches of a convoy that are made at once. Each is what it would be after the others.
type round struct {
	riders []*rider
	patch  edit.Patch
	inCode codeEdits
	// arrivals has the last new element in each place. The next one goes before it.
	arrivals map[any]arrival
}

type arrival struct {
	path string
	at   int
}

func newRound() *round { return &round{patch: edit.Patch{}, arrivals: map[any]arrival{}} }

func (j *job) makeRound(r *round) error {
	if r.inCode == nil {
		return j.patch(r.patch, nil)
	}
	return j.patchAndCheck(r.inCode, r.patch)
}

// admit adds a task's patch to the round, unless it might depend on those that are there.
func (r *round) admit(j *job, by *rider, l leg) bool {
	if l.inCode == nil && slices.ContainsFunc(slices.Collect(maps.Keys(l.patch)), isSource) || l.inCode != nil && !r.inCode.admits(*l.inCode) {
		return false
	}
	place := j.placeFilledBy(by, l)
	last, hasNeighbour := r.arrivals[place]
	for path, splices := range l.patch {
		for _, s := range splices {
			if hasNeighbour && (path != last.path || s.Start > last.at) {
				return false
			}
			meets := func(other edit.Splice) bool { return other.Start <= s.End && s.Start <= other.End }
			isStacked := hasNeighbour && s.Span == edit.Span{Start: last.at, End: last.at}
			if !isStacked && slices.ContainsFunc(r.patch[path], meets) && (!by.deletesInCode() || !j.continuesCut(path, r.patch[path], s)) {
				return false
			}
		}
	}
	for path, splices := range l.patch {
		r.add(path, splices, place)
		by.edited = append(by.edited, path)
	}
	if r.riders, by.patch = append(r.riders, by), l.patch; l.inCode != nil {
		r.inCode = append(r.inCode, *l.inCode)
	}
	return true
}

func (r *round) add(path string, splices []edit.Splice, place any) {
	if place == nil {
		r.patch.Add(path, splices...)
		return
	}
	s := splices[0]
	r.arrivals[place] = arrival{path, s.Start}
	if i := slices.IndexFunc(r.patch[path], func(other edit.Splice) bool { return other.Span == s.Span }); i >= 0 {
		r.patch[path][i].Text = s.Text + r.patch[path][i].Text
	} else {
		r.patch.Add(path, s)
	}
}

// continuesCut reports whether a splice removes the lines right after those that the last ones remove.
// Not so below a blank line, which a deletion may take along.
func (j *job) continuesCut(path string, earlier []edit.Splice, s edit.Splice) bool {
	text, _ := j.current(path)
	start := s.Start
	for _, other := range slices.Backward(earlier) {
		if other.End == start && other.Text == "" {
			start = other.Start
		} else if other.Start <= s.End && s.Start <= other.End {
			return false
		}
	}
	isLines := s.Text == "" && start > 0 && text[start-1] == '\n' && text[s.End-1] == '\n'
	return isLines && !edit.OpensLine(text, start-1)
}

// placeFilledBy names the place among other children where a patch adds an element. It is nil for any other patch.
func (j *job) placeFilledBy(by *rider, l leg) any {
	switch {
	case l.inCode != nil && l.inCode.slot != nil && len(l.inCode.slot.parent.Children) > 0:
		return *l.inCode.slot
	case l.inCode == nil && by.edited == nil && by.Insertion != nil && len(j.now.design.Element(by.Insertion.Parent).Children) > 0:
		return [2]string{by.Insertion.Parent, by.Insertion.After}
	default:
		return nil
	}
}

// admits reports whether an edit can be checked together with these.
func (edits codeEdits) admits(e codeEdit) bool {
	if e.goesAlone || e.slot != nil && len(slices.Concat(slices.Collect(maps.Values(e.patch))...)) != 1 {
		return false
	}
	return !slices.ContainsFunc(edits, func(other codeEdit) bool {
		switch {
		case other.screen != e.screen || other.View != e.View || other.inPlace != e.inPlace || other.isNew != e.isNew:
			return true
		case e.slot != nil: // a second drawing of one place is built by the edit for the first
			return other.slot.parent == e.slot.parent && other.Design != e.Design
		default:
			return other.source == e.source
		}
	})
}

// isVerbatim reports whether a patch only adds what its files say already. A copy with ids or keys of its own does not.
func (j *job) isVerbatim(patch edit.Patch) bool {
	for path, splices := range patch {
		text, _ := j.current(path)
		if slices.ContainsFunc(splices, func(s edit.Splice) bool { return !bytes.Contains(text, []byte(strings.Trim(s.Text, ", \t\r\n"))) }) {
			return false
		}
	}
	return true
}

// componentOf returns the design's component that a node is part of, or nil.
func componentOf(node *element.Element) *element.Element {
	for node != nil && !node.Reusable {
		node = node.Parent
	}
	return node
}
