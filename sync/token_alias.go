package sync

import (
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/state"
)

// One side may declare as an alias what the other holds as a token of its own. The alias must
// not follow a change that was made to the other token alone, so it gets its value spelt out.

// aliasValue is what an alias says in one theme, on both sides.
type aliasValue struct {
	name  string
	theme element.Theme
	value element.Value
}

// agreedAliases returns the values of a side's aliases on which the other side agrees, those nearest to a value first.
func (j *job) agreedAliases(side state.Side, except string) (agreed []aliasValue) {
	tokens := j.now.design.Tokens()
	if side == state.Code {
		tokens = j.now.tokens.Tokens()
	}
	aliases := slices.DeleteFunc(slices.Clone(tokens.List), func(token *element.Token) bool {
		return side == state.Code && !j.tokenLinks.Paired(token.Name) || !slices.ContainsFunc(token.Entries, func(e element.Entry) bool { return e.Value.Ref != "" })
	})
	slices.SortStableFunc(aliases, func(a, b *element.Token) int { return len(tokens.Chain(a.Name, "")) - len(tokens.Chain(b.Name, "")) })
	for _, alias := range aliases {
		name := alias.Name
		if side == state.Code {
			name = j.tokenLinks.DesignName(name)
		}
		for _, theme := range j.tokenLinks.Themes(name) {
			if value := j.tokenValue(j.now, side, name, theme); name != except && value.Known() && value.Equal(j.tokenValue(j.now, side.Other(), name, theme)) {
				agreed = append(agreed, aliasValue{name, theme, value.Literal()})
			}
		}
	}
	return agreed
}

// keepAliases gives back their values to those that have followed a task's edit.
func (j *job) keepAliases(t *task, agreed []aliasValue) error {
	var parted []string
	hasFollowed := func(alias aliasValue) bool {
		return !j.tokenValue(j.now, t.Side.Other(), alias.name, alias.theme).Equal(alias.value)
	}
	for _, alias := range agreed {
		if hasFollowed(alias) {
			if err := j.setToken(t.Side.Other(), alias.name, alias.theme, alias.value); err != nil {
				return err
			}
			parted = append(parted, alias.name)
		}
	}
	if len(parted) == 0 {
		return nil
	}
	names := strings.Join(slices.Compact(parted), ", ")
	if slices.ContainsFunc(agreed, hasFollowed) || !j.tokenValue(j.now, t.Side.Other(), t.Token, t.Theme).Equal(t.To) {
		return element.Refuse("the %s would change %s along with it; change that too, or make the edit by hand", t.Side.Other(), names)
	}
	t.note = "no longer an alias of it, so as to stay the same: " + names
	return nil
}
