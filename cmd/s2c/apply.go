package main

import (
	"github.com/spf13/cobra"

	"s2c/sync"
)

func (a *app) applyCommand() *cobra.Command {
	request := sync.Request{Approve: true}
	command := &cobra.Command{
		Use:   "apply",
		Short: "Sync, and let through the deletions that were held for review",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runSync(command.Context(), request) },
	}
	command.Flags().BoolVarP(&request.DryRun, "dry-run", "n", false, "print the diff, and write nothing")
	addMappingFlag(command, &request.Mapping)
	return command
}
