package main

import (
	"fmt"
	"strings"

	"s2c/internal/prose"
	"s2c/internal/repair"
	"s2c/internal/verify"
	"s2c/sync"
)

// printEvidence shows each call to the model with its checks. The prompts are long, and wait for -v.
func (t *terminal) printEvidence(evidence *sync.Evidence) {
	for i, round := range evidence.Rounds {
		if round.Prompt != "" { // otherwise it checked what was in the tree
			t.printCall(i+1, round)
		}
		t.printChecks(round.Checks, "    ")
	}
	t.printVerdict(evidence.Verdict, evidence.Reason, "  ")
}

func (t *terminal) printCall(number int, round repair.Round) {
	kind := "one call"
	if round.Agent {
		kind = "agent"
	}
	t.printf("  %s  %s, %d tokens in, %d out, %s", bold(fmt.Sprint("Round ", number)), kind, round.InputTokens, round.OutputTokens, prose.Dollars(round.CostUsd))
	if t.verbose {
		t.printf("    prompt:")
		t.printBlock(round.System+"\n\n"+round.Prompt, "      ")
	} else {
		t.printf("    prompt: %s", faint(prose.Count(len(round.System)+len(round.Prompt), "byte")+"; -v shows it"))
	}
	if round.Reply != "" {
		t.printf("    reply:")
		t.printBlock(round.Reply, "      ")
	}
	if round.Error != "" {
		t.printf("    %s %s", red("error"), harmless(round.Error))
	}
}

func (t *terminal) printVerdict(verdict verify.Verdict, reason, indent string) {
	t.printf("%sVerdict: %s", indent, strings.TrimSpace(bold(string(verdict))+"  "+harmless(reason)))
}

func (t *terminal) printChecks(checks []verify.Check, indent string) {
	paints := map[verify.Status]func(string) string{verify.Passed: green, verify.Skipped: yellow, verify.Failed: red}
	for _, check := range checks {
		t.printf("%s%s %s", indent, paints[check.Status](fmt.Sprintf("%-7s", check.Status)), check.Name)
		if len(check.Findings) > 0 {
			t.printBlock(strings.Join(check.Findings, "\n"), indent+"        ")
		}
	}
}

// printBlock prints text that a model or a tool wrote, which must not act on the terminal.
func (t *terminal) printBlock(text, indent string) {
	for line := range strings.Lines(text) {
		t.printf("%s%s", indent, harmless(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
}
