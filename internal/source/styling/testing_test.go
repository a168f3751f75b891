package styling

import (
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/source/tokens"
	"s2c/internal/style"
)

// tester is what tests and property tests have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// project is a fixture. Its page is the file named Page.
type project map[string]string

const theme4 = `
-- app.css --
@import "tailwindcss";
:root { --primary: #123456; --ink: #111111; }
.dark { --primary: #abcdef; }
@theme inline { --color-primary: var(--primary); --color-soft: #eeeeff; --text-body-l: 17px; --radius-card: 10px; }
`

const theme3 = `
-- app.css --
@tailwind utilities;
-- tailwind.config.js --
module.exports = { theme: { extend: { colors: { brand: { 500: '#123456' } } } } }
`

func newProject(archive string) project {
	p := project{}
	var path string
	for line := range strings.Lines(archive) {
		if strings.HasPrefix(line, "-- ") {
			path = strings.Trim(line, "- \n")
		} else if path != "" {
			p[path] += line
		}
	}
	return p
}

// page returns an archive whose page renders some JSX.
func page(jsx string) string {
	return "-- Page.tsx --\nimport { cn } from './cn'\nimport { Star } from 'lucide-react'\n" +
		"export default function Page() { const { on, tone, xs } = useStore(); return " + jsx + " }\n" +
		"-- cn.ts --\nimport { twMerge } from 'tailwind-merge'\nimport { clsx } from 'clsx'\nexport const cn = (...all) => twMerge(clsx(all))\n"
}

func (p project) Read(path string) ([]byte, error) {
	if !p.Has(path) {
		return nil, fs.ErrNotExist
	}
	return []byte(p[path]), nil
}

func (p project) Has(path string) bool { return p[path] != "" }

func (p project) All() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, path := range slices.Sorted(maps.Keys(p)) {
			if !yield(path, nil) {
				return
			}
		}
	}
}

func (p project) show(t tester, viewport Viewport) (*Styler, *render.View) {
	t.Helper()
	var declaring []string
	var target render.Target
	for path := range p.All() {
		if strings.HasPrefix(path, "Page.") {
			target.File = path
		} else if tokens.MayDeclare(path, []byte(p[path])) {
			declaring = append(declaring, path)
		}
	}
	set, err := tokens.Read(declaring, p.Read, nil)
	if err != nil {
		t.Fatalf("read tokens: %v", err)
	}
	styler, view := New(p.Read, set, &Cache{}), render.New(p, &render.Cache{}).Render(target)
	styler.Apply(view, viewport)
	return styler, view
}

func (p project) with(t tester, patch edit.Patch) project {
	t.Helper()
	edited := maps.Clone(p)
	for path, splices := range patch {
		text, err := edit.Apply([]byte(p[path]), splices...)
		if err != nil {
			t.Fatalf("apply: %v", err)
		}
		edited[path] = string(text)
	}
	return edited
}

// subject returns the first icon, or else the text "x" for a text property and its tag for any other.
func subject(t tester, view *render.View, property element.Property) *element.Element {
	t.Helper()
	for e := range view.Root.All() {
		switch {
		case e.Kind == element.KindIcon:
			return e
		case strings.TrimSpace(e.Props[element.Content].Text) != "x":
		case style.FacetsOf(property)&^style.Inherited == 0:
			return e
		default:
			return e.Parent
		}
	}
	t.Fatalf("nothing shows the text x")
	return nil
}

// value reads `12`, `1 2 3 4`, `#RRGGBB`, `$token` or a word.
func value(text string) element.Value {
	_, err := strconv.ParseFloat(strings.Split(text, " ")[0], 64)
	switch {
	case text == "":
		return element.Value{}
	case text[0] == '$':
		return element.Value{Type: element.TypeColor, Ref: text[1:]}
	case text[0] == '#':
		return element.Value{Type: element.TypeColor, Text: text}
	case err == nil:
		return element.Sides(element.Text(text).Sides())
	default:
		return element.Text(text)
	}
}
