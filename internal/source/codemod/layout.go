package codemod

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
)

func hull(a, b edit.Span) edit.Span {
	return edit.Span{Start: min(a.Start, b.Start), End: max(a.End, b.End)}
}

// addItem puts an item into a comma-separated list, beside another.
func addItem(f *markup.File, beside *script.Node, item string, before bool) edit.Splice {
	separator := "," + edit.Break(f.Text, beside.Start, " ")
	if before {
		return edit.Insert(beside.Start, item+separator)
	}
	// A comment at the end of the line stays with its item.
	if end := edit.LineEnd(f.Text, beside.End); bytes.HasPrefix(f.Text[beside.End:end], []byte(", //")) && edit.OpensLine(f.Text, beside.Start) {
		return edit.Insert(end, separator[1:]+item+",")
	}
	return edit.Insert(beside.End, separator+item)
}

// removeItems takes the items that goes picks out of a comma-separated list, with their commas.
func removeItems(f *markup.File, list *script.Node, goes func(*script.Node) bool) (splices []edit.Splice) {
	items := list.Children
	kept := len(items) // from here on all items go
	for kept > 0 && goes(items[kept-1]) {
		kept--
	}
	if kept == 0 {
		return []edit.Splice{{Span: edit.Span{Start: list.Start + 1, End: list.End - 1}}}
	}
	for i, item := range items {
		if !goes(item) {
			continue
		}
		span := item.Span
		hasComma := bytes.HasPrefix(f.Text[item.End:], []byte(","))
		if hasComma {
			span.End++
		}
		switch lines := edit.Remove(f.Text, span); {
		case hasComma && lines.Span != span:
			splices = append(splices, lines)
		case i < kept:
			splices = append(splices, edit.Splice{Span: edit.Span{Start: item.Start, End: items[i+1].Start}})
		default:
			tail := edit.Span{Start: items[kept-1].End, End: items[len(items)-1].End}
			return append(slices.DeleteFunc(splices, func(s edit.Splice) bool { return tail.Holds(s.Span) }), edit.Splice{Span: tail})
		}
	}
	return splices
}

// removeMarkup deletes a span with its lines, and one of the blank lines or spaces that would then meet.
func removeMarkup(f *markup.File, span edit.Span) edit.Splice {
	text, splice := f.Text, edit.Remove(f.Text, span)
	if splice.Span == span {
		before, after := bytes.TrimRight(text[:span.Start], " \t"), bytes.TrimLeft(text[span.End:], " \t")
		switch {
		case edit.OpensLine(text, span.Start) || len(before) < span.Start && len(after) < len(text)-span.End:
			splice.End = len(text) - len(after)
		case edit.LineEnd(text, span.End) == span.End:
			splice.Start = len(before)
		}
		return splice
	}
	if splice.Start == 0 {
		return splice
	}
	above, below := edit.LineStart(text, splice.Start-1), edit.LineEnd(text, splice.End)
	isBlank := func(start, end int) bool { return len(bytes.TrimSpace(text[start:end])) == 0 }
	if isBlank(above, splice.Start) && (isBlank(splice.End, below) || len(edit.Indent(text, splice.End)) < len(edit.Indent(text, span.Start))) {
		splice.Start = above
	}
	return splice
}

// removeAttr deletes an attribute and the white space before it.
func removeAttr(f *markup.File, attr edit.Span) edit.Splice {
	return edit.Splice{Span: edit.Span{Start: len(bytes.TrimRight(f.Text[:attr.Start], markup.Space)), End: attr.End}}
}

// reindented moves all lines but the first from one indentation to another. Text in which
// white space may count is left as it is.
func reindented(text, from, to string) string {
	hasLongTemplate := false
	for i, part := range strings.Split(text, "`") {
		hasLongTemplate = hasLongTemplate || i%2 == 1 && strings.Contains(part, "\n")
	}
	if hasLongTemplate || strings.Contains(text, "<pre") || strings.Contains(text, "<textarea") {
		return text
	}
	lines := slices.Collect(strings.Lines(text))
	for i, line := range lines {
		if rest, ok := strings.CutPrefix(line, from); ok && i > 0 && strings.TrimSpace(line) != "" {
			lines[i] = to + rest
		}
	}
	return strings.Join(lines, "")
}

// indentStep returns one level of a file's indentation.
func indentStep(f *markup.File) string {
	for line := range bytes.Lines(f.Text) {
		if indent := edit.Indent(line, 0); indent != "" && indent != " " && len(bytes.TrimSpace(line)) > 0 {
			return indent
		}
	}
	return "  "
}
