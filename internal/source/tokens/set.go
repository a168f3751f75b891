// Package tokens reads the design tokens that source declares, as CSS custom properties,
// as Sass variables or in a Tailwind v3 config, and edits them in place. Start at [Read]. Names are
// without the leading `--`, and config entries go by their Tailwind v4 names.
package tokens

import (
	"bytes"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/style"
)

// Set is the tokens of one version of a project.
type Set struct {
	files []*file
	// declarations lists each token's, in source order.
	declarations map[string][]*declaration
	names        []string
	tokens       *element.Tokens
	rem          float64
	setup
}

// Read gathers the tokens in the given files. previous, which may be nil, is another
// version to reuse work from; it is returned when no file differs.
func Read(paths []string, read edit.Reader, previous *Set) (*Set, error) {
	s := &Set{declarations: map[string][]*declaration{}, rem: style.RootFontSize}
	for _, path := range paths {
		text, err := read(path)
		if err != nil {
			return nil, err
		}
		f := previous.parsed(path, text)
		if f == nil {
			if f, err = parseFile(path, text); err != nil {
				return nil, edit.InFile(path, err)
			}
		}
		s.files = append(s.files, f)
	}
	if previous != nil && slices.Equal(s.files, previous.files) {
		return previous, nil
	}
	s.gather()
	s.resolve()
	return s, nil
}

func (s *Set) parsed(path string, text []byte) *file {
	if s != nil {
		for _, f := range s.files {
			if f.path == path && bytes.Equal(f.text, text) {
				return f
			}
		}
	}
	return nil
}

func (s *Set) gather() {
	s.readSetup()
	for _, f := range s.files {
		if s.ignores(f) {
			continue
		}
		if f.rem != 0 {
			s.rem = f.rem
		}
		for _, d := range f.declarations {
			if s.declarations[d.name] == nil {
				s.names = append(s.names, d.name)
			}
			s.declarations[d.name] = append(s.declarations[d.name], d)
		}
	}
	s.names = slices.DeleteFunc(s.names, func(name string) bool {
		all := s.declarations[name]
		if !slices.ContainsFunc(all, func(d *declaration) bool { return d.global }) {
			delete(s.declarations, name) // a component's own variable
			return true
		}
		// `--font-sans: var(--font-sans)` only hands Tailwind what is declared elsewhere.
		if rest := slices.DeleteFunc(slices.Clone(all), func(d *declaration) bool { return d.alias == name }); len(rest) > 0 {
			s.declarations[name] = rest
		}
		return false
	})
}

// resolve lists each token's values with the narrowest theme last, where it wins.
func (s *Set) resolve() {
	s.tokens = &element.Tokens{}
	var entries []*element.Entry
	var sources []*declaration
	for _, name := range s.names {
		scoped := s.scoped(name)
		for _, at := range scoped {
			s.tokens.Add(name, element.Entry{Theme: at.theme, Value: s.value(at.declaration)})
		}
		for i, at := range scoped {
			entries, sources = append(entries, &s.tokens.Get(name).Entries[i]), append(sources, at.declaration)
		}
	}
	for i, entry := range entries {
		if value, ok := style.Calculate(sources[i].raw, s.operand(entry.Theme)); ok {
			entry.Value = value
		}
	}
}

type scopedDeclaration struct {
	*declaration
	theme element.Theme
}

func (s *Set) scoped(name string) (all []scopedDeclaration) {
	for _, d := range s.declarations[name] {
		for _, theme := range d.themes {
			all = append(all, scopedDeclaration{d, theme})
		}
	}
	slices.SortStableFunc(all, func(a, b scopedDeclaration) int { return len(a.theme.Words()) - len(b.theme.Words()) })
	return all
}

// winner returns the declaration that gives a token its value in a theme, or nil.
func (s *Set) winner(name string, in element.Theme) *declaration {
	for _, at := range slices.Backward(s.scoped(name)) {
		if at.theme.HoldsIn(in) {
			return at.declaration
		}
	}
	return nil
}

// Tokens returns the set's values.
func (s *Set) Tokens() *element.Tokens { return s.tokens }

// Raw returns a token's value in a theme as it is written, or "".
func (s *Set) Raw(name string, in element.Theme) string {
	if d := s.winner(name, in); d != nil {
		return d.raw
	}
	return ""
}

// Where returns the file and line that give a token its value in a theme.
func (s *Set) Where(name string, in element.Theme) (path string, line int) {
	if d := s.winner(name, in); d != nil {
		return d.file.path, edit.Line(d.file.text, d.span.Start)
	}
	return "", 0
}

// Files returns the paths that were read.
func (s *Set) Files() []string {
	paths := make([]string, len(s.files))
	for i, f := range s.files {
		paths[i] = f.path
	}
	return paths
}

// Rem returns the pixels in a rem.
func (s *Set) Rem() float64 { return s.rem }

// DiffersOnlyInValues reports whether nothing but the values of tokens sets a file apart from its version in other.
func (s *Set) DiffersOnlyInValues(other *Set, path string) bool {
	a, b := s.withoutValues(path), other.withoutValues(path)
	return a != nil && bytes.Equal(a, b)
}

func (s *Set) withoutValues(path string) []byte {
	i := slices.IndexFunc(s.files, func(f *file) bool { return f.path == path })
	if i < 0 {
		return nil
	}
	var values []edit.Splice
	for _, d := range s.files[i].declarations {
		values = append(values, edit.Splice{Span: d.span})
	}
	text, _ := edit.Apply(s.files[i].text, values...)
	return text
}
