package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/internal/source/tokens"
	"s2c/state"
)

func (j *job) routeTokens(tasks []*task) {
	tasks = slices.DeleteFunc(tasks, func(t *task) bool { return t.Op() != element.SetToken })
	// What an alias points at goes first, and may leave nothing to do for the alias.
	slices.SortStableFunc(tasks, func(a, b *task) int { return min(1, len(a.To.Ref)) - min(1, len(b.To.Ref)) })
	removed := j.wholeTokens(tasks, func(t *task) bool { return t.To.Absent() && !j.hasToken(j.now, t.Side, t.Token) })
	added := j.wholeTokens(tasks, func(t *task) bool { return t.From.Absent() && !j.hasToken(j.now, t.Side.Other(), t.Token) })
	for _, old := range removed {
		if successor := onlyTwin(old, added); successor != nil && onlyTwin(successor, removed) != nil {
			j.attempt(TokenRoute, slices.Concat(old, successor), func() error { return j.renameToken(old[0], successor[0].Token) })
		}
	}
	for _, t := range tasks {
		if !t.done && (!t.To.Absent() || j.hasToken(j.now, t.Side, t.Token)) {
			j.attempt(TokenRoute, []*task{t}, func() error { return j.carryToken(t) })
		}
	}
	for _, old := range slices.Backward(removed) { // aliases first, as they use the others
		if !old[0].done {
			j.attempt(TokenRoute, old, func() error { return j.removeToken(old[0]) })
		}
	}
}

// wholeTokens groups the tasks that pass a test by their token.
func (j *job) wholeTokens(tasks []*task, test func(*task) bool) (groups [][]*task) {
	for _, t := range tasks {
		if !test(t) {
			continue
		}
		if i := slices.IndexFunc(groups, func(g []*task) bool { return g[0].Token == t.Token && g[0].Side == t.Side }); i >= 0 {
			groups[i] = append(groups[i], t)
		} else {
			groups = append(groups, []*task{t})
		}
	}
	return groups
}

// onlyTwin returns the one token among others that came with the very values that a token left with, or the reverse.
func onlyTwin(token []*task, others [][]*task) []*task {
	mirrors := func(a, b *task) bool { return a.Side == b.Side && a.From.Equal(b.To) && a.To.Equal(b.From) }
	twins := slices.DeleteFunc(slices.Clone(others), func(other []*task) bool {
		return !mirrors(token[0], other[0]) || slices.ContainsFunc(token, func(a *task) bool {
			return slices.ContainsFunc(other, func(b *task) bool { return a.Theme == b.Theme && !mirrors(a, b) })
		})
	})
	if len(twins) != 1 {
		return nil
	}
	return twins[0]
}

// carryToken gives the other side a token's new value in one theme, and keeps its other themes as they should be.
func (j *job) carryToken(t *task) error {
	target := t.Side.Other()
	if err := j.ensureCarriable(t); err != nil {
		return err
	}
	t.overwrote = j.tokenValue(j.now, target, t.Token, t.Theme)
	if j.inherits(t.Side, t.Token, t.Theme) && !j.inherits(target, t.Token, t.Theme) && !t.overwrote.Equal(t.From) {
		return needless("the " + string(target) + " has a value of its own in this theme")
	}
	// Another theme may inherit there, or share the declaration. One that agreed must not follow along.
	themes, wanted := j.tokenLinks.Themes(t.Token), map[element.Theme]element.Value{t.Theme: t.To}
	for _, theme := range themes {
		value, origin := j.tokenValue(j.now, target, t.Token, theme), j.tokenValue(j.now, t.Side, t.Token, theme)
		agreed := value.Equal(origin) || value.Equal(j.tokenValue(j.before, t.Side, t.Token, theme))
		if theme != t.Theme && value.Known() && agreed && !origin.Equal(t.To) {
			wanted[theme] = value
		}
	}
	differs := func(theme element.Theme) bool {
		value, ok := wanted[theme]
		return ok && !j.tokenValue(j.now, target, t.Token, theme).Equal(value)
	}
	aliases := j.agreedAliases(target, t.Token)
	err := j.setToken(target, t.Token, t.Theme, t.To)
	for _, theme := range themes {
		if err == nil && differs(theme) {
			err = j.setToken(target, t.Token, theme, wanted[theme])
		}
	}
	if err != nil {
		return err
	}
	if slices.ContainsFunc(themes, differs) {
		return element.Refuse("one declaration serves several themes there; give this one a block of its own")
	}
	return j.keepAliases(t, aliases)
}

func (j *job) ensureCarriable(t *task) error {
	paired := j.hasToken(j.now, t.Side.Other(), t.Token)
	_, inCode := j.tokenLinks.CodeTheme(t.Theme)
	switch {
	case !paired && t.Side == state.Code && (!t.From.Absent() || !t.To.Known()):
		return needless("the design has no such variable")
	case !paired && !t.To.Known():
		return needless("a stylesheet has no such type of value")
	case !paired && !t.From.Absent() && !j.now.design.Uses(t.Token):
		return needless("no node uses it, and the code has no such token")
	case !paired && !t.From.Absent(), j.tokenLinks.CodeName(t.Token) == "":
		return element.Refuse("no custom property stands for it; declare --%s in a stylesheet", j.tokenLinks.CodeName(t.Token))
	case !inCode:
		return element.Refuse("no stylesheet has a block for this theme; add one, such as .dark { … }")
	case !t.To.Known():
		return element.Refuse("the %s cannot hold this value", t.Side.Other())
	case t.Side == state.Code:
		return j.now.tokens.EnsureOneSource(j.tokenLinks.CodeName(t.Token), j.tokenLinks.Scopes(t.Theme))
	default:
		return nil
	}
}

// setToken writes a value on one side, unless it is there already, and reads it back.
func (j *job) setToken(side state.Side, name string, theme element.Theme, value element.Value) (err error) {
	if !j.tokenValue(j.now, side, value.Ref, theme).Equal(value) || j.tokenValue(j.now, side, value.Ref, theme).Ref == name {
		value.Ref = ""
	}
	current := j.tokenValue(j.now, side, name, theme)
	if side == state.Code {
		err = j.setCustomProperty(name, theme, current, value)
	} else if !current.Equal(value) {
		err = j.patch(j.now.design.SetToken(name, theme, j.tokenLinks.Default, value))
	}
	if written := j.tokenValue(j.now, side, name, theme); err == nil && !written.Equal(value) {
		return element.Refuse("the edit would leave %q in the %s, as something else there decides the value", written.Text, side)
	}
	return err
}

func (j *job) setCustomProperty(name string, theme element.Theme, current, value element.Value) error {
	links := j.tokenLinks
	e := tokens.Edit{
		Name: links.CodeName(name), Value: value, Own: links.Scopes(theme), Default: theme == links.Default,
		Like: links.Like(name), Paired: links.Paired,
	}
	e.In, _ = links.CodeTheme(theme)
	e.Value.Ref = links.CodeName(value.Ref)
	differs := func(own element.Value) bool { return own.Known() && !own.Equal(value) }
	if current.Equal(value) && !slices.ContainsFunc(j.now.tokens.OwnValues(e.Name, e.Own), differs) {
		return nil
	}
	return j.patch(j.now.tokens.SetToken(e))
}
