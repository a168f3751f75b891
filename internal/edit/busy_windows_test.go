package edit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileThatIsBeingReadIsBusy(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	reader, err := os.Create(path)
	if err := errors.Join(err, stage(path, nil)); err != nil {
		t.Fatal(err)
	}
	if err := install(path); !isHeldOpen(err) {
		t.Errorf("got %v", err)
	}
	if err := errors.Join(reader.Close(), install(path)); err != nil {
		t.Error(err)
	}
}
