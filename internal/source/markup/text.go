package markup

import (
	"html"
	"strings"
	"unicode/utf8"

	"s2c/internal/edit"
)

// Space is the white space that markup folds. A no-break space is not part of it.
const Space = " \t\r\n\f"

func isSpace(r rune) bool { return r < utf8.RuneSelf && strings.IndexByte(Space, byte(r)) >= 0 }

// textIn reads the text between two tags. JSX drops white space at an end if it holds a line break.
func (f *File) textIn(span edit.Span) *Node {
	raw := string(span.Of(f.Text))
	words := strings.Trim(raw, Space)
	edge := func(space string) string {
		if space == "" || f.Syntax == JSX && strings.ContainsAny(space, "\r\n") {
			return ""
		}
		return " "
	}
	if words == "" {
		return &Node{Kind: Text, Span: edit.Span{Start: span.Start, End: span.Start}, Text: edge(raw)}
	}
	before, after, _ := strings.Cut(raw, words)
	return &Node{
		Kind: Text,
		Span: edit.Span{Start: span.Start + len(before), End: span.End - len(after)},
		Text: edge(before) + Decode(strings.Join(strings.FieldsFunc(words, isSpace), " ")) + edge(after),
	}
}

// verbatim reads text whose white space counts, as in an attribute.
func (f *File) verbatim(span edit.Span) *Node {
	return &Node{Kind: Text, Span: span, Text: Decode(strings.ReplaceAll(string(span.Of(f.Text)), "\r\n", "\n"))}
}

// Decode replaces the entities in text.
func Decode(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	var out strings.Builder
	for text != "" {
		meaning, size := Entity(text)
		if size == 0 {
			meaning, size = text[:1], 1
		}
		out.WriteString(meaning)
		text = text[size:]
	}
	return out.String()
}

// Entity returns the meaning and length of the entity that opens text; 0 if there is none.
func Entity(text string) (meaning string, size int) {
	const longest = 34
	if !strings.HasPrefix(text, "&") {
		return "", 0
	}
	name := text[:strings.IndexByte(text[:min(len(text), longest)], ';')+1]
	meaning = html.UnescapeString(name)
	// A longer result means that only a prefix was known, as in "&notes;".
	if meaning == name || strings.Count(name, "&") > 1 || utf8.RuneCountInString(meaning) > 2 {
		return "", 0
	}
	return meaning, len(name)
}
