package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
)

// document is a configuration file that is known to be well-formed.
type document struct {
	path string
	text []byte
	root hujson.Value
}

func readDocument(path string) (*document, error) {
	data, err := edit.ReadSettings(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &Error{File: path, Problem: "there is no such file", Fix: "check the path, or run `s2c init`"}
	}
	if err != nil {
		return nil, &Error{
			File:    path,
			Problem: fmt.Sprintf("cannot read it (%v)", errors.Unwrap(err)),
			Fix:     "name a configuration file that you may read",
		}
	}
	return parseDocument(path, data)
}

func parseDocument(path string, data []byte) (*document, error) {
	doc := &document{path: path}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, doc.errorAt(0, "the file is binary, or UTF-16 with no byte order mark", "save it as UTF-8")
	}

	doc.text = bytes.TrimRight(data, " \t\r\n")
	if len(doc.text) == 0 {
		return nil, doc.errorAt(0, "the file is empty", "delete it and run `s2c init`")
	}

	if at := jsontree.TooDeep(doc.text); at >= 0 {
		return nil, doc.errorAt(at, "the file is nested too deeply", "delete it and run `s2c init`")
	}

	// hujson refuses a last comment with no line end.
	var err error
	if doc.root, err = hujson.Parse(append(doc.text, '\n')); err != nil {
		return nil, doc.syntaxError(err)
	}
	return doc, nil
}

// syntaxError rewords an error of hujson. That quotes a malformed value in full,
// and the value may be an API key.
func (d *document) syntaxError(err error) *Error {
	var line, column int
	_, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column)
	if scanErr != nil || errors.Is(err, io.ErrUnexpectedEOF) {
		return d.errorAt(len(d.text), "the file ends too early", "close every string, comment, [ and {")
	}
	offset := d.lineStart(line) + column - 1

	reason := errors.Unwrap(err).Error()
	switch {
	case strings.HasPrefix(reason, `invalid literal: "`):
		return d.errorAt(offset, "this string is malformed", `close it on the same line, and write a backslash as \\`)
	case strings.HasPrefix(reason, "invalid literal"):
		return d.errorAt(offset, "this is not JSON", "put keys and text in double quotes")
	default:
		return d.errorAt(offset, reason, "check the commas, brackets and double quotes here")
	}
}

func (d *document) lineStart(line int) int {
	offset := 0
	for range line - 1 {
		offset += bytes.IndexByte(d.text[offset:], '\n') + 1
	}
	return offset
}

// errorAt places a fault at a byte offset. Columns count characters, as editors do.
func (d *document) errorAt(offset int, problem, fix string) *Error {
	before := d.text[:min(offset, len(d.text))]
	return &Error{
		File:    d.path,
		Line:    1 + bytes.Count(before, []byte("\n")),
		Column:  1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]),
		Problem: problem,
		Fix:     fix,
	}
}
