package demo

import (
	"context"
	_ "embed" // for the draft
	"errors"
	"os"
	"strings"

	"s2c/internal/claude"
	"s2c/internal/edit"
	"s2c/internal/preview"
	"s2c/internal/scratch"
	"s2c/internal/verify"
)

// The page that the stand-in builds.
const (
	Route   = "/plans"
	newPage = site + Route + ".html"
)

//go:embed draft.html
var draft string

func repaired() string {
	return strings.NewReplacer(
		` style="background: #9d3fa8"`, ``,
		`<h2>Regular</h2>`, `<span class="badge">Most popular</span>`+"\n          <h2>Regular</h2>",
	).Replace(draft)
}

// StandIn answers as an agent would, first with a draft that has two mistakes and then with their repair.
type StandIn struct{ isDrafted bool }

// Ask writes the next page into the call's copy of the project. Its reply says what it is, for the report's sake.
func (s *StandIn) Ask(_ context.Context, call claude.Call) (claude.Reply, error) {
	page, says := draft, "I wrote "+newPage+" with the classes in styles.css."
	if s.isDrafted {
		page, says = repaired(), "I added the badge, and gave the third button the primary colour."
	}
	s.isDrafted = true
	reply := claude.Reply{Text: "(This reply was written in advance. No model was called.)\n\n" + says}
	return reply, edit.WriteFile(edit.Disk{Root: call.Dir}.Abs(newPage), []byte(page))
}

// DrawDesign writes the image that the stand-in is meant to build, and returns its path. It is a screenshot of
// the repaired page, as an image made elsewhere would not have this machine's fonts.
func (p Project) DrawDesign(ctx context.Context, viewer *preview.Viewer) (path string, err error) {
	folder, err := scratch.New()
	if err != nil {
		return "", err
	}
	defer folder.Remove()
	wanted := edit.Disk{Root: folder.Dir}
	if err := os.CopyFS(wanted.Abs(site), os.DirFS(p.Abs(site))); err != nil {
		return "", err
	}
	if err := edit.WriteFile(wanted.Abs(newPage), []byte(repaired())); err != nil {
		return "", err
	}
	visits, _, err := viewer.VisitCopy(ctx, verify.Step{Dir: site}, wanted.Root, []preview.Page{{Route: Route, Width: 1120, Height: 560}})
	if err != nil {
		return "", err
	}
	if failure := visits[0].Failure; failure != "" {
		return "", errors.New(failure)
	}
	path = p.Abs("plans.png")
	return path, edit.WriteFile(path, visits[0].PNG)
}
