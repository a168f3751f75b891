package style

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestQuotedTextStaysOneValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"a", " ", ";", "}", "*/", `\`, `"`, "'", ",", "\n", "</style>", "#{", "é"})).Draw(t, "text"), "")
		quoted := Quote(text, rapid.SampledFrom([]byte(`"'`)).Draw(t, "quote"))
		if !IsQuoted(quoted) || Unquote(quoted) != text || FirstItem(quoted+", serif") != quoted || strings.ContainsAny(quoted, "<\n") {
			t.Fatalf("%q is quoted as %s", text, quoted)
		}
	})
}

func TestIsQuoted(t *testing.T) {
	for text, want := range map[string]bool{`"a"`: true, `'a\''`: true, `"a", "b"`: false, `"a\"`: false, `"`: false, "a": false} {
		if IsQuoted(text) != want {
			t.Errorf("IsQuoted(%s) is not %v", text, want)
		}
	}
}
