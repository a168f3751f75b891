package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"s2c/overlay/handover"
	"s2c/sync"
)

type queueOptions struct {
	clear, stopHook bool
	answer          string
	wait            time.Duration
}

func (a *app) queueCommand() *cobra.Command {
	var options queueOptions
	command := &cobra.Command{
		Use:   "queue [--clear [ID...] | --answer ID TEXT]",
		Short: "List the requests from the browser, for your own agent session to clear or answer",
		RunE: func(command *cobra.Command, args []string) error {
			if options.stopHook {
				return a.runStopHook(command.Context(), options.wait)
			}
			return a.runQueue(command.Context(), options, args)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&options.clear, "clear", false, "remove the named items, or else the agent's changes that were listed, and none that came since")
	flags.StringVar(&options.answer, "answer", "", "show TEXT beside the element of the item with this `id`, and remove the item")
	flags.BoolVar(&options.stopHook, stopHookFlag, false, "act as Claude Code's Stop hook")
	flags.DurationVar(&options.wait, "wait", 20*time.Second, "how long the Stop hook waits for an item")
	flags.Lookup(stopHookFlag).Hidden, flags.Lookup("wait").Hidden = true, true
	return command
}

func (o queueOptions) validate(args []string) error {
	switch {
	case o.clear && o.answer != "":
		return sync.UsageError("--answer also clears its item; leave out --clear")
	case o.answer != "" && len(args) != 1:
		return sync.UsageError("give the answer as one argument: --answer ID 'TEXT'")
	case !o.clear && o.answer == "" && len(args) > 0:
		return sync.UsageError("ids are for --clear or --answer; see `s2c queue --help`")
	default:
		return nil
	}
}

func (a *app) runQueue(ctx context.Context, options queueOptions, args []string) error {
	if err := options.validate(args); err != nil {
		return err
	}
	cfg, err := a.loadConfig()
	if err != nil {
		return err
	}
	desk, verb := handover.Open(cfg), "Cleared"
	var outcome handover.Outcome
	switch {
	case options.answer != "":
		verb = "Answered"
		outcome, err = desk.Answer(ctx, options.answer, args[0])
	case !options.clear:
		return a.listQueue(ctx, desk)
	case len(args) > 0:
		outcome, err = desk.Clear(ctx, args...)
	default:
		outcome, err = desk.ClearListed(ctx)
	}
	if err != nil {
		return err
	}
	return a.printOutcome(verb, outcome)
}

func (a *app) listQueue(ctx context.Context, desk *handover.Desk) error {
	listing, unreadable := desk.List()
	if err := desk.NoteListed(ctx, listing); err != nil {
		a.logNotice("name the items to --clear, as this listing could not be noted: " + err.Error())
	}
	if a.json {
		return errors.Join(a.printJSON(listing), unreadable)
	}
	for _, entry := range listing.Items {
		heading, details, _ := strings.Cut(entry.String(), "\n")
		a.printf("%s\n%s\n", bold(heading), details)
	}
	switch {
	case slices.ContainsFunc(listing.Items, func(entry handover.Entry) bool { return entry.ForAgent }):
		a.printf("%s", handover.Instructions(queueCommandLine(a.configPath)))
	case len(listing.Items) > 0:
		a.printf("Nothing is for the agent. %s", handover.DataNotice)
	case unreadable == nil:
		a.printf("The queue is empty.")
	}
	return unreadable
}

func (a *app) printOutcome(verb string, outcome handover.Outcome) error {
	if a.json {
		return a.printJSON(outcome)
	}
	if len(outcome.Cleared) == 0 {
		a.printf("Cleared nothing: with no ids, only the changes that were listed go.")
	} else {
		a.printf("%s %s.", verb, joinIDs(outcome.Cleared))
	}
	if len(outcome.Waiting) > 0 {
		a.printf("Still waiting: %s; see `%s`.", joinIDs(outcome.Waiting), queueCommandLine(a.configPath))
	}
	return nil
}

func joinIDs(ids []string) string {
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = handover.Word(id)
	}
	return strings.Join(words, ", ")
}

// queueCommandLine is how an agent runs this command with a config file, or with "" for the nearest.
func queueCommandLine(configPath string) string {
	switch {
	case configPath == "":
		return "s2c queue"
	case handover.Word(configPath) != configPath:
		configPath = "'" + strings.ReplaceAll(configPath, "'", `'\''`) + "'"
	}
	return "s2c queue --config " + configPath
}
