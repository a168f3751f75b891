package verify

import (
	"bytes"
	"path"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/jsontree"
	"s2c/internal/source/css"
	"s2c/internal/source/markup"
	"s2c/internal/source/tokens"
)

// Parses returns the first syntax error of a source file, of any kind that s2c reads.
func Parses(file string, text []byte) error {
	err := edit.EnsureText(text)
	switch {
	case tokens.IsStylesheet(file):
		if bytes.Contains(text, []byte("<<<<<<< ")) || bytes.IndexByte(text, 0) >= 0 {
			break
		}
		_, err = css.Parse(text, edit.Span{End: len(text)}) // a comment in Latin-1 does no harm
	case err != nil:
	case strings.EqualFold(path.Ext(file), ".json"):
		_, err = jsontree.Parse(text)
	case markup.Handles(file):
		err = markup.Check(file, text)
	}
	if err != nil {
		return edit.InFile(file, err)
	}
	return nil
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
