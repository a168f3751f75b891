package tokens

import (
	"bytes"
	"strings"

	"s2c/internal/source/css"
)

// setup is how the project's files load Tailwind.
type setup struct {
	legacy, modern bool
	// loadsConfig is true when a version 4 sheet names a config, without which that has no effect.
	loadsConfig bool
	prefix      string
}

// readDirectives notes what a block says to Tailwind v4.
func (f *file) readDirectives(rule *css.Rule) {
	f.modern = f.modern || strings.HasPrefix(rule.Prelude, "@theme")
	for _, d := range rule.Declarations {
		f.loadsConfig = f.loadsConfig || d.Name == "@config"
		if words := strings.Fields(d.Value); d.Name == "@import" && len(words) > 0 && strings.Trim(words[0], `"'`) == "tailwindcss" {
			_, options, _ := strings.Cut(d.Value, "prefix(")
			f.prefix, _, _ = strings.Cut(options, ")")
			f.modern = true
		}
	}
}

func (s *Set) readSetup() {
	for _, f := range s.files {
		s.legacy = s.legacy || IsConfig(f.path) || bytes.Contains(f.text, []byte("@tailwind "))
		s.modern = s.modern || f.modern || f.loadsConfig
		s.loadsConfig = s.loadsConfig || f.loadsConfig
	}
	for _, f := range s.files {
		if f.prefix != "" && !s.ignores(f) {
			s.prefix = f.prefix
		}
	}
}

func (s *Set) ignores(f *file) bool { return IsConfig(f.path) && s.modern && !s.loadsConfig }

// Legacy reports whether the files are those of Tailwind v3.
func (s *Set) Legacy() bool { return s.legacy && !s.modern }

// Modern reports whether the files are those of Tailwind v4.
func (s *Set) Modern() bool { return s.modern }

// Prefix returns what Tailwind is told to put before every utility, or "".
func (s *Set) Prefix() string { return s.prefix }
