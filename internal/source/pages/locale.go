package pages

import (
	"bytes"
	"slices"
	"strings"

	"s2c/internal/jsontree"
	"s2c/internal/source/render"
	"s2c/internal/source/script"
	"s2c/internal/source/summary"
)

// message is one string of a locale file.
type message struct {
	// key is the dotted path to it within its language.
	language, key string
	words         []summary.Word
}

// says reports whether a message has a clue. A short label within a long message is chance.
func (m message) says(c *clue) bool {
	return (len(c.words) >= longestPhrase || len(m.words) <= 2*len(c.words)+1) && c.in(m.words)
}

func (x *Index) messages(file string) []message {
	w := x.wording(file)
	if w.messages == nil {
		w.messages = x.readMessages(file)
	}
	return w.messages
}

func (x *Index) readMessages(file string) (messages []message) {
	language := render.LocaleOf(file)
	if isScript(file) {
		for _, program := range x.module(file).scripts {
			messages = appendScriptMessages(messages, program, message{language: language})
		}
	} else if tree, err := jsontree.Parse(x.read(file)); err == nil {
		messages = appendJSONMessages(nil, tree.Root, message{language: language})
	}
	return slices.DeleteFunc(messages, func(m message) bool { return m.language == "" })
}

// under goes one key deeper. In a file of several languages, a key names the language first.
func (m message) under(key string) message {
	if m.language == "" && render.IsLanguage(key) {
		return message{language: key}
	}
	m.key = strings.Trim(m.key+"."+key, ".")
	return m
}

func appendJSONMessages(messages []message, node *jsontree.Node, at message) []message {
	if node.IsString() {
		at.words = summary.Words([]byte(node.String()))
		return append(messages, at)
	}
	for _, child := range node.Children() {
		messages = appendJSONMessages(messages, child, at.under(child.Key))
	}
	return messages
}

func appendScriptMessages(messages []message, node *script.Node, at message) []message {
	if text, ok := node.Literal(); ok && at.key != "" && node.Field != "key" {
		at.words = summary.Words([]byte(text))
		return append(messages, at)
	}
	if name, ok := node.Key(); ok {
		at = at.under(name)
	} else if name := node.Get("name").Text(); at.language == "" && node.Is("variable_declarator") && render.IsLanguage(name) {
		at = at.under(name)
	}
	for _, child := range node.Children {
		messages = appendScriptMessages(messages, child, at)
	}
	return messages
}

// seekInLocales credits each clue to the files that use its key in the screen's language, which it returns.
func (x *Index) seekInLocales(clues []*clue, suspects []suspect) (language string) {
	keys := map[string]map[*clue][]string{} // by language
	for _, s := range suspects {
		if !x.locales[s.file] {
			continue
		}
		for _, m := range x.messages(s.file) {
			for _, c := range s.clues {
				if !m.says(c) {
					continue
				}
				if keys[m.language] == nil {
					keys[m.language] = map[*clue][]string{}
				}
				keys[m.language][c] = append(keys[m.language][c], m.key)
			}
		}
	}
	weights := map[string]float64{}
	for language, said := range keys {
		for _, c := range clues { // in order, so that equal sums are equal
			if said[c] != nil {
				weights[language] += c.weight
			}
		}
	}
	language = x.likeliestLanguage(weights)
	for c, said := range keys[language] {
		for _, key := range said {
			if _, known := x.keyUsers[key]; !known {
				x.keyUsers[key] = x.usersOf(key)
			}
			for _, user := range x.keyUsers[key] {
				c.holders[user] = 1
			}
		}
	}
	return language
}

// usersOf returns the files that spell a key, or else those that spell its end and mention the rest, as a namespace.
func (x *Index) usersOf(key string) []string {
	words, last := summary.Words([]byte(key)), key[strings.LastIndexByte(key, '.')+1:]
	var whole, partial []string
	for _, i := range x.sieve.sift(words) {
		file := x.searched[i]
		if len(words) == 0 || len(whole)+len(partial) == mostRead || x.locales[file] {
			continue
		}
		if text := x.read(file); spellsKey(text, key) {
			whole = append(whole, file)
		} else if spellsKey(text, last) {
			partial = append(partial, file)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return partial
}

// spellsKey reports whether a key stands in text after a quote, a dot or a namespace's colon.
func spellsKey(text []byte, key string) bool {
	return countName(text, "\"'`.:", key) > 0
}

// countName counts where a whole name follows one of the given characters.
func countName(text []byte, after, name string) (count int) {
	for from := 0; ; {
		at := bytes.Index(text[from:], []byte(name))
		if at < 0 {
			return count
		}
		start := from + at
		from = start + len(name)
		if start > 0 && strings.IndexByte(after, text[start-1]) >= 0 && (from == len(text) || compact(string(text[from])) == "") {
			count++
		}
	}
}
