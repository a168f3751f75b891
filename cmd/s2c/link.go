package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"s2c/internal/link"
	"s2c/sync"
)

type linkOptions struct {
	mapping, pin, forbid string
	never, reset         bool
}

func (a *app) linkCommand() *cobra.Command {
	var options linkOptions
	command := &cobra.Command{
		Use:   "link [NODE]",
		Short: "Show why a node is linked where it is; pin or forbid a link",
		Long:  "Show where design nodes are linked to source, and why. NODE is an id, a layer's name or its text.\nPins are kept in " + sync.PinFile + ", which is meant to be committed.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.runLink(command.Context(), strings.Join(args, ""), options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.pin, "pin", "", "link the node to the markup at `FILE:LINE`")
	flags.StringVar(&options.forbid, "forbid", "", "never link the node to `FILE:LINE`")
	flags.BoolVar(&options.never, "never", false, "never link the node to anything")
	flags.BoolVar(&options.reset, "reset", false, "forget the node's pins")
	command.MarkFlagsMutuallyExclusive("pin", "forbid", "never", "reset")
	addMappingFlag(command, &options.mapping)
	return command
}

func (o linkOptions) asPin() (pin link.Pin, err error) {
	pin.Forbid = o.never || o.forbid != ""
	if place := o.pin + o.forbid; place != "" {
		colon := strings.LastIndexByte(place, ':')
		if pin.Line, err = strconv.Atoi(place[colon+1:]); err != nil || colon < 1 {
			return pin, sync.UsageError(fmt.Sprintf("%q is not FILE:LINE", place))
		}
		pin.File = absolute(place[:colon])
	}
	return pin, nil
}

func (a *app) runLink(ctx context.Context, query string, options linkOptions) error {
	pin, err := options.asPin()
	if err != nil {
		return err
	}
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	if pin != (link.Pin{}) || options.reset {
		if query == "" {
			return sync.UsageError("say which node, by its id or name")
		}
		if err := engine.SetPin(ctx, options.mapping, query, pin); err != nil {
			return err
		}
	}
	links, err := engine.Links(ctx, options.mapping, query)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(map[string][]sync.NodeLink{"links": links})
	}
	for _, l := range links {
		a.printLink(l, a.verbose || query != "" && l.Depth == 0)
	}
	return nil
}

func (t *terminal) printLink(l sync.NodeLink, withEvidence bool) {
	indent, name := strings.Repeat("  ", l.Depth), harmless(l.Label)
	if l.Depth == 0 {
		name = t.inMapping(l.Mapping) + bold(harmless(l.Subject))
	}
	place := fmt.Sprintf("%s:%d  %.0f%%", harmless(l.File), l.Line, 100*l.Confidence)
	switch {
	case l.File == "":
		place = faint("not linked")
	case l.Certain:
		place = green(place)
	default:
		place = yellow(place + ", not certain")
	}
	t.printf("%s%s %s  %s", indent, name, faint(harmless(l.Node)), place)
	if withEvidence {
		for _, reason := range l.Evidence {
			t.printf("%s  %s", indent, faint("· "+harmless(reason)))
		}
	}
}
