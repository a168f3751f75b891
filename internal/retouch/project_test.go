package retouch

import (
	"errors"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/page"
	"s2c/internal/source"
	"s2c/internal/source/render"
	"s2c/internal/source/tokens"
	"s2c/internal/verify"
)

// files is one version of a project.
type files map[string]string

func (f files) Has(path string) bool { return f[path] != "" }

func (f files) Read(path string) ([]byte, error) {
	if !fs.ValidPath(path) && !strings.HasSuffix(path, ".json") {
		panic("read outside the project: " + path)
	}
	if !f.Has(path) {
		return nil, fs.ErrNotExist
	}
	return []byte(f[path]), nil
}

func (f files) Summary(path string) []byte {
	if !f.Has(path) {
		return nil
	}
	return source.Summarize(path, []byte(f[path]))
}

func (f files) All() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for path := range f {
			if !yield(path, f.Summary(path)) {
				return
			}
		}
	}
}

func (f files) Delta() (string, []string) { return "", slices.Collect(maps.Keys(f)) }

// with returns the project with some text of a file replaced, or with a new file if old is "".
func (f files) with(path, old, text string) files {
	next := maps.Clone(f)
	if !strings.Contains(next[path], old) {
		panic(path + " lacks " + old)
	}
	next[path] = strings.Replace(next[path], old, text, 1)
	return next
}

// project is a draft in memory.
type project struct {
	*testing.T
	files files
	cache source.Cache
	set   *tokens.Set
	code  *source.Code
	// route is the page that is picked from, and unstamped is true when it has no stamps.
	route     string
	unstamped bool
	// saved has the files that were last written by hand, after all picks.
	saved map[string]time.Time
}

func open(t *testing.T, f files) *project {
	t.Helper()
	p := &project{T: t, route: "/", saved: map[string]time.Time{}}
	declaring := slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(path string) bool { return !source.DeclaresTokens(f.Summary(path)) })
	var err error
	if p.set, err = tokens.Read(declaring, f.Read, nil); err != nil {
		t.Fatal(err)
	}
	p.become(f)
	return p
}

func (p *project) become(f files) {
	p.files, p.code = f, source.Open(f, &p.cache, p.set, func(theme element.Theme) element.Theme { return theme })
}

func (p *project) Code() *source.Code { return p.code }

func (p *project) Views(string) []*render.View { return nil }

func (p *project) Saved(file string) time.Time { return p.saved[file] }

var pickTime = time.Unix(1, 0)

// save replaces some text of a file, as the user does after a pick.
func (p *project) save(path, old, text string) {
	p.become(p.files.with(path, old, text))
	p.saved[path] = pickTime.Add(time.Second)
}

func (p *project) Try(patch edit.Patch, check func() error) error {
	before, next := p.files, maps.Clone(p.files)
	for path, splices := range patch {
		text, err := edit.Apply([]byte(next[path]), splices...)
		if err = errors.Join(err, verify.Parses(path, text)); err != nil {
			return element.Refuse("the edit would not parse: %v", err)
		}
		next[path] = string(text)
	}
	p.become(next)
	err := check()
	if err != nil {
		p.become(before)
	}
	return err
}

// pick returns what the page would send for the nth element, from 0, that has a tag and whose text opens with some words.
func (p *project) pick(tag, words string, nth ...int) page.Pick {
	p.Helper()
	view := p.code.InWindow(p.code.Pages().Serving(p.route)[0], 1280, false)
	var found []*element.Element
	for e := range view.Root.All() {
		if e.Kind != element.KindText && e != view.Root && p.nodeOf(view, e).Tag == tag && strings.HasPrefix(textOf(view, e), words) {
			found = append(found, e)
		}
	}
	if nth = append(nth, 0); nth[0] >= len(found) {
		p.Fatalf("the page has no <%s> with %q", tag, words)
	}
	return p.pickOf(view, found[nth[0]])
}

func (p *project) pickOf(view *render.View, e *element.Element) page.Pick {
	pick := page.Pick{Node: p.nodeOf(view, e), Route: p.route, PickedAt: pickTime, Viewport: page.Viewport{Width: 1280}}
	for up := e.Parent; up != view.Root; up = up.Parent {
		pick.Ancestors = append(pick.Ancestors, p.nodeOf(view, up))
	}
	for other := range view.Root.All() {
		if other.Kind == element.KindText || other == view.Root {
			continue
		}
		if other == e {
			pick.Index = pick.Count
		}
		n := p.nodeOf(view, other)
		if n.Tag == pick.Tag && n.Classes == pick.Classes && n.Text == pick.Text {
			pick.Twins++
		}
		if n.Stamp == pick.Stamp && (n.Stamp != "" || n.Tag == pick.Tag && n.Classes == pick.Classes) {
			pick.Count++
		}
	}
	return pick
}

func (p *project) nodeOf(view *render.View, e *element.Element) page.Node {
	trace := view.Traces[e]
	var classes []string
	for _, piece := range trace.Classes {
		if !piece.Maybe && !piece.Runtime {
			classes = append(classes, strings.Fields(piece.Text)...)
		}
	}
	for _, class := range trace.Modules {
		classes = append(classes, "_"+class.Name+"_1x9k2_1")
	}
	text := []rune(textOf(view, e))
	n := page.Node{Tag: knownTag(e), ID: trace.ID, Classes: strings.Join(classes, " "), Text: string(text[:min(len(text), longestText)])}
	if n.Tag == "" {
		n.Tag = map[bool]string{true: "div", false: "svg"}[e.Kind == element.KindBox]
	}
	if !p.unstamped && !isForeign(e) {
		file := trace.File.Text
		n.Stamp = page.Stamp{File: e.Source.File, Line: e.Source.Line, Column: e.Source.Start - edit.LineStart(file, e.Source.Start) + 1, Version: page.Version(file)}.String()
	}
	return n
}

func textOf(view *render.View, e *element.Element) string {
	var text strings.Builder
	for _, run := range runsIn(e) {
		for _, piece := range view.Traces[run].Text {
			if run.Parent.Source.Tag == "input" {
				break
			}
			if text.WriteString(piece.Text); piece.Runtime {
				text.WriteString("42")
			}
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// apply makes edits, and compares the lines that they remove and add, trimmed, with want.
func (p *project) apply(want string, edits ...page.Edit) []Done {
	p.Helper()
	before := p.files
	done, err := Apply(p, edits)
	if err != nil {
		p.Fatalf("refused: %v", err)
	}
	var got []string
	for _, path := range slices.Sorted(maps.Keys(before)) {
		for line := range strings.Lines(edit.Write{Path: path, Before: []byte(before[path]), After: []byte(p.files[path])}.Diff()) {
			if strings.ContainsAny(line[:1], "+-") && !strings.HasPrefix(line, "+++") && !strings.HasPrefix(line, "---") {
				got = append(got, line[:1]+strings.TrimSpace(line[1:]))
			}
		}
	}
	if !strings.HasPrefix(want, "-") && !strings.Contains(want, "\n-") {
		got = slices.DeleteFunc(got, func(line string) bool { return line[0] == '-' })
	}
	if strings.Join(got, "\n") != want {
		p.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), want)
	}
	return done
}

// refuse checks that an edit is refused for a reason, as shared or not, and changes nothing.
func (p *project) refuse(reason string, shared bool, e page.Edit) {
	p.Helper()
	before := p.files
	_, err := Apply(p, []page.Edit{e})
	if _, ok := errors.AsType[element.Refusal](err); !ok || !strings.Contains(err.Error(), reason) || errors.Is(err, ErrShared) != shared {
		p.Errorf("got %v, want a refusal with %q that is shared: %v", err, reason, shared)
	}
	if !maps.Equal(before, p.files) {
		p.Error("the files changed")
	}
}

func retext(target page.Pick, text string) page.Edit {
	return page.Edit{Op: page.SetText, Target: target, Value: text}
}

func restyle(target page.Pick, property element.Property, value string) page.Edit {
	return page.Edit{Op: page.SetStyle, Target: target, Property: property, Value: value}
}

func remove(target page.Pick) page.Edit { return page.Edit{Op: page.Delete, Target: target} }

func move(target page.Pick, place page.Place, other ...page.Pick) page.Edit {
	e := page.Edit{Op: page.Move, Target: target, Place: place}
	if len(other) > 0 {
		e.Other = &other[0]
	}
	return e
}

func offset(target page.Pick, x, y float64) page.Edit {
	return page.Edit{Op: page.Offset, Target: target, X: x, Y: y}
}

func all(e page.Edit) page.Edit {
	e.All = true
	return e
}
