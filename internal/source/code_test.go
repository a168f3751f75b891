package source

import (
	"cmp"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/source/tokens"
)

type files map[string]string

func (f files) Has(path string) bool { return f[path] != "" }

func (f files) Read(path string) ([]byte, error) {
	if !f.Has(path) {
		return nil, fs.ErrNotExist
	}
	return []byte(f[path]), nil
}

func (f files) All() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for path, text := range f {
			if f.Has(path) && !yield(path, Summarize(path, []byte(text))) {
				return
			}
		}
	}
}

func (f files) Summary(path string) []byte {
	if !f.Has(path) {
		return nil
	}
	return Summarize(path, []byte(f[path]))
}

func (f files) Delta() (string, []string) { return "", slices.Collect(maps.Keys(f)) }

func (f files) with(path, old, text string) files {
	next := maps.Clone(f)
	next[path] = strings.Replace(next[path], old, text, 1)
	return next
}

func shop() files {
	return files{
		"src/main.tsx":  "import App from './App'\nimport './index.css'",
		"src/index.css": "@import 'tailwindcss';\n@import './type.css';",
		"src/type.css":  ".title { font-size: 30px }",
		"src/App.tsx": `import { Cart } from './Cart'
export default () => <Routes><Route path="/cart" element={<Cart />} /></Routes>`,
		"src/Cart.tsx":   `export const Cart = () => <h1 className="title p-2 md:p-8">Your cart</h1>`,
		"src/Unused.tsx": `export const Unused = () => <h1>Your cart</h1>`,
	}
}

// opener opens versions of a project that share a cache.
func opener(t *testing.T) func(files) *Code {
	cache := &Cache{}
	set, err := tokens.Read(nil, shop().Read, nil)
	if err != nil {
		t.Fatal(err)
	}
	return func(f files) *Code { return Open(f, cache, set, sameTheme) }
}

func sameTheme(theme element.Theme) element.Theme { return theme }

func frame(name string, width, height float64) *element.Element {
	screen := &element.Element{Kind: element.KindBox, Name: name, Props: map[element.Property]element.Value{
		element.Width: element.Number(width), element.Height: element.Number(height),
	}}
	screen.Append(&element.Element{Kind: element.KindText, Props: map[element.Property]element.Value{element.Content: element.Text("Your cart")}})
	return screen
}

// heading returns the text, size and padding of the one tag in a view.
func heading(view *render.View) string {
	for e := range view.Root.All() {
		if e.Kind == element.KindText {
			return strings.Join([]string{e.Get(element.Content).Text, e.Get(element.FontSize).Text, e.Parent.Get(element.Padding).Text}, ", ")
		}
	}
	return ""
}

func TestViewsAreStyledForTheScreen(t *testing.T) {
	code := opener(t)(shop())
	for want, screen := range map[string]*element.Element{"Your cart, 30, 32": frame("Cart", 1440, 900), "Your cart, 30, 8": frame("Cart", 390, 844)} {
		if views := code.Views(screen); len(views) != 1 || heading(views[0]) != want {
			t.Errorf("got %d views, want one that shows %q", len(views), want)
		}
	}
}

func TestAgainSharesAViewUntilItsInputsChange(t *testing.T) {
	open := opener(t)
	view := open(shop()).Views(frame("Cart", 1440, 900))[0]
	if open(shop().with("src/Unused.tsx", "Your", "My")).Again(view) != view {
		t.Error("an unrelated edit made a new view")
	}
	for want, version := range map[string]files{
		"My cart, 30, 32":   shop().with("src/Cart.tsx", "Your", "My"),
		"Your cart, 20, 32": shop().with("src/type.css", "30", "20"),
		"Your cart, 30, 32": shop().with("src/App.tsx", "export", "// The route moves.\nexport"),
		"":                  shop().with("src/App.tsx", `<Route path="/cart" element={<Cart />} />`, "<p>Closed for the day</p>"),
	} {
		if got := heading(open(version).Again(view)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if open(shop()).Again(view) != view {
			t.Errorf("after %q, the first version got a new view", want)
		}
	}
}

func TestViewportWidth(t *testing.T) {
	for screen, want := range map[*element.Element]float64{
		frame("Home", 1280, 800): 1280, frame("Home", 375, 0): 375, frame("Home", 400, 900): 400, frame("Nav / Mobile", 0, 0): 390,
		frame("Dialog", 480, 700): 1440, frame("Card", 360, 200): 1440,
	} {
		if got := viewportWidth(screen); got != want {
			t.Errorf("%s at %s: got %v, want %v", screen.Name, screen.Props[element.Width].Text, got, want)
		}
	}
}

func TestDeclaresTokens(t *testing.T) {
	if !DeclaresTokens(Summarize("a.css", []byte(":root { --brand: red }"))) || DeclaresTokens(Summarize("a.tsx", []byte("i--"))) {
		t.Error("only the stylesheet declares tokens")
	}
}

func TestEditsToTheTokensDoNotPileUpViews(t *testing.T) {
	cache, first := &Cache{}, 0
	for range 3 * keptVersions {
		set, err := tokens.Read(nil, shop().Read, nil)
		if err != nil {
			t.Fatal(err)
		}
		Open(shop(), cache, set, sameTheme).Views(frame("Cart", 1440, 900))
		first = cmp.Or(first, cache.elements)
	}
	if cache.elements != keptVersions*first {
		t.Errorf("%d elements are kept, and one version has %d", cache.elements, first)
	}
}
