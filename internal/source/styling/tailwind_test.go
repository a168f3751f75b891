package styling

import (
	"errors"
	"strings"
	"testing"

	"s2c/internal/element"
)

// The values in this file are those that Chromium shows for the output of Tailwind 3.4 and 4.3.

func classed(classes string) string { return page(`<p className="` + classes + `">x</p>`) }

func TestClassesReadAsTailwindShowsThem(t *testing.T) {
	for _, c := range []struct{ classes, v3, v4 string }{
		{"p-2 p-10", "padding=8", "padding=40"},
		{"p-13 opacity-33", "padding=?, opacity=?", "padding=52, opacity=0.33"},
		{"pl-7 ps-6", "padding=0 0 0 24", "padding=0 0 0 28"},
		{"px-3 [padding:7px]", "padding=7", "padding=7 12 7 12"},
		{"md:p-1 min-[900px]:p-2", "padding=8", "padding=4"},
		{"md:p-1 sm:max-2xl:p-2", "padding=4", ""},
		{"hidden inline-flex", "visible=false", "visible=true"},
		{"flex flex-row flex-col items-start items-center", "layout=vertical, alignItems=center", "layout=horizontal, alignItems=start"},
		{"text-sm text-[13px]", "fontSize=14", "fontSize=13"},
		{"leading-6 md:text-xl", "lineHeight=", "lineHeight=1.2"},
		{"text-black text-opacity-50 bg-black bg-opacity-50", "color=?, fill=?", "color=#000000, fill=#000000"},
		{"border border-black border-opacity-50", "stroke=?", "stroke=#000000"},
		{"bg-black [background:#112233]", "fill=#112233", ""},
		{"bg-black supports-[display:grid]:bg-white data-[open]:bg-black", "fill=#FFFFFF", ""},
		{"bg-inherit", "fill=?", ""},
		{"border-y border-y-black border-x-white", "stroke=#000000", ""},
		{"border border-black border-t-white", "stroke=?", ""},
		{"border border-none", "stroke=", ""},
		{"rounded-s-lg rounded-ee-md", "cornerRadius=8 0 6 8", ""},
		{"rounded-t-md rounded-l-xl", "cornerRadius=6 6 0 12", "cornerRadius=12 6 0 12"},
		{"shadow-md shadow-black/20", "shadow=?", ""},
		{"max-w-screen-md", "width=768", ""},
		{"w-md", "width=?", "width=448"},
		{"w-4 inline-12", "width=16", "width=48"},
		{"grid grid-flow-col place-items-center", "layout=horizontal, alignItems=center", ""},
		{"flex gap-2 space-x-4", "gap=?", ""},
	} {
		if c.v4 == "" {
			c.v4 = c.v3
		}
		expectLook(t, classed(c.classes)+theme3, Viewport{}, c.v3)
		expectLook(t, classed(c.classes)+theme4, Viewport{}, c.v4)
	}
	expectLook(t, page(`<p className="px-4 has-[>svg]:px-3">x</p>`)+theme4, Viewport{}, "padding=0 16 0 16")
	expectLook(t, page(`<p className="text-black has-[>svg]:text-white"><Star/></p>`)+theme4, Viewport{}, "color=#FFFFFF")
}

func TestWhatIsWrittenWins(t *testing.T) {
	for _, c := range [][3]string{
		{"md:text-xl", "lineHeight=1.5", "md:text-xl md:leading-normal"},
		{"border-l-4 border-l-black", "stroke=#FFFFFF", "border-l-4 border-l-white"},
		{"border-b border-black border-t-black", "stroke=#FFFFFF", "border-b border-white"},
		{"flex place-items-center", "alignItems=end", "flex place-items-center items-end"},
		{"p-4 first:pt-0", "padding=8", "p-2 first:pt-0"},
		{"min-h-8", "height=64", "min-h-8 h-16"},
	} {
		expectEdit(t, classed(c[0])+theme3, c[1], c[0], c[2])
	}
}

func TestWhatWouldLoseIsRefused(t *testing.T) {
	for jsx, change := range map[string]string{
		`<p className="text-opacity-50">x</p>`:                             "color=#FF0000",
		`<p className="[background:#112233]">x</p>`:                        "fill=#FF0000",
		`<p className="border-none">x</p>`:                                 "stroke=#FF0000",
		`<p className="container">x</p>`:                                   "width=1400",
		`<p className="min-h-96">x</p>`:                                    "height=64",
		`<p className="w-8 max-w-10">x</p>`:                                "width=64",
		`<p className="p-4 first:p-0">x</p>`:                               "padding=0>8",
		`<p className="data-[state=active]:bg-white">x</p>`:                "fill=#FFFFFF>#000000",
		`<div className="flex"><p className="basis-1/3">x</p></div>`:       "width=64",
		`<div className="flex"><p className="flex-1/2">x</p></div>`:        "width=64",
		`<div className="flex"><p className="flex-[0_0_80px]">x</p></div>`: "width=64",
		`<div className="divide-y"><p>x</p></div>`:                         "stroke=#E5E7EB>#000000",
		`<div className="*:p-4"><p>x</p></div>`:                            "padding=16>8",
	} {
		edits, err := editsFor(t, newProject(page(jsx)+theme3), Viewport{}, change)
		if _, refused := errors.AsType[element.Refusal](err); !refused {
			t.Errorf("%s of %s gives %v, %v", change, jsx, edits, err)
		}
	}
}

func TestTheSetUpDecidesWhichClassesExist(t *testing.T) {
	const brand = "-- tailwind.config.js --\nmodule.exports = { theme: { extend: { colors: { brand: '#123456', gray: colors.slate } } } }\n"
	const import4 = "-- app.css --\n@import 'tailwindcss';\n"
	box := classed("flex gap-2 bg-white")
	expectEdit(t, box+"-- package.json --\n{\"devDependencies\": {\"tailwindcss\": \"^3.4.1\"}}\n", "gap=54", "gap-2", "gap-[54px]")
	expectEdit(t, "-- Page.html --\n<script src=\"https://cdn.tailwindcss.com\"></script><p class=\"flex gap-2\">x</p>\n", "gap=54", "gap-2", "gap-[54px]")
	expectEdit(t, box+brand+import4, "gap=54", "gap-2", "gap-13.5")
	expectEdit(t, box+brand+import4, "fill=#123456", "bg-white", "bg-[#123456]")
	expectEdit(t, box+brand+import4+"@config './tailwind.config.js';\n", "fill=#123456", "bg-white", "bg-brand")
	expectEdit(t, box+brand, "fill=#6B7280", "bg-white", "bg-[#6b7280]")

	const static = "-- Page.html --\n<link rel=\"stylesheet\" href=\"a.css\"><p class=\"p-2\">x</p>\n"
	expectLook(t, static+brand, Viewport{}, "padding=8")
	expectLook(t, static+brand+"-- a.css --\np { color: red }\n", Viewport{}, "padding=0")

	prefixed := strings.Replace(brand, "theme:", "prefix: 'tw-', theme:", 1)
	expectEdit(t, classed("p-1 md:!tw-p-2")+prefixed, "padding=16", "tw-p-2", "tw-p-4")
	expectEdit(t, classed("flex tw-m-2")+prefixed, "padding=4", `">x`, `" style={{ padding: 4 }}>x`)
	expectEdit(t, classed("p-1 tw:md:p-2")+strings.Replace(import4, ";", " prefix(tw);", 1), "padding=16", "md:p-2", "md:p-4")
}
