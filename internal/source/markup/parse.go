package markup

import (
	"path"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/source/script"
)

func syntaxOf(file string) (syntax Syntax, ok bool) {
	switch strings.ToLower(path.Ext(file)) {
	case ".tsx", ".jsx", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs":
		return JSX, true
	case ".vue":
		return Vue, true
	case ".svelte":
		return Svelte, true
	case ".astro":
		return Astro, true
	case ".html", ".htm":
		return HTML, true
	default:
		return 0, false
	}
}

// Handles reports whether a file is a script or a template, going by its name.
func Handles(path string) bool {
	_, ok := syntaxOf(path)
	return ok
}

// IsScript reports whether all of a file is a script, going by its name.
func IsScript(path string) bool {
	syntax, ok := syntaxOf(path)
	return ok && syntax == JSX
}

// Parse reads a script or a template. It fails only where it cannot go on, as at a tag that
// never ends; [Check] is the judge of whether a file is valid. earlier are versions of it to reuse work from.
func Parse(path string, text []byte, earlier ...*File) (*File, error) {
	s := scan(path, text)
	if s.isStuck {
		return nil, s.fault
	}
	for _, block := range s.blocks {
		if block.isShared {
			program := block.parse(text, earlier)
			s.Scripts = append(s.Scripts, program)
			s.readJSX(program)
		} else {
			s.Isolated = append(s.Isolated, block.Span)
		}
	}
	s.parseExpressions()
	return s.File, nil
}

// Check returns the first syntax error in a file, as an [edit.SyntaxError].
func Check(path string, text []byte) error {
	s := scan(path, text)
	if s.fault != nil {
		return s.fault
	}
	for _, block := range s.blocks {
		err := script.Check(block.name, text, block.Span)
		// Front matter is the body of a function. This fault is only reported when there is no other.
		if err != nil && (s.Syntax != Astro || !strings.Contains(err.Error(), "Top-level return")) {
			return err
		}
	}
	return s.checkExpressions()
}

// block is a whole program inside a file.
type block struct {
	edit.Span
	// name tells the parser its language.
	name string
	// isShared is true when the file's markup sees what the block declares.
	isShared bool
}

func (b block) parse(text []byte, earlier []*File) *script.Node {
	for _, version := range earlier {
		if version != nil && version.Syntax == JSX {
			if program := version.Scripts[0].Retyped(text); program != nil {
				return program
			}
		}
	}
	return script.Parse(b.name, text, b.Span)
}

func scan(path string, text []byte) *scanner {
	syntax, _ := syntaxOf(path)
	s := &scanner{File: &File{Path: path, Text: text, Syntax: syntax}}
	s.embedded, s.holders = map[*script.Node]*Node{}, map[*script.Node]*Node{}
	if syntax == JSX {
		s.blocks = []block{{edit.Span{End: len(text)}, path, true}}
	} else {
		s.document()
	}
	for _, block := range s.blocks {
		if block.End-block.Start > script.Largest {
			s.fail(block.Start, "this script %v", edit.SizeError(script.Largest))
		}
	}
	return s
}
