package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
)

// samplePage is a generated page. Each has at least two cards, a button and some words in view.
type samplePage struct {
	seed   int
	layout string
	size   image.Point
	html   string
}

var desktop = image.Pt(1440, 900)

var layouts = []struct {
	name string
	size image.Point
	body func(pageWriter) string
}{
	{"landing", desktop, func(w pageWriter) string {
		return w.header() + `<main style="text-align:center;padding:70px 160px"><h1>` + w.words(4) + `</h1><p>` + w.words(24) +
			`</p><div class="block">` + w.button() + w.button() + `</div>` + w.cards(3, 3, 16) + `</main>`
	}},
	{"dashboard", desktop, func(w pageWriter) string {
		return w.header() + `<div style="display:flex"><aside class="block">` + repeat(12, func() string { return `<p>` + w.words(2) + `</p>` }) +
			`</aside><main style="flex:1">` + w.cards(4, 4, 3) + w.table(14, 6) + `</main></div>`
	}},
	{"sparse", desktop, func(w pageWriter) string {
		return `<main style="width:460px;margin:260px auto">` + w.cards(2, 2, 2) + `</main>`
	}},
	{"article", desktop, func(w pageWriter) string {
		return w.header() + `<main style="display:grid;grid-template-columns:3fr 1fr;gap:40px"><div><h1>` + w.words(5) + `</h1>` +
			repeat(7, func() string { return `<p class="block">` + w.words(70) + `</p>` }) + `</div>` + w.cards(3, 1, 12) + `</main>`
	}},
	{"gallery", desktop, func(w pageWriter) string {
		return w.header() + `<main class="gallery">` + w.cards(10, 5, 8) + `</main>`
	}},
	{"phone", image.Pt(390, 844), func(w pageWriter) string { return `<main><h2>` + w.words(2) + `</h2>` + w.cards(4, 1, 9) + `</main>` }},
}

var (
	themes = []string{
		"--page:#fff;--card:#f8fafc;--line:#e2e8f0;--ink:#0f172a;--muted:#64748b",
		"--page:#0b1120;--card:#151e31;--line:#2a364d;--ink:#f1f5f9;--muted:#94a3b8",
		"--page:#f5f1ea;--card:#fff;--line:#ddd5c7;--ink:#292524;--muted:#78716c",
		"--page:#18181b;--card:#27272a;--line:#3f3f46;--ink:#fafafa;--muted:#a1a1aa",
	}
	accents = []string{"#2563eb", "#dc2626", "#059669", "#9333ea", "#d97706", "#0891b2", "#db2777"}
	fonts   = []string{"Inter,system-ui,sans-serif", "Arial,sans-serif", "'Times New Roman',serif", "Verdana,'DejaVu Sans',sans-serif"}
	// Each length has several words, so that a wrong word can take the room of the right one.
	vocabulary = strings.Fields(`plan team save open view edit sync help price order share build start cloud draft level
		report export design search create review weekly status account billing monthly project updates members preview history`)
)

const pageStyle = `*{box-sizing:border-box}html{overflow:hidden}body{margin:0;background:var(--page);color:var(--ink);line-height:1.5}
header{display:flex;gap:28px;align-items:center;padding:12px 32px;border-bottom:1px solid var(--line)}
main{padding:24px}aside{width:220px;padding:16px 32px}h1{font-size:2.8em;margin:0}h3{margin:0}p{color:var(--muted);margin:.6em 0}a{color:var(--accent)}
button{font:inherit;padding:7px 16px;margin-right:8px;border:0;border-radius:var(--round);background:var(--accent);color:#fff}
button.quiet{background:none;color:var(--ink);border:1px solid var(--line)}
.cards{display:grid;gap:20px;margin:20px 0;align-content:start}
.card{padding:18px;background:var(--card);border:1px solid var(--line);border-radius:var(--round);box-shadow:0 1px 3px #0002}
.gallery .card:before{content:"";display:block;height:120px;margin-bottom:10px;background:linear-gradient(var(--turn),var(--accent),var(--line))}
table{width:100%;border-collapse:collapse}td{padding:7px;border-bottom:1px solid var(--line)}`

// newSamplePage takes the layouts in turn, and the rest from the seed.
func newSamplePage(seed int) samplePage {
	w := pageWriter{rand.New(rand.NewPCG(uint64(seed), 0))}
	layout := layouts[seed%len(layouts)]
	return samplePage{seed, layout.name, layout.size, fmt.Sprintf(
		`<!doctype html><style>%s</style><body style="%s;--accent:%s;--round:%dpx;font-family:%s;font-size:%dpx">%s`,
		pageStyle, w.oneOf(themes), w.oneOf(accents), w.IntN(14), w.oneOf(fonts), 12+w.IntN(5), layout.body(w))}
}

type pageWriter struct{ *rand.Rand }

func (w pageWriter) oneOf(choices []string) string { return choices[w.IntN(len(choices))] }

func repeat(count int, write func() string) string {
	var all strings.Builder
	for range count {
		all.WriteString(write())
	}
	return all.String()
}

func (w pageWriter) words(count int) string {
	return repeat(count, func() string { return `<span>` + w.oneOf(vocabulary) + `</span> ` })
}

func (w pageWriter) button() string {
	return `<button class="` + w.oneOf([]string{"loud", "loud", "quiet"}) + `">` + w.words(1) + `</button>`
}

func (w pageWriter) header() string {
	return `<header><h3>` + w.words(1) + `</h3>` + w.words(4) + `<div style="flex:1"></div>` + w.button() + `</header>`
}

func (w pageWriter) cards(count, columns, words int) string {
	return fmt.Sprintf(`<div class="cards" style="grid-template-columns:repeat(%d,1fr)">%s</div>`, columns, repeat(count, func() string {
		return fmt.Sprintf(`<div class="card block" style="--turn:%ddeg"><h3>%s</h3><p class="block">%s</p>%s<a>%s</a></div>`,
			w.IntN(360), w.words(2), w.words(words), w.button(), w.words(1))
	}))
}

func (w pageWriter) table(rows, columns int) string {
	cell := func() string { return `<td>` + w.words(2) }
	return `<table class="block">` + repeat(rows, func() string { return `<tr>` + repeat(columns, cell) }) + `</table>`
}
