// Package report draws a run ([Run]) or the standing drift ([Drift]) as one HTML page that needs nothing else.
// Go decides what is said; the templates in page/, one for each section, say how it looks.
package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	gosync "sync"

	"github.com/evanw/esbuild/pkg/api"

	"s2c/internal/picture"
	"s2c/internal/prose"
)

var (
	//go:embed page/*.html
	templates embed.FS
	//go:embed page/report.css
	styleSource string
	//go:embed page/slider.ts
	scriptSource string
)

// opening starts every report, so that one can be told from a user's own page.
const opening = "<!doctype html><!-- s2c report -->"

// Is reports whether a file is a report.
func Is(file []byte) bool { return bytes.HasPrefix(file, []byte(opening)) }

// tone is how good the news is. Each is a class, and has an icon.
type tone string

const (
	good  tone = "good"
	warn  tone = "warn"
	bad   tone = "bad"
	plain tone = "plain"
)

// summary is the top of a page.
type summary struct {
	// Name and When go in the bar.
	Name, When string
	Tone       tone
	Title, Why string
	Next       []command
	Figures    []figure
}

type command struct{ Line, Does string }

type figure struct{ Label, Value string }

// pages is made on first use, as most commands draw no report.
var pages = gosync.OnceValue(func() *template.Template {
	style, script := compile(styleSource, api.LoaderCSS), compile(scriptSource, api.LoaderTS)
	policy := fmt.Sprintf("default-src 'none'; img-src data:; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", digest(style), digest(script))
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },
		"policy": func() string { return policy },
		"legend": func() string { return picture.HeatLegend },
		"value":  valueOf, "phrases": phrases, "tone": toneOf, "direction": direction, "purpose": purpose,
		"count": prose.Count, "grouped": prose.Number, "dollars": prose.Dollars, "percent": percent, "abridged": abridged,
	}).ParseFS(templates, "page/*.html"))
})

func compile(source string, loader api.Loader) string {
	return string(api.Transform(source, api.TransformOptions{Loader: loader, MinifyWhitespace: true}).Code)
}

// digest names an inline style or script in a content security policy.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// draw writes a whole page, or nothing.
func draw(w io.Writer, name string, data any) error {
	page := bytes.NewBufferString(opening)
	if err := pages().ExecuteTemplate(page, name, data); err != nil {
		return fmt.Errorf("draw the report: %w", err)
	}
	_, err := w.Write(bytes.ToValidUTF8(page.Bytes(), []byte("\uFFFD")))
	return err
}
