package script

import (
	"slices"
	"strings"
	"testing"

	"s2c/internal/edit"
)

func expression(code string) *Node {
	return Parse("a.tsx", []byte(code), edit.Span{End: len(code)}).First().First()
}

func TestOperator(t *testing.T) {
	for code, want := range map[string]string{
		"!a":                      "!",
		"typeof a":                "typeof",
		"a&&b":                    "&&",
		"a /* || */ ?? // ||\n b": "??",
	} {
		if got := expression(code).Operator(); got != want {
			t.Errorf("the operator of %q is %q, want %q", code, got, want)
		}
	}
}

func TestTypedTemplateTag(t *testing.T) {
	call := expression("Box = styled.div<{ a: Array<string> }>`gap: 0`").Get("right")
	if tag, template := call.Get("function").Text(), call.Get("arguments").Text(); tag != "styled.div" || template != "`gap: 0`" {
		t.Errorf("the tag is %q and the template %q", tag, template)
	}
}

func TestMentioningLeavesOutOnlyTheNodesThatLackAWord(t *testing.T) {
	code := []byte("let a = [], ab = 1 // a\nfunction f(b) { a.push(`${ab}a`); return <A a={b}>aaa</A> }\nf(2)")
	program := Parse("a.tsx", code, edit.Span{End: len(code)})
	for top := range program.All() {
		for _, word := range []string{"a", "ab", "aa", "a.push", "f", "b) {", "none"} {
			want := slices.DeleteFunc(slices.Collect(top.All()), func(n *Node) bool { return !strings.Contains(n.Text(), word) })
			if got := slices.Collect(top.Mentioning(word)); !slices.Equal(got, want) {
				t.Errorf("%q in %q: got %d nodes, want %d", word, top.Text(), len(got), len(want))
			}
		}
	}
}
