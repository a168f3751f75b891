package sync

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"s2c/internal/config"
	"s2c/internal/mirror"
	"s2c/internal/page"
)

// watched runs a watch until the test ends.
func (p *project) watched(t *testing.T) *Remote {
	cfg, err := config.Load(p.dir, "")
	p.must(err)
	started, ended := make(chan *Remote, 1), make(chan error, 1)
	go func() {
		ended <- Watch{Config: cfg, Emit: func(Event) {}, Started: func(r *Remote) { started <- r }}.Run(t.Context())
	}()
	select {
	case remote := <-started:
		t.Cleanup(func() { p.must(<-ended) })
		return remote
	case err := <-ended:
		t.Fatalf("the watch ended: %v", err)
		return nil
	}
}

func (p *project) retouch(remote *Remote, edits ...page.Edit) Handled {
	p.t.Helper()
	handled, err := remote.Retouch(context.Background(), "", edits)
	p.must(err)
	if report := p.sync(Request{DryRun: true}); len(report.Changes) > 0 || report.Drift > 0 {
		p.t.Fatalf("left over: %s%+v", reasons(report), report.Drifted)
	}
	return handled
}

func pickInShop(tag, classes, text string) page.Pick {
	return page.Pick{Node: page.Node{Tag: tag, Classes: classes, Text: text}, Route: "/", Count: 1, Viewport: page.Viewport{Width: 1440}}
}

func TestAnInsertionOnThePageReachesTheDesign(t *testing.T) {
	p := shop(t)
	remote, design := p.watched(t), p.read("design.pen")
	link := pickInShop("a", "text-sm font-medium text-muted-foreground", "Coffees")
	card := pickInShop("article", "flex flex-1 flex-col gap-5 rounded-lg border border-border bg-card p-5", "ColombiaRed RidgeBlack cherry, cocoa and panela$17Add to bag")
	handled := p.retouch(remote,
		page.Edit{Op: page.Insert, Target: link, Place: page.After, Value: "Journal", All: true},
		page.Edit{Op: page.Insert, Target: card, Place: page.Before, Value: "High Noon"})
	if words := mirror.Words(p.design().Screens()[0]); !regexp.MustCompile("coffees journal visit us.*first light.*colombia high noon.*colombia red ridge").MatchString(words) {
		t.Errorf("the design says %q", words)
	}
	if code := p.read("src/data/products.ts"); !strings.Contains(code, `name: "High Noon",`) {
		t.Errorf("the list has no new entry:\n%s", code)
	}
	_, err := remote.Undo(t.Context(), handled.Run)
	p.must(err)
	p.expect("design.pen", design)
}

func TestADrawingIsForTheCodeAlone(t *testing.T) {
	const hero, drawing = "src/components/Hero.tsx", "src/components/Drawing2.tsx"
	p := shop(t)
	p.write("src/components/Drawing.tsx", "export const Drawing = () => null;\n")
	remote, design, code := p.watched(t), p.read("design.pen"), p.read(hero)
	section := pickInShop("section", "flex items-center gap-16 p-16", "New harvest, just landedSlow mornings deserve good coffee"+
		"Single-origin coffee from farms we know, roasted on Monday and at your door by Thursday.Find your coffee")
	section.Text = section.Text[:160]
	handled := p.retouch(remote, page.Edit{Op: page.Draw, Target: section, Strokes: []page.Stroke{{Color: "--color-primary", Points: []page.Point{{9, 9}, {60, 40}}}}})
	if files := strings.Join(handled.Files, " "); files != drawing+" "+hero || !strings.Contains(p.read(drawing), `stroke="var(--color-primary)"`) {
		t.Fatalf("wrote %s:\n%s", files, p.read(drawing))
	}
	p.expect("design.pen", design)
	_, err := remote.Undo(t.Context(), handled.Run)
	p.must(err)
	p.expect(hero, code)
	if _, err := os.Stat(filepath.Join(p.dir, drawing)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the drawing outlived its undo: %v", err)
	}
	p.expectSettled()
}
