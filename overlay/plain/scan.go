package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A word is a run of characters, a punctuation mark, or what stood between quotes.
type word struct {
	text   string
	quoted bool
}

const punctuation = ",;.!:="

var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}

// scan cuts a comment into words. It fails on a quote that is left open.
func scan(comment string) (words []word, ok bool) {
	for rest := comment; ; {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		if rest == "" {
			return words, utf8.ValidString(comment)
		}
		first, size := utf8.DecodeRuneInString(rest)
		if closing, isQuote := closingQuotes[first]; isQuote {
			var text string
			if text, rest, ok = cutQuoted(rest[size:], string(closing)); !ok {
				return nil, false
			}
			words = append(words, word{text, true})
			continue
		}
		end := max(size, wordEnd(rest))
		words, rest = append(words, word{text: rest[:end]}), rest[end:]
	}
}

// cutQuoted ends at the first closing quote that also ends a word, which an apostrophe does not.
func cutQuoted(text, closing string) (quoted, rest string, ok bool) {
	for i := range text {
		if rest, ok := strings.CutPrefix(text[i:], closing); ok && endsWord(rest) {
			return text[:i], rest, true
		}
	}
	return "", "", false
}

// wordEnd keeps 1.5rem and rgb(0, 0, 0) whole.
func wordEnd(text string) int {
	inParentheses := false
	for i, r := range text {
		inParentheses = r == '(' || inParentheses && r != ')'
		if !inParentheses && endsWord(text[i:]) {
			return i
		}
	}
	return len(text)
}

func endsWord(rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	decimalPoint := next == '.' && len(rest) > 1 && '0' <= rest[1] && rest[1] <= '9'
	return rest == "" || unicode.IsSpace(next) || strings.ContainsRune(punctuation, next) && !decimalPoint
}
