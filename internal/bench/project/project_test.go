package project

import (
	"encoding/json"
	"maps"
	"path"
	"strings"
	"testing"
)

func generate(t *testing.T, size Size) Files {
	t.Helper()
	files, err := Generate(size)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// designNodes decodes the design and lists its nodes by id.
func designNodes(t *testing.T, files Files) map[string]*node {
	t.Helper()
	var document node
	if err := json.Unmarshal([]byte(files[DesignFile]), &document); err != nil {
		t.Fatal(err)
	}
	nodes := map[string]*node{}
	for queue := document.Children; len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		if nodes[queue[0].ID] != nil {
			t.Fatalf("id %s is used twice", queue[0].ID)
		}
		nodes[queue[0].ID] = queue[0]
	}
	return nodes
}

func TestSourcesHaveTheirCountAndSize(t *testing.T) {
	const want = 500
	var count, bytes int
	perFolder := map[string]int{}
	for name, content := range generate(t, Size{Files: want}) {
		switch path.Ext(name) {
		case ".tsx":
			count++
			bytes += len(content)
			perFolder[path.Dir(name)]++
		case ".json":
			if !json.Valid([]byte(content)) {
				t.Errorf("%s is not valid JSON", name)
			}
		}
	}
	if count != want {
		t.Errorf("got %d source files, want %d", count, want)
	}
	if mean := bytes / count; mean < 2700 || mean > 3300 {
		t.Errorf("source files average %d bytes, want about 3000", mean)
	}
	for folder, files := range perFolder {
		if files > filesPerFolder {
			t.Errorf("%s holds %d files", folder, files)
		}
	}
}

func TestCodeImplementsTheDesign(t *testing.T) {
	files := generate(t, Size{Files: 50})
	nodes := designNodes(t, files)
	if len(nodes) != 500 {
		t.Errorf("got %d nodes, want 500", len(nodes))
	}
	var screens strings.Builder
	for name, content := range files {
		if strings.HasPrefix(name, "src/screens/") {
			screens.WriteString(content)
		}
	}
	for _, n := range nodes {
		if markup := classes(n) + `">` + n.Content; n.Type != "icon" && !strings.Contains(screens.String(), markup) {
			t.Errorf("no screen holds %s", markup)
		}
	}
}

func TestLargeDesignHasItsSize(t *testing.T) {
	const want = 5_000_000
	files := generate(t, Size{Files: 50, DesignBytes: want})
	designNodes(t, files)
	if got := len(files[DesignFile]); got < want || got > want*1.02 {
		t.Errorf("the design has %d bytes, want about %d", got, want)
	}
}

func TestSameSizeGivesSameBytes(t *testing.T) {
	if !maps.Equal(generate(t, Size{Files: 50}), generate(t, Size{Files: 50})) {
		t.Error("two projects of one size differ")
	}
}

func TestTooFewFilesIsAnError(t *testing.T) {
	if _, err := Generate(Size{Files: 3}); err == nil {
		t.Error("3 files cannot implement the design, yet there was no error")
	}
}
