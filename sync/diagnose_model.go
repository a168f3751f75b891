package sync

import (
	"context"
	"errors"
	"strings"

	"s2c/internal/claude"
	"s2c/internal/pencil"
	"s2c/internal/verify"
	"s2c/prompts"
)

// diagnoseModel checks what the model route needs. The fast paths work without it, so only a setting can be broken.
func (e *Engine) diagnoseModel(ctx context.Context, f *findings) {
	settings := e.config.Settings
	if cli, ok := e.model.(*claude.CLI); !ok || settings.MaxBudgetUsd == 0 {
		f.add("model", Fine, "off; what the fast paths refuse stays pending")
	} else if version, err := cli.Probe(ctx); err != nil {
		f.add("model", Doubtful, "%v", err)
	} else {
		f.add("model", Fine, "Claude CLI %s, %s, up to $%.2f a process and $%.2f a day", version, settings.Model, settings.MaxBudgetUsd, settings.MaxDailyUsd)
	}
	if _, err := prompts.Load(settings.PromptDir); err != nil {
		f.add("model", Broken, "%v", err)
	}
	for _, m := range e.mappings {
		var names []string
		for _, step := range verify.Steps(e.disk.Root, m.CodeDir, settings.Checks) {
			names = append(names, step.Name)
		}
		if f.mapping = m.ID; len(names) > 0 {
			f.add("checks", Fine, "the model's edits must pass the project's %s", strings.Join(names, ", "))
		} else {
			f.add("checks", Fine, "the project has no type check, linter or build; the model's edits are only parsed and read back")
		}
	}
	if f.mapping = ""; settings.MCPConfigPath == "" {
		return
	}
	err := e.withEditor(ctx, func(editor *pencil.Editor) error {
		f.add("pencil", Fine, "the MCP server offers %s", strings.Join(editor.Tools(), ", "))
		return errors.Join(editor.CanRead(), editor.CanWrite())
	})
	if err != nil {
		f.add("pencil", Doubtful, "%v", err)
	}
}
