package jsontree

import "bytes"

// Deepest is how far objects and arrays may nest. It is jsontext's limit.
const Deepest = 10_000

// TooDeep returns the offset at which JSON with comments nests past [Deepest], or -1.
// Ask before calling hujson, which has no limit and would overflow the stack.
func TooDeep(text []byte) int {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch rest := text[at:]; rest[0] {
		case '[', '{':
			if depth++; depth > Deepest {
				return at
			}
		case ']', '}':
			depth = max(0, depth-1)
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '/':
			at += commentLength(rest) - 1
		}
	}
	return -1
}

// commentLength takes text that opens with a slash, and returns 1 if that opens no comment.
func commentLength(text []byte) int {
	for _, marks := range [][2]string{{"//", "\n"}, {"/*", "*/"}} {
		if body, ok := bytes.CutPrefix(text, []byte(marks[0])); ok {
			_, after, _ := bytes.Cut(body, []byte(marks[1]))
			return len(text) - len(after)
		}
	}
	return 1
}
