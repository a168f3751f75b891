package render

import "testing"

func TestWhatIsFilledLaterIsRuntime(t *testing.T) {
	const show = "return <ul>{xs.map(x => <li>{x.a}</li>)}</ul>"
	expectOutline(t, page("", "const xs = []; let at = xs; at.push(user); "+show), `ul(li*("_"))`)
	expectOutline(t, page("", "const by = {}; by[user.id] = user; const xs = Object.values(by); "+show), `ul(li*("_"))`)
	expectOutline(t, page("", "const xs = []; "+show), `ul`)
}

func TestStateShowsItsFirstData(t *testing.T) {
	const show = "return <ul>{xs.map(x => <li>{x.a}</li>)}</ul>"
	expectOutline(t, page("", "const [xs] = useState([{a: 'One'}]); "+show), `ul(li("One"))`)
	expectOutline(t, page("", "const [xs, set] = useState([{a: 'One'}]); load(set); "+show), `ul(li?("One") li*("_"))`)
	expectOutline(t, page("", "const [xs, set] = useState([]); "+show), `ul(li*("_"))`)
}

func TestBundlerAliasesAreFollowed(t *testing.T) {
	for _, option := range []string{`{ "@ui": path.resolve(__dirname, "./lib/ui") }`, `[{ find: "@ui", replacement: "/lib/ui" }]`} {
		expectOutline(t, page(`import { a } from "@ui/words"`, "return <p>{a}</p>")+"-- lib/ui/words.ts --\nexport const a = 'One'\n"+
			"-- package.json --\n{}\n-- vite.config.ts --\nexport default { resolve: { alias: "+option+" } }\n", `p("One")`)
	}
}

func TestMessagesReachPlainHTMLAndVueLists(t *testing.T) {
	expectOutline(t, "-- a.html --\n<p data-i18n=\"a.b\">Old</p><b data-i18n=\"c\">Kept</b>\n-- i18n.js --\nconst en = { 'a.b': 'One' }, de = { 'a.b': 'Eins' }\n", `p("One") b("Kept")`)
	expectOutline(t, "-- A.vue --\n<script setup>const { tm, rt } = useI18n()</script><template><p v-for=\"x in tm('xs')\">{{ rt(x) }}</p></template>\n"+
		"-- locales/en.json --\n{\"xs\": [\"One\", \"Two\"]}\n", `p("One") p("Two")`)
}

func TestPlainWordsShowThroughHTMLAndHiddenPanels(t *testing.T) {
	expectOutline(t, "-- A.vue --\n<template><p v-html=\"on ? 'One' : '<b>Two</b>'\" /></template>\n", `p("One"? "_"?)`)
	expectOutline(t, "-- a.html --\n<section hidden>One</section>\n", `section?("One")`)
}
