package codemod

import (
	"errors"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
)

// tester is what the helpers need of a test or a property.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// project holds files by path. The one called Page is rendered.
type project map[string]string

func jsx(script, body string) project {
	return project{"Page.tsx": script + "\nexport default function Page({ on, user, rows }) {\n  return (\n" + body + "\n  )\n}\n"}
}

func vue(script, body string) project {
	return project{"Page.vue": "<script setup>\n" + script + "\n</script>\n<template>\n" + body + "\n</template>\n"}
}

func svelte(script, body string) project {
	return project{"Page.svelte": "<script>\n" + script + "\n</script>\n" + body + "\n"}
}

func astro(script, body string) project {
	return project{"Page.astro": "---\n" + script + "\n---\n" + body + "\n"}
}

func plain(body string) project { return project{"Page.html": body + "\n"} }

func (p project) with(path, text string) project {
	p = maps.Clone(p)
	p[path] = text
	return p
}

func (p project) Has(path string) bool { return p[path] != "" }

func (p project) Read(path string) ([]byte, error) {
	if !p.Has(path) {
		return nil, fs.ErrNotExist
	}
	return []byte(p[path]), nil
}

func (p project) All() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, path := range slices.Sorted(maps.Keys(p)) {
			if !yield(path, nil) {
				return
			}
		}
	}
}

func (p project) show(t tester) page {
	for path := range p {
		if strings.HasPrefix(path, "Page.") {
			return page{render.New(p, new(render.Cache)).Render(render.Target{File: path, Export: "default"}), t}
		}
	}
	panic("the project has no page")
}

func (p project) patched(t tester, patch edit.Patch) project {
	t.Helper()
	for path, splices := range patch {
		text, err := edit.Apply([]byte(p[path]), splices...)
		if err == nil && markup.Handles(path) {
			err = markup.Check(path, text)
		}
		if err != nil {
			t.Fatalf("%s: %v\n%s", path, err, text)
		}
		p = p.with(path, string(text))
	}
	return p
}

// replaced makes each pair of old and new text in the one file that holds the old.
func (p project) replaced(t tester, pairs []string) project {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		found := 0
		for path, text := range p {
			found += strings.Count(text, pair[0])
			p = p.with(path, strings.Replace(text, pair[0], pair[1], 1))
		}
		if found != 1 {
			t.Fatalf("the project holds %q %d times", pair[0], found)
		}
	}
	return p
}

// onWindows gives every file a BOM and CRLF line ends.
func (p project) onWindows() project {
	for path, text := range p {
		p = p.with(path, edit.BOM+strings.ReplaceAll(text, "\n", "\r\n"))
	}
	return p
}

type page struct {
	*render.View
	t tester
}

// find returns the first element with a text, or for "<b>" a tag; a leading ^ takes its parent.
func (p page) find(query string) *element.Element {
	if query == "" {
		return nil
	}
	if inner, ok := strings.CutPrefix(query, "^"); ok {
		return p.find(inner).Parent
	}
	for e := range p.Root.All() {
		trace := p.Traces[e]
		if trace == nil || trace.Markup == nil {
			continue
		}
		if e.Kind == element.KindText && strings.Contains(phrase(trace.Text).text(), query) ||
			e.Kind != element.KindText && "<"+trace.Markup.Tag+">" == query {
			return e
		}
	}
	p.t.Fatalf("the page does not show %q", query)
	return nil
}

type operation func(page) (edit.Patch, error)

// expect asserts that an operation makes exactly the replacements given, as pairs of old and new text.
func expect(t tester, p project, op operation, pairs ...string) {
	t.Helper()
	want := p.replaced(t, pairs)
	for _, variant := range [][2]project{{p, want}, {p.onWindows(), want.onWindows()}} {
		patch, err := op(variant[0].show(t))
		if err != nil {
			t.Errorf("refused: %v", err)
			return
		}
		for path, got := range variant[0].patched(t, patch) {
			if got != variant[1][path] {
				t.Errorf("%s is\n%q\nwant\n%q", path, got, variant[1][path])
				return
			}
		}
	}
}

func expectRefusal(t tester, p project, op operation, reason string) {
	t.Helper()
	patch, err := op(p.show(t))
	if refusal, ok := errors.AsType[element.Refusal](err); !ok || !strings.Contains(string(refusal), reason) {
		t.Errorf("got %v, %v; want a refusal with %q", patch, err, reason)
	}
}
