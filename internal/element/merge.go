package element

import (
	"regexp"
	"slices"
	"strings"
)

// Merge joins two changes to one value where they touch different parts of it: other sides of a
// padding, or words that lie apart.
func Merge(base, a, b Value) (Value, bool) {
	switch {
	case !base.Known() || !a.Known() || !b.Known() || a.Ref != "" || b.Ref != "":
		return Value{}, false
	case base.Type == TypeText && a.Type == TypeText && b.Type == TypeText:
		return mergeWords(base.Text, a.Text, b.Text)
	case a.Type != TypeSides || b.Type != TypeSides:
		return Value{}, false
	}
	was, merged := base.Sides(), a.Sides()
	for i, side := range b.Sides() {
		if merged[i] == was[i] {
			merged[i] = side
		} else if side != was[i] && side != merged[i] {
			return Value{}, false
		}
	}
	return Sides(merged), true
}

var wordOrSpace = regexp.MustCompile(`\s+|\S+`)

func mergeWords(base, a, b string) (Value, bool) {
	words := wordOrSpace.FindAllString(base, -1)
	first, second := rewording(words, a), rewording(words, b)
	if first.start > second.start {
		first, second = second, first
	}
	// With no whole word between them, the two may be ways to say one thing.
	if first.end >= second.start || strings.TrimSpace(strings.Join(words[first.end:second.start], "")) == "" {
		return Value{}, false
	}
	return Text(strings.Join(slices.Concat(words[:first.start], first.words, words[first.end:second.start], second.words, words[second.end:]), "")), true
}

// stretch replaces the words from start to end.
type stretch struct {
	start, end int
	words      []string
}

func rewording(old []string, text string) stretch {
	s := stretch{end: len(old), words: wordOrSpace.FindAllString(text, -1)}
	for s.start < s.end && len(s.words) > 0 && old[s.start] == s.words[0] {
		s.start, s.words = s.start+1, s.words[1:]
	}
	for s.start < s.end && len(s.words) > 0 && old[s.end-1] == s.words[len(s.words)-1] {
		s.end, s.words = s.end-1, s.words[:len(s.words)-1]
	}
	return s
}
