package pages_test

import (
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/internal/source/pages"
	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

type files map[string][]byte

func (f files) Has(path string) bool { return f[path] != nil }

func (f files) Read(path string) ([]byte, error) {
	if !f.Has(path) {
		return nil, fs.ErrNotExist
	}
	return f[path], nil
}

func (f files) All() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for path, text := range f {
			if !yield(path, summary.Of(path, text, 0)) {
				return
			}
		}
	}
}

func (f files) Summary(path string) []byte {
	if !f.Has(path) {
		return nil
	}
	return summary.Of(path, f[path], 0)
}

func (f files) Delta() (string, []string) { return "", slices.Collect(maps.Keys(f)) }

func filesOf(archive string) files {
	f := files{}
	for _, file := range strings.Split(archive, "\n-- ")[1:] {
		name, text, _ := strings.Cut(file, " --\n")
		f[name] = []byte(text)
	}
	return f
}

func index(archive string) *pages.Index {
	f := filesOf(archive)
	return pages.New(f, render.New(f, &render.Cache{}), &pages.Cache{})
}

// screen draws texts; one that starts with # is the name of a frame instead.
func screen(name string, texts ...string) *element.Element {
	root := &element.Element{Kind: element.KindBox, Name: name}
	for _, text := range texts {
		if layer, ok := strings.CutPrefix(text, "#"); ok {
			root.Append(&element.Element{Kind: element.KindBox, Name: layer})
		} else {
			root.Append(&element.Element{Kind: element.KindText, Props: map[element.Property]element.Value{element.Content: element.Text(text)}})
		}
	}
	return root
}

func describe(target render.Target) string {
	var text strings.Builder
	for _, layout := range target.Layouts {
		text.WriteString(describe(layout) + " > ")
	}
	text.WriteString(target.File)
	if target.At > 0 {
		text.WriteString("@")
	} else if target.Export != "" {
		text.WriteString("#" + target.Export)
	}
	return strings.TrimSpace(strings.Join([]string{text.String(), target.Route, target.Locale}, " "))
}

func candidates(x *pages.Index, of *element.Element) (found []string) {
	for _, target := range x.Candidates(of) {
		found = append(found, describe(target))
	}
	return found
}

const reactRouter = `
-- src/main.tsx --
import App from './App'
import './index.css'
createRoot(root).render(<App />)
-- src/index.css --
p { margin: 0 }
-- src/App.tsx --
import { Shell } from './Shell'
import Home from './pages/Home'
const Orders = lazy(() => import('./pages/Orders'))
export default function App() {
  return <Routes><Route path="/shop" element={<Shell />}>
    <Route index element={<Home />} />
    <Route path="orders" Component={Orders} />
  </Route></Routes>
}
-- src/Shell.tsx --
export const Shell = () => <main><Outlet /></main>
-- src/pages/Home.tsx --
import { Badge } from '../ui'
export default () => <h1>Welcome back <Badge /><Badge /></h1>
-- src/pages/Orders.tsx --
export default () => <h1>Track your parcel</h1>
-- src/pages/Old.tsx --
export default () => <h1>Track your parcel</h1>
-- src/pages/Orders.stories.tsx --
export default () => <h1>Track your parcel</h1>
-- src/ui/index.ts --
export * from './Badge'
export * from './Chip'
-- src/ui/Badge.tsx --
export const Badge = () => <b />
-- src/ui/Chip.tsx --
export const Chip = () => <i />
`

func TestFindsThePageWithItsLayouts(t *testing.T) {
	for want, archive := range map[string]string{
		"src/App.tsx@ > src/pages/Orders.tsx /shop/orders": reactRouter,
		"app/layout.tsx > app/(shop)/layout.tsx > app/(shop)/orders/page.tsx /orders": `
-- app/layout.tsx --
export default ({ children }) => <body>{children}</body>
-- app/page.tsx --
export default () => <p>Hello</p>
-- app/(shop)/layout.tsx --
export default ({ children }) => <main>{children}</main>
-- app/(shop)/orders/page.tsx --
export default () => <h1>Track your parcel</h1>
`,
		"pages/_app.jsx > pages/orders.jsx /orders": `
-- pages/_app.jsx --
export default ({ Component }) => <Component />
-- pages/orders.jsx --
export default () => <h1>Track your parcel</h1>
`,
		"app.vue > layouts/shop.vue > pages/orders/index.vue /orders": `
-- app.vue --
<template><NuxtLayout><NuxtPage /></NuxtLayout></template>
-- layouts/default.vue --
<template><slot /></template>
-- layouts/shop.vue --
<template><slot /></template>
-- pages/orders/index.vue --
<script setup>definePageMeta({ layout: 'shop' })</script>
<template><order-heading /></template>
-- components/order/Heading.vue --
<template><h1>Track your parcel</h1></template>
`,
		"src/routes/+layout.svelte > src/routes/orders/+page.svelte /orders": `
-- src/routes/+layout.svelte --
<slot />
-- src/routes/orders/+page.svelte --
<h1>Track your parcel</h1>
`,
		"src/pages/orders.astro /orders": `
-- package.json --
{"imports": {"#*": "./src/*"}}
-- src/pages/orders.astro --
---
import Heading from '#Heading.astro'
---
<Heading />
-- src/Heading.astro --
<h1>Track your parcel</h1>
-- docs/mockup.html --
<h1>Track your parcel</h1>
`,
		"src/App.vue > src/Shell.vue > src/Orders.vue /shop/orders": `
-- src/main.ts --
import App from './App.vue'
import router from './router'
-- src/App.vue --
<template><router-view /></template>
-- src/router.ts --
import Shell from './Shell.vue'
export default createRouter({ routes: [{ path: '/shop', component: Shell, children: [{ path: 'orders', component: () => import('./Orders.vue') }] }] })
-- src/Shell.vue --
<template><router-view /></template>
-- src/Orders.vue --
<template><h1>Track your parcel</h1></template>
`,
		"routes/__root.tsx#Root > routes/_shop.tsx#Shop > routes/_shop.orders.tsx#Orders /orders": `
-- routes/__root.tsx --
export const Route = createRootRoute({ component: Root })
function Root() { return <Outlet /> }
-- routes/_shop.tsx --
export const Route = createFileRoute('/_shop')({ component: Shop })
function Shop() { return <Outlet /> }
-- routes/_shop.orders.tsx --
export const Route = createFileRoute('/_shop/orders')({ component: Orders })
function Orders() { return <h1>Track your parcel</h1> }
`,
		"orders.html /orders": `
-- index.html --
<p>Hello</p>
-- js/main.js --
list.innerHTML = '<li></li>'
-- orders.html --
<h1>Track your
  parcel</h1>
`,
		"src/app/layout.tsx#Root > src/pages/orders/ui/list.tsx#List": `
-- src/app/layout.tsx --
export const Root = ({ children }) => <body>{children}</body>
-- src/pages/orders/index.ts --
export * from './ui/list'
-- src/pages/orders/ui/list.tsx --
export const List = () => <h1>Track your parcel</h1>
-- src/pages/orders/ui/Old.tsx --
export const Old = () => <h1>Track your parcel</h1>
`,
		"src/App.vue > src/views/Orders.vue": `
-- src/App.vue --
<template><router-view /></template>
-- src/views/Orders.vue --
<template><h1>Track your parcel</h1></template>
-- src/components/Old.vue --
<template><h1>Track your parcel</h1></template>
`,
		"src/screens/Orders.tsx#Orders": `
-- src/main.tsx --
import { router } from './router'
createRoot(root).render(<RouterProvider router={router} />)
-- src/screens/Orders.tsx --
export const Orders = () => <h1>Track your parcel</h1>
`,
		"main.jsx@ /": `
-- main.jsx --
const Orders = () => <h1>Track your parcel</h1>
createRoot(root).render(<Orders />)
`,
		"pages/index.vue /": `
-- pages/index.vue --
<script setup>import Hero from '../components/pages/Hero.vue'</script>
<template><Hero /></template>
-- components/pages/Hero.vue --
<template><h1>Track your parcel</h1></template>
`,
		"lib/Orders.tsx#Orders": `
-- lib/Orders.tsx --
export const Orders = () => <h1>Track your parcel</h1>
-- lib/Orders.test.tsx --
import { Orders } from './Orders'
render(<p>Track your parcel</p>)
`,
	} {
		t.Run(want, func(t *testing.T) {
			found := candidates(index(archive), screen("Frame 1", "Track your parcel"))
			if len(found) == 0 || found[0] != want {
				t.Errorf("got %q", found)
			}
			isDead := func(text string) bool {
				return slices.ContainsFunc([]string{"Old", "stories", "test", "mockup"}, func(word string) bool { return strings.Contains(text, word) })
			}
			if slices.ContainsFunc(found, isDead) {
				t.Errorf("%q holds code that is never rendered", found)
			}
		})
	}
}

func TestFollowsLocaleKeysToTheirUsers(t *testing.T) {
	x := index(`
-- app/a/page.tsx --
export default () => <h1>{t('home.title')}</h1>
-- app/b/page.tsx --
export default () => <h1>{useTranslations('orders')('title')}</h1>
-- messages/en.json --
{"home": {"title": "Welcome"}, "orders": {"title": "Track your parcel"}}
-- messages/zh-CN.json --
{"home": {"title": "欢迎"}, "orders": {"title": "跟踪包裹"}}
`)
	if got := candidates(x, screen("", "跟踪包裹")); fmt.Sprint(got) != "[app/b/page.tsx /b zh-CN]" {
		t.Errorf("got %q", got)
	}
}

func TestPicksTheScreensLanguage(t *testing.T) {
	const project = `
-- app/page.tsx --
export default () => <h1>{t('role')}</h1>
-- locales/de/a.json --
{"role": "Frontend Engineer", "about": "Über mich"}
-- locales/de/b.json --
{"job": "Frontend Engineer"}
-- locales/en/a.json --
{"role": "Frontend Engineer", "about": "About"}
-- locales/fr/a.json --
{"role": "Frontend Engineer", "about": "À propos"}
`
	const french = "-- next.config.mjs --\nexport default { i18n: { defaultLocale: 'fr' } }"
	for _, c := range []struct{ config, text, want string }{
		{"", "", "en"}, {"", "Über mich", "de"}, {french, "", "fr"}, {french, "About", "en"},
		{"-- src/i18n.ts --\ninit({ fallbackLng: 'en', lng: 'de' })", "", "de"},
	} {
		if got := index(project + c.config).Candidates(screen("", "Frontend Engineer", c.text))[0].Locale; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestFollowsKeysOfADictionaryOfSeveralLanguages(t *testing.T) {
	x := index(`
-- a.html --
<h1 data-i18n="a.title">Welcome</h1><script src="ui.js"></script>
-- b.html --
<h1 data-i18n="b.title">Orders</h1><script src="ui.js"></script>
-- ui.ts --
import './i18n'
-- i18n.ts --
const en = { 'a.title': 'Welcome', 'b.title': 'Orders' }
const de = { 'a.title': 'Willkommen', 'b.title': 'Bestellungen' }
`)
	if got := candidates(x, screen("", "Bestellungen")); fmt.Sprint(got) != "[b.html /b de]" {
		t.Errorf("got %q", got)
	}
}

func TestAMenusLabelDoesNotSpeakForItsPage(t *testing.T) {
	x := index(`
-- app/layout.tsx --
export default ({ children }) => <body><a>Manage all your subscriptions</a>{children}</body>
-- app/a/page.tsx --
export default () => <h1>Manage all your subscriptions</h1>
-- app/b/page.tsx --
export default () => <h1>Orders</h1>
`)
	if got := candidates(x, screen("", "Manage all your subscriptions", "Orders")); !strings.HasSuffix(got[0], "/b") {
		t.Errorf("got %q", got)
	}
}

func TestAConstantSpeaksOnlyForItsUsers(t *testing.T) {
	x := index(`
-- copy.ts --
const heading = 'Track your parcel'
export const HOME = { title: 'Welcome' }
export const ORDERS = { heading }
-- app/a/page.tsx --
import { HOME } from '../../copy'
export default () => <h1>{HOME.title}</h1>
-- app/b/page.tsx --
import { ORDERS } from '../../copy'
export default () => <h1>{ORDERS.heading}</h1>
`)
	if got := candidates(x, screen("", "Track your parcel")); fmt.Sprint(got) != "[app/b/page.tsx /b]" {
		t.Errorf("got %q", got)
	}
}

func TestAProjectOfOneFileOffersItsComponents(t *testing.T) {
	x := index(`
-- Card.tsx --
export const Card = () => <p>{title}</p>
export const Badge = () => <b>Sold out</b>
`)
	for text, want := range map[string]string{"Sample": "[Card.tsx#Card]", "Sold out": "[Card.tsx#Card Card.tsx#Badge]"} {
		if got := candidates(x, screen("", text)); fmt.Sprint(got) != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

// edited is a project that says which files differ from its first version, and counts how often all are listed.
type edited struct {
	files
	departures []string
	listings   *int
}

func (e edited) Delta() (string, []string) { return "first", e.departures }

func (e edited) All() iter.Seq2[string, []byte] {
	*e.listings++
	return e.files.All()
}

func TestAVersionCostsOnlyTheFilesThatDiffer(t *testing.T) {
	cache, listings := &pages.Cache{}, 0
	const home, orders = "src/pages/Home.tsx", "src/pages/Orders.tsx"
	for _, c := range []struct {
		want  string
		edits map[string]string
	}{
		{"/shop/orders", nil},
		{"/shop", map[string]string{orders: "export default () => <h1 />", home: "import { Badge } from '../ui'\nexport default () => <h1>Track your parcel</h1>"}},
		{"/shop/orders", nil},
		{"/shop", map[string]string{orders: "export default () => <h1 />", home: "import Old from './Old'\nexport default () => <Old />"}},
		{"/shop/orders", map[string]string{"src/pages/Old.tsx": ""}},
		{"/shop/sent", map[string]string{"src/App.tsx": strings.Replace(string(filesOf(reactRouter)["src/App.tsx"]), `"orders"`, `"sent"`, 1)}},
	} {
		version := edited{filesOf(reactRouter), slices.Collect(maps.Keys(c.edits)), &listings}
		for path, text := range c.edits {
			if version.files[path] = []byte(text); text == "" {
				delete(version.files, path)
			}
		}
		found := pages.New(version, render.New(version, &render.Cache{}), cache).Candidates(screen("", "Track your parcel"))
		if len(found) == 0 || found[0].Route != c.want {
			t.Errorf("after %q, got %+v, want %s", c.edits, found, c.want)
		}
	}
	if listings != 1 {
		t.Errorf("all files were listed %d times", listings)
	}
}

func TestNamesAloneFindAPage(t *testing.T) {
	if got := candidates(index(reactRouter), screen("Orders – Mobile", "Sample")); len(got) == 0 || !strings.HasSuffix(got[0], "/shop/orders") {
		t.Errorf("got %q", got)
	}
	if got := candidates(index(reactRouter), screen("Pricing", "Never built")); len(got) > 0 {
		t.Errorf("got %q for a screen that was never built", got)
	}
}

func TestASpecimenSheetGetsTheLiveComponents(t *testing.T) {
	got := candidates(index(reactRouter), screen("Kit", "#Badge/Small", "#Chip"))
	if !slices.Contains(got, "src/ui/Badge.tsx#Badge") || slices.Contains(got, "src/ui/Chip.tsx#Chip") {
		t.Errorf("got %q", got)
	}
}

func TestUsesAndSheets(t *testing.T) {
	x := index(reactRouter)
	for file, want := range map[string]int{"src/ui/Badge.tsx": 2, "src/ui/Chip.tsx": 0, "src/pages/Old.tsx": 0, "src/Shell.tsx": 1} {
		if got := x.Uses(file, ""); got != want {
			t.Errorf("%s is used %d times, want %d", file, got, want)
		}
	}
	if got := x.Sheets(render.Target{File: "src/ui/Badge.tsx"}); !slices.Equal(got, []string{"src/index.css"}) {
		t.Errorf("got the sheets %q", got)
	}
}

func TestLocateFollowsARouteThatMoved(t *testing.T) {
	target := index(reactRouter).Candidates(screen("", "Welcome back"))[0]
	const comment = "// Routes.\n"
	moved := index(strings.Replace(reactRouter, "import { Shell }", comment+"import { Shell }", 1)).Locate(target)
	if moved.At != target.At+len(comment) || moved.Layouts[0].At != target.Layouts[0].At+len(comment) {
		t.Errorf("%+v became %+v", target, moved)
	}
}
