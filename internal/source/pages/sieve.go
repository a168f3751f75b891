package pages

import (
	"bytes"
	"slices"

	"s2c/internal/source/summary"
)

// sieve remembers which of a graph's searched files may hold each phrase. From one version
// of the project to the next, it tests only the files that differ and the phrases that are new.
type sieve struct {
	position
	summaries    []summary.Summary
	vocabularies []summary.Vocabulary
	// passed holds sorted indexes of files.
	passed map[phrase][]int
}

// phrase is the first words of a text, filled up with zeros.
type phrase [longestPhrase]summary.Word

func (p phrase) isIn(vocabulary summary.Vocabulary) bool {
	if end := slices.Index(p[:], 0); end >= 0 {
		return vocabulary.MayHold(p[:end])
	}
	return vocabulary.MayHold(p[:])
}

func (s *sieve) moveTo(files Files, searched []string) {
	const mostPhrases = 4000
	differing, isNear := s.advance(files)
	if !isNear {
		s.summaries, s.vocabularies = make([]summary.Summary, len(searched)), make([]summary.Vocabulary, len(searched))
		differing = searched
	}
	if !isNear || len(s.passed) > mostPhrases {
		s.passed = map[phrase][]int{}
	}
	for _, file := range differing {
		if i, ok := slices.BinarySearch(searched, file); ok {
			s.set(i, files.Summary(file))
		}
	}
}

func (s *sieve) set(i int, of summary.Summary) {
	if bytes.Equal(s.summaries[i], of) {
		return
	}
	s.summaries[i], s.vocabularies[i] = of, of.Vocabulary()
	for p, passed := range s.passed {
		switch at, held := slices.BinarySearch(passed, i); {
		case held == p.isIn(s.vocabularies[i]):
		case held:
			s.passed[p] = slices.Delete(passed, at, at+1)
		default:
			s.passed[p] = slices.Insert(passed, at, i)
		}
	}
}

// sift returns the indexes of the files that may hold some words.
func (s *sieve) sift(words []summary.Word) []int {
	var p phrase
	copy(p[:], words)
	passed, known := s.passed[p]
	if !known {
		for i, vocabulary := range s.vocabularies {
			if vocabulary.MayHold(words[:min(len(words), len(p))]) {
				passed = append(passed, i)
			}
		}
		s.passed[p] = passed
	}
	return passed
}
