package element

import (
	"slices"
	"strings"
)

// Theme is a set of lower-case words, such as "dark" or "dark+ocean". The empty theme always holds.
type Theme string

// NewTheme returns the theme made of words.
func NewTheme(words ...string) Theme {
	return Theme(strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), "+"))
}

// Words returns the words of the theme, sorted.
func (t Theme) Words() []string {
	return strings.FieldsFunc(string(t), func(r rune) bool { return r == '+' })
}

// Has reports whether word is part of the theme.
func (t Theme) Has(word string) bool {
	return string(t) == word || strings.Contains(string(t), word) && strings.Contains("+"+string(t)+"+", "+"+word+"+")
}

// HoldsIn reports whether every word of t is part of other.
func (t Theme) HoldsIn(other Theme) bool {
	return t == "" || t == other || !slices.ContainsFunc(t.Words(), func(word string) bool { return !other.Has(word) })
}

// Axis lists theme words that exclude each other. The first is the default.
type Axis []string

// Entry is a token's value under one theme. An alias has only Value.Ref.
type Entry struct {
	Theme Theme
	Value Value
}

// Token is a design variable or a custom property. Its last matching entry wins.
type Token struct {
	Name    string
	Entries []Entry
}

// Match returns the index of the entry that wins in a theme, or -1.
func (t *Token) Match(in Theme) int {
	for i, entry := range slices.Backward(t.Entries) {
		if entry.Theme.HoldsIn(in) {
			return i
		}
	}
	return -1
}

// Tokens is all the tokens of one side.
type Tokens struct {
	Axes   []Axis
	List   []*Token
	byName map[string]*Token
}

// longestAlias bounds a chain of aliases, and so ends cycles.
const longestAlias = 32

// Add appends an entry to the named token, creating the token if need be.
func (t *Tokens) Add(name string, entry Entry) {
	token := t.byName[name]
	if token == nil {
		if t.byName == nil {
			t.byName = map[string]*Token{}
		}
		token = &Token{Name: name}
		t.byName[name] = token
		t.List = append(t.List, token)
	}
	token.Entries = append(token.Entries, entry)
}

// Get returns the named token, or nil.
func (t *Tokens) Get(name string) *Token { return t.byName[name] }

// Complete adds a word to theme for each axis that it leaves open: the one in
// fallback, or else the axis's default.
func (t *Tokens) Complete(theme, fallback Theme) Theme {
	isOpen := func(axis Axis) bool { return !slices.ContainsFunc(axis, theme.Has) }
	if !slices.ContainsFunc(t.Axes, isOpen) {
		return theme
	}
	words := theme.Words()
	for _, axis := range t.Axes {
		if isOpen(axis) {
			words = append(words, axis[max(0, slices.IndexFunc(axis, fallback.Has))])
		}
	}
	return NewTheme(words...)
}

// Chain returns the entries that lead from a token, through its aliases, to its value in a theme.
func (t *Tokens) Chain(name string, in Theme) (chain []Entry) {
	in = t.Complete(in, "")
	for token := t.Get(name); token != nil && len(chain) < longestAlias; {
		i := token.Match(in)
		if i < 0 {
			break
		}
		chain = append(chain, token.Entries[i])
		if token = t.Get(token.Entries[i].Value.Ref); token != nil && token.Name == "" {
			break // no reference at all
		}
	}
	return chain
}

// Value returns a token's value in a theme. Its Ref is set when the token is an alias.
func (t *Tokens) Value(name string, in Theme) Value {
	chain := t.Chain(name, in)
	if len(chain) == 0 {
		return Value{}
	}
	value := chain[len(chain)-1].Value
	if value.Absent() {
		value = Opaque("alias of " + value.Ref)
	}
	value.Ref = chain[0].Value.Ref
	return value
}

// Inherits reports whether a token takes its value in one theme from the very entries that serve another.
func (t *Tokens) Inherits(name string, in, from Theme) bool {
	return slices.Equal(t.Chain(name, in), t.Chain(name, from))
}
