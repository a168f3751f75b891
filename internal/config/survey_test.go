package config

import (
	"path/filepath"
	"testing"
)

func mustSurvey(t *testing.T, workDir string) *Findings {
	t.Helper()
	found, err := Survey(workDir)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestSurvey(t *testing.T) {
	root := newProject(t, tree{
		".pencil-sync.json": "broken", "b.pen": "", "a/a.pen": "",
		"code/ui/package.json": reactLibrary, "code/ui/src/a.tsx": "",
		"code/web/package.json": nextApp, "code/web/src/app/page.tsx": "",
	})
	at := func(path string) string { return filepath.Join(root, path) }
	expectEqual(t, "findings", mustSurvey(t, at("code/web")), &Findings{
		Root:           root,
		ConfigPath:     at(".pencil-sync.json"),
		Designs:        []string{at("a/a.pen"), at("b.pen")},
		CodeDirs:       []string{at("code/web/src"), at("code/ui/src")},
		CodeDirCertain: true,
	})
}

func TestProposeListsThemesAndTailwindConfig(t *testing.T) {
	const theme = ":root { --a: red }"
	root := newProject(t, tree{
		"tailwind.config.ts": "", "src/index.css": theme, "src/styles/dark.scss": theme,
		"src/card.css": ".card { --a: red }", "src/vendor.min.css": theme, "docs/site.css": theme,
	})
	m := mustSurvey(t, root).Propose("design.pen", "src")
	expectEqual(t, "style files", listPaths(root, m.StyleFiles), "src/index.css, src/styles/dark.scss, tailwind.config.ts")
}

func TestCheckCodeDir(t *testing.T) {
	found := mustSurvey(t, newProject(t, nil))
	if err := found.CheckCodeDir("src"); err != nil {
		t.Error(err)
	}
	expectError(t, found.CheckCodeDir("../src"), "../src lies outside the project")
}
