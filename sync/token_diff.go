package sync

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/state"
)

// tokenValue returns what one side of a version says of a token in a theme, in the design's terms.
func (j *job) tokenValue(v version, side state.Side, name string, theme element.Theme) element.Value {
	if side == state.Design {
		return v.design.Tokens().Value(name, theme)
	}
	in, has := j.tokenLinks.CodeTheme(theme)
	if !has {
		return element.Value{}
	}
	value := v.tokens.Tokens().Value(j.tokenLinks.CodeName(name), in)
	value.Ref = j.tokenLinks.DesignName(value.Ref)
	return value
}

func (j *job) hasToken(v version, side state.Side, name string) bool {
	if side == state.Design {
		return v.design.Tokens().Get(name) != nil
	}
	return v.tokens.Tokens().Get(j.tokenLinks.CodeName(name)) != nil
}

// pairedVariables counts the design's variables that have a token in the code.
func (j *job) pairedVariables() (count int) {
	for _, token := range j.now.design.Tokens().List {
		if j.hasToken(j.now, state.Code, token.Name) {
			count++
		}
	}
	return count
}

// inherits reports whether a side gives a token no value of its own in a theme other than the default.
func (j *job) inherits(side state.Side, name string, theme element.Theme) bool {
	if theme == j.tokenLinks.Default {
		return false
	}
	if side == state.Design {
		return j.now.design.Tokens().Inherits(name, theme, j.tokenLinks.Default)
	}
	in, _ := j.tokenLinks.CodeTheme(theme)
	base, _ := j.tokenLinks.CodeTheme(j.tokenLinks.Default)
	return j.now.tokens.Tokens().Inherits(j.tokenLinks.CodeName(name), in, base)
}

func (j *job) diffTokens() (changes []state.Pending) {
	if j.before.tokens == j.now.tokens && j.before.design == j.now.design {
		return nil
	}
	for _, name := range j.tokenLinks.Names {
		themes := j.tokenLinks.Themes(name)
		for _, side := range []state.Side{state.Design, state.Code} {
			for _, theme := range themes {
				from, to := j.tokenValue(j.before, side, name, theme), j.tokenValue(j.now, side, name, theme)
				if side == state.Code && from.Equal(to) {
					to = j.shadowedEdit(name, theme, to)
				}
				// A theme whose last block went is unreadable, as when its selector is being retyped: its values did not change.
				if side == state.Code && theme != j.tokenLinks.Default && !to.Absent() && !j.now.tokens.HasBlock(j.tokenLinks.Scopes(theme)) {
					continue
				}
				_, inCode := j.tokenLinks.CodeTheme(theme)
				if !from.Equal(to) && (inCode || !j.inherits(side, name, theme)) {
					changes = append(changes, state.Pending{Change: tokenChange(name, theme, themes, from, to), Side: side})
				}
			}
		}
	}
	return changes
}

// shadowedEdit finds a new value in the first of two blocks that declare one theme.
func (j *job) shadowedEdit(name string, theme element.Theme, unchanged element.Value) element.Value {
	if j.before.tokens == j.now.tokens {
		return unchanged
	}
	property, scopes := j.tokenLinks.CodeName(name), j.tokenLinks.Scopes(theme)
	old, values := j.before.tokens.OwnValues(property, scopes), j.now.tokens.OwnValues(property, scopes)
	for _, value := range values {
		if len(values) == len(old) && value.Known() && !slices.Contains(old, value) {
			return value
		}
	}
	return unchanged
}

// tokenChange names the theme only by what sets it apart from the token's others.
func tokenChange(name string, theme element.Theme, themes []element.Theme, from, to element.Value) element.Change {
	words := slices.DeleteFunc(theme.Words(), func(word string) bool {
		return !slices.ContainsFunc(themes, func(other element.Theme) bool { return !other.Has(word) })
	})
	subject := name
	if len(words) > 0 {
		subject += " (" + strings.Join(words, ", ") + ")"
	}
	return element.Change{Key: element.Key{Token: name, Theme: theme}, Subject: subject, From: from, To: to}
}

// tokenDrift lists the tokens that both sides state differently; From is the code's value.
func (j *job) tokenDrift() (drifts []drift) {
	for _, name := range j.tokenLinks.Names {
		themes := j.tokenLinks.Themes(name)
		for _, theme := range themes {
			design, code := j.tokenValue(j.now, state.Design, name, theme), j.tokenValue(j.now, state.Code, name, theme)
			relative := design.Type == element.TypeNumber && code.Type == element.TypeText // such as 50% or 1em
			if design.Known() && code.Known() && !relative && !design.Equal(code) && !j.inherits(state.Design, name, theme) {
				in, _ := j.tokenLinks.CodeTheme(theme)
				d := drift{Change: tokenChange(name, theme, themes, code, design)}
				d.File, d.Line = j.now.tokens.Where(j.tokenLinks.CodeName(name), in)
				drifts = append(drifts, d)
			}
		}
	}
	return drifts
}
