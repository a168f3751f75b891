package codemod

import (
	"strings"

	"s2c/internal/element"
	"s2c/internal/prose"
)

// RunWithin narrows a change to a sentence that inline tags split, as a link does, to the one run
// that holds all the words that differ. It returns that run's old and new words, or a nil run.
func RunWithin(sentence *element.Element, from, to string) (run *element.Element, runFrom, runTo string) {
	from, to = prose.Line(from), prose.Line(to)
	head, tail := sharedEnds(from, to)
	end := 0
	for e := range sentence.All() {
		if e.Kind != element.KindText {
			continue
		}
		words := prose.Line(e.Get(element.Content).Text)
		start := len(from) - len(strings.TrimLeft(from[end:], " "))
		if end = start + len(words); !strings.HasPrefix(from[start:], words) {
			return nil, "", ""
		}
		if after := len(from) - end; start <= head && after <= tail {
			if run != nil { // words added between two runs could go in either
				return nil, "", ""
			}
			run, runFrom, runTo = e, words, to[start:len(to)-after]
		}
	}
	if end < len(from) || strings.TrimSpace(runTo) == "" {
		return nil, "", ""
	}
	return run, runFrom, runTo
}
