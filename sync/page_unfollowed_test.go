package sync

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"s2c/internal/element"
	"s2c/internal/page"
)

func TestAnEditOnThePageReachesTheDesignOrSaysWhyNot(t *testing.T) {
	const eyebrow = "New harvest, just landed"
	p := shop(t)
	p.replace("src/components/Hero.tsx", `<div className="flex flex-1 flex-col items-start gap-6">`, `<div className="grow"><div className="flex flex-col items-start gap-6">`,
		"</Button>\n      </div>", `</Button><p className="italic">Never drawn</p></div></div>`)
	p.must(os.RemoveAll(filepath.Join(p.dir, ".s2c")))
	remote, design := p.watched(t), p.read("design.pen")
	fill := func(target page.Pick) page.Edit {
		return page.Edit{Op: page.SetStyle, Target: target, Property: element.Fill, Value: "#123456"}
	}
	wrapper := pickInShop("div", "grow", (eyebrow + "Slow mornings deserve good coffee" +
		"Single-origin coffee from farms we know, roasted on Monday and at your door by Thursday.Find your coffee")[:160])
	for want, change := range map[string]page.Edit{
		"":                             fill(wrapper),
		"Eyebrow is no frame":          fill(pickInShop("p", "text-sm font-semibold text-primary", eyebrow)),
		"no node is linked to it":      {Op: page.Delete, Target: pickInShop("p", "italic", "Never drawn")},
		"and offsets stay in the code": {Op: page.Offset, Target: pickInShop("p", "italic", "Never drawn"), X: 8},
	} {
		handled, err := remote.Retouch(t.Context(), "", []page.Edit{change})
		p.must(err)
		if followed := p.read("design.pen") != design; followed != (want == "") || followed != (handled.Unfollowed == "") || !strings.Contains(handled.Unfollowed, want) {
			t.Errorf("want %q; the design followed: %v, and the dock is told %q", want, followed, handled.Unfollowed)
		}
		_, err = remote.Undo(t.Context(), handled.Run)
		p.must(err)
	}
}
