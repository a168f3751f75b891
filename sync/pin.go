package sync

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"s2c/internal/element"
	"s2c/internal/link"
	"s2c/internal/source"
	"s2c/state"
)

// PinFile holds the links that people have forced or forbidden. It is meant to be committed.
const PinFile = "s2c.links.json"

// Pin is an entry of [PinFile].
type Pin struct {
	Mapping string `json:"mapping"`
	link.Pin
	// Text is what the line said, by which it is found again when lines move.
	Text string `json:"text,omitempty"`
}

func (j *job) readPins() error {
	pins, _, err := j.loadPins()
	j.pins = slices.DeleteFunc(pins, func(pin Pin) bool { return pin.Mapping != j.ID })
	var sum state.Hash
	if len(j.pins) > 0 {
		sum = state.Sum(fmt.Append(nil, j.pins))
	}
	if sum != j.next.Pins {
		j.next.Pins, j.next.Screens, j.next.Counted = sum, nil, false
	}
	return err
}

// pinsFor returns the pins of a screen's nodes, at the lines where a version of the code has them.
func (j *job) pinsFor(screen *element.Element, code *source.Code) (pins []link.Pin) {
	if len(j.pins)+len(j.next.Learned) == 0 {
		return nil
	}
	nodes := element.Index([]*element.Element{screen})
	for _, pin := range j.pins {
		if nodes[pin.Node] == nil {
			continue
		}
		if pin.Text != "" {
			text, _ := code.Read(pin.File)
			if pin.Line = findLine(text, pin.Text, pin.Line); pin.Line == 0 {
				pin.Pin = link.Pin{Node: pin.Node, Forbid: true} // a pin that has lost its line must not point at another
			}
		}
		pins = append(pins, pin.Pin)
	}
	return append(pins, j.learnedPins(nodes, code)...)
}

// findLine returns the line that is most like wanted, and of equals the nearest to where it was; 0 if none is much like it.
func findLine(text []byte, wanted string, near int) (best int) {
	words := func(line string) []string {
		return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n<>=\"'", r) })
	}
	want, number, likeness := words(wanted), 0, 0.6
	for line := range bytes.Lines(text) {
		number++
		have := words(string(line))
		total := len(have) + len(want)
		shared := len(slices.DeleteFunc(have, func(word string) bool { return !slices.Contains(want, word) }))
		score := min(1, 2*float64(shared)/float64(max(1, total)))
		if score > likeness || score == likeness && (best == 0 || max(number-near, near-number) < max(best-near, near-best)) {
			best, likeness = number, score
		}
	}
	return best
}
