package styling

import (
	"strings"
	"testing"

	"s2c/internal/element"
)

// expectLook checks properties given as `name=value, …`, where ? is opaque and $ starts a token's name.
func expectLook(t *testing.T, archive string, viewport Viewport, want string) {
	t.Helper()
	_, view := newProject(archive).show(t, viewport)
	for pair := range strings.SplitSeq(want, ", ") {
		name, text, _ := strings.Cut(pair, "=")
		got := subject(t, view, element.Property(name)).Get(element.Property(name))
		if got.Type == element.TypeOpaque {
			got.Text = "?"
		}
		if got.Ref != "" {
			got.Text += "$" + got.Ref
		}
		if got.Text != text {
			t.Errorf("%s is %q, want %q in\n%s", name, got.Text, text, archive)
		}
	}
}

func TestApplyReadsClasses(t *testing.T) {
	for jsx, want := range map[string]string{
		`<p className="flex items-center justify-between gap-2 px-4 py-2">x</p>`:          "layout=horizontal, alignItems=center, justifyContent=space_between, gap=8, padding=8 16 8 16",
		`<p className="pt-1 p-4 md:pl-8 hover:p-0 bg-primary rounded-card">x</p>`:         "padding=4 16 16 32, fill=#123456$color-primary, cornerRadius=10$radius-card",
		`<p className="p-1! md:p-8 bg-transparent border-b border-black/50">x</p>`:        "padding=4, fill=, stroke=#00000080, strokeWidth=0 0 1 0",
		`<p className="ring-1 ring-black size-10 opacity-50">x</p>`:                       "stroke=#000000, strokeWidth=1, width=40, height=40, opacity=0.5",
		`<div className="space-y-4">x<p/></div>`:                                          "layout=vertical, gap=16",
		`<div className="grid grid-cols-3 gap-x-2 gap-y-8">x</div>`:                       "layout=horizontal, gap=8",
		`<div>x<p className="mt-2"/><p className="mt-2"/></div>`:                          "gap=8",
		`<div>x<p className="mt-2"/><p className="mt-3"/></div>`:                          "gap=?",
		`<div className="flex"><p className="flex-1">x</p></div>`:                         "width=fill_container, height=",
		`<div className="text-body-l font-bold tracking-wide uppercase"><i>x</i></div>`:   "fontSize=17$text-body-l, fontWeight=700, letterSpacing=0.425, textTransform=uppercase",
		`<div className="leading-loose"><p className="text-xl leading-6">x</p></div>`:     "lineHeight=1.2",
		`<div className="leading-loose"><p className="text-xl">x</p></div>`:               "lineHeight=",
		`<p className="hidden md:flex">x</p>`:                                             "visible=true, layout=horizontal",
		`<p className="flex md:hidden">x</p>`:                                             "visible=false",
		`<p className="md:invisible">x</p>`:                                               "visible=false",
		`<p className={cn('p-8 px-1', 'p-2')}>x</p>`:                                      "padding=8",
		`<p className={cn('p-2', on && 'p-4', on ? 'bg-black' : 'bg-white')}>x</p>`:       "padding=8, fill=?",
		"<p className={`p-2 bg-${tone}-500`}>x</p>":                                       "padding=8, fill=?",
		`<p className="p-2 w-4" style={{ padding: 3, color: '#f00', width: tone }}>x</p>`: "padding=3, color=#FF0000, width=?",
		`<p className="text-primary"><Star className="h-4 w-5"/></p>`:                     "color=#123456$color-primary, width=20, height=16",
		`<p className="[&_svg:not([class*='size-'])]:size-4"><Star size={12}/></p>`:       "width=16",
		`<input placeholder="x" className="text-black text-sm placeholder:text-white"/>`:  "color=#FFFFFF, fontSize=14",
	} {
		expectLook(t, page(jsx)+theme4, Viewport{}, want)
	}
}

func TestApplyFollowsTheViewport(t *testing.T) {
	archive := page(`<p className="p-2 md:p-8 bg-white dark:bg-black text-primary">x</p>`) + theme4
	expectLook(t, archive, Viewport{Width: 390}, "padding=8, fill=#FFFFFF, color=#123456$color-primary")
	expectLook(t, archive, Viewport{Width: 768, Theme: "dark"}, "padding=32, fill=#000000, color=#ABCDEF$color-primary")
}

func TestApplyReadsStylesheets(t *testing.T) {
	const html = "-- Page.html --\n<link rel=\"stylesheet\" href=\"a.css\"><main class=\"page\"><p class=\"card p-4\">x</p></main>\n-- a.css --\n"
	for css, want := range map[string]string{
		`.card { padding: 1rem 8px; padding-top: 2px }`: "padding=2 8 16 8",
		`p { color: red }`: "padding=0, color=#FF0000",
		`.page .card { opacity: .1 } .card { opacity: .2 } .other .card { opacity: .3 }`:            "opacity=0.1",
		`p { opacity: .1 !important } .card { opacity: .2 } .card:hover { width: 1px }`:             "opacity=0.1, width=",
		`.page { font-size: 20px; & > p { font-size: 1.5em; padding: 1em } }`:                       "fontSize=30, padding=30",
		`@media (min-width: 40em) { p { width: 1px } } @media (width < 600px) { p { width: 2px } }`: "width=1",
		`body { font: 14px/21px Inter, serif } .card { border: 2px solid }`:                         "fontFamily=Inter, lineHeight=1.5, strokeWidth=2",
		`.card { @apply rounded-lg md:p-1; }`:                                                       "cornerRadius=8, padding=4",
		`@import "tailwindcss"; @layer base { .card { padding: 1px; width: 2px } }`:                 "padding=16, width=2",
		`.card { padding: 1px`: "padding=0",
	} {
		expectLook(t, html+css+"\n", Viewport{}, want)
	}
}

func TestScopedRulesStayInTheirFile(t *testing.T) {
	expectLook(t, `-- Page.vue --
<script setup>import Note from './Note.vue'</script>
<template><Note /></template>
<style scoped>p { padding: 4px } :deep(p) { width: 5px }</style>
-- Note.vue --
<template><div><p>x</p></div></template>
`, Viewport{}, "padding=0, width=5")
}

func BenchmarkApply(b *testing.B) {
	row := `<li className="flex items-center gap-2 px-4 py-2 hover:bg-black"><b className="text-sm text-primary">a</b><i>b</i></li>`
	styler, view := newProject(page("<ul>"+strings.Repeat(row, 400)+"</ul>")+theme4).show(b, Viewport{})
	for b.Loop() {
		bare := view.Unstyled()
		styler.Apply(&bare, Viewport{})
	}
}
