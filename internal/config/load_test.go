package config

import (
	"path/filepath"
	"testing"
)

const minimalFile = `{"mappings": [{"penFile": "design.pen"}]}`

func TestLoadFillsInEveryDefault(t *testing.T) {
	root := newProject(t, tree{FileName: minimalFile, "package.json": reactApp, "src/index.css": ":root { --a: red }"})
	expectEqual(t, "config", mustLoad(t, root), &Config{
		Version: 1,
		Path:    filepath.Join(root, FileName),
		Dir:     root,
		Mappings: []Mapping{{
			ID:        "design",
			PenFile:   filepath.Join(root, "design.pen"),
			CodeDir:   filepath.Join(root, "src"),
			CodeGlobs: []string{"**/*.{tsx,ts,jsx,js,css,scss,html,json}"},
			Direction: Both,
			Framework: "react",
			Styling:   "css",
		}},
		Settings: Settings{
			MaxDailyUsd: 5, ModelTimeoutMs: 300_000, Visual: Visual{MinSSIM: 0.92, MaxDifferent: 0.03}, DebounceMs: 2000,
			Model:            "claude-sonnet-4-6",
			MaxBudgetUsd:     0.5,
			ConflictStrategy: Prompt,
			StateFile:        filepath.Join(root, ".s2c", "state.json"),
			LogLevel:         "info",
		},
	})
}

func TestLoadExplicitFile(t *testing.T) {
	root := newProject(t, tree{FileName: "broken", "web/other.json": minimalFile})

	config, err := Load(root, "web/other.json")
	if err != nil {
		t.Fatal(err)
	}
	expectEqual(t, "root", config.Dir, filepath.Join(root, "web"))

	_, err = Load(root, "missing.json")
	expectError(t, err, "missing.json: there is no such file")
	_, err = Load(root, "web")
	expectError(t, err, "web: cannot read it")
}

func TestLoadFromRelativeFolder(t *testing.T) {
	t.Chdir(newProject(t, tree{FileName: minimalFile}))
	if dir := mustLoad(t, ".").Dir; !filepath.IsAbs(dir) {
		t.Errorf("root %q is not absolute", dir)
	}
}

func TestLoadWithoutFile(t *testing.T) {
	root := newProject(t, tree{
		"package.json": reactApp, "src/ui/Card.module.css": "", "src/Theme.CSS": ":root { --a: red }",
		"docs/shop.pen": "", "docs/kit.lib.pen": "", "docs/._shop.pen": "", ".history/docs/shop.pen": "",
		"node_modules/kit/a.pen": "", ".gitignore": "scratch/\n", "scratch/b.pen": "",
	})
	expectEqual(t, "config", mustLoad(t, filepath.Join(root, "src", "ui")), &Config{
		Version: 1,
		Dir:     root,
		Mappings: []Mapping{{
			ID:        "shop",
			PenFile:   filepath.Join(root, "docs", "shop.pen"),
			CodeDir:   filepath.Join(root, "src"),
			CodeGlobs: []string{"**/*.{tsx,ts,jsx,js,css,scss,html,json}"},
			Direction: Both,
			Framework: "react",
			Styling:   "css-modules",
		}},
		Settings: defaultSettings(root),
	})
}

func TestLoadWithoutFileNeverGuesses(t *testing.T) {
	many := tree{}
	for _, letter := range "abcdefghijkl" {
		many[string(letter)+".pen"] = ""
	}
	for want, files := range map[string]tree{
		"no .pen design":                   {"kit.lib.pen": ""},
		"several designs (a.pen, b/c.pen)": {"a.pen": "", "b/c.pen": ""},
		"j.pen, and 2 more)":               many,
		"several frontends (admin/src, web/src)": {
			"a.pen": "", "web/package.json": reactApp, "web/src/a.tsx": "", "admin/package.json": reactApp, "admin/src/a.tsx": "",
		},
	} {
		_, err := Load(newProject(t, files), "")
		expectError(t, err, want, "`s2c init`")
	}
}

func BenchmarkLoad(b *testing.B) {
	root := newProject(b, tree{FileName: minimalFile, "package.json": reactApp, "src/index.css": ""})
	for b.Loop() {
		mustLoad(b, root)
	}
}
