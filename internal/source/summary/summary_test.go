package summary

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestImports(t *testing.T) {
	for file, c := range map[string]struct{ text, want string }{
		"a.tsx":  {"\uFEFFimport A from './a'\r\nimport \"b.css\"\nexport * from '@/c'\nlazy(() => import(\n'./d'))\nArray.from(x)", "./a b.css @/c ./d"},
		"a.vue":  {`<template><div><UserCard/><user-name id="x" /></div></template>`, "<UserCard <user-name"},
		"a.html": {`<script type="module" src="/src/main.ts"></script>`, "/src/main.ts"},
	} {
		if got := strings.Join(Of(file, []byte(c.text), 0).Imports(), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", file, got, c.want)
		}
	}
}

func TestWordsIgnoreCaseAndPunctuation(t *testing.T) {
	for a, b := range map[string]string{"Größe, ÉTÉ!": "größe été", "设置page": "设 置 page", "a_b-c": "A B C"} {
		if !slices.Equal(Words([]byte(a)), Words([]byte(b))) {
			t.Errorf("%q and %q differ", a, b)
		}
	}
}

func TestVocabularyNeverMissesAWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.SliceOf(rapid.Byte()), rapid.Map(rapid.String(), func(s string) []byte { return []byte(s) })).Draw(t, "text")
		if !Of("a.vue", text, Tokens).Vocabulary().MayHold(Words(text)) {
			t.Fatal("a word is missing")
		}
	})
}

func TestVocabularyIsSmallAndSeldomWrong(t *testing.T) {
	var text []byte
	for i := range 600 {
		text = fmt.Appendf(text, "w%d ", i%150)
	}
	s, wrong := Of("a.ts", text, 0), 0
	for i := range 1000 {
		if s.Vocabulary().MayHold(Words(fmt.Append(nil, "x", i))) {
			wrong++
		}
	}
	if len(s) > 140 || wrong > 100 {
		t.Errorf("%d bytes claim %d of 1000 absent words", len(s), wrong)
	}
}

func BenchmarkOf(b *testing.B) {
	text := []byte(strings.Repeat("      <p className=\"text-sm text-muted\">{entry.label} and more words</p>\n", 42))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Of("a.tsx", text, 0)
	}
}
