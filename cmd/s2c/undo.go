package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) undoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "undo [RUN]",
		Short: "Take back a run, by default the last that wrote; or turn down one that is held",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.runUndo(command.Context(), strings.Join(args, ""))
		},
	}
}

func (a *app) runUndo(ctx context.Context, id string) error {
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	entry, err := engine.Undo(ctx, id)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(entry)
	}
	if len(entry.Files) == 0 {
		a.printf("Turned down %s. Its changes stay pending.", entry.Undoes)
		return nil
	}
	a.printf("Undid %s in %s. It will not be applied again.", entry.Undoes, harmless(strings.Join(entry.Files, ", ")))
	return nil
}
