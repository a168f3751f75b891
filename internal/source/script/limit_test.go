package script

import (
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"s2c/internal/edit"
)

func TestACheckThatWouldNeverEndIsGivenUp(t *testing.T) {
	faults := faultsWithin(time.Millisecond, "x = "+strings.Repeat("a ? (b) : c => ", 60)+"d", api.LoaderTSX)
	if len(faults) != 1 || faults[0].Text != "the code takes too long to check: the limit is 1ms" {
		t.Errorf("got %v", faults)
	}
}

func TestMostTokensIsNeverTooFew(t *testing.T) {
	for code, want := range map[string]int{"new new\n\tA": 3, "((a))": 5, "void\u00a0void 0": 5, "  ": 0} {
		if got := mostTokens([]byte(code)); got != want {
			t.Errorf("%q: got %d, want %d", code, got, want)
		}
	}
}

func TestWordsNestedPastTheLimitAreRefused(t *testing.T) {
	code := []byte("x = " + strings.Repeat("void ", shallowTokens) + "0")
	if err := Check("a.ts", code, edit.Span{End: len(code)}); err == nil || !strings.Contains(err.Error(), "nested too deeply") {
		t.Errorf("got %v", err)
	}
}
