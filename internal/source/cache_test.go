package source

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/source/tokens"
)

// drafts are the texts that each file of a project may have; "" for none.
var drafts = map[string][]string{
	"src/main.tsx": {"import App from './App'\nimport './index.css'", "import App from './App'\nimport './index.css'\nimport './type.css'"},
	"src/index.css": {
		"@import 'tailwindcss';\n@theme { --color-ink: #111 }\n.dark { --color-ink: #eee }",
		"@import 'tailwindcss';\n@theme { --color-ink: #222 }\n.dark { --color-ink: #ddd }",
		":root { --color-ink: #333 }\nh1 { color: var(--color-ink) }",
	},
	"src/type.css": {".title { font-size: 30px }", "@media (min-width: 800px) { .title { font-size: 20px } }", ""},
	"src/App.tsx": {
		"import { Cart } from './Cart'\nexport default () => <Routes><Route path=\"/cart\" element={<Cart />} /></Routes>",
		"import { Cart } from './Cart'\n\nexport default () => <Routes><Route path=\"/cart\" element={<Cart />} /></Routes>",
	},
	"src/Cart.tsx": {
		cart("p-2 md:p-8", "Your cart"), cart("p-2 md:p-8", "Your big cart"), cart("p-4", "Your cart"), cart("flex", "Your cart"),
		"import './type.css'\n" + cart("p-4", "Your cart"),
	},
	"src/Note.tsx": {
		"import { X } from 'lucide-react'\nexport const Note = () => <p className=\"grow text-ink\"><X size={16} />Free returns</p>",
		"import { Plus } from 'lucide-react'\nexport const Note = () => <p className=\"grow mt-2\"><Plus />Free returns</p>",
		"",
	},
	"src/ui/Note.tsx": {"export const Note = () => <b>Sold out</b>"},
	"src/Note.ts":     {"export { Note } from './ui/Note'", ""},
	"tsconfig.json":   {`{"compilerOptions": {"paths": {"#/*": ["src/*"]}}}`, `{"compilerOptions": {"paths": {"#/*": ["src/ui/*"]}}}`},
}

func cart(classes, words string) string {
	return fmt.Sprintf("import { Note } from '#/Note'\nexport const Cart = () => <main className=%q><h1 className=\"title\">%s</h1><Note /></main>", classes, words)
}

func TestViewsFromTheCacheAreThoseMadeFromScratch(t *testing.T) {
	paths := slices.Sorted(maps.Keys(drafts))
	dark := frame("Cart", 1440, 900)
	dark.Theme = "dark"
	screens := []*element.Element{frame("Cart", 1440, 900), frame("Cart", 390, 844), dark}
	version, cache, random := files{}, &Cache{}, rand.New(rand.NewPCG(1, 1))
	for path, texts := range drafts {
		version[path] = texts[0]
	}
	var set *tokens.Set
	var earlier []*render.View
	for step := range 120 {
		path := paths[random.IntN(len(paths))]
		version = maps.Clone(version)
		version[path] = drafts[path][random.IntN(len(drafts[path]))]
		var err error
		if set, err = tokens.Read([]string{"src/index.css"}, version.Read, set); err != nil {
			t.Fatal(err)
		}
		cached, fresh := Open(version, cache, set, sameTheme), func() *Code { return Open(version, &Cache{}, set, sameTheme) }
		if step%2 == 0 {
			cached.Renew(earlier)
		}
		for _, view := range earlier {
			if got, want := spelt(cached.Again(view)), spelt(fresh().Again(view)); got != want {
				t.Fatalf("step %d, after an edit to %s: again, the cache gives\n%s\nand not\n%s", step, path, got, want)
			}
		}
		screen := screens[random.IntN(len(screens))]
		views := cached.Views(screen)
		if got, want := spelt(views...), spelt(fresh().Views(screen)...); got != want || len(views) == 0 {
			t.Fatalf("step %d, after an edit to %s: the cache gives\n%s\nand not\n%s", step, path, got, want)
		}
		earlier = append(earlier[max(0, len(earlier)-2):], views[0])
	}
}

// spelt returns all that views say.
func spelt(views ...*render.View) string {
	var out strings.Builder
	for _, view := range views {
		fmt.Fprintln(&out, view.Target, view.Files, view.Sheets, view.Gap)
		for e := range view.Root.All() {
			fmt.Fprintln(&out, len(e.Ancestors()), e.Root() == view.Root, e.Kind, e.Theme, e.Props, *e.Source)
			if trace := view.Traces[e]; trace != nil {
				fmt.Fprintln(&out, string(trace.File.Text), trace.Markup.Span, trace.Text, trace.Classes, len(trace.Calls))
			}
		}
	}
	return out.String()
}
