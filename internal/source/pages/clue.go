package pages

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"s2c/internal/element"
	"s2c/internal/source/summary"
)

// clue is something on a screen that code may spell too: a phrase, an icon or a layer's name.
type clue struct {
	text   string
	words  []summary.Word
	weight float64
	// isName is true for a layer's name, which is sought among the names of files.
	isName bool
	// holders are the live files that have it, and how surely, up to 1.
	holders map[string]float64
}

const (
	// longestPhrase keeps a paragraph findable after its end was reworded.
	longestPhrase = 6
	iconWeight    = 0.5
	nameWeight    = 1.0
	// mostProbes and mostRead bound the work in a project with thousands of live files.
	mostProbes = 400_000
	mostRead   = 96
)

// cluesOf returns a screen's distinct clues, the most telling first.
func cluesOf(screen *element.Element) (clues []*clue) {
	seen := map[string]bool{}
	add := func(c clue, kind string) {
		if !seen[kind+c.text] && compact(c.text) != "" {
			seen[kind+c.text] = true
			c.words, c.holders = summary.Words([]byte(c.text)), map[string]float64{}
			c.words = c.words[:min(len(c.words), longestPhrase)]
			clues = append(clues, &c)
		}
	}
	for e := range screen.All() {
		// Numbers and separators are where run-time values go.
		for phrase := range strings.FieldsFuncSeq(e.Props[element.Content].Text, func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("\n·•|", r) }) {
			if phrase = strings.TrimSpace(phrase); len(phrase) > 2 {
				add(clue{text: phrase, weight: float64(min(len(phrase), 30)) / 10}, "text")
			}
		}
		add(clue{text: compact(e.Props[element.Icon].Text), weight: iconWeight}, "icon")
		if e.Kind == element.KindBox {
			for part := range strings.SplitSeq(e.Name, "/") {
				add(clue{text: compact(part), weight: nameWeight, isName: true}, "name")
			}
		}
	}
	slices.SortStableFunc(clues, func(a, b *clue) int { return cmp.Compare(b.weight, a.weight) })
	return clues
}

// in reports whether the words of a text hold the clue's, in a row.
func (c *clue) in(words []summary.Word) bool {
	for i, word := range words {
		if word == c.words[0] && slices.Equal(words[i:min(len(words), i+len(c.words))], c.words) {
			return true
		}
	}
	return false
}

// suspect is a file whose summary admits some clues.
type suspect struct {
	file   string
	clues  []*clue
	weight float64
}

// seek finds the holders of clues, and returns a locale file of the language that has most of them.
func (x *Index) seek(clues []*clue) (locale string) {
	var phrases []*clue
	for _, c := range clues {
		if !c.isName {
			phrases = append(phrases, c)
			continue
		}
		for _, file := range x.named[c.text] {
			c.holders[file] = 1
		}
	}
	suspects := x.suspects(phrases[:min(len(phrases), max(32, mostProbes/max(1, len(x.searched))))])
	locale = x.seekInLocales(suspects)
	for _, s := range suspects {
		if x.locales[s.file] == "" {
			s.confirm(x.read(s.file))
		}
	}
	for _, c := range clues {
		c.weight /= math.Sqrt(float64(max(1, len(c.holders))))
	}
	return locale
}

func (x *Index) suspects(phrases []*clue) (suspects []suspect) {
	for _, file := range x.searched {
		s := suspect{file: file.path}
		for _, c := range phrases {
			if file.vocabulary.MayHold(c.words) {
				s.clues, s.weight = append(s.clues, c), s.weight+c.weight
			}
		}
		if s.weight > 0 && !isGlobalSheet(s.file) {
			suspects = append(suspects, s)
		}
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(b.weight, a.weight) })
	return suspects[:min(len(suspects), mostRead)]
}

func (s suspect) confirm(text []byte) {
	// A word or two in another case or spacing is more often an identifier than a label.
	const inexact = 0.4
	words := summary.Words(text)
	for _, c := range s.clues {
		switch {
		case !c.in(words):
		case len(c.words) > 2 || bytes.Contains(text, []byte(c.text)):
			c.holders[s.file] = 1
		default:
			c.holders[s.file] = max(c.holders[s.file], inexact)
		}
	}
}
