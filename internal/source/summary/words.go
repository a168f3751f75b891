package summary

import (
	"unicode"
	"unicode/utf8"
)

// Word is the hash of a run of letters and digits, whatever its case. In scripts that are
// written without spaces, each character is a word.
type Word uint64

// Words returns the words of a text, in order.
func Words(text []byte) (words []Word) {
	scan(text, func(word Word, _, _ int) { words = append(words, word) })
	return words
}

const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
	// firstUnspaced is where the Chinese, Japanese and Korean blocks begin.
	firstUnspaced = 0x2E80
)

// scan visits each word with its span.
func scan(text []byte, visit func(word Word, start, end int)) {
	for at := 0; at < len(text); {
		start, hash, gap := at, Word(fnvOffset), 0
		for at < len(text) {
			c := text[at]
			if c|0x20-'a' < 26 || c-'0' < 10 {
				hash, at = (hash^Word(c|0x20))*fnvPrime, at+1
				continue
			}
			if c < utf8.RuneSelf {
				gap = 1
				break
			}
			r, size := utf8.DecodeRune(text[at:])
			if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) {
				gap = size
				break
			}
			alone := r >= firstUnspaced || unicode.Is(unicode.Thai, r)
			if !alone || at == start {
				hash, at = (hash^Word(unicode.ToLower(r)))*fnvPrime, at+size
			}
			if alone {
				break
			}
		}
		if at > start {
			visit(hash, start, at)
		}
		at += gap
	}
}
