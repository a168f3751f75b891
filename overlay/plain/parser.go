package plain

import (
	"slices"
	"strings"

	"s2c/internal/page"
)

// parser holds what is left to read and what was understood so far. A copy of it is a place to go back to.
type parser struct {
	words []word
	picks []page.Pick

	wishes   []wish
	padding  sides
	swapping bool

	sentence sentence
	// sentences counts them, and everywhere those that are about all instances.
	sentences, everywhere int
	// singular and plural say which kinds of subject were used.
	singular, plural bool
}

// A sentence is a clause with the verbless ones that follow it, as in "make it red, bold and 200px wide".
type sentence struct {
	everywhere bool
	// paint says what a lone colour is for. It is nil where one has no meaning.
	paint func(value string) wish
}

// try reads a rule, and leaves no trace if that fails.
func (p *parser) try(rule func() bool) bool {
	before := *p
	if rule() {
		return true
	}
	*p = before
	return false
}

// accept reads the longest of the phrases, which are separated by |, that comes next.
func (p *parser) accept(phrases string) bool {
	longest := 0
	for phrase := range strings.SplitSeq(phrases, "|") {
		want := strings.Fields(phrase)
		if len(want) <= len(p.words) && slices.EqualFunc(p.words[:len(want)], want, word.is) {
			longest = max(longest, len(want))
		}
	}
	p.words = p.words[longest:]
	return longest > 0
}

func (w word) is(text string) bool { return !w.quoted && strings.EqualFold(w.text, text) }

// next reads any word. It returns "" for one that is not quoted as wanted, and at the end.
func (p *parser) next(quoted bool) string {
	if len(p.words) == 0 || p.words[0].quoted != quoted {
		return ""
	}
	text := p.words[0].text
	p.words = p.words[1:]
	return text
}

func (p *parser) add(w wish) bool {
	p.wishes = append(p.wishes, w)
	return true
}

const (
	joiners    = ",|;|.|!|and|&"
	politeness = "please|pls|plz|kindly|thanks|thank you|thx"
	openers    = "can you|could you|would you|let's|let’s|also"
)

func (p *parser) comment() bool {
	for len(p.words) > 0 {
		if p.accept(joiners + "|" + politeness + "|" + openers) {
			if len(p.words) == 0 {
				return false
			}
		} else if !p.clause() {
			return false
		}
	}
	return true
}

// clause reads the first rule that reaches a clause's end.
func (p *parser) clause() bool {
	return slices.ContainsFunc([]func() bool{p.removal, p.move, p.swap, p.wording, p.styling, p.lateScope}, func(rule func() bool) bool {
		return p.try(func() bool {
			if !rule() {
				return false
			}
			p.scope()
			p.accept(politeness)
			return p.end() || p.accept(joiners) && len(p.words) > 0
		})
	})
}

// end reads closing politeness and punctuation, if nothing else follows. A last "and" is a comment cut short.
func (p *parser) end() bool {
	return p.try(func() bool {
		for len(p.words) > 0 {
			if !p.accept(",|;|.|!|" + politeness) {
				return false
			}
		}
		return true
	})
}

// verb reads one of the phrases as the start of a sentence.
func (p *parser) verb(phrases string) bool {
	if !p.accept(phrases) {
		return false
	}
	p.begin()
	return true
}

func (p *parser) begin() {
	p.sentence = sentence{}
	p.sentences++
}

// verbless lets a clause go on with the sentence, or else be the first.
func (p *parser) verbless() {
	if p.sentences == 0 {
		p.begin()
	}
}
