package tokens

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source/css"
	"s2c/internal/style"
)

// Edit is a new value for a token in one of the design's themes.
type Edit struct {
	Name  string
	Value element.Value
	// In is the theme in the code's words, and Own are the scopes of the blocks that declare it.
	In  element.Theme
	Own []element.Theme
	// Default is true for the theme that the others inherit from.
	Default bool
	// Like names a token of the same type, whose place and notation a new one follows.
	Like string
	// Paired reports whether a token stands for a design variable of its own.
	Paired func(name string) bool
}

// own returns the declarations of a token that stand in the given scopes.
func (s *Set) own(name string, scopes []element.Theme) []*declaration {
	return slices.DeleteFunc(slices.Clone(s.declarations[name]), func(d *declaration) bool { return !d.inAny(scopes) })
}

func (d *declaration) inAny(scopes []element.Theme) bool {
	return slices.ContainsFunc(d.themes, func(theme element.Theme) bool { return slices.Contains(scopes, theme) })
}

// OwnValues returns the values that a token is given in the scopes, one for each block.
func (s *Set) OwnValues(name string, scopes []element.Theme) (values []element.Value) {
	for _, d := range s.own(name, scopes) {
		values = append(values, s.value(d))
	}
	return values
}

// HasBlock reports whether any token is declared in one of the scopes.
func (s *Set) HasBlock(scopes []element.Theme) bool {
	return slices.ContainsFunc(s.names, func(name string) bool { return len(s.own(name, scopes)) > 0 })
}

// EnsureOneSource refuses a token that several files declare differently, as there is no telling which of them counts.
func (s *Set) EnsureOneSource(name string, scopes []element.Theme) error {
	own := s.own(name, scopes)
	for _, d := range own {
		if d.file != own[0].file && s.value(d) != s.value(own[0]) {
			return element.Refuse("%s and %s declare it differently; name the right one in styleFiles", own[0].file.path, d.file.path)
		}
	}
	return nil
}

// SetToken changes every declaration of the token in that theme, or adds one.
func (s *Set) SetToken(e Edit) (edit.Patch, error) {
	patch := edit.Patch{}
	for _, name := range append(s.literalCopies(e), e.Name) {
		e.Name = name
		if err := s.set(patch, e, nil); err != nil {
			return nil, err
		}
	}
	return patch, nil
}

// literalCopies returns the tokens that hand this one to Tailwind by repeating its value,
// as in `--color-muted: #eee` beside `--muted: #eee`. Classes show the copy, so it must follow.
func (s *Set) literalCopies(e Edit) []string {
	old := s.tokens.Value(e.Name, e.In)
	return slices.DeleteFunc(slices.Clone(s.names), func(other string) bool {
		repeats := func(value element.Value) bool { return value.Known() && value.Equal(old) }
		return other == e.Name || stem(other) != e.Name || e.Paired(other) || !slices.ContainsFunc(s.OwnValues(other, e.Own), repeats)
	})
}

func (s *Set) set(patch edit.Patch, e Edit, followed []string) error {
	if err := s.EnsureOneSource(e.Name, e.Own); err != nil {
		return err
	}
	targets := s.own(e.Name, e.Own)
	if len(targets) == 0 {
		inherited := s.winner(e.Name, e.In)
		if inherited == nil || !e.Default && !s.leadsToHolder(inherited, e, followed) {
			return s.add(patch, e)
		}
		targets = append(targets, inherited)
	}
	for _, d := range targets {
		if s.leadsToHolder(d, e, followed) {
			next := e
			next.Name = d.alias
			if err := s.set(patch, next, append(followed, e.Name)); err != nil {
				return err
			}
			continue
		}
		raw, err := s.spell(e.Name, e.Value, d, e.In)
		if err != nil {
			return err
		}
		patch.Add(d.file.path, edit.Replace(d.span, d.literal(raw)))
	}
	return nil
}

// leadsToHolder reports whether d is an alias of a token that exists only to hold its value.
// A token that others share, or a step of a palette, must keep its own.
func (s *Set) leadsToHolder(d *declaration, e Edit, followed []string) bool {
	if s.declarations[d.alias] == nil || d.alias == d.name || slices.Contains(followed, d.alias) || e.Paired(d.alias) {
		return false
	}
	if stem(d.alias) == stem(d.name) {
		return true
	}
	last := d.alias[strings.LastIndexByte(d.alias, '-')+1:]
	_, named := style.ParseColor(last)
	_, _, numbered := style.SplitUnit(last)
	otherUses := 0
	for _, f := range s.files {
		otherUses += bytes.Count(f.text, []byte("var(--"+d.alias+")"))
	}
	for _, own := range s.declarations[d.name] {
		otherUses -= strings.Count(own.raw, "var(--"+d.alias+")")
	}
	return !named && !numbered && otherUses == 0 && e.Value.Ref == ""
}

// stem returns a name without Tailwind's namespace, as it appears in a class.
func stem(name string) string {
	for _, namespace := range namespaces {
		if rest, ok := strings.CutPrefix(name, namespace.prefix+"-"); ok {
			return rest
		}
	}
	return name
}

// add declares the token in each block of its theme.
func (s *Set) add(patch edit.Patch, e Edit) error {
	if !style.IsName(e.Name) {
		return element.Refuse("its name cannot be a custom property's; use letters, digits and dashes")
	}
	if s.Sass()[e.Name] {
		return element.Refuse("it is a Sass variable, which has one value in all themes")
	}
	anchors := s.anchors(e)
	bare := slices.IndexFunc(s.files, func(f *file) bool { return f.root != nil })
	if len(anchors) == 0 && e.Default && bare < 0 {
		return element.Refuse("no stylesheet has a :root block to add it to")
	}
	if len(anchors) == 0 && !e.Default {
		return element.Refuse("no stylesheet has a block of tokens for this theme; add one, such as .dark { … }")
	}
	like := &declaration{name: e.Like}
	for _, name := range []string{e.Like, e.Name} {
		if d := s.winner(name, e.In); d != nil && s.tokens.Value(name, e.In).Known() && !strings.HasPrefix(d.raw, "calc(") {
			like = d
		}
	}
	raw, err := s.spell(e.Name, e.Value, like, e.In)
	if err != nil {
		return err
	}
	if len(anchors) == 0 {
		f := s.files[bare]
		patch.Add(f.path, f.root.Add(f.text, "--"+e.Name, raw)...)
	}
	for _, anchor := range anchors {
		if err := anchor.addAfter(patch, e.Name, raw); err != nil {
			return err
		}
	}
	if s.declarations[e.Name] != nil {
		return nil
	}
	for _, alias := range s.exposures(e.Like) {
		name := strings.TrimSuffix(alias.name, e.Like) + e.Name
		if err := alias.addAfter(patch, name, strings.Replace(alias.raw, "--"+e.Like, "--"+e.Name, 1)); err != nil {
			return err
		}
	}
	return nil
}

// anchors returns the declarations to add a token after: beside the token that it is like,
// or else last in each of the theme's blocks that holds the most.
func (s *Set) anchors(e Edit) []*declaration {
	if beside := s.own(e.Like, e.Own); len(beside) > 0 {
		return beside
	}
	if inherited := s.winner(e.Like, e.In); e.Default && inherited != nil {
		return []*declaration{inherited}
	}
	sizes, last := map[*css.Rule]int{}, []*declaration(nil)
	for _, f := range s.files {
		for _, d := range f.declarations {
			if d.property != nil && d.inAny(e.Own) && d.alias == "" {
				if sizes[d.property.Rule]++; sizes[d.property.Rule] > 1 {
					last = last[:len(last)-1]
				}
				last = append(last, d)
			}
		}
	}
	largest := 0
	for _, size := range sizes {
		largest = max(largest, size)
	}
	last = slices.DeleteFunc(last, func(d *declaration) bool { return sizes[d.property.Rule] < largest })
	if e.Default {
		return last[max(0, len(last)-1):] // only a theme needs saying twice
	}
	return last
}

// exposures returns the aliases that make a token a Tailwind class: `--color-x: var(--x)`.
func (s *Set) exposures(name string) (aliases []*declaration) {
	for _, other := range s.names {
		if other != name && stem(other) == name {
			for _, d := range s.declarations[other] {
				if d.alias == name {
					aliases = append(aliases, d)
				}
			}
		}
	}
	return aliases
}

func (d *declaration) addAfter(patch edit.Patch, name, raw string) error {
	if d.pair != nil {
		splice, err := d.addPair(name, raw)
		patch.Add(d.file.path, splice)
		return err
	}
	patch.Add(d.file.path, d.property.AddAfter(d.file.text, d.sigil()+name, raw)...)
	return nil
}
