package config

import "testing"

func TestRenderLoadsBack(t *testing.T) {
	for _, test := range []struct {
		name, penFile, codeDir string
		files                  tree
		screens                []string
		budget                 *float64
		wantBudget             float64
	}{
		{"an empty project", "design.pen", ".", nil, nil, nil, 0.5},
		{"no budget", "design.pen", "src", nil, nil, new(0.0), 0},
		{
			"everything", "../R&D/café.pen", "web/src",
			tree{"web/package.json": nextApp, "web/tailwind.config.js": "", "web/src/a.css": ":root { --a: red }"},
			[]string{`The "home" screen`}, new(1.25), 1.25,
		},
	} {
		root := newProject(t, test.files)
		m := mustSurvey(t, root).Propose(test.penFile, test.codeDir)
		m.PenScreens = test.screens
		writeTree(t, root, tree{FileName: string(Render(root, m, test.budget))})

		config := mustLoad(t, root)
		expectEqual(t, test.name, config.Mappings, []Mapping{m})
		expectEqual(t, test.name+": budget", config.Settings.MaxBudgetUsd, test.wantBudget)
	}
}

func TestRenderText(t *testing.T) {
	root := newProject(t, tree{"package.json": reactApp, "src/index.css": ":root { --a: red }"})
	m := mustSurvey(t, root).Propose("docs/shop.pen", "src")
	expectEqual(t, "text", string(Render(root, m, new(2.0))), `{
  // Paths are relative to this file. Comments and trailing commas are allowed.
  "version": 1,
  "mappings": [
    {
      "id": "shop",
      "penFile": "docs/shop.pen",
      "codeDir": "src",
      // Relative to codeDir.
      "codeGlobs": ["**/*.{tsx,ts,jsx,js,css,scss,html,json}"],
      // both, pen-to-code or code-to-pen.
      "direction": "both",
      "framework": "react",
      "styling": "css",
      // The only files searched for tokens, relative to codeDir.
      "styleFiles": ["index.css"]
    }
  ],
  "settings": {
    "maxBudgetUsd": 2
  }
}
`)
}
