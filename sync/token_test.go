package sync

import (
	"strings"
	"testing"
)

const lightAndDark = `"themes":{"mode":["light","dark"]},`

func color(name, value string) string {
	return `"` + name + `":{"type":"color","value":"` + value + `"}`
}

func number(name, value string) string {
	return `"` + name + `":{"type":"number","value":` + value + `}`
}

func text(name, value string) string {
	return `"` + name + `":{"type":"string","value":"` + value + `"}`
}

func themed(name, light, dark string) string {
	return `"` + name + `":{"type":"color","value":[{"value":"` + light + `","theme":{"mode":"light"}},{"value":"` + dark + `","theme":{"mode":"dark"}}]}`
}

func variables(all ...string) string { return `"variables":{` + strings.Join(all, ",") + `}` }

func by(oldAndNew ...string) []string { return oldAndNew }

// tokenCase is an edit to the design and the edit to the code that it calls for, or the reverse.
type tokenCase struct {
	name, design, code     string
	designEdit, codeEdit   []string
	file, other, wantToSay string
}

func (c tokenCase) run(t *testing.T, fromDesign bool) {
	if c.file == "" {
		c.file = "src/theme.css"
	}
	files := map[string]string{"design.pen": design(c.design), c.file: c.code, "src/app.js": "// app\n" + c.other}
	p := newProject(t, t.TempDir(), files)
	p.sync(Request{})
	wantDesign, wantCode := design(replaced(t, c.design, c.designEdit...)), replaced(t, c.code, c.codeEdit...)
	if fromDesign {
		p.write("design.pen", wantDesign)
	} else {
		p.write(c.file, wantCode)
	}
	said := reasons(p.sync(Request{}))
	t.Log(said)
	p.expect("design.pen", wantDesign)
	p.expect(c.file, wantCode)
	if !strings.Contains(said, c.wantToSay) || c.wantToSay == "" && strings.Contains(said, "pending") {
		t.Errorf("want %q, got\n%s", c.wantToSay, said)
	}
	p.expectSettled()
}

func TestTokensBothWays(t *testing.T) {
	for _, c := range []tokenCase{
		{name: "two tokens share a colour", design: variables(color("a", "#112233"), color("b", "#112233")), code: ":root { --a: #112233; --b: #112233; }",
			designEdit: by("#112233", "#AA0000"), codeEdit: by("#112233", "#aa0000")},
		{name: "only the dark value", design: lightAndDark + variables(themed("bg", "#FFFFFF", "#000000")), code: ":root { --bg: #ffffff; }\n.dark { --bg: #000000; }",
			designEdit: by("#000000", "#111111"), codeEdit: by("#000000", "#111111")},
		{name: "hsl channels", design: variables(color("primary", "#0F172A")), code: ":root { --primary: 222 47% 11%; }\na { color: hsl(var(--primary)); }",
			designEdit: by("#0F172A", "#FF0000"), codeEdit: by("222 47% 11%", "0 100% 50%")},
		{name: "rgb channels", design: variables(color("ink", "#224846")), code: ":root { --color-ink: 34 72 70; }",
			designEdit: by("#224846", "#010203"), codeEdit: by("34 72 70", "1 2 3")},
		{name: "oklch", design: variables(color("ink", "#FFFFFF")), code: "@theme { --color-ink: oklch(1 0 0); }",
			designEdit: by("#FFFFFF", "#000000"), codeEdit: by("oklch(1 0 0)", "oklch(0 0 0)")},
		{name: "alpha is last", design: variables(color("veil", "#00000040")), code: ":root { --veil: rgba(0, 0, 0, 0.25); }",
			designEdit: by("#00000040", "#00000080"), codeEdit: by("0.25", "0.5")},
		{name: "upper-case hex", design: variables(color("a", "#AABBCC")), code: ":root{--a:#AABBCC}",
			designEdit: by("#AABBCC", "#DDEEFF"), codeEdit: by("#AABBCC", "#DDEEFF")},
		{name: "the holder changes, not the alias", design: variables(color("color-primary", "#112233")), code: ":root { --primary: #112233; }\n@theme inline { --color-primary: var(--primary); }",
			designEdit: by("#112233", "#445566"), codeEdit: by("#112233", "#445566")},
		{name: "stale duplicates, and dark first", code: ":root { --bg: #ffffff; }\n[data-theme='dark'] { --bg: #000000; }",
			design:     `"themes":{"Mode":["Dark","Light"]},"variables":{"bg":{"type":"color","value":[{"value":"#123456","theme":{"Mode":"Dark"}},{"value":"#FFFFFF","theme":{"Mode":"Light"}},{"value":"#000000","theme":{"Mode":"Dark"}}]}}`,
			designEdit: by("#000000", "#111111"), codeEdit: by("#000000", "#111111")},
		{name: "dark is the default beside .light", design: lightAndDark + variables(themed("bg", "#FFFFFF", "#000000")), code: ":root { --bg: #000000; }\n.light { --bg: #ffffff; }",
			designEdit: by("#000000", "#111111"), codeEdit: by("#000000", "#111111")},
		{name: "an unthemed entry beside dark, and dark the code's default", code: ":root { --bg: #000000; }\n.light { --bg: #ffffff; }",
			design:     lightAndDark + `"variables":{"bg":{"type":"color","value":[{"value":"#FFFFFF"},{"value":"#000000","theme":{"mode":"dark"}}]}}`,
			designEdit: by("#FFFFFF", "#EEEEEE"), codeEdit: by("#ffffff", "#eeeeee")},
		{name: "one theme in two blocks", design: lightAndDark + variables(themed("bg", "#FFFFFF", "#000000")),
			code:       ":root { --bg: #fff; }\n.dark { --bg: #000000; }\n@media (prefers-color-scheme: dark) { :root:not(.light) { --bg: #000000; } }",
			designEdit: by("#000000", "#111111"), codeEdit: by("#000000", "#111111", "#000000", "#111111")},
		{name: "a design that shows only the dark theme", design: variables(color("bg", "#000000"), color("ink", "#FFFFFF")),
			code:       ":root { --bg: #ffffff; --ink: #000001; }\n.dark { --bg: #000000; --ink: #ffffff; }",
			designEdit: by("#000000", "#111111"), codeEdit: by("#000000", "#111111")},
		{name: "two axes", code: ":root { --a: #111111; }\n.dark { --a: #222222; }\n[data-brand=ocean] { --a: #333333; }\n.dark[data-brand=ocean] { --a: #444444; }",
			design: `"themes":{"mode":["light","dark"],"brand":["plain","Ocean"]},"variables":{"a":{"type":"color","value":[{"value":"#111111"},{"value":"#222222","theme":{"mode":"dark"}},
				{"value":"#333333","theme":{"brand":"Ocean"}},{"value":"#444444","theme":{"mode":"dark","brand":"Ocean"}}]}}`,
			designEdit: by("#333333", "#555555"), codeEdit: by("#333333", "#555555")},
		{name: "themes matched by value", code: ":root { --a: #111111; }\n.theme-b { --a: #222222; }",
			design:     `"themes":{"look":["one","two"]},"variables":{"a":{"type":"color","value":[{"value":"#111111"},{"value":"#222222","theme":{"look":"two"}}]}}`,
			designEdit: by("#222222", "#333333"), codeEdit: by("#222222", "#333333")},
		{name: "a plugin's theme blocks", design: lightAndDark + variables(themed("primary", "#111111", "#222222")),
			code:       "@plugin \"daisyui/theme\" {\n  name: \"day\";\n  default: true;\n  --color-primary: #111111;\n}\n@plugin \"daisyui/theme\" {\n  name: \"owl\";\n  prefersdark: true;\n  --color-primary: #222222;\n}\n",
			designEdit: by("#222222", "#333333"), codeEdit: by("#222222", "#333333")},
		{name: "a layer, a comment, a BOM and CRLF", design: variables(color("bgCard", "#111111")), code: "\uFEFF@layer base {\r\n  :root {\r\n    /* --bg-card: #111; */\r\n    --bg-card: #111111 !important;\r\n  }\r\n}\r\n",
			designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222")},
		{name: "SCSS", file: "src/theme.scss", design: variables(color("--a", "#111111")), code: "// it's here\n:root {\n  --a: #111111; // isn't it\n  --b: #{$b};\n}\n",
			designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222")},
		{name: "a style element", file: "src/App.vue", design: variables(color("a", "#111111")), code: "<template><p/></template>\n<style>\n:root { --a: #111111; }\n</style>\n",
			designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222")},
		{name: "a width's own value stays", design: variables(number("gutter", "16")), code: ":root { --gutter: 16px; }\n@media (min-width: 40rem) { :root { --gutter: 32px; } }\n.card { --gutter: 4px; }",
			designEdit: by("16", "20"), codeEdit: by("16px", "20px")},
		{name: "font fallbacks stay", design: variables(text("font-sans", "Inter")), code: "@theme { --font-sans: 'Inter', ui-sans-serif, system-ui; }",
			designEdit: by("Inter", "Work Sans"), codeEdit: by("Inter", "Work Sans")},
		{name: "rem", design: variables(number("radius", "8")), code: ":root { --radius: 0.5rem; }", designEdit: by("8", "12"), codeEdit: by("0.5rem", "0.75rem")},
		{name: "rem of a smaller root", design: variables(number("radius", "8")), code: "html { font-size: 62.5%; --radius: 0.8rem; }", designEdit: by("8", "12"), codeEdit: by("0.8rem", "1.2rem")},
		{name: "a zero gains its unit", design: variables(number("radius", "0")), code: ":root { --radius: 0; }", designEdit: by(":0", ":6"), codeEdit: by(": 0", ": 6px")},
		{name: "a string stays one value", design: variables(text("label", "hi")), code: `:root { --label: "hi"; }`,
			designEdit: by("hi", `a;}*/\"</style>`), codeEdit: by("hi", `a;}*/\"\3c /style>`)},
		{name: "a Tailwind v3 config", file: "tailwind.config.js", design: variables(color("brand-500", "#111111"), text("font-sans", "Inter"), number("radius-lg", "8")),
			code:       "module.exports = { theme: { extend: { colors: { brand: { 500: '#111111' } }, fontFamily: { sans: ['Inter', 'sans-serif'] }, borderRadius: { lg: \"0.5rem\" } } } }",
			designEdit: by("#111111", "#222222", "Inter", "Lato", ":8", ":16"), codeEdit: by("#111111", "#222222", "Inter", "Lato", "0.5rem", "1rem")},
		{name: "added, with its themes and its class", design: lightAndDark + variables(themed("bg", "#FFFFFF", "#000000")),
			code:       ":root {\n  --bg: #ffffff; /* page */\n}\n.dark {\n  --bg: #000000\n}\n@theme inline {\n  --color-bg: var(--bg);\n}\n",
			designEdit: by(`}]}`, `}]},"ink":{"type":"color","value":[{"value":"#111111"},{"value":"#EEEEEE","theme":{"mode":"dark"}}]}`),
			codeEdit:   by("*/\n", "*/\n  --ink: #111111;\n", "#000000\n", "#000000;\n  --ink: #eeeeee;\n", "var(--bg);\n", "var(--bg);\n  --color-ink: var(--ink);\n")},
		{name: "added, in each side's naming", design: variables(color("bgPage", "#FFFFFF")), code: "@theme {\n  --color-bg-page: #ffffff;\n}\n",
			designEdit: by(`"}`, `"},`+color("bgCard", "#EEEEEE")), codeEdit: by(";\n", ";\n  --color-bg-card: #eeeeee;\n")},
		{name: "added to a Tailwind v3 config", file: "tailwind.config.js", design: variables(color("ink", "#111111")), code: "export default {\n  theme: {\n    colors: {\n      ink: '#111111',\n    },\n  },\n}\n",
			designEdit: by(`"}`, `"},`+color("sea-foam", "#222222")), codeEdit: by("'#111111',\n", "'#111111',\n      'sea-foam': '#222222',\n")},
		{name: "a theme gains a value of its own", design: lightAndDark + variables(themed("bg", "#FFFFFF", "#000000"), color("ink", "#111111")),
			code:       ":root {\n  --bg: #ffffff;\n  --ink: #111111;\n}\n.dark {\n  --bg: #000000;\n}\n",
			designEdit: by(`"#111111"`, `[{"value":"#111111"},{"value":"#EEEEEE","theme":{"mode":"dark"}}]`), codeEdit: by("#000000;\n", "#000000;\n  --ink: #eeeeee;\n")},
		{name: "removed, as nothing uses it", design: variables(color("a", "#111111"), color("b", "#222222")), code: ":root {\n  --a: #111111;\n  --b: #222222;\n}\n",
			designEdit: by(","+color("b", "#222222"), ""), codeEdit: by("  --b: #222222;\n", "")},
		{name: "renamed, as nothing uses it", design: variables(color("a", "#111111"), color("b", "#222222")), code: ":root {\n  --a: #111111;\n  --b: #222222;\n}\n",
			designEdit: by(`"a"`, `"c"`), codeEdit: by("--a", "--c")},
		{name: "an alias is pointed elsewhere", design: variables(color("red", "#FF0000"), color("blue", "#0000FF"), color("link", "$red")), code: ":root { --red: #f00; --blue: #00f; --link: var(--red); }",
			designEdit: by("$red", "$blue"), codeEdit: by("var(--red)", "var(--blue)")},
		{name: "an alias follows its target", design: variables(color("link", "$red"), color("red", "#FF0000")), code: ":root { --link: var(--red); --red: #ff0000; }",
			designEdit: by("#FF0000", "#EE0000"), codeEdit: by("#ff0000", "#ee0000")},
	} {
		t.Run(c.name+"/to code", func(t *testing.T) { c.run(t, true) })
		t.Run(c.name+"/to design", func(t *testing.T) { c.run(t, false) })
	}
}

func TestTokensToCode(t *testing.T) {
	for _, c := range []tokenCase{
		{name: "an alias that the design leaves alone", design: variables(color("a", "#111111"), color("ring", "#111111"), color("halo", "#111111")),
			code:       ":root { --halo: var(--ring); --a: #111111; --ring: var(--a); }",
			designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222", "var(--a)", "#111111"), wantToSay: "stay the same: ring\n"},
		{name: "an alias that the design changes alike", design: variables(color("a", "#111111"), color("ring", "#111111")), code: ":root { --a: #111111; --ring: var(--a); }",
			designEdit: by("#111111", "#222222", "#111111", "#222222"), codeEdit: by("#111111", "#222222")},
		{name: "an alias that serves two themes", design: lightAndDark + variables(themed("a", "#111111", "#EEEEEE"), themed("ring", "#111111", "#EEEEEE")),
			code:       ":root { --a: #111111; --ring: var(--a); }\n.dark { --a: #eeeeee; }",
			designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222", "var(--a)", "#111111", "#eeeeee;", "#eeeeee; --ring: #eeeeee;")},
		{name: "respelt", design: variables(color("a", "#FF8400")), code: ":root { --a: #123456; }", designEdit: by("#FF8400", "#ff8400ff")},
		{name: "an untouched colour outside sRGB", design: variables(color("a", "#00FF00"), color("b", "#111111")), code: ":root { --a: oklch(0.9 0.37 145); --b: #111111; }",
			designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222")},
		{name: "a name that is no property's", design: variables(color("a", "#111111")), code: ":root { --a: #111111; }",
			designEdit: by(`"}`, `"},`+color("b;}*/", "#222222")), wantToSay: "pending: its name cannot be"},
		{name: "a bare string that would spill", design: variables(text("ease", "linear")), code: ":root { --ease: linear; }",
			designEdit: by("linear", "x; color: red"), wantToSay: "pending: "},
		{name: "a block that serves two themes", design: lightAndDark + variables(themed("bg", "#FFFFFF", "#000000"), themed("a", "#111111", "#111111")),
			code: ":root, .dark { --a: #111111; }\n:root { --bg: #fff; }\n.dark { --bg: #000; }", designEdit: by("#111111", "#222222"), wantToSay: "pending: one declaration serves"},
		{name: "a token that a rule uses too keeps its value", design: variables(color("primary", "#111111")), code: ":root { --ink: #111111; --primary: var(--ink); }\nh1 { color: var(--ink); }",
			designEdit: by("#111111", "#222222"), codeEdit: by("var(--ink)", "#222222")},
		{name: "a line height is a multiple", design: variables(number("line-height-body", "1.5")), code: ":root { --line-height-body: 24px; }", designEdit: by("1.5", "1.6"), codeEdit: by("24px", "1.6")},
		{name: "the first token", design: variables(), code: ":root {\n}\n", designEdit: by(`"variables":{`, `"variables":{`+color("a", "#111111")), codeEdit: by("{", "{\n  --a: #111111;")},
		{name: "every variable at once", design: variables(color("a", "#111111"), color("b", "#222222")), code: ":root { --a: #111111; --b: #222222; }",
			designEdit: by(color("a", "#111111")+","+color("b", "#222222"), ""), wantToSay: "pending: held"},
		{name: "removed while a variant uses it", design: variables(color("a", "#111111"), number("breakpoint-tablet", "700")), code: "@theme { --color-a: #111111; --breakpoint-tablet: 700px; }",
			other: "el.className = 'tablet:flex'", designEdit: by(","+number("breakpoint-tablet", "700"), ""), wantToSay: "still used at src/app.js:2"},
		{name: "only respelt", design: variables(color("primary", "#111111")), code: ":root { --primary: #111111; }\np { color: var(--primary); }", designEdit: by("primary", "Primary")},
		{name: "a literal copy for Tailwind follows", design: variables(color("a", "#111111")), code: "@theme { --color-a: #111111; }\n:root { --a: #111111; }",
			designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222", "#111111", "#222222")},
		{name: "a shared palette step stays", design: variables(color("link", "#0000FF")), code: ":root { --blue-500: #0000ff; --link: var(--blue-500); }",
			designEdit: by("#0000FF", "#FF0000"), codeEdit: by("var(--blue-500)", "#ff0000")},
		{name: "a dark value that the design does not have stays", design: lightAndDark + variables(themed("bg", "#FFFFFF", "#000000"), color("a", "#111111")),
			code: ":root { --bg: #fff; --a: #111111; }\n.dark { --bg: #000; --a: #999999; }", designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222")},
		{name: "a dark theme that agreed does not follow the light one", design: lightAndDark + variables(themed("bg", "#FFFFFF", "#000000"), themed("a", "#111111", "#111111")),
			code: ":root { --bg: #fff; --a: #111111; }\n.dark { --bg: #000; }", designEdit: by("#111111", "#222222"), codeEdit: by("#111111", "#222222", "#000;", "#000; --a: #111111;")},
		{name: "no block for the theme", design: lightAndDark + variables(themed("a", "#EEEEEE", "#111111")), code: ":root { --a: #eeeeee; }",
			designEdit: by("#111111", "#222222"), wantToSay: "pending: no stylesheet has a block"},
		{name: "a computed value", design: variables(number("radius-sm", "4")), code: ":root { --radius: 8px; --radius-sm: calc(var(--radius) - 4px); }",
			designEdit: by(":4", ":2"), wantToSay: "pending: the code works it out"},
		{name: "a font that the framework loads", design: variables(text("font-sans", "Geist")), code: "@theme inline { --font-sans: var(--font-geist); }",
			designEdit: by("Geist", "Inter"), wantToSay: "pending: its value comes from outside"},
		{name: "alpha in bare channels", design: variables(color("a", "#224846")), code: ":root { --a: 34 72 70; }",
			designEdit: by("#224846", "#22484680"), wantToSay: "pending: it is written as bare rgb channels"},
		{name: "removed while a class uses it", design: variables(color("a", "#111111"), color("sea", "#222222")), code: "@theme { --color-a: #111111; --color-sea: #222222; }",
			other: "el.className = 'bg-sea/50'", designEdit: by(","+color("sea", "#222222"), ""), wantToSay: "still used at src/app.js:2"},
		{name: "renamed while a rule uses it", design: variables(color("a", "#111111")), code: ":root { --a: #111111; }\np { color: var(--a); }",
			designEdit: by(`"a"`, `"b"`), wantToSay: "still used at src/theme.css:2"},
		{name: "unused, and not in the code", design: variables(color("glow", "#111111")), code: ":root { --other: #111111; }",
			designEdit: by("#111111", "#222222"), wantToSay: "ignored: no node uses it"},
		{name: "a renamed axis", design: lightAndDark + variables(themed("a", "#EEEEEE", "#111111")), code: ":root { --a: #eee; }\n.dark { --a: #222; }",
			designEdit: by("mode", "Mode", "mode", "Mode", "mode", "Mode")},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, true) })
	}
}

func TestTokensToDesign(t *testing.T) {
	used := `"children":[{"type":"frame","id":"scrn1","fill":"$a"}],` + variables(color("a", "#111111"), color("b", "#222222"))
	for _, c := range []tokenCase{
		{name: "an alias that the code leaves alone", design: variables(color("a", "#111111"), color("ring", "$a")), code: ":root { --a: #111111; --ring: #111111; }",
			codeEdit: by("#111111", "#222222"), designEdit: by("#111111", "#222222", "$a", "#111111")},
		{name: "reformatted", design: variables(color("a", "#123456")), code: ":root{--a:#FF8400}", codeEdit: by("{--a:#FF8400}", " {\n  --a: #ff8400;\n}\n")},
		{name: "a colour half typed", design: variables(color("a", "#111111")), code: ":root { --a: #111111; }", codeEdit: by("#111111", "re"), wantToSay: "pending: the design's variable is a color"},
		{name: "a theme's selector half typed", design: lightAndDark + variables(themed("a", "#EEEEEE", "#111111")), code: ":root { --a: #eee; }\n.dark { --a: #111; }", codeEdit: by(".dark", ".dar")},
		{name: "a config that is refactored", file: "tailwind.config.js", design: variables(color("a", "#111111"), color("b", "#222222")),
			code: "export default { theme: { colors: { a: '#111111', b: '#222222' } } }", codeEdit: by("a: '#111111'", "...brand")},
		{name: "the first of two blocks", design: variables(color("a", "#111111")), code: ":root { --a: #111111; }\nhtml { --a: #111111; }",
			codeEdit: by("#111111", "#222222"), designEdit: by("#111111", "#222222")},
		{name: "a rename takes the references along", design: used, code: ":root { --a: #111111; --b: #222222; }", codeEdit: by("--a", "--c"), designEdit: by(`"$a"`, `"$c"`, `"a"`, `"c"`)},
		{name: "removed while a node uses it", design: used, code: ":root { --a: #111111; --b: #222222; }", codeEdit: by("--a: #111111;", ""), wantToSay: "pending: the design still uses it"},
		{name: "a component's own variable is no token", design: variables(color("a", "#111111")), code: ":root { --a: #111111; }", codeEdit: by("}", "}\n.card { --pad: 4px; }")},
		{name: "a value that a design cannot hold", design: variables(color("a", "#111111")), code: ":root { --a: #111111; }",
			codeEdit: by("#111111", "color-mix(in srgb, red, blue)"), wantToSay: "pending: the design cannot hold"},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, false) })
	}
}

func TestAConflictInOneThemeBlocksARemoval(t *testing.T) {
	kept := themed("b", "#222222", "#DDDDDD")
	p := newProject(t, t.TempDir(), map[string]string{
		"design.pen": design(lightAndDark + variables(color("a", "#111111"), kept)), "src/a.css": ":root { --a: #111111; --b: #222222; }\n.dark { --b: #dddddd; }",
	})
	p.sync(Request{})
	p.write("design.pen", design(lightAndDark+variables(kept)))
	p.replace("src/a.css", ".dark {", ".dark { --a: #999999;")
	if report := p.sync(Request{}); len(report.Writes) > 0 || len(report.Conflicts) != 1 {
		t.Error(reasons(report))
	}
}

func TestAStrayStylesheetDoesNotOverwriteTheDesign(t *testing.T) {
	p := twoTokens(t)
	p.write("src/z.css", ":root { --a: #888888; }")
	if report := p.sync(Request{}); len(report.Writes) > 0 || report.Count(Pending) != 1 {
		t.Error(reasons(report))
	}
}

func TestRenamingAMappingKeepsItsBase(t *testing.T) {
	p := twoTokens(t)
	p.replace("design.pen", "#111111", "#333333")
	p.replace("s2c.config.json", `"app"`, `"web"`)
	if report := p.sync(Request{}); report.Count(Applied) != 1 {
		t.Error(reasons(report))
	}
}

func TestVariableInALibrary(t *testing.T) {
	library := design(variables(color("primary", "#111111")))
	p := newProject(t, t.TempDir(), map[string]string{
		"design.pen": design(`"imports":{"ui":"lib/ui.lib.pen","kit":"pencil:shadcn.lib.pen"}`), "lib/ui.lib.pen": library, "src/a.css": ":root { --primary: #111111; }",
	})
	p.sync(Request{})
	p.replace("lib/ui.lib.pen", "#111111", "#222222")
	p.sync(Request{})
	p.expect("src/a.css", ":root { --primary: #222222; }")
	p.replace("src/a.css", "#222222", "#333333")
	p.sync(Request{})
	p.expect("lib/ui.lib.pen", replaced(t, library, "#111111", "#333333"))
}

func TestLiteralFills(t *testing.T) {
	const css = ":root { --color-a: 34 72 70; --color-b: 51 51 51; }\n.dark { --color-a: 34 72 70; }\n.dusk { --color-a: 1 1 1; }"
	const nodes = `"children":[{"type":"frame","id":"n1","fill":"#224846","children":[{"type":"text","id":"n2","fill":"#224846"},{"type":"frame","id":"n3","fill":"#333333"}]}]`
	for name, c := range map[string]struct {
		extra              string
		designEdit, wanted []string
	}{
		"every node":         {"", by("#224846", "#FF0000", "#224846", "#FF0000"), by("34 72 70", "255 0 0", "34 72 70", "255 0 0")},
		"no cascade":         {"", by("#333333", "#444444", "#224846", "#333333", "#224846", "#333333"), by("51 51 51", "68 68 68", "34 72 70", "51 51 51", "34 72 70", "51 51 51")},
		"one node of two":    {"", by("#224846", "#FF0000"), nil},
		"to two colours":     {"", by("#224846", "#FF0000", "#224846", "#00FF00"), nil},
		"two tokens hold it": {":root { --c: #224846; }", by("#224846", "#FF0000", "#224846", "#FF0000"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, t.TempDir(), map[string]string{"design.pen": design(nodes), "src/a.css": css + c.extra})
			p.replace("s2c.config.json", `"id"`, `"styleFiles":["a.css"],"id"`)
			p.sync(Request{})
			p.replace("design.pen", c.designEdit...)
			p.sync(Request{})
			p.expect("src/a.css", replaced(t, css, c.wanted...)+c.extra)
			p.expectSettled()
		})
	}
}
