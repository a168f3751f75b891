package main

import (
	"os"

	"github.com/spf13/cobra"

	"s2c/internal/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	var grants mcp.Grants
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve status, pending, sync, verify, log, undo and the queue to an agent, over stdio",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := grants.Check(); err != nil {
				return err
			}
			// A fault in the config is each call's error: a client shows that, but not why a server exited.
			server := mcp.Server{Version: version(), Grants: grants, Read: a.readConfigWith}
			return server.Serve(command.Context(), os.Stdin, os.Stdout)
		},
	}
	addAllowFlag(command, &grants)
	return command
}

func addAllowFlag(command *cobra.Command, grants *mcp.Grants) {
	command.Flags().StringSliceVar((*[]string)(grants), "allow", nil, "the MCP server's `grants`: write lets agents sync and undo, run lets verify run the project's commands, and write,spend lets a sync call the model")
}
