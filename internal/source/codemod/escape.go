package codemod

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/jsontree"
	"s2c/internal/source/markup"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
)

// respell returns the splice that makes a piece read as text.
func respell(trace *render.Trace, piece render.Piece, text string) (splice edit.Splice, err error) {
	if piece.IsHTML {
		text = strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(text)
	}
	if piece.Message {
		if text, err = inMessage(trace.File, text); err != nil {
			return splice, err
		}
	}
	switch f := fileOf(trace, piece.Path); {
	case piece.Quoting == render.InJSON:
		quoted := jsontree.Quote(text)
		return edit.Replace(piece.Span, string(quoted[1:len(quoted)-1])), nil
	case piece.Quoting == render.InScript && piece.Quote != 0:
		return edit.Replace(piece.Span, inScript(f, piece, text)), nil
	case piece.Quoting == render.InScript && isNumber(text):
		return edit.Replace(piece.Span, text), nil
	case piece.Quoting == render.InAttribute && f != nil:
		return respellAttribute(f, piece, text), nil
	case piece.Quoting == render.InMarkup && f != nil:
		return respellMarkup(f, piece, text), nil
	default:
		return splice, element.Refuse("the code works %q out for %s; change it where it is made", piece.Text, where(trace.File, trace.Markup.Start))
	}
}

func isNumber(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == "" && (text[0] != '0' || text == "0")
}

// inScript escapes for a string literal. In a Vue template that lies in an attribute or in
// {{ }}, which Vue cuts out and decodes before it reads any script.
func inScript(f *markup.File, piece render.Piece, text string) string {
	text = script.Escape(text, piece.Quote)
	if f == nil || f.Syntax != markup.Vue || !f.Template.Holds(piece.Span) {
		return text
	}
	outer := `"`
	if piece.Quote == '"' {
		outer = "'"
	}
	var out strings.Builder
	for i, r := range text {
		if string(r) == outer || r == '}' || opensEntity(text[i:]) {
			fmt.Fprintf(&out, `\x%02x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// respellMarkup leaves the words that stay as they are written, with their entities and line breaks.
func respellMarkup(f *markup.File, piece render.Piece, text string) edit.Splice {
	old, words := strings.Trim(piece.Text, " "), strings.Trim(text, " ")
	// A space at an end lies outside the span. It is rewritten if it comes or goes, or is all that there was.
	rewrites := func(has func(text, space string) bool) bool {
		return has(piece.Text, " ") != has(text, " ") || old == "" && has(piece.Text, " ")
	}
	span, left, right := piece.Span, rewrites(strings.HasPrefix), rewrites(strings.HasSuffix)
	if left {
		span.Start = len(bytes.TrimRight(f.Text[:span.Start], markup.Space))
	} else {
		text = strings.TrimLeft(text, " ")
	}
	if right {
		span.End = len(f.Text) - len(bytes.TrimLeft(f.Text[span.End:], markup.Space))
	} else {
		text = strings.TrimRight(text, " ")
	}
	if offsets := sourceOffsets(piece.Of(f.Text)); !left && !right && len(offsets) == len(old)+1 && !needsExactSpace(words) {
		head, tail := sharedEnds(old, words)
		span, text = edit.Span{Start: piece.Start + offsets[head], End: piece.Start + offsets[len(old)-tail]}, words[head:len(words)-tail]
	}
	return edit.Replace(span, inMarkup(f, text))
}

// sourceOffsets returns, for each byte that markup text reads as and for its end, where it is written.
func sourceOffsets(source []byte) (offsets []int) {
	raw := string(source)
	for at := 0; at < len(raw); {
		meaning, size := markup.Entity(raw[at:])
		if size == 0 {
			rest := strings.TrimLeft(raw[at:], markup.Space)
			if strings.HasPrefix(rest, "<br") {
				rest = strings.TrimLeft(rest[strings.IndexByte(rest, '>')+1:], markup.Space)
			}
			meaning, size = " ", max(1, len(raw[at:])-len(rest))
		}
		offsets = append(offsets, slices.Repeat([]int{at}, len(meaning))...)
		at += size
	}
	return append(offsets, len(raw))
}

func needsExactSpace(text string) bool {
	return strings.Contains(text, "  ") || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' })
}

// inMarkup escapes text that stands between tags.
func inMarkup(f *markup.File, text string) string {
	if line, rest, ok := strings.Cut(text, "\n"); ok {
		return inMarkup(f, line) + lineBreak(f) + inMarkup(f, rest)
	}
	specials := "<"
	switch {
	case f.Syntax == markup.JSX && needsExactSpace(text): // JSX would fold even an entity
		return "{" + script.Quote(text, '"') + "}"
	case f.Syntax == markup.JSX:
		specials += ">{}"
		if bytes.Contains(f.Text, []byte("&apos;")) || bytes.Contains(f.Text, []byte("&quot;")) {
			specials += `'"` // the project's linter asks for it
		}
	case f.Syntax == markup.Vue:
		if strings.Contains(text+"{", "{{") {
			specials += "{"
		}
	case f.Syntax != markup.HTML:
		specials += "{}"
	}
	return withEntities(text, specials)
}

func withEntities(text, specials string) string {
	isSpecial := func(r rune) bool { return strings.ContainsRune(specials, r) || unicode.IsControl(r) }
	var out strings.Builder
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[i+1:])
		// Spaces in a row would fold, and the script grammar rejects && in JSX.
		isDoubled := (r == ' ' || r == '&') && strings.HasSuffix(text[:i], string(r)) || r == '&' && (next == '&' || isSpecial(next))
		switch named := strings.IndexRune(`&<>"'`, r); {
		case !isSpecial(r) && !isDoubled && !opensEntity(text[i:]):
			out.WriteRune(r)
		case named >= 0:
			out.WriteString([]string{"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"}[named])
		default:
			fmt.Fprintf(&out, "&#%d;", r)
		}
	}
	return out.String()
}

// opensEntity also knows the entities that HTML accepts without a semicolon.
func opensEntity(text string) bool {
	if !strings.HasPrefix(text, "&") {
		return false
	}
	name, _, _ := strings.Cut(text[1:], "&")
	return html.UnescapeString("&"+name) != "&"+name
}

func respellAttribute(f *markup.File, piece render.Piece, text string) edit.Splice {
	if f.Syntax == markup.Svelte && piece.Quote != 0 { // the piece may be only part of the value
		return edit.Replace(piece.Span, withEntities(text, "{}"+string(piece.Quote)))
	}
	if piece.Quote == 0 {
		return edit.Replace(piece.Span, attributeValue(f, text, '"'))
	}
	return edit.Replace(edit.Span{Start: piece.Start - 1, End: piece.End + 1}, attributeValue(f, text, piece.Quote))
}

// attributeValue spells what follows the = of an attribute.
func attributeValue(f *markup.File, text string, quote byte) string {
	specials := string(quote)
	if f.Syntax == markup.Svelte {
		specials += "{}"
	}
	escaped := withEntities(text, specials)
	// The script grammar takes <!-- or --> in a JSX attribute for a comment.
	if (escaped != text || strings.Contains(text, "<!--") || strings.Contains(text, "-->")) && (f.Syntax == markup.JSX || f.Syntax == markup.Astro) {
		return "{" + script.Quote(text, quote) + "}" // Astro hands a prop on with its entities undecoded
	}
	return string(quote) + escaped + string(quote)
}

// inMessage escapes text for the library that reads a locale message, known by the file that shows it.
func inMessage(user *markup.File, text string) (string, error) {
	imports := func(library string) bool { return bytes.Contains(user.Text, []byte(library)) }
	var out strings.Builder
	switch {
	case user.Syntax == markup.Vue:
		for i, r := range text {
			if strings.ContainsRune("{}@|", r) || strings.HasPrefix(text[i:], "${") {
				fmt.Fprintf(&out, "{'%c'}", r)
			} else {
				out.WriteRune(r)
			}
		}
	case imports("-intl") || imports("svelte-i18n"):
		return inICU(text), nil
	case strings.Contains(text, "{{") || strings.Contains(text, "$t(") || strings.ContainsAny(text, "{}") && !imports("i18next"):
		return "", element.Refuse("%q would be read as a placeholder in a locale message; write it there by hand", text)
	default:
		return text, nil
	}
	return out.String(), nil
}

// inICU quotes from the first special character to the last. Apostrophes are then doubled.
func inICU(text string) string {
	first, last := strings.IndexAny(text, "{}<"), strings.LastIndexAny(text, "{}<")+1
	doubled := func(part string) string { return strings.ReplaceAll(part, "'", "''") }
	switch {
	case first >= 0:
		rest := strings.TrimLeft(text[last:], "'")
		return doubled(text[:first]) + "'" + doubled(text[first:len(text)-len(rest)]) + "'" + doubled(rest)
	case strings.Contains(text+"'", "''"):
		return doubled(text)
	default:
		return text
	}
}
