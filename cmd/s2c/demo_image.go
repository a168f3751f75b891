package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"s2c/internal/demo"
	"s2c/internal/preview"
	"s2c/internal/report"
	"s2c/internal/verify"
	"s2c/sync"
)

// buildFromImage is the part of the demo that takes a browser.
func (t *tour) buildFromImage(ctx context.Context) error {
	t.announce("A new page comes as an image: `s2c run plans.png`")
	image, err := t.drawDesign(ctx)
	if err != nil {
		t.say("%s a first draft that misses, its repair and the report, as they need a browser:", yellow("Skipped"))
		t.printBlock(err.Error(), sceneIndent)
		return ctx.Err()
	}
	t.say("The model's two replies were written in advance, so none is called. The browser and its checks are real.")
	t.engine.UseStandIn(&demo.StandIn{})
	t.engine.Tell = func(step string) { t.say("%s", faint(step+"…")) }
	result, err := t.engine.RunImages(ctx, sync.ImageRequest{Images: sync.Images{Files: []string{image}, Routes: []string{demo.Route}, Scale: 1}})
	if err != nil {
		return err
	}
	entry, err := t.engine.Evidence(ctx, result.Run)
	if err != nil {
		return err
	}
	t.showRounds(entry.Model)
	if result.Verdict != verify.Ready {
		return errOffScript
	}
	t.say("The page waits for `s2c apply`; until then, nothing is written.")
	return t.leaveReport(entry)
}

func (t *tour) drawDesign(ctx context.Context) (image string, err error) {
	path, err := preview.FindBrowser("")
	if err != nil {
		return "", err
	}
	viewer, err := preview.Open(ctx, path, nil)
	if err != nil {
		return "", err
	}
	defer viewer.Close()
	return t.project.DrawDesign(ctx, viewer)
}

func (t *tour) showRounds(evidence *sync.Evidence) {
	for i, round := range evidence.Rounds {
		name := "The repair"
		if i == 0 {
			name = "The first draft"
		}
		t.say("%s", bold(name))
		t.printChecks(round.Checks, sceneIndent+sceneIndent)
	}
	t.printVerdict(evidence.Verdict, evidence.Reason, sceneIndent)
}

// leaveReport writes the page outside the project, which is about to go.
func (t *tour) leaveReport(entry sync.Entry) error {
	file, err := os.CreateTemp("", "s2c-demo-*.html")
	if err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	_ = file.Close() // it only reserves the name
	path, err := savePage(t.config, file.Name(), "", func(w io.Writer) error { return report.Run(w, entry) })
	if err != nil {
		return err
	}
	t.announce("The evidence is one page: `s2c report`")
	t.say("%s", harmless(path))
	t.openPage(t.pageOptions, path)
	return nil
}
