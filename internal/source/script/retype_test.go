package script

import (
	"fmt"
	"strings"
	"testing"

	"s2c/internal/edit"
)

func spellTree(root *Node) string {
	var all strings.Builder
	for n := range root.All() {
		fmt.Fprintln(&all, n.Kind, n.Field, n.Span, len(n.Children), n.Text(), n.Parent.Text())
	}
	return all.String()
}

func TestRetypedAgreesWithParse(t *testing.T) {
	const code = "f('a', `b ${c}d`);\n<p id=\"e-1 f\">\n  Go on\n<i>g</i> h {j}k&amp;l</p>; // m"
	parse := func(text []byte) *Node { return Parse("a.tsx", text, edit.Span{End: len(text)}) }
	program, retyped := parse([]byte(code)), 0
	for at := range len(code) {
		for removed := range min(3, len(code)-at) {
			for _, typed := range []string{"", "x", " ", "é/[#0]", "//", "\n", "'", `"`, "<", "{", "${", "&", `\`} {
				text := []byte(code[:at] + typed + code[at+removed:])
				if got := program.Retyped(text); got != nil {
					if retyped++; spellTree(got) != spellTree(parse(text)) {
						t.Errorf("the tree of %q differs from a parse", text)
					}
				}
			}
		}
	}
	if retyped < 50 {
		t.Errorf("only %d edits were made without the parser", retyped)
	}
}
