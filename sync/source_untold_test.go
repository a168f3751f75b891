package sync

import (
	"strings"
	"testing"
)

func TestAnEditThatShowsAndIsNotCarriedIsTold(t *testing.T) {
	_, projects := stacks(t)
	const (
		first, second = `<p className="text-sm">Roasted on Monday</p>`, `<p className="text-sm">Delivered by Friday</p>`
		one, two      = `<li className="p-1">Quick and quiet</li>`, `<li className="p-1">Made to last</li>`
		undrawn       = `<ul>` + one + two + `</ul>`
	)
	for name, c := range map[string]struct {
		edits     []string
		wantToSay string
	}{
		"unlinked text":        {by("Made to last", "Made for years"), "src/App.tsx:12 has no certain link"},
		"unlinked style":       {by("p-1", "p-6"), "has no certain link"},
		"unlinked insertion":   {by(two, two+"<li>Kind to the planet</li>"), "what holds src/App.tsx:12"},
		"unlinked deletion":    {by(two, ""), "had no certain link"},
		"unlinked order":       {by(one+two, two+one), "what moved in"},
		"a wrapper":            {by(first, `<div className="flex gap-4">`+first, second, second+"</div>"), "is put around"},
		"a frame unwrapped":    {by(`<section className="flex flex-col gap-2 rounded-lg bg-[#f5f5f4] p-4">`, "<>", "</section>", "</>"), "is gone from around"},
		"a comment":            {by(first, "{/* "+first+" */}"), "is not deleted"},
		"a condition":          {by(second, second+"{useError() && <p>Something broke</p>}"), "only under a condition"},
		"a colour taken away":  {by(" text-[#112233]", ""), "it is not certain"},
		"italics":              {by("text-xs", "text-xs italic"), "changes nothing at src/App.tsx:11"},
		"a hover state":        {by("gap-6 p-8", "p-8 gap-6 hover:underline"), ""},
		"an inherited size":    {by("gap-6 p-8", "gap-6 p-8 font-serif"), ""},
		"unlinked logic":       {by("Made to last", "{useSlogan()}", "<ul>", "<ul onClick={track}>"), ""},
		"a wrapper for a role": {by(first, `<div role="note">`+first+"</div>"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, t.TempDir(), projects["react-tailwind4"])
			p.replace("src/App.tsx", "</main>", undrawn+"</main>")
			p.sync(Request{})
			p.replace("src/App.tsx", c.edits...)
			report := p.sync(Request{})
			if said := reasons(report); !strings.Contains(said, c.wantToSay) || report.Count(Ignored) != min(1, len(c.wantToSay)) || report.HasLeftovers() {
				t.Errorf("want %q, got\n%s", c.wantToSay, said)
			}
			p.expectSettled()
		})
	}
}
