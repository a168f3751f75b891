package sync

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"s2c/internal/edit"
	"s2c/internal/page"
)

func TestOnlyADeletionHoldsADrawnEditBack(t *testing.T) {
	const hero, products = "src/components/Hero.tsx", "src/data/products.ts"
	p := shop(t)
	remote := p.watched(t)
	for _, c := range []struct{ name, file, find, replacement, want string }{
		{"other words", hero, `New harvest, just landed`, "Try our decaf", ""},
		{"a wrapper", hero, `(?s)<h1.*</h1>`, "<header>$0</header>", ""},
		{"another tag", hero, `(</?)h1`, "${1}h2", ""},
		{"something else in its place", hero, `(?s)<h1.*</h1>`, "<h2>Wake up</h2>", `with "Slow mornings`},
		{"another icon", hero, `ArrowRight`, "ChevronRight", ""},
		{"an element less", hero, `(?s)<h1.*</h1>`, "", `with "Slow mornings`},
		{"an entry less", products, `(?s)\{\s*\w+: "[^}]*Red Ridge[^}]*\},`, "", `with "Colombia"`},
	} {
		before := p.read(c.file)
		after := regexp.MustCompile(c.find).ReplaceAllString(before, c.replacement)
		if after == before {
			t.Fatalf("%s: %s has no %s", c.name, c.file, c.find)
		}
		var held error
		_, err := remote.pass(t.Context(), Request{DryRun: true, asUser: func(jobs []*job) error {
			held = jobs[0].mergeSparing([]page.Pick{pickInShop("body", "", "")}, []edit.Write{{Path: c.file, Before: []byte(before), After: []byte(after)}})
			return nil
		}})
		p.must(err)
		if (held == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(held), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, held, c.want)
		}
	}
}
