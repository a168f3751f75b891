package main

import (
	"context"

	"github.com/spf13/cobra"

	"s2c/sync"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the setup, and say what to do about each fault",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runDoctor(command.Context()) },
	}
}

func (a *app) runDoctor(ctx context.Context) (status error) {
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	engine.UseModel(&sync.Budget{})
	findings := engine.Diagnose(ctx)
	marks := map[sync.Health]string{sync.Fine: green("ok  "), sync.Doubtful: yellow("warn"), sync.Broken: red("FAIL")}
	for _, finding := range findings {
		if finding.Health == sync.Broken {
			status = exitFailed
		}
		if !a.json {
			a.printf("%s %-8s %s%s", marks[finding.Health], finding.Topic, a.inMapping(finding.Mapping), harmless(finding.Message))
		}
	}
	if a.json {
		if err := a.printJSON(map[string][]sync.Finding{"checks": findings}); err != nil {
			return err
		}
	}
	return status
}
