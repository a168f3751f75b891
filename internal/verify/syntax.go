package verify

import (
	"bytes"
	"path"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/fault"
	"s2c/internal/jsontree"
	"s2c/internal/source/css"
	"s2c/internal/source/markup"
	"s2c/internal/source/script"
	"s2c/internal/source/tokens"
)

// Parses returns the first syntax error of a source file, of any kind that s2c reads.
func Parses(file string, text []byte) error {
	if err := fault.Guard(func() error { return parse(file, text) }); err != nil {
		return edit.InFile(file, err)
	}
	return nil
}

// Readable is the part of [Parses] that is quick enough for every file: its encoding and size.
func Readable(file string, text []byte) error {
	switch {
	case tokens.IsStylesheet(file) && bytes.IndexByte(text, 0) >= 0, (markup.Handles(file) || isJSON(file)) && !edit.IsText(text):
		return edit.ErrNotText
	case markup.IsScript(file) && len(text) > script.Largest:
		return edit.SizeError(script.Largest)
	}
	return nil
}

func isJSON(file string) bool { return strings.EqualFold(path.Ext(file), ".json") }

func parse(file string, text []byte) error {
	err := edit.EnsureText(text)
	switch {
	case tokens.IsStylesheet(file):
		if bytes.Contains(text, []byte("<<<<<<< ")) || bytes.IndexByte(text, 0) >= 0 {
			break
		}
		_, err = css.Parse(text, edit.Span{End: len(text)}) // a comment in Latin-1 does no harm
	case err != nil:
	case isJSON(file):
		_, err = jsontree.Parse(text)
	case markup.Handles(file):
		err = markup.Check(file, text)
	}
	return err
}

// Syntax checks that every file written parses.
func Syntax(writes []edit.Write) Check {
	var findings []string
	for _, write := range writes {
		if write.Removes {
			continue
		}
		if err := Parses(write.Path, write.After); err != nil {
			findings = append(findings, err.Error())
		}
	}
	return checkOf("syntax", findings)
}
