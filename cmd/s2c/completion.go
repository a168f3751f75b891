package main

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/sync"
)

// addCompletions tells the shell what each command's arguments and flags may be. By default that is no file.
func (a *app) addCompletions(root *cobra.Command) {
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	images := filesEndingIn("png", "jpg", "jpeg", "webp")
	anyRun := a.completeRuns(func(sync.Entry) bool { return true })
	arguments := map[string]cobra.CompletionFunc{
		"log": anyRun, "report": anyRun, "run": images,
		"apply": a.completeRuns(func(run sync.Entry) bool { return run.Held }),
		"undo":  a.completeRuns(func(run sync.Entry) bool { return run.Held || len(run.Files) > 0 && run.UndoneBy == "" }),
	}
	flags := map[string]cobra.CompletionFunc{
		"config": filesEndingIn("json"), "pen-file": filesEndingIn("pen"), "output": filesEndingIn("html"), "image": images,
		"pin": filesEndingIn(), "forbid": filesEndingIn(), "code-dir": cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		"direction": oneOf(config.Directions), "framework": oneOf(config.Frameworks), "styling": oneOf(config.Stylings),
		"mapping": a.completeMappings,
	}
	for _, command := range append(root.Commands(), root) {
		command.ValidArgsFunction = arguments[command.Name()]
		for name, complete := range flags {
			_ = command.RegisterFlagCompletionFunc(name, complete) // fails for a flag that the command lacks, or inherits
		}
	}
}

func oneOf[T ~string](values []T) cobra.CompletionFunc {
	var words []string
	for _, value := range values {
		words = append(words, string(value))
	}
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

func filesEndingIn(extensions ...string) cobra.CompletionFunc {
	if len(extensions) == 0 {
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

func (a *app) completeMappings(*cobra.Command, []string, string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	if cfg, err := a.readConfig(); err == nil {
		for _, mapping := range cfg.Mappings {
			ids = append(ids, harmless(mapping.ID))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// completeRuns offers the runs that a command can take, newest first.
func (a *app) completeRuns(fits func(sync.Entry) bool) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
		var runs []sync.Entry
		if cfg, err := a.readConfig(); err == nil && len(args) == 0 {
			runs, _ = sync.New(cfg).Log(command.Context(), "") // the command itself will name any trouble
		}
		for _, run := range slices.Backward(runs) {
			if fits(run) {
				about := run.Time.Local().Format(time.DateTime) + " " + strings.Join(run.Files, ", ")
				ids = append(ids, cobra.CompletionWithDesc(run.Run, harmless(about)))
			}
		}
		return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}
