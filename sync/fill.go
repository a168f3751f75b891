package sync

import (
	"slices"

	"s2c/internal/element"
	"s2c/state"
)

// routeLiteralFills is pencil-sync's colour path. When every node with one literal fill takes
// the same new colour, and just one token in styleFiles holds the old one, that token is the fill.
func (j *job) routeLiteralFills(tasks []*task) {
	if !j.namesStylesheets() {
		return
	}
	tasks = slices.DeleteFunc(tasks, func(t *task) bool {
		return t.Side != state.Design || t.Property != element.Fill && t.Property != element.TextColor || !j.covers(j.now.design, t.Screen())
	})
	// Tokens are found before any is changed, so that one's new colour is not taken for another's old.
	var groups [][]*task
	var holders []string
	for i, t := range tasks {
		sameOld := func(other *task) bool { return other.From == t.From }
		if slices.IndexFunc(tasks, sameOld) != i || !isLiteralColor(t.From) || !isLiteralColor(t.To) {
			continue
		}
		group := slices.DeleteFunc(slices.Clone(tasks), func(other *task) bool { return !sameOld(other) })
		names := j.now.tokens.Holders(t.From)
		if len(names) == 1 && !slices.Contains(holders, names[0]) && j.recolorsEveryUse(group, tasks) && !j.now.design.Uses(j.tokenLinks.DesignName(names[0])) {
			groups, holders = append(groups, group), append(holders, names[0])
		}
	}
	for i, group := range groups {
		j.attempt(TokenRoute, group, func() error { return j.recolor(holders[i], group[0].Change) })
	}
}

func isLiteralColor(value element.Value) bool {
	return value.Type == element.TypeColor && value.Ref == ""
}

func (j *job) recolorsEveryUse(group, all []*task) bool {
	kept := func(e *element.Element) bool {
		return !slices.ContainsFunc(all, func(t *task) bool { return t.Node == e.ID || slices.Contains(e.Origins, t.Node) })
	}
	return !slices.ContainsFunc(group, func(t *task) bool { return t.To != group[0].To }) &&
		!slices.ContainsFunc(j.now.design.FilledWith(group[0].From), kept)
}

func (j *job) recolor(name string, change element.Change) error {
	if err := j.patch(j.now.tokens.Recolor(name, change.From, change.To)); err != nil {
		return err
	}
	if !slices.Contains(j.now.tokens.Holders(change.To), name) {
		return element.Refuse("--%s would not read back as %s", name, change.To.Text)
	}
	return nil
}
