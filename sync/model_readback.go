package sync

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/mirror"
	"s2c/internal/source/render"
	"s2c/internal/verify"
	"s2c/prompts"
	"s2c/state"
)

const readBackCheck = "read-back"

// reading is what the edited project says of one change. With neither holds nor misses, it cannot tell.
// With both, the change is there, but not in every detail.
type reading struct {
	holds  bool
	misses []string
}

func missing(format string, args ...any) reading {
	return reading{misses: []string{fmt.Sprintf(format, args...)}}
}

func holdsIf(holds bool, format string, args ...any) reading {
	if holds {
		return reading{holds: true}
	}
	return missing(format, args...)
}

// checks tells whether the edit carries its changes, and whether it does anything else.
func (t *trial) checks() []verify.Check {
	const mostFindings = 12
	readBack, anyHolds := verify.Check{Name: readBackCheck, Status: verify.Passed}, false
	var unread []string
	for i, r := range t.readings {
		for _, miss := range r.misses {
			readBack.Findings = append(readBack.Findings, prompts.Quote(t.changes[i].Subject)+": "+miss)
		}
		if anyHolds = anyHolds || r.holds; !r.holds && r.misses == nil {
			unread = append(unread, fmt.Sprintf("s2c cannot read the %s of %s back", propertyName(t.changes[i].Key), prompts.Quote(t.changes[i].Subject)))
		}
	}
	if len(readBack.Findings) > 0 {
		readBack.Status, readBack.Advisory = verify.Failed, anyHolds || len(unread) > 0
	} else if len(unread) > 0 {
		readBack.Status, readBack.Findings = verify.Skipped, unread
	}
	sideEffects := verify.Check{Name: "side-effects", Status: verify.Passed, Findings: slices.Compact(t.sideEffects())}
	if len(sideEffects.Findings) > 0 {
		sideEffects.Status, sideEffects.Advisory = verify.Failed, true
	}
	checks := []verify.Check{readBack, sideEffects}
	for i, check := range checks {
		checks[i].Findings = check.Findings[:min(mostFindings, len(check.Findings))]
	}
	return checks
}

// comparison is a screen linked to the code without the edit, and what the edit makes of those views.
type comparison struct {
	was    *mirror.Screen
	tracks []*mirror.Track
}

func (t *trial) compare(screen *element.Element) *comparison {
	if c := t.compared[screen]; c != nil {
		return c
	}
	c := &comparison{was: t.link(screen, t.was.code)}
	for _, view := range c.was.Views {
		track := mirror.NewTrack(view)
		if now := t.codeNow().Again(view); now != view {
			track = track.Then(now)
		}
		c.tracks = append(c.tracks, track)
	}
	t.compared[screen] = c
	return c
}

// edited yields the tracks of the views that the edit changed, by their index.
func (c *comparison) edited(yield func(int, *mirror.Track) bool) {
	for i, track := range c.tracks {
		if track.View != c.was.Views[i] && !yield(i, track) {
			return
		}
	}
}

func (t *trial) read(change state.Pending) reading {
	switch {
	case change.Side == state.Code:
		return t.readDesign(change)
	case change.Token != "":
		value := t.tokenValue(t.now, state.Code, change.Token, change.Theme)
		return holdsIf(value.Equal(change.To), "the code says %s, not %s", prompts.Quote(value.Plain()), prompts.Quote(change.To.Plain()))
	}
	design, read := t.now.design, t.readValue
	switch change.Op() {
	case element.Delete:
		if before, err := t.designBefore(change); err == nil {
			design, read = before, t.readDeletion
		}
	case element.Insert:
		read = t.readInsertion
	case element.Move:
		read = t.readMove
	}
	node := design.Element(change.Node)
	if node == nil {
		return reading{}
	}
	var all reading
	for _, e := range append([]*element.Element{node}, design.Instances(node)...) {
		if t.covers(design, e.Root().ID) && (change.Op() > element.SetStyle || element.SameProperty(e.Get(change.Property), node.Get(change.Property))) {
			r := read(change, e)
			all = reading{all.holds || r.holds, append(all.misses, r.misses...)}
		}
	}
	return all
}

func (t *trial) readValue(change state.Pending, node *element.Element) reading {
	property, wanted := change.Property, node.Get(change.Property)
	if !slices.Contains(mirror.Properties(node.Kind), property) || wanted.Type == element.TypeOpaque {
		return reading{}
	}
	screen, read := t.link(node.Root(), t.codeNow()), mirror.Variables(t.variableOf).Read
	now := screen.Of(node.ID)
	if l, c := t.linkBefore(change, node); l != nil {
		r := t.readProperty(change, wanted, l, c)
		// The edit may have put the value on a wrapper, but not on another element.
		if !r.holds && now.Certain() && now.Source == c.tracks[l.View].Of(l.Source) {
			isSentence := property == element.Content && mirror.Words(now.Source) == mirror.Words(node)
			if isSentence || agrees(property, wanted, change.From, read(mirror.Carrier(now, property), property)) {
				return reading{holds: true}
			}
		}
		return r
	}
	// With no certain link, the one element that the edit gave this value is the node's.
	var found []*element.Element
	for _, track := range t.compare(node.Root()).edited {
		for before, after := range track.Changed {
			isAlike := after.Kind == node.Kind && (property == element.Content || mirror.Words(after) == mirror.Words(node) || isLikeliest(now, after, property))
			if isAlike && !read(before, property).Equal(read(after, property)) && agrees(property, wanted, change.From, read(after, property)) {
				found = append(found, after)
			}
		}
	}
	return reading{holds: t.learn(node, found)}
}

// linkBefore returns a node's certain link to the code without the edit: as the design was before the change, or as it is.
func (t *trial) linkBefore(change state.Pending, node *element.Element) (*link.Link, *comparison) {
	versions := []*element.Element{node}
	if before, err := t.designBefore(change); err == nil && before.Element(node.ID) != nil {
		versions = []*element.Element{before.Element(node.ID), node}
	}
	for _, version := range versions {
		c := t.compare(version.Root())
		if l := c.was.Certain(node.ID); l != nil && l.Source.Source != nil {
			return l, c
		}
	}
	return nil, nil
}

func isLikeliest(l *link.Link, e *element.Element, property element.Property) bool {
	return l != nil && mirror.Carrier(l, property) == e
}

// agrees lets sides that the design did not change keep their drift, but takes no run-time value for the wanted text.
func agrees(property element.Property, wanted, from, code element.Value) bool {
	if property == element.Content {
		return mirror.Agree(property, wanted, code) && !mirror.Agree(property, from, code) || wanted.Equal(code)
	}
	return mirror.Agree(property, wanted, code) || mirror.IsSided(property) && mirror.Agree(property, mirror.Carry(property, code, from, wanted), code)
}

// readProperty reads a value through the link from before the edit, at rest or in the state that the design shows.
func (t *trial) readProperty(change state.Pending, wanted element.Value, l *link.Link, c *comparison) reading {
	property, before := change.Property, mirror.Carrier(l, change.Property)
	after := c.tracks[l.View].Of(before)
	if after == nil || after.Source == nil {
		return missing("its element is gone")
	}
	was := t.statesOf(t.was.code.Styler.Sometimes, c.was.Views[l.View], before, property)
	now := t.statesOf(t.codeNow().Styler.Sometimes, c.tracks[l.View].View, after, property)
	isWanted := func(value element.Value) bool { return agrees(property, wanted, change.From, value) }
	if len(now) == 1 && (now[0].Type == element.TypeOpaque || !isWanted(now[0]) && property != element.Content && mirror.RuntimeClasses(c.tracks[l.View].View, after) > 0) {
		return reading{}
	}
	if len(was) == 1 || !slices.ContainsFunc(now, isWanted) {
		return holdsIf(isWanted(now[0]), "its %s is not %s at %s:%d", property, prompts.Quote(wanted.Plain()), after.Source.File, after.Source.Line)
	}
	r := reading{holds: true}
	for _, value := range was {
		isShown := mirror.Agree(property, change.From, value)
		if stays := slices.ContainsFunc(now, value.Equal); value.Known() && value != element.Default(property) && stays == isShown {
			r.misses = append(r.misses, fmt.Sprintf("of the values that a condition picks from, %s has to change and no other", prompts.Quote(change.From.Plain())))
		}
	}
	return r
}

// statesOf returns an element's value at rest, and then under each condition.
func (t *trial) statesOf(sometimes func(*render.View, *element.Element, element.Property) []element.Value, view *render.View, e *element.Element, property element.Property) []element.Value {
	values := []element.Value{mirror.Variables(t.variableOf).Read(e, property)}
	for _, value := range sometimes(view, e, property) {
		if value.Ref != "" {
			value.Ref = t.variableOf(value.Ref)
		}
		values = append(values, value)
	}
	return values
}

func (t *trial) readDeletion(_ state.Pending, node *element.Element) reading {
	c := t.compare(node.Root())
	if l := c.was.Certain(node.ID); l != nil && l.Source.Source != nil {
		left := c.tracks[l.View].Of(l.Source)
		return holdsIf(left == nil || left.Get(element.Visible).Text == "false", "the code still shows it, at %s:%d", l.Source.Source.File, l.Source.Source.Line)
	}
	for _, track := range c.edited {
		if slices.ContainsFunc(track.Removed(), func(gone *element.Element) bool { return mirror.Words(gone) == mirror.Words(node) }) {
			return reading{holds: mirror.Words(node) != ""}
		}
	}
	return reading{}
}

func (t *trial) readMove(change state.Pending, node *element.Element) reading {
	screen := t.link(node.Root(), t.codeNow())
	l := screen.Certain(node.ID)
	switch {
	case l == nil:
		return reading{}
	case change.Property == element.Parent && screen.Certain(node.Parent.ID) == nil:
		return reading{}
	case change.Property == element.Parent:
		return holdsIf(screen.IsPlaced(node) && screen.IsInOrder(node.Parent), "the code does not have it in its place in %s", prompts.Quote(node.Parent.Label()))
	case slices.ContainsFunc(node.Children, func(child *element.Element) bool { return screen.Anchor(child, l.View) == nil }):
		return reading{}
	default:
		return holdsIf(screen.IsInOrder(node), "the code has its children in another order")
	}
}

// readInsertion finds a new node or a whole screen in the code, and compares all that is linked in it.
func (t *trial) readInsertion(_ state.Pending, node *element.Element) reading {
	t.learnWithin(node)
	screen := t.link(node.Root(), t.codeNow())
	l := screen.Certain(node.ID)
	if node.Parent == nil && !screen.Links.Built() {
		return missing("no page that the app reaches shows this screen")
	}
	r, said := reading{holds: l != nil || node.Parent == nil}, " "
	for _, view := range screen.LinkedViews() {
		said += mirror.Words(view.Root) + " "
	}
	for e := range node.All() {
		words := mirror.Words(e)
		if e.Kind == element.KindText && screen.Certain(e.ID) == nil && e.Get(element.Visible).Text != "false" && !strings.Contains(said, " "+words+" ") {
			r.misses = append(r.misses, "the code does not show "+prompts.Quote(e.Get(element.Content).Text))
		}
	}
	inside := element.Index([]*element.Element{node})
	for _, d := range screen.Drift(t.variableOf) {
		if inside[d.Node] != nil || l != nil && d.Property == element.Order && d.Node == idOf(node.Parent) {
			r.misses = append(r.misses, fmt.Sprintf("the %s of %s reads %s at %s:%d, not %s",
				d.Property, prompts.Quote(d.Subject), prompts.Quote(shown(d.Key, d.From)), d.File, d.Line, prompts.Quote(shown(d.Key, d.To))))
		}
	}
	return r
}
