package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const modules = `
-- web/src/Page.tsx --
import { Title, copy } from '#ui'
import * as ui from 'parts'
import data from '@/data.json'
import { save } from './actions'
const Late = lazy(() => import('./late.js'))
export default () => <main onClick={save}><Title text={copy.title}/><ui.Rule/><Late/>{data.rows.map(row => <li>{row}</li>)}</main>
-- web/tsconfig.json --
{ "references": [{ "path": "./tsconfig.app.json" }] }
-- web/tsconfig.app.json --
{ "extends": "./tsconfig.base", /* comment */ }
-- web/tsconfig.base.json --
{ "compilerOptions": { "baseUrl": "src", "paths": { "#ui": ["parts/index.ts"] } } }
-- web/src/parts/index.ts --
export * from './rule'
export * from './copy'
export * from './index'
export { default as Title } from './title'
-- web/src/parts/rule.tsx --
export const Rule = () => <hr/>
-- web/src/parts/copy.ts --
export const copy = { title: 'Hello' }
-- web/src/parts/title.tsx --
export default function Title({ text }) {
  return <h1>{text}</h1>
}
-- web/src/late.tsx --
export default () => <footer/>
-- web/src/data.json --
{"rows": ["a"]}
-- web/src/actions.ts --
export const save = () => {}
`

func TestModules(t *testing.T) {
	expectOutline(t, modules, `main(h1("Hello") hr footer li("a"))`)
	files, view := renderArchive(modules)
	for file := range files {
		if isNeeded := file != "web/src/actions.ts"; slices.Contains(view.Files, file) != isNeeded {
			t.Errorf("%s is needed: %v; but the files are %v", file, isNeeded, view.Files)
		}
	}
	e, trace := find(t, view, "Hello")
	if e.Source.File != "web/src/parts/title.tsx" || e.Source.Line != 2 || trace.Text[0].Path != "web/src/parts/copy.ts" || trace.Text[0].Depth != 1 {
		t.Errorf("the text is at %+v, from %+v", e.Source, trace.Text)
	}
	if !slices.Equal(e.Parent.Source.Names, []string{"Title"}) || trace.Calls[0].IsRoot {
		t.Errorf("the heading is called %v, and its text has the call %+v", e.Parent.Source.Names, trace.Calls[0])
	}
}

func TestEntries(t *testing.T) {
	_, view := renderArchive(page(`const groups = [{ rows: ['a', 'b'] }]`, `return groups.map(g => <ul>{g.rows.map(r => <li>{r}</li>)}</ul>)`))
	e, _ := find(t, view, "b")
	var got []string
	for _, entry := range view.Traces[e.Parent].Entries {
		got = append(got, fmt.Sprint(entry.Item.Text(), " ", entry.IsRoot))
	}
	if want := []string{"'b' true", "{ rows: ['a', 'b'] } false"}; !slices.Equal(got, want) {
		t.Errorf("entries are %q, want %q", got, want)
	}
}

func TestLayouts(t *testing.T) {
	files, target := readArchive(`
-- App.tsx --
import { Outlet, Route, Routes } from 'react-router'
const Home = ({ title }) => <h1>{title}</h1>
export const Frame = ({ children }) => <main>{children}</main>
export const Shell = () => <div><nav/><Outlet/></div>
export const Broken = () => <p/>
export default function App() { const title = 'Hi'; return <Routes><Route element={<Home title={title}/>}/></Routes> }
-- app.vue --
<template><NuxtLayout><NuxtPage/></NuxtLayout></template>
-- default.vue --
<template><aside><slot/></aside></template>
`)
	target.At = strings.Index(string(files["App.tsx"]), "<Home")
	for want, layouts := range map[string][]Target{
		`main(div(nav h1("Hi")))`: {{File: "App.tsx"}, {File: "App.tsx", Export: "Frame"}, {File: "App.tsx", Export: "Shell"}},
		`aside(h1("Hi"))`:         {{File: "app.vue"}, {File: "default.vue"}},
		`h1("Hi")`:                {{File: "App.tsx", Export: "Broken"}},
	} {
		target.Layouts = layouts
		if got := outline(New(files, &Cache{}).Render(target).Root.Children); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBounds(t *testing.T) {
	var doubling, imports, tags strings.Builder
	wide := project{}
	for i := range 2 * mostModules {
		fmt.Fprintf(&doubling, "const C%d = () => <p><C%d/><C%[2]d/></p>\n", i, i+1)
		fmt.Fprintf(&imports, "import C%d from './c%[1]d'\n", i)
		fmt.Fprintf(&tags, "<C%d/>", i)
		wide[fmt.Sprintf("c%d.tsx", i)] = []byte("export default () => <p/>")
	}
	wide["Page.tsx"] = []byte(imports.String() + "export default () => <main>" + tags.String() + "</main>")
	deep, target := readArchive(page(doubling.String(), "return <main><C0/><b/></main>"))
	for _, files := range []project{wide, deep} {
		view := New(files, &Cache{}).Render(target)
		if e, _ := find(t, view, "main"); !e.Source.Open || len(view.Traces) > mostElements || len(view.Files) > mostModules {
			t.Errorf("open: %v, with %d elements from %d files", e.Source.Open, len(view.Traces), len(view.Files))
		}
	}
}

func TestHalfWrittenFiles(t *testing.T) {
	for _, archive := range []string{modules, nuxt, page(kit, `switch (on) { case 1: return <Merged size="lg"/> } return -1 + <Passed/>`)} {
		files, target := readArchive(archive)
		for file, text := range files {
			for at := 0; at < len(text); at += 7 {
				files[file] = slices.Concat(text[:at], text[min(at+5, len(text)):])
				if view := New(files, &Cache{}).Render(target); !slices.Contains(view.Files, target.File) {
					t.Fatalf("with %s as %s, the files are %v", file, files[file], view.Files)
				}
			}
			files[file] = text
		}
	}
}
