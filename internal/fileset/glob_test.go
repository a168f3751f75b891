package fileset

import (
	"strings"
	"testing"
)

func TestGlobs(t *testing.T) {
	// Each column is a list separated by spaces.
	cases := []struct{ globs, members, others string }{
		{"**/*.{tsx,css}", "a.tsx x/y/a.css .storybook/a.tsx A.TSX", "a.ts a.tsx.bak tsx"},
		{"./src/*.tsx", "src/a.tsx", "a.tsx src/x/a.tsx SRC/a.tsx"},
		{"*.TSX", "a.tsx a.TSX a.Tsx", "a.ts"},
		{"Button.[jt]sx", "Button.jsx Button.TSX", "button.jsx"},
		{"src/**", "src/a src/x/y/a", "src lib/a"},
		{"**/ui/**/?.vue", "ui/a.vue x/ui/ui/y/a.vue", "a.vue ui/ab.vue"},
		{"{src/ui,lib}/*.{j{s,sx},css}", "src/ui/a.js lib/a.jsx lib/a.css", "src/a.js lib/a.j"},
		{"app/[id]/(shop)/*.tsx", "app/[id]/(shop)/page.tsx app/i/(shop)/page.tsx", "app/id/(shop)/page.tsx"},
		{"app/[[...slug]]/*.[jt]sx pages/[id].tsx", "app/[[...slug]]/page.jsx pages/[id].tsx", "app/x/page.jsx"},
		{`app/\[id\]/\{a\}`, "app/[id]/{a}", "app/i/{a} app/[id]/a"},
		{"!**/*.test.tsx **/*.tsx", "a.tsx", "a.test.tsx x/a.test.TSX"},
		{"** !./gen/** !src/old !lib/*", "a src/a lib/x/a", "gen/a gen/x/a src/old src/old/a lib/a"},
		{"**", "distant/a", "node_modules/a x/dist/a .git/a .s2c/a .next/a a.tsx.s2c.lock ../a"},
		{"[a {b", "", "a b"},
		{"", "", "a"},
	}
	tr := newTree(t)
	for _, c := range cases {
		set := New(tr.dir, strings.Fields(c.globs))
		for want, names := range map[bool]string{true: c.members, false: c.others} {
			for name := range strings.FieldsSeq(names) {
				if set.Has(tr.path(name)) != want {
					t.Errorf("%s: Has(%s) is %v", c.globs, name, !want)
				}
			}
		}
	}
}
