package style

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Quote spells text as a CSS string, which also holds inside a <style> element.
func Quote(text string, quote byte) string {
	var out strings.Builder
	out.WriteByte(quote)
	for i, r := range text {
		switch {
		case r == rune(quote) || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsControl(r) || r == '<' || r == '{' && strings.HasSuffix(text[:i], "#"): // #{ interpolates in SCSS
			fmt.Fprintf(&out, `\%x `, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte(quote)
	return out.String()
}

// Unquote returns the text of a CSS string.
func Unquote(quoted string) string {
	var out strings.Builder
	for rest := quoted[1 : len(quoted)-1]; rest != ""; {
		plain, escaped, _ := strings.Cut(rest, `\`)
		out.WriteString(plain)
		digits := min(6, len(escaped)-len(strings.TrimLeft(escaped, "0123456789abcdefABCDEF")))
		if code, err := strconv.ParseInt(escaped[:digits], 16, 32); err == nil {
			out.WriteRune(rune(code))
			rest = strings.TrimPrefix(escaped[digits:], " ")
		} else {
			out.WriteString(escaped[:min(1, len(escaped))])
			rest = escaped[min(1, len(escaped)):]
		}
	}
	return out.String()
}

// FirstItem returns the first item of a comma-separated value, such as the face in a font stack.
func FirstItem(list string) string {
	switch items := splitAt(list, ","); {
	case len(items) == 0 || items[0].start > 0:
		return ""
	case items[0].text == list:
		return list
	default:
		return strings.TrimSpace(items[0].text)
	}
}

// IsQuoted reports whether text is one CSS string.
func IsQuoted(text string) bool {
	if len(text) < 2 || text[0] != '"' && text[0] != '\'' || text[len(text)-1] != text[0] {
		return false
	}
	inner := strings.NewReplacer(`\\`, "", `\`+text[:1], "").Replace(text[1 : len(text)-1])
	escapes := len(text) - 1 - len(strings.TrimRight(text[:len(text)-1], `\`))
	return escapes%2 == 0 && !strings.Contains(inner, text[:1])
}

// IsWords reports whether text is only identifiers, which CSS takes without quotes.
func IsWords(text string) bool {
	for word := range strings.SplitSeq(text, " ") {
		if !IsName(word) || unicode.IsDigit(rune(word[0])) {
			return false
		}
	}
	return true
}

// IsName reports whether text can be part of a CSS identifier without escapes.
func IsName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// IsGenericFamily reports whether a font name is one of CSS's keywords, which must not be quoted.
func IsGenericFamily(name string) bool {
	switch name {
	case "serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "-apple-system":
		return true
	default:
		return strings.HasPrefix(name, "ui-")
	}
}
