package script

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Literal returns the value of a string, or of a template string with no substitution.
func (n *Node) Literal() (string, bool) {
	if !n.Is("string", "template_string") || n.End-n.Start < 2 {
		return "", false
	}
	for _, part := range n.Children {
		if part.Is("template_substitution") {
			return "", false
		}
	}
	return Unescape(n.Text()[1 : n.End-n.Start-1]), true
}

// Key returns the name of an object's pair, unless it is computed.
func (n *Node) Key() (string, bool) {
	key := n.Get("key")
	if key.Is("property_identifier", "number") {
		return key.Text(), true
	}
	return key.Literal()
}

// Unescape returns the text that the inside of a string literal stands for.
func Unescape(inside string) string {
	if !strings.Contains(inside, `\`) {
		return inside
	}
	var units []uint16 // so that two escaped surrogates make one character
	for inside != "" {
		plain, escaped, _ := strings.Cut(inside, `\`)
		units = append(units, utf16.Encode([]rune(plain))...)
		var r rune
		if r, inside = readEscape(escaped); r > 0xFFFF {
			units = utf16.AppendRune(units, r)
		} else if r >= 0 {
			units = append(units, uint16(r))
		}
	}
	return string(utf16.Decode(units))
}

// readEscape reads what follows a backslash. The rune is -1 where it stands for nothing.
func readEscape(text string) (r rune, rest string) {
	var digits string
	switch {
	case text == "" || text[0] == '\n' || text[0] == '\r':
		return -1, strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n")
	case strings.HasPrefix(text, "u{"):
		digits, rest, _ = strings.Cut(text[2:], "}")
	case text[0] == 'u' && len(text) >= 5:
		digits, rest = text[1:5], text[5:]
	case text[0] == 'x' && len(text) >= 3:
		digits, rest = text[1:3], text[3:]
	case strings.IndexByte("ntrbfv0", text[0]) >= 0:
		return rune("\n\t\r\b\f\v\x00"[strings.IndexByte("ntrbfv0", text[0])]), text[1:]
	case text[0] == '\\':
		return '\\', text[1:]
	}
	if code, err := strconv.ParseInt(digits, 16, 32); err == nil {
		return rune(code), rest
	}
	return -1, text
}

// Escape returns text as the inside of a literal in the given quotes. It is safe in a <script> element too.
func Escape(text string, quote byte) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == rune(quote), r == '\\', r == '$' && quote == '`' && strings.HasPrefix(text[i:], "${"),
			r == '/' && strings.HasSuffix(text[:i], "<") && strings.HasPrefix(strings.ToLower(text[i:]), "/script"):
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Quote returns text as a literal in the given quotes.
func Quote(text string, quote byte) string {
	return string(quote) + Escape(text, quote) + string(quote)
}
