package retouch

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/page"
	"s2c/internal/verify"
)

func (p *project) Create(path string, text []byte) bool {
	if err := verify.Parses(path, text); err != nil {
		p.Errorf("%v in\n%s", err, text)
	}
	if p.files.Has(path) {
		return false
	}
	p.become(p.files.with(path, "", string(text)))
	return true
}

// tick draws two straight legs in a box from 20, 10 to 100, 70.
func tick(target page.Pick, color string) page.Edit {
	return page.Edit{Op: page.Draw, Target: target, Strokes: []page.Stroke{{Color: color, Points: []page.Point{{20, 40}, {50, 70}, {100, 10}}}}}
}

func (p *project) draw(edits ...page.Edit) {
	p.Helper()
	if _, err := Apply(p, edits); err != nil {
		p.Fatalf("refused: %v", err)
	}
}

func TestDraw(t *testing.T) {
	const home = "src/Home.tsx"
	onReact(t, map[string]func(*project){
		"in a static tag": func(p *project) {
			p.apply("+import { Drawing } from \"./Drawing\"\n+<section className=\"relative\">\n+<Drawing />", tick(p.pick("section", ""), "--color-primary"))
			p.expectInOrder("src/Drawing.tsx", "export function Drawing() {\n  return (\n    <svg\n      aria-hidden=\"true\"", `viewBox="0 0 88 68"`, `stroke="currentColor"`, `strokeWidth="3"`,
				`position: "absolute", left: "16px", top: "6px", width: "88px", height: "68px"`, `pointerEvents: "none"`,
				`<path stroke="var(--color-primary)" d="M4 34 L`, ` L84 4" />`, "</svg>\n  )\n}\n")
		},
		"in a positioned one, twice": func(p *project) {
			header := p.pick("header", "")
			p.apply("+import { Drawing } from \"./Drawing\"\n+import { Drawing2 } from \"./Drawing2\"\n+<Drawing />\n+<Drawing2 />", tick(header, ""), tick(header, "#0f766f"))
			p.expectInOrder("src/Drawing.tsx", `<path d="M`)
			p.expectInOrder("src/Drawing2.tsx", `<path stroke="#0f766f"`)
		},
		"where the page knows better": func(p *project) {
			section := p.pick("section", "")
			section.Styles = map[string]string{"position": "sticky", "border": "2px solid rgb(0, 0, 0)"}
			p.draw(tick(section, ""))
			p.expectInOrder(home, "<section>")
			p.expectInOrder("src/Drawing.tsx", `left: "14px", top: "4px"`)
		},
		"in one use of a component": func(p *project) {
			p.draw(tick(p.pick("button", "Stop"), ""))
			p.expectInOrder(home, "<Button>Start</Button>", `<Button className="relative">Stop<Drawing /></Button>`)
		},
		"bad strokes": func(p *project) {
			header := p.pick("header", "")
			p.refuse("no colour", false, tick(header, `red" onload="x`))
			p.refuse("no colour", false, tick(header, "--unknown"))
			p.refuse("empty", false, page.Edit{Op: page.Draw, Target: header, Strokes: make([]page.Stroke, 1)})
			p.refuse("beyond any page", false, page.Edit{Op: page.Draw, Target: header, Strokes: []page.Stroke{{Points: []page.Point{{math.NaN()}}}}})
			p.refuse("in parts", false, page.Edit{Op: page.Draw, Target: header, Strokes: slices.Repeat(tick(header, "").Strokes, 1000)})
			p.refuse("cannot hold", false, tick(p.pick("svg", ""), ""))
		},
		"shared": func(p *project) {
			p.refuse("also shows", true, tick(p.pick("li", "Pro"), ""))
			p.refuse("used in 2 places", true, tick(p.pick("footer", ""), ""))
		},
	})
}

func TestDrawMovesNothing(t *testing.T) {
	const home = "src/Home.tsx"
	for markup, reason := range map[string]string{
		`<section className="top-2">`:                 "insets",
		`<section className="before:absolute">`:       "placed absolutely",
		`<section><p><b className="absolute" /></p>`:  "placed absolutely",
		`<section><b className={a && "absolute"} />`:  "placed absolutely",
		`<section><b className="2xl:absolute p-1" />`: "placed absolutely",
	} {
		p := open(t, react().with(home, "<section>", markup))
		p.refuse(reason, false, tick(p.pick("section", ""), ""))
	}
	p := open(t, react())
	loose := tick(p.pick("section", ""), "")
	loose.HoldsLoose = true
	p.refuse("placed absolutely", false, loose)
	p.draw(tick(p.pick("main", ""), "")) // its absolute badge is the header's
	p.expectInOrder(home, `<main className="`, "relative", "<Footer />", "<Drawing />")

	p = open(t, react().with(home, "<section>", `<section className="space-y-4 border-l-4">`))
	p.draw(tick(p.pick("section", ""), ""))
	p.expectInOrder(home, "Start", "<Drawing />", "Stop")
	p.expectInOrder("src/Drawing.tsx", `left: "12px", top: "6px"`)

	p = open(t, react().with("src/index.css", "@theme", "section > :last-child { margin: 0 }\n@theme"))
	p.draw(tick(p.pick("section", ""), ""))
	p.expectInOrder(home, "Start", "<Drawing />", "Stop")

	p = open(t, plainReact())
	p.draw(tick(p.pick("p", "Second"), "--brand"))
	p.expectInOrder("src/App.tsx", `<p className="note">First`, `style={{ position: "relative" }}>Second<Drawing />`)
	p.expectInOrder("src/Drawing.tsx", "var(--brand)")
}

func TestDrawInEachSyntax(t *testing.T) {
	const bare = "<main>\n  <h1>Our plans</h1>\n</main>\n"
	scripted, vue := templates(true), files{"src/main.ts": "import App from './App.vue'\n"}
	for name, c := range map[string]struct {
		files         files
		host, created string
		want          []string
	}{
		"vue":    {scripted["vue"], "src/App.vue", "src/Drawing.vue", []string{`import Drawing from "./Drawing.vue"`, `<main class="relative">`, "<Drawing />"}},
		"svelte": {scripted["svelte"], "src/routes/+page.svelte", "src/routes/Drawing.svelte", []string{`import Drawing from "./Drawing.svelte"`, "{/each}", "<Drawing />"}},
		"astro": {files{"src/pages/index.astro": edit.BOM + strings.ReplaceAll(bare, "\n", "\r\n")}, "src/pages/index.astro", "src/components/Drawing.astro",
			[]string{edit.BOM + "---\r\nimport Drawing from \"../components/Drawing.astro\";\r\n---\r\n", `style="position: relative"`, "\r\n  <Drawing />\r\n"}},
		"vue with no script": {vue.with("src/App.vue", "", "<template>\n"+bare+"</template>\n"), "src/App.vue", "src/Drawing.vue", []string{"<script setup>\nimport Drawing", "<Drawing />"}},
		"vue with options":   {vue.with("src/App.vue", "", "<script>\nexport default {}\n</script>\n<template>\n"+bare+"</template>\n"), "src/App.vue", "", []string{"</h1>", "<svg"}},
		"html":               {files{"index.html": "<html><body>\n" + bare + "</body></html>\n"}, "index.html", "", []string{"</h1>\n  <svg\n    aria-hidden", `stroke-width="3"`, "  </svg>\n</main>"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, c.files)
			p.draw(tick(p.pick("main", ""), ""))
			p.expectInOrder(c.host, c.want...)
			if created := slices.DeleteFunc(slices.Collect(maps.Keys(p.files)), func(path string) bool { _, was := c.files[path]; return was }); strings.Join(created, " ") != c.created {
				t.Fatalf("created %q, want %q", created, c.created)
			}
			if c.created != "" {
				p.expectInOrder(c.created, `stroke-linecap="round"`, `style="position: absolute; left: 16px`)
			}
		})
	}
}
