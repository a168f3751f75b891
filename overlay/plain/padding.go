package plain

import (
	"cmp"
	"strings"

	"s2c/internal/element"
	"s2c/internal/page"
)

// sides are lengths for the top, right, bottom and left. An empty one is to stay as it is.
type sides [4]string

var sideNames = sides{"top", "right", "bottom", "left"}

// paddings are the properties for one side, for an axis, and for all sides, which comes last as the shortest name.
func paddings() (list []property) {
	for _, part := range []struct {
		names string
		sides []int
	}{
		{"horizontal|x|left and right", []int{1, 3}}, {"vertical|y|top and bottom", []int{0, 2}},
		{"top", []int{0}}, {"right", []int{1}}, {"bottom", []int{2}}, {"left", []int{3}},
	} {
		var names []string
		for name := range strings.SplitSeq(part.names, "|") {
			names = append(names, name+" padding", "padding "+name, "padding-"+name)
		}
		list = append(list, property{strings.Join(names, "|"), func(p *parser, _ bool) bool {
			length, ok := p.length()
			var given sides
			for _, side := range part.sides {
				given[side] = length
			}
			return ok && p.pad(given)
		}})
	}
	return append(list, property{"padding", (*parser).shorthand})
}

// shorthand reads one to four lengths, as CSS does.
func (p *parser) shorthand(bool) bool {
	var lengths []string
	for more := true; more; {
		more = p.try(func() bool {
			length, ok := p.length()
			if ok {
				lengths = append(lengths, length)
			}
			return ok
		})
	}
	given, ok := expand(lengths)
	return ok && p.pad(given)
}

func expand(lengths []string) (all sides, ok bool) {
	copy(all[:], lengths)
	all[1] = cmp.Or(all[1], all[0])
	all[2] = cmp.Or(all[2], all[0])
	all[3] = cmp.Or(all[3], all[1])
	return all, len(lengths) > 0 && len(lengths) <= len(all)
}

// pad gathers the sides of all clauses, since one edit sets all four.
func (p *parser) pad(given sides) bool {
	for i, length := range given {
		if length != "" && p.padding[i] != "" {
			return false
		}
		p.padding[i] += length
	}
	return true
}

// wish takes the sides that were not given from the pick.
func (s sides) wish(pick page.Pick) (page.Edit, bool) {
	var computed sides
	if len(pick.Styles) > 0 {
		computed, _ = expand(strings.Fields(cmp.Or(pick.Styles["padding"], "0px")))
	}
	for i, name := range sideNames {
		s[i] = cmp.Or(s[i], pick.Styles["padding-"+name], computed[i])
		if !lengthSyntax().MatchString(s[i]) {
			return page.Edit{}, false
		}
	}
	value := strings.Join(s[:], " ")
	if s == (sides{s[0], s[0], s[0], s[0]}) {
		value = s[0]
	}
	return styled(element.Padding)(value)(pick)
}
