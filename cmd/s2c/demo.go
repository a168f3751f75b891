package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/internal/demo"
	"s2c/internal/edit"
	"s2c/state"
	"s2c/sync"
)

type demoOptions struct {
	pageOptions
	keep bool
}

func (a *app) demoCommand() *cobra.Command {
	var options demoOptions
	command := &cobra.Command{
		Use:   "demo",
		Short: "Show the whole loop on a built-in project, with no account or network",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runDemo(command.Context(), options) },
	}
	command.Flags().BoolVar(&options.open, "open", false, "open the report in the default browser")
	command.Flags().BoolVar(&options.keep, "keep", false, "keep the project, to go on with it")
	return command
}

// tour is one showing of the demo. It plays the people; all that follows from their edits is the engine's doing.
type tour struct {
	*terminal
	demoOptions
	project demo.Project
	config  *config.Config
	engine  *sync.Engine
	scenes  int
}

func (a *app) runDemo(ctx context.Context, options demoOptions) error {
	if a.json || a.configPath != "" {
		return sync.UsageError("the demo is for reading, and brings its own project; leave out --json and --config")
	}
	project, err := demo.Unpack(options.keep)
	if err != nil {
		return err
	}
	defer project.Close()
	cfg, err := config.Load(project.Root, project.Abs(demo.Config))
	if err != nil {
		return err
	}
	t := &tour{terminal: a.terminal, demoOptions: options, project: project, config: cfg, engine: sync.New(cfg)}
	for _, play := range []func(context.Context) error{t.begin, t.editDesign, t.editCode, t.clash, t.undo, t.buildFromImage} {
		if err := play(ctx); err != nil {
			return err
		}
	}
	if t.printf(""); options.keep {
		t.printf("The project is in %s. Run `s2c watch` there, and edit either side.", bold(harmless(project.Root)))
	} else {
		t.printf("Next, run `s2c watch` in your own project; or `s2c demo --keep`, to go on with this one.")
	}
	return nil
}

func (t *tour) begin(ctx context.Context) error {
	t.printf("%s  A coffee shop's design and its code, synced by the real engine in a temporary folder.", bold("s2c demo"))
	_, err := t.engine.Sync(ctx, sync.Request{})
	return err
}

func (t *tour) editDesign(ctx context.Context) error {
	t.announce("The designer changes a colour and a gap, and saves")
	_, err := t.saveAndSync(ctx, sync.Applied,
		demo.Edit{File: demo.Design, Old: "#B8481C", New: "#0F766E"},
		demo.Edit{File: demo.Design, Old: `"gap": 16`, New: `"gap": 24`})
	return err
}

func (t *tour) editCode(ctx context.Context) error {
	t.announce("The developer rewords the button")
	_, err := t.saveAndSync(ctx, sync.Applied, demo.Edit{File: demo.Page, Old: "Order now", New: "See the plans"})
	return err
}

func (t *tour) clash(ctx context.Context) error {
	t.announce("Both round the button's corners, each by another amount")
	report, err := t.saveAndSync(ctx, sync.InConflict,
		demo.Edit{File: demo.Design, Old: `"cornerRadius": 8`, New: `"cornerRadius": 24`},
		demo.Edit{File: demo.Styles, Old: "border-radius: 8px", New: "border-radius: 12px"})
	if err != nil {
		return err
	}
	conflict := report.Conflicts[0]
	for line := range strings.Lines(sideBySide(conflict)) {
		t.printf("%s%s", sceneIndent+sceneIndent, strings.TrimRight(line, " \n"))
	}
	t.say("Nothing is overwritten until someone chooses. The demo answers “Use the design”:")
	_, err = t.sync(ctx, sync.Applied, sync.Choice{Conflict: conflict, Winner: state.Design})
	return err
}

func (t *tour) undo(ctx context.Context) error {
	t.announce("That was the wrong choice: `s2c undo`")
	entry, err := t.engine.Undo(ctx, "")
	if err == nil {
		entry, err = t.engine.Evidence(ctx, entry.Run)
	}
	if err != nil {
		return err
	}
	t.say("%s %s. It will not be applied again.", green("Undid"), entry.Undoes)
	t.showWrites(entry.Writes)
	return nil
}

func (t *tour) saveAndSync(ctx context.Context, expected sync.Outcome, edits ...demo.Edit) (*sync.Report, error) {
	if err := t.project.Save(edits...); err != nil {
		return nil, err
	}
	return t.sync(ctx, expected)
}

// sync shows one pass. It ends the demo rather than tell a story that did not happen.
func (t *tour) sync(ctx context.Context, expected sync.Outcome, choices ...sync.Choice) (*sync.Report, error) {
	start := time.Now()
	report, err := t.engine.Sync(ctx, sync.Request{Choices: choices})
	if err != nil {
		return nil, err
	}
	took := time.Since(start)
	t.logTroubles(report)
	for _, change := range report.Changes {
		t.say("%s", t.changeLine(change))
	}
	if count := report.Count(expected); count == 0 || count < len(report.Changes) {
		return nil, fmt.Errorf("%w: each change should be %q", errOffScript, expected)
	}
	if t.showWrites(report.Writes); len(report.Writes) > 0 {
		t.say("%s", faint(fmt.Sprintf("Checked and written in %v, with no model.", took.Round(time.Millisecond))))
	}
	return report, nil
}

var errOffScript = errors.New("the demo did not go as it should")

const sceneIndent = "   "

func (t *tour) announce(title string) {
	t.scenes++
	t.printf("\n%s", bold(fmt.Sprintf("%d. %s", t.scenes, title)))
}

func (t *tour) say(format string, args ...any) { t.printf(sceneIndent+format, args...) }

// showWrites prints only the lines that changed.
func (t *tour) showWrites(writes []edit.Write) {
	paints := map[string]func(string) string{"- ": red, "+ ": green}
	for line := range strings.Lines(edit.Diff(writes)) {
		if sign := line[:min(len(line), 2)]; paints[sign] != nil {
			t.say("%s", sceneIndent+paints[sign](sign+strings.TrimSpace(line[2:])))
		}
	}
}
