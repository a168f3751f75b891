package fileset

import (
	"strings"
	"testing"
)

// FuzzIgnoresStayFew wants no more rules alive in a folder than the file has segments.
func FuzzIgnoresStayFew(f *testing.F) {
	f.Add("!a/**/[[:digit:]-z]?\\ \r\n*.log/", "a/b/1x ")
	f.Add(strings.Repeat("**/", 30)+"z", strings.Repeat("a/", 30))
	f.Add(strings.Repeat("**/a/", 30)+"z", strings.Repeat("a/", 60))
	f.Fuzz(func(t *testing.T, text, path string) {
		rules, segments := parseIgnores(text), 0
		for _, r := range rules {
			segments += len(r.pattern)
		}
		for name := range strings.SplitSeq(path, "/") {
			if rules.hideFile(name) && !rules.hideFolder(name) && !strings.Contains(text, "!") {
				t.Fatalf("%q is hidden only as a file", name)
			}
			if rules = rules.inside(name); len(rules) > segments {
				t.Fatalf("%d rules are alive", len(rules))
			}
		}
	})
}
