package script

import (
	"github.com/evanw/esbuild/pkg/api"

	"s2c/internal/edit"
)

// Check returns the first syntax error of the code in a span of a file's text.
func Check(file string, text []byte, span edit.Span) error {
	if err := ensureShallow(file, text, span); err != nil {
		return err
	}
	loader := api.LoaderTS
	if allowsJSX(file) {
		loader = api.LoaderTSX
	}
	faults := faultsWithin(longestCheck, string(span.Of(text)), loader)
	if len(faults) == 0 {
		return nil
	}
	fault := &edit.SyntaxError{Line: edit.Line(text, span.Start), Message: faults[0].Text}
	if at := faults[0].Location; at != nil {
		fault.Line += at.Line - 1
	}
	return fault
}
