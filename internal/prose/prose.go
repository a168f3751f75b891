// Package prose spells counts and sums for people, and fits any text into a message.
package prose

import (
	"fmt"
	"strconv"
	"strings"
)

// Count spells a number of things, as in "1 node" and "1,200 nodes".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number spells a count with commas.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Dollars spells a cost to a tenth of a cent, as one call may cost less than a cent.
func Dollars(usd float64) string { return fmt.Sprintf("$%.3f", usd) }

// Clip cuts a text to a number of characters, of which the last is then an ellipsis.
func Clip(text string, most int) string {
	last := 0
	for i := range text {
		if most--; most < 0 {
			return strings.TrimRight(text[:last], " ") + "…"
		}
		last = i
	}
	return text
}

// Line puts a text on one line, with single spaces between its words.
func Line(text string) string { return strings.Join(strings.Fields(text), " ") }

// Unspaced takes all white space out of a text.
func Unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

// Squeezed is the same for texts that differ only in spacing and letter case, which a page's styles decide.
func Squeezed(text string) string { return strings.ToLower(Unspaced(text)) }
