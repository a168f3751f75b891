package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"s2c/internal/browser"
	"s2c/internal/pinned"
)

// testdata/scripts/demo.txtar has the part that takes no browser.
func TestDemoRepairsADraftAndLeavesOnlyTheReport(t *testing.T) {
	_, err := browser.Find()
	pinned.Require(t, "Chromium", err)
	temp := t.TempDir()
	command := exec.CommandContext(t.Context(), "s2c", "demo")
	command.Dir = temp
	command.Env = append(os.Environ(), "TMPDIR="+temp, "S2C_CLAUDE="+filepath.Join(temp, "no-claude"), "GORACE="+promptExit)
	told, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, told)
	}
	story := `(?s)written in advance.*first draft.*failed  picture.*#9d3fa8 on the page and #0f766e in the design.*something is missing` +
		`.*The repair.*passed  picture.*Verdict: ready`
	if !regexp.MustCompile(story).Match(told) {
		t.Errorf("the demo told:\n%s\nwant %s", told, story)
	}

	left, _ := filepath.Glob(filepath.Join(temp, "*"))
	if len(left) != 1 || !strings.Contains(string(told), left[0]) {
		t.Fatalf("it left %q, want only the report that it names:\n%s", left, told)
	}
	if page, err := os.ReadFile(left[0]); err != nil || !strings.Contains(string(page), "This reply was written in advance") {
		t.Errorf("the report does not say that the replies were written in advance (%v)", err)
	}
}
