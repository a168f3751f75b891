// Package summary condenses a file, without parsing it, to what a search needs: the
// modules that it imports and a Bloom filter of its words. Start at [Of].
package summary

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"s2c/internal/lazy"
)

// Summary is a byte of flags, the imports with a line feed after each, a zero byte, and the filter.
type Summary []byte

// Flag is one fact about a file.
type Flag byte

// The flags.
const (
	// Tokens is for the caller to set on a file that may declare design tokens.
	Tokens Flag = 1 << iota
	// Markup is set when the file seems to hold a tag.
	Markup
	// Mounts is set when it seems to start an application.
	Mounts
	// Routes is set when it seems to list routes.
	Routes
	// Default is set when it seems to have a default export.
	Default
)

// TagMark goes before the name of a component that a Vue template uses, since it may need no import.
const TagMark = "<"

// LayoutMark goes before the name of the layout that a Nuxt page chooses, which is "false" for none.
const LayoutMark = ">"

// Extension returns a file's extension in lower case.
func Extension(file string) string { return strings.ToLower(path.Ext(file)) }

// Of summarizes a file.
func Of(file string, text []byte, flags Flag) Summary {
	s := summarizer{text: text, extension: Extension(file), flags: flags}
	words := newFilter(len(text))
	scan(text, func(word Word, start, end int) {
		words.add(word)
		s.note(start, end)
	})
	if s.hasMarkup() {
		s.flags |= Markup
	}
	if s.hasPaths && s.hasPages {
		s.flags |= Routes
	}
	head := []byte{byte(s.flags)}
	for _, name := range s.imports {
		head = append(append(head, name...), '\n')
	}
	return slices.Concat(head, []byte{0}, []byte(words.folded()))
}

type summarizer struct {
	text      []byte
	extension string
	flags     Flag
	imports   []string
	// hasPaths and hasPages are true once an object has had such a key.
	hasPaths, hasPages bool
}

const (
	longestImport = 200
	mostImports   = 2000
)

func (s *summarizer) hasMarkup() bool {
	has := func(part string) bool { return bytes.Contains(s.text, []byte(part)) }
	switch s.extension {
	case ".tsx", ".jsx", ".vue", ".svelte", ".astro", ".html":
		return has("</") || has("/>")
	case ".js": // JSX, as opposed to HTML in a string
		return (has("</") || has("/>")) && (s.flags&(Default|Mounts) != 0 || has(" className=") || slices.Contains(s.imports, "react"))
	default:
		return false
	}
}

var layoutChoice = lazy.Regexp(`(?s)^\(.{0,1000}?\blayout:\s*["']?([\w-]+)`)

func (s *summarizer) note(start, end int) {
	rest := s.text[end:]
	switch string(s.text[start:end]) {
	case "from", "import", "require":
		s.noteImport(bytes.TrimLeft(rest, "( \t\r\n"))
	case "default":
		if before := bytes.TrimRight(s.text[:start], " {"); bytes.HasSuffix(before, []byte("export")) || bytes.HasSuffix(before, []byte(" as")) {
			s.flags |= Default
		}
	case "src":
		if value, ok := bytes.CutPrefix(rest, []byte("=")); ok && s.extension == ".html" {
			s.noteImport(value)
		}
	case "definePageMeta":
		if choice := layoutChoice().FindSubmatch(rest); choice != nil {
			s.add(LayoutMark + string(choice[1]))
		}
	case "createRoot", "hydrateRoot", "createApp", "createSSRApp", "ReactDOM", "createInertiaApp":
		s.flags |= Mounts
	case "Route":
		if start > 0 && s.text[start-1] == '<' {
			s.flags |= Routes
		}
	case "path":
		s.hasPaths = s.hasPaths || bytes.HasPrefix(rest, []byte(":"))
	case "element", "component", "Component", "lazy":
		s.hasPages = s.hasPages || bytes.HasPrefix(rest, []byte(":"))
	}
	if s.extension == ".vue" && start > 0 && s.text[start-1] == '<' {
		tag := s.text[start : end+max(0, bytes.IndexAny(rest, " \t\r\n/>"))]
		if tag[0] < 'a' || bytes.IndexByte(tag, '-') >= 0 {
			s.add(TagMark + string(tag))
		}
	}
}

func (s *summarizer) noteImport(rest []byte) {
	if len(rest) == 0 || rest[0] != '"' && rest[0] != '\'' {
		return
	}
	if name, _, closed := bytes.Cut(rest[1:min(len(rest), longestImport)], rest[:1]); closed {
		s.add(string(name))
	}
}

func (s *summarizer) add(name string) {
	if name != "" && len(s.imports) < mostImports && !strings.ContainsAny(name, "\x00\r\n") && !slices.Contains(s.imports, name) {
		s.imports = append(s.imports, name)
	}
}

// Is reports whether a flag is set.
func (s Summary) Is(flag Flag) bool { return len(s) > 0 && Flag(s[0])&flag != 0 }

// Outline returns the part of the summary that says how the file is tied to others.
func (s Summary) Outline() []byte {
	if len(s) == 0 {
		return nil
	}
	return s[:1+max(0, bytes.IndexByte(s[1:], 0))]
}

// Imports returns the specifiers of the modules that the file imports or re-exports.
func (s Summary) Imports() []string {
	if len(s) == 0 {
		return nil
	}
	return strings.FieldsFunc(string(s.Outline()[1:]), func(r rune) bool { return r == '\n' })
}

// Vocabulary is the set of a file's words. It may claim a word that the file lacks, never the reverse.
type Vocabulary struct{ filter filter }

// Vocabulary returns the file's words.
func (s Summary) Vocabulary() Vocabulary {
	return Vocabulary{filter(s[min(len(s), len(s.Outline())+1):])}
}

// MayHold reports whether the file may hold all the words.
func (v Vocabulary) MayHold(words []Word) bool {
	for _, word := range words {
		if len(v.filter) == 0 || !v.filter.has(word) {
			return false
		}
	}
	return true
}
