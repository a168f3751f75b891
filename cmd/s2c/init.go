package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"charm.land/huh/v2"
	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/sync"
)

type initOptions struct {
	penFile, codeDir, framework, styling, direction string
	budget                                          *float64
	nonInteractive, vite                            bool
	mcp                                             mcpOptions
	agent                                           agentParts
}

func (a *app) initCommand() *cobra.Command {
	var options initOptions
	var budget float64
	command := &cobra.Command{
		Use:     "init",
		Aliases: []string{"setup"},
		Short:   "Find the design and its code, write " + config.FileName + " and record the base",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("budget") {
				options.budget = &budget
			}
			return a.runInit(command.Context(), options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.penFile, "pen-file", "", "the design's `path`")
	flags.StringVar(&options.codeDir, "code-dir", "", "the source folder's `path`")
	flags.StringVar(&options.framework, "framework", "", "the framework, if it is not detected")
	flags.StringVar(&options.styling, "styling", "", "the styling, if it is not detected")
	flags.StringVar(&options.direction, "direction", "", "both, pen-to-code or code-to-pen")
	flags.Float64Var(&budget, "budget", 0, "maxBudgetUsd")
	flags.BoolVar(&options.nonInteractive, "non-interactive", false, "never ask")
	flags.BoolVar(&options.vite, "vite", false, "add the overlay's plugin to the Vite config, without asking")
	options.mcp.addFlags(command)
	options.agent.addFlags(command)
	return command
}

func (o initOptions) validate() error {
	for _, flag := range []struct {
		value string
		check func(string) error
	}{{o.framework, config.CheckFramework}, {o.styling, config.CheckStyling}, {o.direction, config.CheckDirection}} {
		if err := flag.check(flag.value); flag.value != "" && err != nil {
			return err
		}
	}
	if o.budget != nil && !(*o.budget >= 0 && *o.budget < math.Inf(1)) {
		return sync.UsageError("--budget must be 0 or more dollars")
	}
	return cmp.Or(o.mcp.validate(), o.agent.validate())
}

func (a *app) runInit(ctx context.Context, options initOptions) error {
	if err := options.validate(); err != nil {
		return err
	}
	workDir, err := os.Getwd()
	if err != nil {
		return err
	}
	found, err := config.Survey(workDir)
	if err != nil {
		return err
	}
	path, verb := cmp.Or(a.configPath, found.ConfigPath), "Kept"
	if _, err := os.Stat(path); err != nil {
		path, verb = cmp.Or(path, filepath.Join(found.Root, config.FileName)), "Wrote"
		if err := a.writeConfig(ctx, path, found, options); err != nil {
			return err
		}
	}
	if !a.json {
		a.printf("%s %s.", verb, edit.Disk{Root: workDir}.Rel(absolute(path)))
	}
	a.configPath = path
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	if err := a.registerMCP(options.mcp, path); err != nil {
		return err
	}
	if err := a.offerOverlay(ctx, options); err != nil {
		return err
	}
	if err := a.installAgent(options.agent, path); err != nil {
		return err
	}
	report, err := engine.Sync(ctx, sync.Request{Inspect: true})
	if err != nil {
		return err
	}
	if a.logTroubles(report); a.json {
		return a.printJSON(report)
	}
	if report.HasFailures() {
		return exitFailed
	}
	a.printCoverage(report.Coverage)
	a.printDriftHint(report.Drift)
	a.printf("Next: `s2c watch` syncs on every save.")
	return nil
}

func absolute(path string) string {
	abs, _ := filepath.Abs(path) // the working folder was just read
	return abs
}

func (a *app) writeConfig(ctx context.Context, path string, found *config.Findings, options initOptions) error {
	design, err := a.pick(ctx, options, "design", "--pen-file", options.penFile, found.Designs, len(found.Designs) == 1)
	if err != nil {
		return err
	}
	code, err := a.pick(ctx, options, "source folder", "--code-dir", options.codeDir, found.CodeDirs, found.CodeDirCertain)
	if err != nil {
		return err
	}
	if err := found.CheckCodeDir(code); err != nil {
		return err
	}
	mapping := found.Propose(design, code)
	mapping.Framework, mapping.Styling = cmp.Or(options.framework, mapping.Framework), cmp.Or(options.styling, mapping.Styling)
	mapping.Direction = cmp.Or(config.Direction(options.direction), mapping.Direction)
	return edit.WriteFile(path, config.Render(filepath.Dir(absolute(path)), mapping, options.budget))
}

// pick returns the path that a flag gave, or the first candidate if that is certain; only then does it ask.
func (a *app) pick(ctx context.Context, options initOptions, what, flag, given string, candidates []string, certain bool) (string, error) {
	here := edit.Disk{Root: absolute(".")}
	var names []string
	for _, candidate := range candidates {
		names = append(names, here.Rel(candidate))
	}
	var field huh.Field = huh.NewSelect[string]().Title("Which " + what + "?").Options(huh.NewOptions(names...)...).Value(new(string))
	switch {
	case given != "":
	case certain:
		return candidates[0], nil
	case len(names) == 0 && (options.nonInteractive || !canAsk()):
		return "", sync.UsageError(fmt.Sprintf("found no %s here; name it with %s", what, flag))
	case options.nonInteractive || !canAsk():
		return "", sync.UsageError(fmt.Sprintf("cannot tell which %s is meant; give %s with one of: %s", what, flag, strings.Join(names, ", ")))
	default:
		if len(names) == 0 {
			field = huh.NewInput().Title("Where is the " + what + "?").Value(new(string))
		}
		if err := a.ask(ctx, field); err != nil {
			return "", err
		}
		given = fmt.Sprint(field.GetValue())
	}
	if _, err := os.Stat(given); err != nil {
		return "", sync.UsageError(fmt.Sprintf("the %s %s does not exist", what, given))
	}
	return absolute(given), nil
}
