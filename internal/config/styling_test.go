package config

import "testing"

func TestDetectStyling(t *testing.T) {
	for _, test := range []struct {
		name  string
		files tree
		want  string
	}{
		{"Tailwind 4", tree{"package.json": `{"devDependencies": {"@tailwindcss/vite": "4"}}`}, "tailwind"},
		{"a Tailwind config", tree{"tailwind.config.cjs": "", "src/a.module.css": ""}, "tailwind"},
		{"styled-components", tree{"package.json": `{"dependencies": {"styled-components": "6"}}`}, "styled-components"},
		{"modules", tree{"src/a.css": "", "src/styles/a.module.scss": ""}, "css-modules"},
		{"PostCSS is not Tailwind", tree{"postcss.config.js": "", "src/a.css": ""}, "css"},
		{"nothing", nil, unknown},
	} {
		m, _ := loadMapping(t, test.files, `"codeDir": "src"`)
		expectEqual(t, test.name, m.Styling, test.want)
	}
}

func TestFindTailwindConfig(t *testing.T) {
	both := tree{"tailwind.config.js": "", "web/tailwind.config.ts": ""}
	for _, test := range []struct {
		name, styleFiles string
		files            tree
		want             string
	}{
		{"the nearest", `["a.css"]`, both, "web/tailwind.config.ts"},
		{"the listed one", `["../../tailwind.config.js"]`, both, "tailwind.config.js"},
		{"none above the project", `[]`, tree{"../tailwind.config.js": ""}, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			m, root := loadMapping(t, test.files, `"codeDir": "web/src", "styleFiles": `+test.styleFiles)
			expectEqual(t, "config", relative(root, m.TailwindConfig), test.want)
		})
	}
}
