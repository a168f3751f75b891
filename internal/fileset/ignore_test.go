package fileset

import (
	"errors"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var ignoreSubjects = []string{
	"a.log", "b.log", "keep.log", "a.txt", "1.txt", "].txt", "-.txt", "é.txt", "#a", "!a", "a b", "a ", "*", "{a,b}", "[id]",
	"build/a.txt", "build/keep.log", "build/deep/a.txt", "src/build", "src/a.log", "src/a.txt", "src/x/y/a.txt",
	"(group)/a.txt", "src/(group)/a.txt", "src/[id]/a.txt", "src/i/a.txt",
}

func TestIgnoresAgreeWithGit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("some of the names are not allowed on Windows")
	}
	cases := []struct{ exclude, top, nested string }{
		{top: "*.log\n!keep.log"},
		{top: "\uFEFF*.log\r\nbuild/\r\n"},
		{top: "# a.txt\n\n#a\n   \n/\n!\n"},
		{top: "build"}, {top: "build/"}, {top: "/build"}, {top: "/a.txt"}, {top: "src/a.txt"},
		{top: "build/\n!build/keep.log"}, {top: "build/*\n!build/keep.log"}, {top: "build/**\n!*.log"},
		{top: "**/a.txt"}, {top: "src/**/a.txt"}, {top: "src/**/"}, {top: "src/*/a.txt"}, {top: "**"},
		{top: "**.log"}, {top: "src/***/a.txt"}, {top: "**/x/**/a.*"}, {top: "*a*t*"},
		{top: "*\n!*/\n!*.txt"}, {top: "/*\n!/src"},
		{top: "[!a].log"}, {top: "[^a].log"}, {top: "[0-9a].txt"}, {top: "[]].txt"}, {top: "[a-].txt"},
		{top: `[\]].txt`}, {top: "[!]].txt"}, {top: "[[:digit:][:punct:]].txt"}, {top: "[a.txt"},
		{top: "?.txt"}, {top: "??.txt"},
		{top: `\#a`}, {top: `\!a`}, {top: `\*`}, {top: `a\ `}, {top: `a\  `}, {top: "a b  "}, {top: `a.txt\`},
		{top: "(group)/"}, {top: "{a,b}\n*.{log,txt}"}, {top: "[id]"}, {top: `\[id\]`},
		{top: "*.log", nested: "!a.log\n/a.txt"}, {top: "src/", nested: "!a.txt"}, {nested: "x/y"},
		{exclude: "*.log\n/src/x", top: "!b.log"},
	}
	tr := newTree(t, ignoreSubjects...)
	tr.git("init")
	for _, c := range cases {
		tr.write(".git/info/exclude", c.exclude)
		tr.write(".gitignore", c.top)
		tr.write("src/.gitignore", c.nested)
		ignored := tr.ignoredByGit(ignoreSubjects)
		set := New(tr.dir, everything)
		for _, name := range ignoreSubjects {
			if want := !slices.Contains(ignored, name); set.Has(tr.path(name)) != want {
				t.Errorf("%q: Has(%q) is %v, unlike git", c, name, !want)
			}
		}
	}
}

func (tr tree) ignoredByGit(names []string) []string {
	tr.Helper()
	var exit *exec.ExitError
	cmd := tr.gitCommand("check-ignore", "--no-index", "-z", "--stdin")
	cmd.Stdin = strings.NewReader(strings.Join(names, "\x00"))
	output, err := cmd.Output()
	if noneIgnored := errors.As(err, &exit) && exit.ExitCode() == 1; !noneIgnored {
		tr.must(err)
	}
	return strings.Split(string(output), "\x00")
}

func TestIgnoresWithoutARepository(t *testing.T) {
	tr := newTree(t, "app/a.tsx", "app/b.tsx", "app/x/c.tsx")
	tr.write(".gitignore", "a.tsx")
	tr.write("app/.gitignore", "b.tsx")
	tr.write("app/x/.gitignore", "c.tsx")
	tr.expectMembers(New(tr.path("app"), []string{"**/*.tsx"}), "app/a.tsx")
}
