package main

import (
	"context"

	"github.com/spf13/cobra"

	"s2c/internal/verify"
	"s2c/sync"
)

func (a *app) runCommand() *cobra.Command {
	var request sync.ImageRequest
	command := &cobra.Command{
		Use:   "run IMAGE...",
		Short: "Have the model write the page that a design image shows, and check it; `apply` then writes it",
		RunE: func(command *cobra.Command, images []string) error {
			request.Files = images
			return a.runImages(command.Context(), request)
		},
	}
	command.Flags().StringVarP(&request.Hint, "prompt", "p", "", "a `hint` for the model")
	command.Flags().BoolVar(&request.NoVisual, "no-visual", false, "do without the comparison with the image; the run records that")
	addImageFlags(command, &request.Images)
	addMappingFlag(command, &request.Mapping)
	return command
}

func addImageFlags(command *cobra.Command, images *sync.Images) {
	command.Flags().StringArrayVar(&images.Routes, "route", nil, "the `path` of an image's page; one for each image, in order")
	command.Flags().Float64Var(&images.Scale, "scale", 0, "image pixels to one CSS pixel (default: 1 or 2, by the width)")
}

func (a *app) runImages(ctx context.Context, request sync.ImageRequest) error {
	engine, err := a.openEngine()
	if err != nil {
		return err
	}
	engine.UseModel(&sync.Budget{})
	result, err := engine.RunImages(ctx, request)
	if err != nil {
		return err
	}
	return a.printVerification(result)
}

// statusOfVerdict returns the exit status that a verdict calls for.
func statusOfVerdict(verdict verify.Verdict) error {
	return map[verify.Verdict]error{verify.ManualReview: exitLeftovers, verify.Blocked: exitFailed}[verdict]
}
