package codemod

// A design shows "Syncing 199/1945" where the code says "Syncing {{cached}}/{{total}}". The old
// text tells which parts are samples; the new wording is whatever then stands around them.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"s2c/internal/element"
)

// reworded returns the new text of each phrase of a run that has holes.
func reworded(phrases []phrase, from, to string) ([]string, error) {
	fixed := make([]string, len(phrases))
	for i, phrase := range phrases {
		fixed[i] = phrase.text()
	}
	last := len(fixed) - 1
	fixed[0], fixed[last] = strings.TrimLeft(fixed[0], " "), strings.TrimRight(fixed[last], " ")
	pattern := strings.Join(fixed, "…")
	if strings.TrimSpace(strings.Join(fixed, "")) == "" || from != to && withoutNumbers(from) == withoutNumbers(to) && !strings.ContainsFunc(pattern, unicode.IsDigit) {
		return nil, ErrSampleData
	}
	unclear := element.Refuse("the code writes %q with run-time parts, and it is not clear which words of %q are fixed; edit it there", pattern, to)

	readings := between(from, fixed, true)
	if len(readings) == 0 {
		if len(between(to, fixed, true)) > 0 && strings.ContainsFunc(pattern, unicode.IsLetter) {
			return fixed, nil // the code already says it
		}
		if !strings.ContainsFunc(pattern, unicode.IsLetter) {
			return nil, ErrSampleData
		}
		return nil, unclear
	}
	samples := readings[0]
	wordings := between(to, slices.Concat([]string{""}, samples, []string{""}), false)
	switch stillFits := len(between(to, fixed, true)) > 0; {
	case len(readings) == 1 && len(wordings) == 1 && (!stillFits || areNumbers(samples) || strings.EqualFold(from, to)):
		return wordings[0], nil
	case stillFits:
		return nil, ErrSampleData
	default:
		return nil, unclear
	}
}

// between returns up to two ways to read text as the anchors with something between each pair.
// The first anchor opens the text and the last closes it. Fixed words match in either case and
// have a sample between them; samples match exactly, and never as part of a word.
func between(text string, anchors []string, areFixed bool) (readings [][]string) {
	matches := func(at int, anchor string) bool {
		end := at + len(anchor)
		if areFixed {
			return end <= len(text) && strings.EqualFold(text[at:end], anchor)
		}
		return strings.HasPrefix(text[at:], anchor) && (anchor == "" || !splitsWord(text, at) && !splitsWord(text, end))
	}
	steps := 100_000
	var extend func(at int, gaps []string)
	extend = func(at int, gaps []string) {
		anchor, isLast := anchors[len(gaps)+1], len(gaps)+2 == len(anchors)
		for next := at; next <= len(text) && len(readings) < 2 && steps > 0; next++ {
			if steps--; areFixed && next == at || isLast && next+len(anchor) != len(text) || !matches(next, anchor) {
				continue
			}
			if more := append(slices.Clip(gaps), text[at:next]); isLast {
				readings = append(readings, more)
			} else {
				extend(next+len(anchor), more)
			}
		}
	}
	if matches(0, anchors[0]) {
		extend(len(anchors[0]), nil)
	}
	return readings
}

// splitsWord reports whether an offset lies inside a number, or a word of a script that has case.
func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	hasCase := func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }
	return unicode.IsDigit(before) && unicode.IsDigit(after) || hasCase(before) && hasCase(after)
}

func areNumbers(samples []string) bool {
	return !slices.ContainsFunc(samples, func(sample string) bool { return strings.ContainsFunc(sample, unicode.IsLetter) })
}

func withoutNumbers(text string) string {
	return strings.Join(strings.FieldsFunc(" "+text+" ", unicode.IsDigit), "0")
}
