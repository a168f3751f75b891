package style

import "strings"

// word is a part of a longer text.
type word struct {
	text  string
	start int
}

func splitWords(text string) []word { return splitAt(text, " \t\r\n") }

// splitAt cuts text at the separators that lie outside brackets and quotes, and drops empty parts.
func splitAt(text, separators string) (words []word) {
	var quote byte
	depth, start := 0, 0
	cut := func(end int) {
		if end > start {
			words = append(words, word{text[start:end], start})
		}
		start = end + 1
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			cut(i)
		}
	}
	cut(len(text))
	return words
}

// Split cuts text at the separators that lie outside brackets and quotes, and trims the parts.
func Split(text, separators string) (parts []string) {
	for _, w := range splitAt(text, separators) {
		parts = append(parts, strings.TrimSpace(w.text))
	}
	return parts
}

// splitCall reads `name(a, b)`. The name is "" for anything but one call with arguments.
func splitCall(text string) (function string, arguments []string) {
	function, rest, _ := strings.Cut(text, "(")
	if rest, ok := strings.CutSuffix(rest, ")"); ok && IsName(function) && len(splitAt(text, " ,")) == 1 {
		if arguments = Split(rest, ","); len(arguments) > 0 {
			return strings.ToLower(function), arguments
		}
	}
	return "", nil
}
