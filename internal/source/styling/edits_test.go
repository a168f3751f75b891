package styling

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"s2c/internal/edit"
	"s2c/internal/element"
)

// editsFor asks for a change written as `property=to` or `property=from>to`.
func editsFor(t tester, p project, viewport Viewport, change string) ([]Edit, error) {
	t.Helper()
	name, to, _ := strings.Cut(change, "=")
	styler, view := p.show(t, viewport)
	e := subject(t, view, element.Property(name))
	from := e.Get(element.Property(name))
	if before, after, ok := strings.Cut(to, ">"); ok {
		from, to = value(before), after
	}
	return styler.Edits(view, e, element.Property(name), from, value(to))
}

// expectEdit checks that the best edit replaces old with fresh and changes nothing else, also with CRLF line ends.
func expectEdit(t *testing.T, archive, change, old, fresh string) {
	t.Helper()
	for _, newline := range []string{"\n", "\r\n"} {
		p, want := newProject(archive), newProject(strings.Replace(archive, old, fresh, 1))
		for path := range p {
			p[path], want[path] = strings.ReplaceAll(p[path], "\n", newline), strings.ReplaceAll(want[path], "\n", newline)
		}
		edits, err := editsFor(t, p, Viewport{}, change)
		if err != nil {
			t.Errorf("%s of %s: %v", change, old, err)
			return
		}
		for path, text := range p.with(t, edits[0].Patch) {
			if text != want[path] {
				t.Errorf("%s of %s should give %s, but gives\n%s", change, old, fresh, text)
				return
			}
		}
	}
}

func TestEditsOfClasses(t *testing.T) {
	for _, c := range [][3]string{
		{"text-body-l text-red-500", "color=#3A6EA5", "text-body-l text-[#3a6ea5]"},
		{"text-body-l text-red-500", "fontSize=14", "text-sm text-red-500"},
		{"text-sm/6", "fontSize=17", "text-body-l/6"},
		{"text-sm/6", "lineHeight=2", "text-sm/6 leading-loose"},
		{"bg-primary hover:bg-primary/90 md:p-8 dark:bg-black", "fill=#EEEEFF", "bg-soft hover:bg-primary/90 md:p-8 dark:bg-black"},
		{"bg-white/50", "fill=$primary", "bg-primary"},
		{"bg-white", "fill=$ink", "bg-(--ink)"},
		{"bg-[var(--color-soft)]", "fill=$color-primary", "bg-[var(--color-primary)]"},
		{"bg-white p-2", "fill=", "p-2"},
		{"p-4", "padding=8 16 16 16", "p-4 pt-2"},
		{"p-4", "padding=16 24 16 24", "px-6 py-4"},
		{"px-2 flex py-1", "padding=12", "p-3 flex"},
		{"p-4 pt-2", "padding=8 16 16 24", "p-4 pl-6 pt-2"},
		{"p-4 md:px-8", "padding=24 32 24 32", "px-4 py-6 md:px-8"},
		{"px-5 md:px-20", "padding=4 40 4 40", "px-5 md:px-10 py-1"},
		{"px-2 mb-1", "padding=4 8 4 8>4 16 4 16", "px-4 mb-1"},
		{"h-12 px-6", "padding=14>20", "h-12 p-5"},
		{"md:p-2!", "padding=13", "md:p-[13px]!"},
		{"rounded-md", "cornerRadius=10 10 0 0", "rounded-t-card rounded-b-none"},
		{"rounded-md", "cornerRadius=999", "rounded-full"},
		{"flex gap-2 md:gap-4", "gap=54", "flex gap-2 md:gap-13.5"},
		{"flex flex-col gap-x-2", "gap=8", "flex flex-col gap-x-2 gap-y-2"},
		{"space-y-4", "gap=32", "space-y-8"},
		{"flex", "gap=4", "flex gap-1"},
		{"flex", "layout=vertical", "flex flex-col"},
		{"flex justify-end", "justifyContent=space_between", "flex justify-between"},
		{"flex", "visible=false", "flex hidden"},
		{"hidden flex", "visible=true", "flex"},
		{"p-1", "stroke=#000000", "p-1 border border-black"},
		{"border border-black", "strokeWidth=0 0 2 0", "border-b-2 border-black"},
		{"border border-black p-1", "stroke=", "p-1"},
		{"size-10", "width=48", "h-10 w-12"},
		{"w-full max-w-md", "width=512", "w-full max-w-lg"},
		{"text-xl", "letterSpacing=1", "text-xl tracking-wider"},
		{"font-sans", "fontFamily=Open Sans", "font-[Open_Sans]"},
		{"p-4", "padding=8>16", "p-4"},
	} {
		expectEdit(t, page(`<p className="`+c[0]+`">x</p>`)+theme4, c[1], `"`+c[0]+`"`, `"`+c[2]+`"`)
	}
}

func TestEditsOfMarkup(t *testing.T) {
	for _, c := range [][4]string{
		{`<p title={xs.join(' ')} className={cn('border p-2', on && 'p-4')}>x<i>click the border p-2</i></p>`, "padding=12", "'border p-2'", "'border p-3'"},
		{"<p className={`card${on ? ' card-on' : ''}`}>x</p>", "padding=4", "`card$", "`p-1 card$"},
		{"<p className={`p-2 ${on ? 'a' : ''} flex`}>x</p>", "padding=4", "`p-2 $", "`p-1 $"},
		{`<div className="text-black"><p>x</p><p>y</p></div>`, "color=#FFFFFF", "<p>", `<p className="text-white">`},
		{`<a className="text-black"><p>x</p></a>`, "color=#FFFFFF", "text-black", "text-white"},
		{`<div>x<p className="mt-2"/><i className="mt-2"/></div>`, "gap=12", `mt-2"/><i className="mt-2`, `mt-3"/><i className="mt-3`},
		{`<p><Star className="size-4"/></p>`, "width=20", "size-4", "size-5"},
		{`<p><Star size={16}/></p>`, "width=20", "{16}", "{20}"},
		{`<p className={cn('font-sans')}>x</p>`, "fontFamily=Source Sans 3", "font-sans", `font-["Source_Sans_3"]`},
		{`<p style={{ padding: 8 }}>x</p>`, "padding=12", "8", "12"},
		{`<p style={{ padding: 8 }}>x</p>`, "padding=8 4 8 4", "8", "'8px 4px'"},
		{`<p style={{ color: '#ABC' }}>x</p>`, "fontSize=12", "'#ABC'", "'#ABC', fontSize: 12"},
		{`<p style={{ fontFamily: 'Inter' }}>x</p>`, "fontFamily=A'${b}", "'Inter'", `'\'A\\\'${b}\''`},
	} {
		expectEdit(t, page(c[0])+theme4, c[1], c[2], c[3])
	}
}

func TestAClassJoinsOneThatIsPassedOn(t *testing.T) {
	const note = "-- Page.tsx --\nconst Note = ({ className }) => <p className={className}>x</p>\nexport default () => <Note />\n"
	expectEdit(t, note+theme4, "padding=4", "={className}", "={`p-1 ${className ?? ''}`}")
	expectEdit(t, "-- Page.vue --\n<template><p :class=\"{ a: b }\">x</p></template>\n"+theme4, "padding=4", `}">`, `}" class="p-1">`)
}

func TestOnlyClassesThatExistAreWritten(t *testing.T) {
	expectEdit(t, page(`<p className="bg-soft">x</p>`)+theme4+"@theme { --color-*: initial; }\n", "fill=#FFFFFF", "bg-soft", "bg-[#ffffff]")
	expectEdit(t, page(`<p className="`+strings.Repeat("tw:flex ", 12)+`">x</p>`)+theme4, "padding=4", `">x`, `" style={{ padding: 4 }}>x`)
}

func TestPaintThatSomethingElseDrawsIsRefused(t *testing.T) {
	for jsx, change := range map[string]string{
		`<Button><span className="flex">x</span></Button>`:       "fill=#FFFFFF>#000000",
		`<Button><span className="grid">x</span></Button>`:       "padding=8>16",
		`<a className="rounded-lg"><p className="p-1">x</p></a>`: "cornerRadius=8>4",
		`<div className="p-1">x<p className="bg-white"/></div>`:  "fill=#FFFFFF>#000000",
		`<p className="p-1">x</p>`:                               "stroke=#FFFFFF>#000000",
	} {
		edits, err := editsFor(t, newProject(page(jsx)+theme4), Viewport{}, change)
		if _, refused := errors.AsType[element.Refusal](err); !refused {
			t.Errorf("%s of %s gives %v, %v", change, jsx, edits, err)
		}
	}
	expectEdit(t, page(`<Link><p className="p-1">x</p></Link>`)+theme4, "fill=#FFFFFF>#000000", "p-1", "p-1 bg-black")

	styler, view := newProject(classed("bg-white")+theme4).show(t, Viewport{})
	if edits, err := styler.Edits(view, subject(t, view, element.Fill), element.Fill, element.Opaque("image"), value("#000000")); err == nil {
		t.Errorf("a colour in place of an image gives %v", edits)
	}
}

func TestWhatAnUnreadRuleMayDecideIsRefused(t *testing.T) {
	const html = "-- Page.html --\n<link rel=\"stylesheet\" href=\"a.css\"><ul><li class=\"card pa-4 text-h4\">x</li></ul>\n-- a.css --\n.card { background: #fff }\n"
	for css, change := range map[string]string{
		".card:nth-child(2n+1) { background: #f00 }":    "fill=#FF0000>#000000",
		"ul > :not(:last-child) { background: #f00 }":   "fill=#FF0000>#000000",
		"ul .card + .card { background: #f00 }":         "fill=#FF0000>#000000",
		"/* the library gives pa-4 its padding */":      "padding=16>8",
		"/* the library gives text-h4 its font size */": "fontSize=34>8",
	} {
		edits, err := editsFor(t, newProject(html+css+"\n"), Viewport{}, change)
		if _, refused := errors.AsType[element.Refusal](err); !refused {
			t.Errorf("%s under %s gives %v, %v", change, css, edits, err)
		}
		expectEdit(t, html+css+"\n", "fill=#000000", "#fff", "#000000")
	}
}

func TestEditsInTailwind3(t *testing.T) {
	archive := page(`<p className="flex gap-2 bg-white rounded-lg">x</p>`) + theme3
	expectEdit(t, archive, "gap=54", "gap-2", "gap-[54px]")
	expectEdit(t, archive, "fill=#123456", "bg-white", "bg-brand-500")
	expectEdit(t, archive, "cornerRadius=4", "rounded-lg", "rounded")
}

func TestEditsOfStylesheets(t *testing.T) {
	const sheet = `.card {
  display: flex;
  padding: 0.5rem 1rem;
  border: 1px solid rgb(1, 2, 3);
  background: #FFF;
  font-family: "Inter", sans-serif;
  @media (min-width: 600px) { gap: 4px; }
}
`
	for _, holder := range []string{
		"-- Page.tsx --\nimport './a.css'\nexport default () => <p className=\"card\">x</p>\n-- a.css --\n" + sheet,
		"-- Page.tsx --\nimport s from './a.module.css'\nexport default () => <p className={s.card}>x</p>\n-- a.module.css --\n" + sheet,
		"-- Page.vue --\n<template><p class=\"card\">x</p></template>\n<style scoped>\n" + sheet + "</style>\n",
		"-- Page.svelte --\n<p class=\"card\">x</p>\n<style>\n" + sheet + "</style>\n",
		"-- Page.tsx --\nimport styled from 'styled-components'\nconst Card = styled.p`" + sheet[7:len(sheet)-2] + "`\nexport default () => <Card>x</Card>\n",
	} {
		for _, c := range [][3]string{
			{"padding=12 16 12 16", "0.5rem 1rem", "0.75rem 1rem"},
			{"padding=16", "0.5rem 1rem", "1rem"},
			{"stroke=#FF0000", "rgb(1, 2, 3)", "rgb(255, 0, 0)"},
			{"strokeWidth=2", "1px solid", "2px solid"},
			{"strokeWidth=1 1 2 1", "3);", "3);\n  border-bottom-width: 2px;"},
			{"stroke=", "  border: 1px solid rgb(1, 2, 3);\n", ""},
			{"fill=#ABCDEF", "#FFF", "#ABCDEF"},
			{"fill=$brand", "#FFF", "var(--brand)"},
			{"gap=6", "gap: 4px", "gap: 6px"},
			{"fontFamily=A; } B", `"Inter"`, `"A; } B"`},
			{"fontSize=20", "sans-serif;", "sans-serif;\n  font-size: 1.25rem;"},
		} {
			expectEdit(t, holder+"-- tokens.css --\n:root { --brand: #010203 }\n", c[0], c[1], c[2])
		}
	}
}

func TestEditsOfStyleAttributes(t *testing.T) {
	expectEdit(t, "-- Page.html --\n<p style=\"color: red\">x</p>\n", "color=#0000FF", "red", "#0000ff")
	expectEdit(t, "-- Page.html --\n<p style=\"color: red\">x</p>\n", "padding=4", "red", "red; padding: 4px;")
	expectEdit(t, "-- Page.html --\n<p>x</p>\n", "stroke=#000000", "<p>", `<p style="border: 1px solid #000000">`)
}

func TestEditsInTheDarkTheme(t *testing.T) {
	p := newProject(page(`<p className="bg-white dark:bg-black">x</p>`) + theme4)
	edits, err := editsFor(t, p, Viewport{Theme: "dark"}, "fill=#ABCDEF")
	if err != nil || !strings.Contains(p.with(t, edits[0].Patch)["Page.tsx"], `"bg-white dark:bg-primary"`) {
		t.Errorf("got %v, %v", edits, err)
	}
}

func TestOverridesAreOfferedWhereTheyWin(t *testing.T) {
	const button = `-- Button.tsx --
import { cva } from 'class-variance-authority'
import { cn } from './cn'
const variants = cva('font-medium', { variants: { size: { sm: 'px-2', lg: 'px-4 md:px-6' } } })
export const Button = ({ size, className, children }) => <button className={cn(variants({ size }), className)}>{children}</button>
export const Plain = ({ className, children }) => <p className={'px-6 ' + className}>{children}</p>
`
	for _, c := range []struct {
		jsx, change string
		want        []string
	}{
		{`<Button size="lg">x</Button>`, "padding=0 8 0 8", []string{"md:px-2", ` className="md:px-2"`}},
		{`<Button size="lg" className="mt-1">x</Button>`, "opacity=0.5", []string{" opacity-50", " opacity-50", " opacity-50"}},
		{`<Plain className="mt-1">x</Plain>`, "padding=0 8 0 8", []string{"px-2"}},
		{`<Plain className="mt-1">x</Plain>`, "padding=0 8 0 24", []string{"pr-2 pl-6", " pr-2"}},
	} {
		p := newProject(page(c.jsx) + button + theme4)
		p["Page.tsx"] = "import { Button, Plain } from './Button'\n" + p["Page.tsx"]
		edits, err := editsFor(t, p, Viewport{}, c.change)
		var got []string
		for _, e := range edits {
			for path, splices := range e.Patch {
				if got = append(got, splices[0].Text); (path == "Page.tsx") != (e.Depth == 1) {
					t.Errorf("an edit of %s has depth %d", path, e.Depth)
				}
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s of %s gives %q, %v; want %q", c.change, c.jsx, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for jsx, change := range map[string]string{
		`<p className={on ? 'bg-black' : 'bg-white'}>x</p>`:       "fill=#FF0000",
		`<p className={cn('bg-black', on && 'bg-white')}>x</p>`:   "fill=#FFFFFF>#FF0000",
		`<p className={cn('p-2', tone)}>x</p>`:                    "fill=#FFFFFF>#FF0000",
		"<p className={`text-${tone}-500`}>x</p>":                 "color=#FF0000",
		`<p style={{ padding: tone }}>x</p>`:                      "padding=4",
		`<div className="py-8"><p>x</p></div>`:                    "padding=24 0 24 0>16 0 16 0",
		`<div>x<p/></div>`:                                        "gap=8",
		`<p className="bg-linear-to-r from-black to-white">x</p>`: "fill=#FF0000",
		`<p className="font-sans">x</p>`:                          `fontFamily=a"] {b}`,
	} {
		edits, err := editsFor(t, newProject(page(jsx)+theme4), Viewport{}, change)
		if _, refused := errors.AsType[element.Refusal](err); !refused {
			t.Errorf("%s of %s gives %v, %v", change, jsx, edits, err)
		}
	}
}

func TestAnEditReadsBackAndSettles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "choice") }
		length := func() string { return pick("0", "1", "2", "8", "10", "13", "16", "54") }
		sides := func() string {
			return pick(length(), length()+" "+length(), length()+" "+length()+" "+length()+" "+length())
		}
		color := func() string { return pick("#FFFFFF", "#123456", "#3A6EA5", "#00000080", "#10203041") }
		styles := strings.Join(strings.Fields("flex "+pick("", "p-4", "px-2 py-1", "p-2 pt-3 md:px-8", "pl-1")+" "+pick("", "rounded-lg", "rounded rounded-t-xl")+" "+
			pick("", "gap-2", "space-x-1")+" "+pick("", "bg-white hover:bg-black", "text-sm text-black")+" "+pick("border", "border-b-2 border-black")), " ")
		archive := page(`<p className="`+styles+`">x</p>`) + pick(theme3, theme4)
		if rapid.Bool().Draw(t, "in a sheet") {
			styles = "display: flex; " + pick("", "padding: 1rem; ", "padding: 1px 2px 3px; padding-left: 0; ", "padding-inline: 4px; ") +
				pick("", "gap: 1px 2px; ", "font: 12px/2 serif; ", "border-radius: 1em; ") + pick("border: 1px solid red", "border-top: 2px solid hsl(0 0% 0%);")
			archive = "-- Page.html --\n<style>.a { " + styles + " }</style><p class=\"a\">x</p>\n"
		}
		change := pick("padding="+sides(), "cornerRadius="+sides(), "strokeWidth=1 "+length(), "gap="+length(), "width="+length(), "fontSize=1"+length(),
			"letterSpacing="+length(), "lineHeight=1.4", "fontWeight=600", "opacity=0.35", "fill="+color(), "color="+color(), "stroke="+color(), "alignItems=center")
		p := newProject(archive)
		edits, err := editsFor(t, p, Viewport{}, change)
		if err != nil {
			t.Fatalf("%s of %s: %v", change, styles, err)
		}
		for path, splices := range edits[0].Patch {
			at := strings.Index(p[path], styles)
			if at < 0 || slices.ContainsFunc(splices, func(s edit.Splice) bool { return s.Start < at || s.End > at+len(styles) }) {
				t.Fatalf("%s of %s reaches outside: %v", change, styles, splices)
			}
		}
		edited := p.with(t, edits[0].Patch)
		name, want, _ := strings.Cut(change, "=")
		_, view := edited.show(t, Viewport{})
		if got := subject(t, view, element.Property(name)).Get(element.Property(name)); !got.Equal(value(want)) {
			t.Fatalf("%s of %s reads back as %s after %v", change, styles, got.Text, edits[0].Patch)
		}
		if again, err := editsFor(t, edited, Viewport{}, change); err != nil || !maps.Equal(edited.with(t, again[0].Patch), edited) {
			t.Fatalf("%s of %s is made again: %v, %v", change, styles, again, err)
		}
	})
}

func TestEditsReachVueModulesAndForwardedIDs(t *testing.T) {
	const modules = "-- Page.vue --\n<template><p class=\"a\" :class=\"$style.b\">x</p></template>\n<style module>\n.b { padding: 4px; }\n.a { padding: 2px; }\n</style>\n"
	expectEdit(t, modules, "padding=8", "4px", "8px")
	const ids = "-- Page.vue --\n<template><Box id=\"top\"><p>x</p></Box></template>\n<style>\n#top p { padding: 4px; }\n</style>\n" +
		"-- components/Box.vue --\n<template><div><slot /></div></template>\n"
	expectEdit(t, ids, "padding=8", "4px", "8px")
}

func TestEditsDoNotUseAScaleThatTheConfigReplaces(t *testing.T) {
	const page = "-- Page.jsx --\nexport default () => <p className=\"p-sm\">x</p>\n-- tailwind.config.js --\n"
	expectEdit(t, page+"module.exports = { theme: { spacing: { sm: '4px' } } }\n", "padding=16", "p-sm", "p-[16px]")
	expectEdit(t, page+"module.exports = { theme: { extend: { spacing: { sm: '4px' } } } }\n", "padding=16", "p-sm", "p-4")
}

func TestEditsReachRulesThatSelectByAttribute(t *testing.T) {
	expectEdit(t, "-- Page.html --\n<style>b[data-size=\"s\"] { padding: 4px; } b[data-size=l] { padding: 2px; }</style><b data-size=\"s\">x</b>\n", "padding=8", "4px", "8px")
}

func TestEditsUseSassVariables(t *testing.T) {
	const sass = "-- Page.vue --\n<template><p :class=\"$style.a\">x</p></template>\n<style module lang=\"scss\">\n" +
		".a {\n  @include lead;\n  padding: $s;\n  border-radius: rem(2);\n}\n</style>\n" +
		"-- _variables.scss --\n$s: rem(4);\n$m: 8px !default;\n$ink: #111111;\n$text: $ink;\n"
	expectEdit(t, sass, "padding=$m", "padding: $s", "padding: $m")
	expectEdit(t, sass, "padding=4", "", "")
	expectEdit(t, sass, "cornerRadius=6", "rem(2)", "rem(6)")
	expectEdit(t, sass, "color=$text", "rem(2);", "rem(2);\n  color: $text;")
}

func TestAPlaceholderCanBeRestyledAtOneCall(t *testing.T) {
	p := newProject(page(`<Field placeholder="x" />`) + theme4)
	p["Page.tsx"] += `const Field = ({ className, ...rest }) => <input className={cn("placeholder:text-white", className)} {...rest} />`
	edits, err := editsFor(t, p, Viewport{}, "color=#000000")
	if err != nil || len(edits) != 2 {
		t.Fatalf("got %v, %v", edits, err)
	}
	p = p.with(t, edits[1].Patch)
	_, view := p.show(t, Viewport{})
	if got := subject(t, view, element.TextColor).Get(element.TextColor); got.Text != "#000000" || !strings.Contains(p["Page.tsx"], `className="placeholder:text-black"`) {
		t.Errorf("%s reads %v", p["Page.tsx"], got)
	}
}

func TestATokenThatTheThemeRepeatsGoesByItsClass(t *testing.T) {
	const theme = "-- app.css --\n@import \"tailwindcss\";\n:root { --ink: #111111; }\n@theme { --color-ink: #111111; }\n"
	expectEdit(t, page(`<p className="text-white">x</p>`)+theme, "color=$ink", "text-white", "text-ink")
}
