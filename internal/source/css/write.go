package css

import (
	"bytes"

	"s2c/internal/edit"
)

// Add returns the splices that put a declaration last in the rule, laid out like the others.
func (r *Rule) Add(text []byte, name, value string) []edit.Splice {
	if len(r.Declarations) > 0 {
		return r.Declarations[len(r.Declarations)-1].AddAfter(text, name, value)
	}
	separator := " "
	if bytes.Contains(r.Body.Of(text), []byte("\n")) {
		separator = edit.Newline(text) + edit.Indent(text, r.Body.Start) + "  "
	}
	return []edit.Splice{edit.Insert(r.Body.Start, separator+name+": "+value+";")}
}

// AddAfter returns the splices that put a declaration after d, laid out like it.
func (d *Declaration) AddAfter(text []byte, name, value string) (splices []edit.Splice) {
	colon, inline := ": ", " "
	if text[d.ValueSpan.Start-1] == ':' {
		colon, inline = ":", ""
	}
	if text[d.End-1] != ';' {
		splices = append(splices, edit.Insert(d.End, ";"))
	}
	return append(splices, edit.Insert(d.withComment(text).End, edit.Break(text, d.Start, inline)+name+colon+value+";"))
}

// Remove returns the splice that deletes the declaration, with a comment that trails it.
func (d *Declaration) Remove(text []byte) edit.Splice { return edit.Remove(text, d.withComment(text)) }

func (d *Declaration) withComment(text []byte) edit.Span {
	end := edit.LineEnd(text, d.End)
	rest := bytes.TrimSpace(text[d.End:end])
	closed := bytes.HasPrefix(rest, []byte("/*")) && bytes.Index(rest, []byte("*/")) == len(rest)-2
	if edit.OpensLine(text, d.Start) && (closed || bytes.HasPrefix(rest, []byte("//"))) {
		return edit.Span{Start: d.Start, End: end}
	}
	return d.Span
}
