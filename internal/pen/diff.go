package pen

import (
	"slices"
	"strings"

	"s2c/internal/element"
)

// Diff returns the changes to nodes between two versions of a design. An edit to a
// component is one change, not one for each instance.
func Diff(before, after *Document) []element.Change {
	if before == after {
		return nil
	}
	old, current := before.elements(before.changedFrom(after)), after.elements(after.changedFrom(before))
	changes := element.Diff(old, current)
	byKey := map[element.Key]element.Change{}
	for _, change := range changes {
		byKey[change.Key] = change
	}
	origins := map[string][]string{}
	for _, root := range slices.Concat(old, current) {
		for e := range root.All() {
			if e.Origins != nil || origins[e.ID] != nil {
				origins[e.ID] = e.Origins
			}
		}
	}
	upgraded := before.Version() != after.Version()
	return slices.DeleteFunc(changes, func(c element.Change) bool {
		inherited := slices.ContainsFunc(origins[c.Node], func(origin string) bool {
			original, changed := byKey[element.Key{Node: origin, Property: c.Property}]
			_, moved := byKey[element.Key{Node: origin, Property: element.Parent}]
			return changed && (c.Op() == element.Move || element.SameProperty(original.To, c.To)) || moved && c.Property == element.Presence
		})
		// A new instance of a new component is a change of its own.
		inherited = inherited && (c.Property != element.Presence || strings.Contains(c.Node, "/"))
		renamed := c.From.Ref != "" && after.tokens.Get(c.From.Ref) == nil && before.tokens.Get(c.To.Ref) == nil && c.From.Equal(c.To)
		return inherited || renamed || upgraded && c.Property == "viewBox" && c.From.Absent()
	})
}
