package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"
)

// BOM is the mark that some editors put before UTF-8 text.
const BOM = "\uFEFF"

// SyntaxError is a fault at one place in a file.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// FaultAt returns a [SyntaxError] for an offset in text.
func FaultAt(text []byte, offset int, message string) error {
	return &SyntaxError{Line(text, offset), message}
}

// InFile puts a file's name, and the line where there is one, before an error.
func InFile(path string, err error) error {
	if fault, ok := errors.AsType[*SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %s", path, fault.Line, fault.Message)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Op == "read" {
		err = failed.Err // it would name the file again
	}
	return fmt.Errorf("%s: %w", path, err)
}

// ErrNotText is the fault of a file whose bytes cannot be spliced as UTF-8.
var ErrNotText = errors.New("is not UTF-8 text (binary, encrypted or in another encoding); save it as UTF-8")

// IsText reports whether bytes are UTF-8 text.
func IsText(text []byte) bool { return bytes.IndexByte(text, 0) < 0 && utf8.Valid(text) }

// EnsureText returns an error unless text is UTF-8 and free of git's conflict markers.
func EnsureText(text []byte) error {
	if !IsText(text) {
		return ErrNotText
	}
	marker := []byte("\n<<<<<<< ")
	if at := bytes.Index(text, marker); at >= 0 || bytes.HasPrefix(text, marker[1:]) {
		return FaultAt(text, at+1, "has git conflict markers; resolve them")
	}
	return nil
}

// Plain returns text with no BOM, and with LF line ends.
func Plain(text []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(text), BOM), "\r\n", "\n")
}

// Line returns the number of the line that holds an offset, from 1.
func Line(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}

// Newline returns the line ending that text uses.
func Newline(text []byte) string {
	if at := bytes.IndexByte(text, '\n'); at > 0 && text[at-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// LineStart returns the offset at which the line that holds an offset begins.
func LineStart(text []byte, offset int) int {
	start := bytes.LastIndexByte(text[:offset], '\n') + 1
	if start == 0 && bytes.HasPrefix(text[:offset], []byte(BOM)) {
		return len(BOM)
	}
	return start
}

// LineEnd returns the offset of the line ending that follows an offset.
func LineEnd(text []byte, offset int) int {
	if at := bytes.IndexAny(text[offset:], "\r\n"); at >= 0 {
		return offset + at
	}
	return len(text)
}

// Indent returns the white space that opens the line that holds an offset.
func Indent(text []byte, offset int) string {
	line := text[LineStart(text, offset):]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// OpensLine reports whether only white space precedes an offset on its line.
func OpensLine(text []byte, offset int) bool {
	return len(bytes.TrimSpace(text[LineStart(text, offset):offset])) == 0
}

// Break returns what separates an item at an offset from the one before it: a new,
// indented line if it has a line of its own, or else inline.
func Break(text []byte, offset int, inline string) string {
	if OpensLine(text, offset) {
		return Newline(text) + Indent(text, offset)
	}
	return inline
}

// Remove returns a splice that deletes a span, with its lines if it has them to itself.
func Remove(text []byte, span Span) Splice {
	end := LineEnd(text, span.End)
	if OpensLine(text, span.Start) && len(bytes.TrimSpace(text[span.End:end])) == 0 {
		span = Span{LineStart(text, span.Start), min(len(text), end+len(Newline(text)))}
	}
	return Splice{Span: span}
}
