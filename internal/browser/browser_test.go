package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFindObeysTheVariable(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(PathVariable, self)
	if path, err := Find(); path != self || err != nil {
		t.Errorf("got %q, %v", path, err)
	}
	t.Setenv(PathVariable, filepath.Join(t.TempDir(), "missing"))
	if _, err := Launch(t.Context()); err == nil || !strings.Contains(err.Error(), PathVariable) {
		t.Errorf("got %v for a browser that is missing", err)
	}
}
