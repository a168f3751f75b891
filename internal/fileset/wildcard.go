package fileset

import "strings"

// matchWildcards matches one name as git does. Unlike doublestar, git works on
// bytes, gives braces no meaning and knows classes such as [[:digit:]].
func matchWildcards(text, name string) bool {
	// Only the latest star ever needs to take more, which keeps this quadratic.
	var afterStar, unstarred string
	for name != "" {
		if rest, starred := strings.CutPrefix(text, "*"); starred {
			text, afterStar, unstarred = rest, rest, name
		} else if rest, ok := matchByte(text, name[0]); ok {
			text, name = rest, name[1:]
		} else if unstarred != "" {
			unstarred = unstarred[1:]
			text, name = afterStar, unstarred
		} else {
			return false
		}
	}
	return strings.TrimLeft(text, "*") == ""
}

// matchByte matches c against the first item of text and returns what follows.
func matchByte(text string, c byte) (rest string, ok bool) {
	switch {
	case text == "" || text == `\`:
		return "", false
	case text[0] == '?':
		return text[1:], true
	case text[0] == '[':
		return matchClass(text[1:], c)
	}
	literal, rest := cutLiteral(text)
	return rest, literal == c
}

// matchClass takes the text after "[". A class left open matches nothing.
func matchClass(text string, c byte) (rest string, ok bool) {
	negated := strings.HasPrefix(text, "!") || strings.HasPrefix(text, "^")
	if negated {
		text = text[1:]
	}
	for found := false; text != ""; {
		text, ok = matchClassItem(text, c)
		found = found || ok
		if rest, closed := strings.CutPrefix(text, "]"); closed {
			return rest, found != negated
		}
	}
	return "", false
}

// matchClassItem matches c against a named class, a range or a single byte.
func matchClassItem(text string, c byte) (rest string, ok bool) {
	if named, opened := strings.CutPrefix(text, "[:"); opened {
		if name, rest, closed := strings.Cut(named, ":]"); closed {
			return rest, inRanges(namedClasses[name], c)
		}
	}
	low, rest := cutLiteral(text)
	high := low
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
		high, rest = cutLiteral(rest[1:])
	}
	return rest, c == low || low < c && c <= high
}

func cutLiteral(text string) (literal byte, rest string) {
	if text[0] == '\\' && len(text) > 1 {
		text = text[1:]
	}
	return text[0], text[1:]
}

// namedClasses gives each POSIX class as pairs of first and last byte.
var namedClasses = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "\t\t  ", "cntrl": "\x00\x1f\x7f\x7f",
	"digit": "09", "graph": "!~", "lower": "az", "print": " ~",
	"punct": "!/:@[`{~", "space": "\t\r  ", "upper": "AZ", "xdigit": "09AFaf",
}

func inRanges(pairs string, c byte) bool {
	for ; pairs != ""; pairs = pairs[2:] {
		if pairs[0] <= c && c <= pairs[1] {
			return true
		}
	}
	return false
}
