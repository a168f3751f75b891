package script

import (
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
