package config

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// tree is the files of a test project, by slash path.
type tree map[string]string

// Manifests of the packages that tests are made of.
const (
	reactApp     = `{"scripts": {"dev": "vite"}, "dependencies": {"react": "19"}}`
	reactLibrary = `{"peerDependencies": {"react": "19"}}`
	nextApp      = `{"scripts": {"dev": "next"}, "dependencies": {"next": "16", "react": "19"}}`
	nuxtApp      = `{"scripts": {"dev": "nuxt"}, "dependencies": {"nuxt": "4"}}`
	backend      = `{"scripts": {"start": "node ."}, "dependencies": {"express": "5"}}`
)

// newProject writes files into a fresh git repository and returns its root.
func newProject(t testing.TB, files tree) string {
	t.Helper()
	root := t.TempDir()
	writeTree(t, root, tree{".git/HEAD": ""})
	writeTree(t, root, files)
	return root
}

func writeTree(t testing.TB, root string, files tree) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func setHome(t *testing.T, dir string) {
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
}

func mustLoad(t testing.TB, workDir string) *Config {
	t.Helper()
	config, err := Load(workDir, "")
	if err != nil {
		t.Fatal(err)
	}
	return config
}

// loadMapping loads a project whose file holds one mapping with the given members.
func loadMapping(t *testing.T, files tree, members string) (m Mapping, root string) {
	t.Helper()
	root = newProject(t, files)
	writeTree(t, root, tree{FileName: `{"mappings": [{"penFile": "design.pen", ` + members + `}]}`})
	return mustLoad(t, root).Mappings[0], root
}

func expectEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[*Error](err); !ok {
		t.Fatalf("got %v, want an *Error", err)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q lacks %q", err, part)
		}
	}
}
