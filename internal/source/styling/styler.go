// Package styling works out how rendered source looks, and edits it so that it looks otherwise.
// Classes, stylesheets and inline styles all join one cascade, which remembers where each
// value is written. Start at [Styler.Apply]; [Styler.Edits] and [Styler.Spell] go the other way.
package styling

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/tokens"
	"s2c/internal/style"
)

// Viewport is where a view is shown.
type Viewport struct {
	// Width is in pixels; 0 stands for a desktop.
	Width float64
	// Theme is in the code's words.
	Theme element.Theme
}

const desktopWidth = 1440

// Cache holds the work that versions of a project share. The zero Cache is ready to use.
type Cache struct {
	mutex   sync.Mutex
	sheets  map[sheetKey]*sheet
	memos   map[memoKey]*memo
	namings map[string]naming // by path
	rules   int               // how many were ever read, which numbers them
}

type memoKey struct {
	tokens *tokens.Set
	Viewport
	legacy bool
}

// memo is what is known of classes under one set of tokens in one viewport.
type memo struct {
	dialect *style.Dialect
	classes map[string]*style.Class
	// outside is what the root of every view inherits from.
	outside *look
	altered map[alteration]properties
	looks   int
	// indexes are the latest that views have needed.
	indexes []*ruleIndex
}

// These bound a cache that lives as long as `watch` does.
const (
	mostMemos   = 32
	mostLooks   = 50_000
	mostIndexes = 16
)

// Styler styles the views of one version of a project.
type Styler struct {
	read   edit.Reader
	tokens *tokens.Set
	cache  *Cache
	files  map[string]*sheet
	// manifests says for each folder which Tailwind a package.json there or above names.
	manifests map[string]version
}

// New returns a styler for the files that read gives.
func New(read edit.Reader, set *tokens.Set, cache *Cache) *Styler {
	return &Styler{read, set, cache, map[string]*sheet{}, map[string]version{}}
}

// pass is the styling of one view.
type pass struct {
	*Styler
	*memo
	Viewport
	view     *render.View
	tailwind bool
	sheets   []*sheet
	*ruleIndex
	key []byte
}

// begin starts a pass. The cache must be locked while it lasts.
func (s *Styler) begin(view *render.View, viewport Viewport) *pass {
	if viewport.Width == 0 {
		viewport.Width = desktopWidth
	}
	viewport.Theme = s.tokens.Tokens().Complete(viewport.Theme, "")
	p := &pass{Styler: s, Viewport: viewport, view: view}
	files := p.markupFiles()
	p.gatherSheets(files)
	used := p.tailwindOf(files)
	p.tailwind, p.memo = used != noTailwind, s.memoFor(viewport, used == tailwind3)
	p.indexRules()
	return p
}

// resume starts a pass over a view that has been through Apply.
func (s *Styler) resume(view *render.View) *pass {
	return s.begin(view, Viewport{view.Root.Props[element.Width].Float(), view.Root.Theme})
}

func (s *Styler) memoFor(viewport Viewport, legacy bool) *memo {
	key := memoKey{s.tokens, viewport, legacy}
	if m := s.cache.memos[key]; m != nil && m.looks < mostLooks {
		return m
	}
	if s.cache.memos == nil || len(s.cache.memos) >= mostMemos {
		s.cache.memos = map[memoKey]*memo{}
	}
	m := &memo{classes: map[string]*style.Class{}, outside: &look{}, altered: map[alteration]properties{}, dialect: &style.Dialect{
		Tokens: s.tokens.Tokens(), Theme: viewport.Theme, Raw: s.tokens.Raw, Plain: s.plainTokens(),
		Sass: s.tokens.Sass(), Rem: s.tokens.Rem(), Legacy: legacy, Prefix: s.tokens.Prefix(),
	}}
	m.outside.settings[style.FontSize.Index()] = &style.Setting{Value: element.Number(style.RootFontSize)}
	s.cache.memos[key] = m
	return m
}

// plainTokens returns the custom properties that neither a @theme nor Tailwind's config takes up.
func (s *Styler) plainTokens() map[string]bool {
	plain := map[string]bool{}
	var configs [][]byte
	for _, file := range s.tokens.Files() {
		if !tokens.IsStylesheet(file) {
			text, _ := s.read(file)
			configs = append(configs, text)
			continue
		}
		for name, themed := range s.stylesheet(file).variables {
			wasPlain, seen := plain[name]
			plain[name] = !themed && (wasPlain || !seen)
		}
	}
	for name := range plain {
		if slices.ContainsFunc(configs, func(text []byte) bool { return exposes(text, name) }) {
			plain[name] = false
		}
	}
	for _, namespace := range s.tokens.Replaced() {
		plain[namespace+"-*"] = false // as version 4 says it
	}
	return plain
}

// exposes reports whether a config lists a custom property under its own name, as in `brand: 'var(--color-brand)'`.
func exposes(config []byte, name string) bool {
	before, _, found := bytes.Cut(config, []byte("var(--"+name+")"))
	before = bytes.TrimRight(before[:max(0, bytes.LastIndexByte(before, ':'))], `'"`)
	key := string(before[1+bytes.LastIndexAny(before, " \t\n{,'\""):])
	return found && (key == "DEFAULT" || strings.HasSuffix(name, "-"+key))
}

// markupFiles returns the files whose markup the view shows, outermost first.
func (p *pass) markupFiles() (files []*markup.File) {
	var last *markup.File
	for e := range p.view.Root.All() {
		if trace := p.view.Traces[e]; trace != nil && trace.File != last {
			last = trace.File
			for _, call := range slices.Backward(trace.Calls) {
				files = appendNew(files, call.File)
			}
			files = appendNew(files, last)
		}
	}
	return files
}

func appendNew[T comparable](list []T, item T) []T {
	var none T
	if item == none || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (m *memo) class(text string) *style.Class {
	c := m.classes[text]
	if c == nil {
		c = m.dialect.Class(text)
		m.classes[text] = c
	}
	return c
}
