// Package prompts words what the model is asked. The templates are Markdown, and a project may
// replace any of them. Start at [Load] and [Work]. Users' text only appears quoted or fenced.
package prompts

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"s2c/internal/edit"
	"s2c/internal/lazy"
	"s2c/internal/picture"
)

//go:embed templates/*.md
var builtIn embed.FS

// Kind names the template that a prompt starts from.
type Kind string

// The kinds of work.
const (
	ToCode   Kind = "code.md"
	ToDesign Kind = "design.md"
	Merge    Kind = "merge.md"
	Request  Kind = "request.md"
	Image    Kind = "image.md"
	Repair   Kind = "verify.md"
	Question Kind = "question.md"
	Ink      Kind = "ink.md"
)

// IsInquiry reports whether the work ends in an answer, and edits nothing.
func (k Kind) IsInquiry() bool { return k == Question || k == Ink }

// Templates are a project's prompts.
type Templates struct{ set *template.Template }

// Load returns the built-in templates, with those in dir in their place. dir may be "".
func Load(dir string) (*Templates, error) {
	functions := template.FuncMap{
		"quote": Quote, "fence": fence,
		"ordinal":    func(index int) int { return index + 1 },
		"join":       func(lines []string) string { return strings.Join(lines, "\n") },
		"heatLegend": func() string { return picture.HeatLegend },
	}
	set := template.Must(template.New("").Funcs(functions).ParseFS(builtIn, "templates/*.md"))
	if dir == "" {
		return &Templates{set}, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("read promptDir: %w", err)
	}
	for _, entry := range entries {
		if err := override(set, dir, entry); err != nil {
			return nil, fmt.Errorf("prompt %s: %w", filepath.Join(dir, entry.Name()), err)
		}
	}
	return &Templates{set}, nil
}

func override(set *template.Template, dir string, entry fs.DirEntry) error {
	name := strings.ToLower(entry.Name())
	if filepath.Ext(name) != ".md" || name == "readme.md" {
		return nil
	}
	if set.Lookup(name) == nil {
		names, _ := fs.Glob(builtIn, "templates/*.md")
		return fmt.Errorf("there is no such template; they are %s", strings.ReplaceAll(strings.Join(names, ", "), "templates/", ""))
	}
	text, err := edit.ReadSettings(filepath.Join(dir, entry.Name()))
	if err == nil {
		_, err = set.New(name).Parse(edit.Plain(text))
	}
	return err
}

// Render returns the system prompt and the prompt for some work.
func (t *Templates) Render(kind Kind, work Work) (system, prompt string, err error) {
	var texts [2]strings.Builder
	for i, name := range []string{"system.md", string(kind)} {
		if err := t.set.ExecuteTemplate(&texts[i], name, work); err != nil {
			return "", "", fmt.Errorf("fill in the prompt: %w", err)
		}
	}
	return strings.TrimSpace(texts[0].String()), strings.TrimSpace(texts[1].String()), nil
}

// Quote spells a value as JSON, so that text stays on its line and inside its quotes.
func Quote(value any) string {
	text, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true), json.Deterministic(true)) // only strings and numbers come here
	return string(text)
}

var backticks = lazy.Regexp("`{3,}")

// fence puts text in a code block that nothing in it can close.
func fence(text string) string {
	mark := "```"
	for _, run := range backticks().FindAllString(text, -1) {
		mark = max(mark, run+"`")
	}
	return mark + "\n" + strings.TrimSuffix(text, "\n") + "\n" + mark
}
