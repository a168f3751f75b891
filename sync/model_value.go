package sync

import (
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/mirror"
	"s2c/internal/source"
	"s2c/internal/source/render"
	"s2c/prompts"
	"s2c/state"
)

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
				for e := range mirror.Carrier(now, property).All() {
					t.carriers[e] = append(t.carriers[e], property)
				}
				return reading{holds: true}
			}
		}
		return r
	}
	return t.readUnlinked(change, node, now)
}

// readUnlinked takes the one element that the edit gave a value for the node's, if more than that speaks for it.
func (t *trial) readUnlinked(change state.Pending, node *element.Element, likeliest *link.Link) reading {
	property, read, c := change.Property, mirror.Variables(t.variableOf).Read, t.compare(node.Root())
	var found []*element.Element
	for view, track := range c.edited {
		count := len(found)
		for before, after := range track.Changed {
			if after.Kind != node.Kind || read(before, property).Equal(read(after, property)) || !agrees(property, node.Get(property), change.From, read(after, property)) {
				continue
			}
			if property == element.Content && isLikelyText(c.was, view, node, before, change.From) ||
				property != element.Content && (mirror.Words(after) == mirror.Words(node) || isLikeliest(likeliest, after, property) || holdsJust(c.was, view, node, before)) {
				if found = append(found, after); len(found) == count+1 {
					t.carriers[after] = append(t.carriers[after], property)
				}
			}
		}
	}
	return reading{holds: t.learn(node, found)}
}

// isLikelyText reports whether a text of the code said what a node did; or, if none does, lies where the node does.
func isLikelyText(screen *mirror.Screen, view int, node, text *element.Element, old element.Value) bool {
	saysOld := func(e *element.Element) bool {
		return e.Kind == element.KindText && strings.EqualFold(strings.TrimSpace(e.Get(element.Content).Text), strings.TrimSpace(old.Text))
	}
	if saysOld(text) {
		return true
	}
	around := screen.Views[view].Root
	for outer := node.Parent; outer != nil; outer = outer.Parent {
		if l := screen.Certain(outer.ID); l != nil && l.View == view {
			around = l.Source
			break
		}
	}
	for e := range around.All() {
		if saysOld(e) && len(screen.Shows(e)) == 0 {
			return false
		}
	}
	return mirror.Holds(around, text)
}

// holdsJust reports whether an element holds the source of a node's children, and of no other node.
func holdsJust(screen *mirror.Screen, view int, node, source *element.Element) bool {
	for e := range source.All() {
		if slices.ContainsFunc(screen.Shows(e), func(l *link.Link) bool { return !mirror.Holds(node, l.Design) }) {
			return false
		}
	}
	parts := screen.Spread(node, view)
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part *element.Element) bool { return part.Parent != source })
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
	was := t.statesOf(t.was.code, c.was.Views[l.View], before, property)
	now := t.statesOf(t.codeNow(), c.tracks[l.View].View, after, property)
	t.carriers[after] = append(t.carriers[after], property)
	isWanted := func(value element.Value) bool { return agrees(property, wanted, change.From, value) }
	if len(now) == 1 && (now[0].Type == element.TypeOpaque || !isWanted(now[0]) && property != element.Content && mirror.RuntimeClasses(c.tracks[l.View].View, after) > 0) {
		return reading{}
	}
	// A class may reach a component's tag in a way that s2c does not follow.
	if slices.Equal(was, now) && !mirror.Agree(property, change.From, was[0]) && !slices.Equal(propsOf(c.was.Views[l.View], before), propsOf(c.tracks[l.View].View, after)) {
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

// propsOf spells out the attributes of the component tag that an element comes from.
func propsOf(view *render.View, e *element.Element) []string {
	if trace := view.Traces[e]; trace != nil && len(trace.Calls) > 0 {
		return attributesOf(trace.Calls[0].Place, func(string) bool { return true })
	}
	return nil
}

// statesOf returns an element's value at rest, and then under each condition.
func (t *trial) statesOf(code *source.Code, view *render.View, e *element.Element, property element.Property) []element.Value {
	values := []element.Value{mirror.Variables(t.variableOf).Read(e, property)}
	for _, value := range code.Styler.Sometimes(view, e, property) {
		if value.Ref != "" {
			value.Ref = t.variableOf(value.Ref)
		}
		values = append(values, value)
	}
	return values
}
