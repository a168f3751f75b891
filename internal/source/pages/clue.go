package pages

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"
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
	// repeats is true for a phrase that the screen has more than once.
	repeats bool
	// holders are the live files that have it, and how surely, up to 1.
	holders map[string]float64
}

const (
	// longestPhrase keeps a paragraph findable after its end was reworded.
	longestPhrase = 6
	iconWeight    = 0.5
	nameWeight    = 1.0
	// mostProbes and mostRead bound the work in a project with thousands of live files.
	mostProbes = 160_000
	mostRead   = 96
)

// phrasesOf returns a clue for each distinct phrase and icon of a screen, the most telling first.
func phrasesOf(screen *element.Element) (clues []*clue) {
	seen := map[string]*clue{}
	add := func(text string, weight float64) {
		if c := seen[text]; c != nil {
			c.repeats = true
		} else if words := summary.Words([]byte(text)); len(words) > 0 {
			seen[text] = &clue{text: text, words: words[:min(len(words), longestPhrase)], weight: weight, holders: map[string]float64{}}
			clues = append(clues, seen[text])
		}
	}
	for e := range screen.All() {
		// Numbers and separators are where run-time values go.
		for phrase := range strings.FieldsFuncSeq(e.Props[element.Content].Text, func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("\n·•|", r) }) {
			if phrase = strings.TrimSpace(phrase); len(phrase) > 2 {
				add(phrase, float64(min(len(phrase), 30))/10)
			}
		}
		add(compact(e.Props[element.Icon].Text), iconWeight)
	}
	slices.SortStableFunc(clues, func(a, b *clue) int { return cmp.Compare(b.weight, a.weight) })
	return clues
}

// layerNames returns the [componentNames] of all the frames of a screen.
func layerNames(screen *element.Element) map[string]float64 {
	shares, seen := map[string]float64{}, map[string]bool{}
	for e := range screen.All() {
		if e.Kind == element.KindBox && !seen[e.Name] {
			seen[e.Name] = true
			for name, share := range componentNames(e.Name) {
				shares[name] = max(shares[name], share)
			}
		}
	}
	return shares
}

// nameClues returns a clue for each name that a live file has too, the fullest matches first.
func (x *Index) nameClues(shares map[string]float64) (clues []*clue) {
	for name, share := range shares {
		if files := x.named[name]; len(files) > 0 {
			c := &clue{text: name, weight: nameWeight * share, isName: true, holders: map[string]float64{}}
			for _, file := range files {
				c.holders[file] = 1
			}
			clues = append(clues, c)
		}
	}
	slices.SortFunc(clues, func(a, b *clue) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.text, b.text)) })
	return clues
}

// in reports whether the words of a text hold the clue's, in a row.
func (c *clue) in(words []summary.Word) bool { return inRow(c.words, words) }

func inRow(sought, words []summary.Word) bool {
	for i, word := range words {
		if word == sought[0] && slices.Equal(words[i:min(len(words), i+len(sought))], sought) {
			return true
		}
	}
	return false
}

// wording is a file's text, taken apart for searching.
type wording struct {
	text  []byte
	words []summary.Word
	// These are for a locale file and for a module of data, once they have been asked for.
	messages  []message
	constants []constant
}

func (x *Index) wording(file string) *wording {
	text, known := x.read(file), x.cache.wordings
	if known[file] == nil || !bytes.Equal(known[file].text, text) {
		if len(known) == mostWordings {
			clear(known)
		}
		known[file] = &wording{text: text, words: summary.Words(text)}
	}
	return known[file]
}

// suspect is a file whose summary admits some clues.
type suspect struct {
	file  string
	clues []*clue
}

// seek finds the holders of clues, and returns the language that has most of them.
func (x *Index) seek(clues []*clue) (locale string) {
	x.sieve.moveTo(x.files, x.searched)
	phrases := slices.DeleteFunc(slices.Clone(clues), func(c *clue) bool { return c.isName })
	suspects := x.suspects(phrases[:min(len(phrases), max(16, mostProbes/max(1, len(x.searched))))])
	locale = x.seekInLocales(phrases, suspects)
	for _, s := range suspects {
		if !x.locales[s.file] || len(x.messages(s.file)) == 0 {
			x.confirm(s)
		}
	}
	for _, c := range clues {
		c.weight /= math.Sqrt(float64(max(1, len(c.holders))))
	}
	return locale
}

// suspects returns the files that admit most of the phrases, the likeliest first.
func (x *Index) suspects(phrases []*clue) (suspects []suspect) {
	weights := make([]float64, len(x.searched))
	for _, c := range phrases {
		for _, i := range x.sieve.sift(c.words) {
			weights[i] += c.weight
		}
	}
	var best []int
	for i, weight := range weights {
		if weight == 0 || len(best) == mostRead && weight <= weights[best[mostRead-1]] || isGlobalSheet(x.searched[i]) {
			continue
		}
		at := sort.Search(len(best), func(at int) bool { return weights[best[at]] < weight })
		best = slices.Insert(best[:min(len(best), mostRead-1)], at, i)
	}
	for _, i := range best {
		absent := func(c *clue) bool { return !x.sieve.vocabularies[i].MayHold(c.words) }
		suspects = append(suspects, suspect{x.searched[i], slices.DeleteFunc(slices.Clone(phrases), absent)})
	}
	return suspects
}

func (x *Index) confirm(s suspect) {
	// A word or two in another case or spacing is more often an identifier than a label.
	const inexact = 0.4
	w := x.wording(s.file)
	for _, c := range s.clues {
		switch {
		case !c.in(w.words):
		case len(c.words) > 2:
			for _, taker := range x.takersOf(c, s.file) {
				c.holders[taker] = 1
			}
		case bytes.Contains(w.text, []byte(c.text)):
			c.holders[s.file] = 1
		default:
			c.holders[s.file] = max(c.holders[s.file], inexact)
		}
	}
}
