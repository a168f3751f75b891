package verify

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"s2c/internal/edit"
)

func change(path, before, after string) edit.Write {
	return edit.Write{Path: path, Before: []byte(before), After: []byte(after), Creates: before == "", Removes: after == ""}
}

// project writes files into a new folder. All are executable, so that any may stand in for a tool.
func project(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}
