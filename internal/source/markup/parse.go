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

// Parse reads a script or a template. It tolerates faults in scripts: see [Check].
func Parse(path string, text []byte) (*File, error) {
	syntax, _ := syntaxOf(path)
	f := &File{Path: path, Text: text, Syntax: syntax, embedded: map[*script.Node]*Node{}}
	f.Scripts = []*script.Node{script.Parse(path, text, edit.Span{End: len(text)})}
	f.readJSX(f.Scripts[0])
	return f, nil
}

// Check returns the first syntax error in a file.
func Check(path string, text []byte) error {
	return script.Check(path, text, edit.Span{End: len(text)})
}
