package script

import (
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"
)

func TestACheckThatWouldNeverEndIsGivenUp(t *testing.T) {
	faults := faultsWithin(time.Millisecond, "x = "+strings.Repeat("a ? (b) : c => ", 60)+"d", api.LoaderTSX)
	if len(faults) != 1 || faults[0].Text != "the code takes too long to check: the limit is 1ms" {
		t.Errorf("got %v", faults)
	}
}
