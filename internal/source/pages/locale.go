package pages

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"s2c/internal/jsontree"
	"s2c/internal/source/script"
	"s2c/internal/source/summary"
)

// message is one string of a locale file.
type message struct {
	// key is the dotted path to it.
	key   string
	words []summary.Word
}

func (x *Index) messages(file string) []message {
	w := x.wording(file)
	if w.messages == nil {
		w.messages = x.readMessages(file)
	}
	return w.messages
}

func (x *Index) readMessages(file string) (messages []message) {
	if isScript(file) {
		for _, program := range x.module(file).scripts {
			messages = appendScriptMessages(messages, program, "")
		}
	} else if tree, err := jsontree.Parse(x.read(file)); err == nil {
		messages = appendJSONMessages(nil, tree.Root, "")
	}
	return messages
}

func joinKeys(outer, inner string) string { return strings.Trim(outer+"."+inner, ".") }

func appendJSONMessages(messages []message, node *jsontree.Node, key string) []message {
	if node.IsString() {
		return append(messages, message{key, summary.Words([]byte(node.String()))})
	}
	for _, child := range node.Children() {
		messages = appendJSONMessages(messages, child, joinKeys(key, child.Key))
	}
	return messages
}

func appendScriptMessages(messages []message, node *script.Node, key string) []message {
	if text, ok := node.Literal(); ok && key != "" && node.Field != "key" {
		return append(messages, message{key, summary.Words([]byte(text))})
	}
	if name, ok := node.Key(); ok {
		key = joinKeys(key, name)
	}
	for _, child := range node.Children {
		messages = appendScriptMessages(messages, child, key)
	}
	return messages
}

// seekInLocales credits each clue to the files that use its key, in the language that holds most clues.
// It returns a file of that language.
func (x *Index) seekInLocales(suspects []suspect) (file string) {
	best, weights := "", map[string]float64{}
	for _, s := range suspects {
		if locale := x.locales[s.file]; locale != "" {
			words := x.wording(s.file).words
			for _, c := range s.clues {
				if c.in(words) {
					weights[locale] += c.weight
				}
			}
		}
	}
	for _, locale := range slices.Sorted(maps.Keys(weights)) {
		if weights[locale] > weights[best] {
			best = locale
		}
	}
	for _, s := range suspects {
		if best != "" && x.locales[s.file] == best {
			file = cmp.Or(file, s.file)
			x.creditUsers(s)
		}
	}
	return file
}

func (x *Index) creditUsers(locale suspect) {
	for _, m := range x.messages(locale.file) {
		for _, c := range locale.clues {
			// A short label within a long message is chance.
			if len(c.words) < longestPhrase && len(m.words) > 2*len(c.words)+1 || !c.in(m.words) {
				continue
			}
			if _, known := x.keyUsers[m.key]; !known {
				x.keyUsers[m.key] = x.usersOf(m.key)
			}
			for _, user := range x.keyUsers[m.key] {
				c.holders[user] = 1
			}
		}
	}
}

// usersOf returns the files that spell a key, or else those that spell its end and mention the rest, as a namespace.
func (x *Index) usersOf(key string) []string {
	words, last := summary.Words([]byte(key)), key[strings.LastIndexByte(key, '.')+1:]
	var whole, partial []string
	for i, file := range x.searched {
		if len(words) == 0 || len(whole)+len(partial) == mostRead || !x.summaries[i].Vocabulary().MayHold(words) || x.locales[file] != "" {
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
