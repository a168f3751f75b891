package plain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/page"
)

func (p *parser) removal() bool {
	if !p.verb("delete|remove|get rid of") {
		return false
	}
	start := p.words
	if !p.subject() && len(start) > 0 && p.shows(start[0]) { // "remove thank you" may be about those words
		return false
	}
	namesLink := slices.ContainsFunc(start[:len(start)-len(p.words)], func(w word) bool { return w.is("link") || w.is("links") })
	mayUnlink := func(pick page.Pick) bool { return namesLink && pick.Styles["display"] == "inline" } // and keep its words
	return !slices.ContainsFunc(p.picks, mayUnlink) && p.add(always(page.Edit{Op: page.Delete}))
}

// shows reports whether a word is in the text of a pick.
func (p *parser) shows(w word) bool {
	return slices.ContainsFunc(p.picks, func(pick page.Pick) bool {
		return slices.ContainsFunc(strings.FieldsFunc(pick.Text, func(r rune) bool { return !unicode.IsLetter(r) }), w.is)
	})
}

var opposites = map[string]string{"up": "down", "down": "up", "left": "right", "right": "left"}

// move is one step among the siblings. Across their flow, "move left" would ask for an offset or an alignment.
func (p *parser) move() bool {
	if !p.verb("move") || len(p.picks) != 1 {
		return false
	}
	p.subject()
	way, flow := strings.ToLower(p.next(false)), cmp.Or(p.picks[0].Flow, "down")
	p.accept("one|one place|one step|one position")
	place := page.Up
	if way == flow {
		place = page.Down
	}
	return opposites[way] != "" && (way == flow || opposites[way] == flow) && p.add(always(page.Edit{Op: page.Move, Place: place}))
}

// swap takes no singular subject, as "swap this" asks for a replacement.
func (p *parser) swap() bool {
	if !p.verb("swap") || len(p.picks) != 2 {
		return false
	}
	p.subject()
	p.swapping = true
	return !p.singular && p.add(always(page.Edit{Op: page.Move, Place: page.Swap, Other: new(p.picks[1])}))
}

// wording needs its quotes: "change the text to something shorter" does not give the text.
func (p *parser) wording() bool {
	if !p.try(p.sayLead) && !p.try(p.textLead) {
		return false
	}
	p.accept(":")
	text := p.next(true)
	return strings.TrimSpace(text) != "" && p.add(always(page.Edit{Op: page.SetText, Value: text}))
}

func (p *parser) sayLead() bool {
	return p.verb("make") && (p.subject() || p.accept("the text")) && p.accept("say|read")
}

func (p *parser) textLead() bool {
	if !p.verb("change|set|update|replace") {
		p.verbless()
	}
	p.accept(articles)
	if !p.accept("text|wording") {
		return false
	}
	p.owner()
	p.accept(linkers + "|with|to say|to read|should say|should read")
	return true
}
