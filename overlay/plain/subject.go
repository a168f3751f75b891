package plain

import (
	"slices"
	"strings"

	"s2c/internal/page"
)

// nouns are the words for an element that its tag can confirm. A "card" may well be the pick's parent.
var nouns = map[string][]string{
	"button":    {"button"},
	"link":      {"a"},
	"image":     {"img", "picture"},
	"icon":      {"svg"},
	"heading":   {"h1", "h2", "h3", "h4", "h5", "h6"},
	"paragraph": {"p"},
	"input":     {"input", "textarea"},
	"label":     {"label"},
	"div":       {"div"},
	"section":   {"section"},
}

// subject reads a reference to the picks, if one comes next.
func (p *parser) subject() bool {
	return p.try(func() bool {
		switch {
		case p.accept("all of them|all of these|all these|them all|these all"):
			p.plural = true
			p.noun("s")
			return p.allOfThem()
		case p.accept("both|both of them|both of these|these two|the two|them both"):
			p.noun("s")
			return len(p.picks) == 2
		case p.accept("these|those|them"):
			p.plural = true
			p.noun("s")
		case p.accept("that|that one|this one"): // of several picks, these single one out
			p.singular = true
			p.noun("")
			return len(p.picks) == 1
		case p.accept("this"):
			p.singular = true
			p.noun("")
		case p.accept("it"):
			p.singular = true
		default:
			return p.accept("the") && len(p.picks) == 1 && p.noun("")
		}
		return true
	})
}

// noun reads a word that all the picks answer to.
func (p *parser) noun(ending string) bool {
	return p.try(func() bool {
		noun, ok := strings.CutSuffix(strings.ToLower(p.next(false)), ending)
		return ok && (noun == "element" || p.each(func(pick page.Pick) bool {
			return slices.Contains(nouns[noun], strings.ToLower(pick.Tag))
		}))
	})
}

// allOfThem is every instance of one pick. Of several, it is certain only if the page shows no more like them.
func (p *parser) allOfThem() bool {
	if len(p.picks) == 1 {
		p.widen()
		return p.picks[0].Count != 1
	}
	return p.each(func(pick page.Pick) bool {
		picked := 0
		for _, other := range p.picks {
			if other.Stamp == pick.Stamp && (pick.Stamp != "" || other.Tag == pick.Tag && other.Classes == pick.Classes) {
				picked++
			}
		}
		return picked == pick.Count
	})
}

// scope reads the words that make a sentence one about all instances.
func (p *parser) scope() bool {
	if p.accept("everywhere|in all instances|on all instances|for all instances") {
		p.widen()
		return true
	}
	return p.try(func() bool {
		p.accept("on|for|in")
		return p.accept("all of them") && p.allOfThem()
	})
}

// lateScope is a scope after a comma.
func (p *parser) lateScope() bool { return p.sentences > 0 && p.scope() }

func (p *parser) widen() {
	if !p.sentence.everywhere {
		p.sentence.everywhere = true
		p.everywhere++
	}
}

// owner reads the "of this" after a property, if it is there.
func (p *parser) owner() {
	p.try(func() bool { return p.accept("of|on|for") && p.subject() })
}

func (p *parser) each(holds func(page.Pick) bool) bool {
	return !slices.ContainsFunc(p.picks, func(pick page.Pick) bool { return !holds(pick) })
}
