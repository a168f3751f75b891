package sync

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/lazy"
	"s2c/internal/mirror"
	"s2c/internal/prose"
	"s2c/internal/source"
	"s2c/internal/source/render"
	"s2c/internal/verify"
	"s2c/state"
)

// The design shows neither logic nor every element. So each changed line is also taken back by
// itself: if the intended changes are then still there, the line does something else.

// mostTriedLines bounds the renderings that this costs.
const mostTriedLines = 40

var (
	// Lines that only serve others: blanks, imports, comments, lone brackets, members of types, and tokens, which have their own check.
	supportingLine = lazy.Regexp(`^\s*(import\b.*|\} from .*|[A-Z]\w*,|(//|/\*|\{/\*|<!--).*|[(){}\[\],;]*|` +
		`(interface|type) .*|\w+\??: (string|number|boolean|[\w.]*ReactNode)[;,]?|--[\w-]+:.*)\s*$`)
	declaration = lazy.Regexp(`(?m)^\s*(?:(?:export )?(?:const|let|function) \[?|\.)([\w-]+)`)
	// behaviour matches the attributes that say what an element does.
	behaviour = lazy.Regexp(`^(on[A-Z:].*|on(click|change|input|submit)|@.*|v-on.*|v-model.*|bind:.*|href|to|action|method|target|disabled|required|ref)$`)
)

// surplusLines lists the lines of an edit that none of its changes needs.
func (t *trial) surplusLines(views []*render.View) (findings []string) {
	if t.changes[0].Requested || slices.ContainsFunc(t.readings, func(r reading) bool { return !r.holds }) {
		return nil // what is needed cannot be told
	}
	tried := 0
	for _, write := range t.writes {
		for _, hunk := range write.Hunks() {
			if write.Creates || t.supports(write, hunk) {
				continue
			}
			without, err := edit.Apply(write.After, hunk)
			if err != nil || verify.Parses(write.Path, without) != nil {
				continue
			}
			if tried++; tried > mostTriedLines {
				t.hasUntriedLines = true
				return findings
			}
			if !t.needs(write.Path, without, views) {
				findings = append(findings, fmt.Sprintf("it edits %s:%d, which none of the changes needs", write.Path, edit.Line(write.After, hunk.Start)))
			}
		}
	}
	return findings
}

func (t *trial) asksFor(op element.Op) bool {
	return slices.ContainsFunc(t.changes, func(change state.Pending) bool { return change.Op() == op })
}

// supports reports whether a hunk may show nowhere: it brings what a new element uses, clears up
// after a deleted one, or moves.
func (t *trial) supports(write edit.Write, hunk edit.Splice) bool {
	removed, added := hunk.Text, string(hunk.Of(write.After))
	if removed == "" && t.asksFor(element.Insert) {
		return true
	}
	if name := declaration().FindStringSubmatch(removed); name != nil && added == "" && t.asksFor(element.Delete) {
		uses := func(text func(edit.Write) []byte) (count int) {
			for _, w := range t.writes {
				count += bytes.Count(text(w), []byte(name[1]))
			}
			return count
		}
		if uses(func(w edit.Write) []byte { return w.Before })-uses(func(w edit.Write) []byte { return w.After }) > strings.Count(removed, name[1]) {
			return true
		}
	}
	for line := range strings.Lines(strings.TrimPrefix(removed, edit.BOM) + "\n" + strings.TrimPrefix(added, edit.BOM)) {
		said := bytes.TrimSpace([]byte(line))
		if !supportingLine().Match(said) && bytes.Count(write.Before, said) != bytes.Count(write.After, said) {
			return false
		}
	}
	return true
}

// needs reports whether a change is lost in a version of a file that is without one line of the edit.
func (t *trial) needs(path string, without []byte, views []*render.View) bool {
	draft, files := maps.Clone(t.draft), t.next.Clone().Files
	draft[path] = edit.Write{Path: path, After: without}
	files.Set(path, look(path, without).File)
	code := source.Open(sourceFiles{&files, draft.Over(t.stored(t.next)), t.job}, &t.cache, t.now.tokens, t.codeTheme)
	return slices.ContainsFunc(views, func(view *render.View) bool {
		track := mirror.NewTrack(view).ThenInPlace(code.Again(view))
		if track == nil {
			return true // elements come or go with it, and those have their own check
		}
		for e, properties := range t.carriers {
			for _, property := range properties {
				if view.Traces[e] != nil && !slices.Equal(t.statesOf(t.codeNow(), view, e, property), t.statesOf(code, track.View, track.Of(e), property)) {
					return true
				}
			}
		}
		for e, other := range track.Changed {
			if t.added[e] || t.asksFor(element.Move) && mirror.Words(e) != mirror.Words(other) {
				return true
			}
		}
		return false
	})
}

// strayBehaviour lists the handlers, links and bindings that come or go with no element.
func (t *trial) strayBehaviour(before, after *render.View) (findings []string) {
	was, now := behaviourOf(before), behaviourOf(after)
	for _, attribute := range slices.Sorted(maps.Keys(was)) {
		if !now[attribute] && !t.asksFor(element.Delete) {
			findings = append(findings, fmt.Sprintf("it removes or changes %.80q, which is no matter of design", attribute))
		}
	}
	for _, attribute := range slices.Sorted(maps.Keys(now)) {
		if !was[attribute] && !t.asksFor(element.Insert) {
			findings = append(findings, fmt.Sprintf("it adds %.80q, which is no matter of design", attribute))
		}
	}
	return findings
}

func behaviourOf(view *render.View) map[string]bool {
	found := map[string]bool{}
	add := func(place render.Place) {
		for _, attribute := range attributesOf(place, behaviour().MatchString) {
			found[attribute] = true
		}
	}
	for _, trace := range view.Traces {
		add(trace.Place)
		for _, call := range trace.Calls {
			add(call.Place)
		}
	}
	return found
}

// attributesOf spells out some of a tag's attributes, without their white space.
func attributesOf(place render.Place, named func(string) bool) (attributes []string) {
	if place.File == nil || place.Markup == nil {
		return nil
	}
	for _, attribute := range place.Markup.Attrs {
		if named(attribute.Name) {
			attributes = append(attributes, prose.Unspaced(string(attribute.Of(place.File.Text))))
		}
	}
	return attributes
}
