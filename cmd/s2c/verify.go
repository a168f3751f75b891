package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"s2c/internal/prose"
	"s2c/sync"
)

func (a *app) verifyCommand() *cobra.Command {
	request := sync.VerifyRequest{Record: true}
	command := &cobra.Command{
		Use:   "verify",
		Short: "Check the changes that are in the tree, whoever made them",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.runVerify(command.Context(), request) },
	}
	flags := command.Flags()
	flags.StringVar(&request.Since, "since", "", "the git `revision` that the changes are made to (default HEAD)")
	flags.StringVar(&request.URL, "url", "", "load the app from this local `address`, instead of serving a copy")
	flags.StringArrayVar(&request.Files, "image", nil, "compare a page with this design `file`")
	flags.BoolVar(&request.Repair, "repair", false, "give what fails to the model")
	addImageFlags(command, &request.Images)
	addMappingFlag(command, &request.Mapping)
	return command
}

func (a *app) runVerify(ctx context.Context, request sync.VerifyRequest) error {
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	if request.Repair {
		engine.UseModel(&sync.Budget{})
	}
	result, err := engine.Verify(ctx, request)
	if err != nil {
		return err
	}
	return a.printVerification(result)
}

// printVerification returns the exit status too.
func (t *terminal) printVerification(result sync.Verification) error {
	if t.json {
		return cmp.Or(t.printJSON(result), statusOfVerdict(result.Verdict))
	}
	if len(result.Files) > 0 {
		t.printf("%s", faint(harmless(strings.Join(result.Files, ", "))))
	}
	t.printChecks(result.Checks, "")
	t.printVerdict(result.Verdict, result.Reason, "")
	if result.CostUsd > 0 {
		t.printf("The model cost %s.", prose.Dollars(result.CostUsd))
	}
	t.printf("`s2c report %s --open` shows the evidence.", result.Run)
	if result.Held {
		t.printf("Nothing is written yet. `s2c apply -n %s` shows the diff, and `s2c apply %[1]s` writes it.", result.Run)
	}
	return statusOfVerdict(result.Verdict)
}
