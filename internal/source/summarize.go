package source

import (
	"s2c/internal/source/summary"
	"s2c/internal/source/tokens"
)

// SummaryVersion changes whenever stored summaries must be made again.
const SummaryVersion = 4

// Summarize returns the few bytes that let [Code] search a file without reading it.
func Summarize(path string, text []byte) []byte {
	var flags summary.Flag
	if tokens.MayDeclare(path, text) {
		flags = summary.Tokens
	}
	return summary.Of(path, text, flags)
}

// DeclaresTokens reports whether the summarized file may declare design tokens.
func DeclaresTokens(of []byte) bool { return summary.Summary(of).Is(summary.Tokens) }
