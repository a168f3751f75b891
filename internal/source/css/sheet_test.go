package css

import (
	"strings"
	"testing"

	"s2c/internal/edit"
)

func outline(text string) string {
	sheet, err := Parse([]byte(text), edit.Span{End: len(text)})
	if err != nil {
		return err.Error()
	}
	var parts []string
	for rule := range sheet.All() {
		for _, d := range rule.Declarations {
			parts = append(parts, rule.Prelude+"|"+d.Name+"="+d.Value)
		}
	}
	return strings.Join(parts, " ")
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"a  /* b */ c{d:e}":                           "a c|d=e",
		"@import 'x'; @theme { --color-*: initial; }": "|@import='x' @theme|--color-*=initial",
		`a { b: url(data:x;y); c: "};" !important }`:  `a|b=url(data:x;y) a|c="};"`,
		"a { &:hover { @apply p-4 md:p-8; } b: c }":   "a|b=c &:hover|@apply=p-4 md:p-8",
		"a { // it's\n b: #{$c}; --d:; }":             "a|b=#{$c} a|--d=",
		"a { b: ${(p) => { return 1; }}; }":           "a|b=${(p) => { return 1; }}",
		"a {\n b { c: d }":                            "line 1: this block is never closed",
		"a {}\n}":                                     "line 2: this } closes nothing",
		strings.Repeat("a{", 1000):                    "line 1: blocks are nested too deeply: the limit is 200 levels",
	} {
		if got := outline(text); got != want {
			t.Errorf("%.60q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParseLeavesItsInputAlone(f *testing.F) {
	f.Add("\uFEFF:root { --a: b } // c")
	f.Fuzz(func(t *testing.T, text string) {
		input := []byte(text + "!")
		if _, _ = Parse(input, edit.Span{End: len(text)}); string(input) != text+"!" {
			t.Errorf("the input became %q", input)
		}
	})
}
