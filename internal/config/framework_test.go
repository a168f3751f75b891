package config

import "testing"

func TestDetectFramework(t *testing.T) {
	for _, test := range []struct {
		name  string
		files tree
		want  string
	}{
		{"Next before React", tree{"web/package.json": nextApp}, "nextjs"},
		{"Nuxt is Vue", tree{"web/package.json": nuxtApp}, "vue"},
		{"Astro before its islands", tree{"web/package.json": `{"dependencies": {"svelte": "5", "astro": "5"}}`}, "astro"},
		{"a development dependency", tree{"web/package.json": `{"devDependencies": {"@sveltejs/kit": "2"}}`}, "svelte"},
		{"dependencies before files", tree{"web/package.json": reactApp, "web/next.config.js": ""}, "react"},
		{"the nearest package", tree{"package.json": nextApp, "web/package.json": nuxtApp}, "vue"},
		{"a hoisted dependency", tree{"package.json": reactApp, "web/package.json": "{}"}, "react"},
		{"a byte order mark", tree{"package.json": "\uFEFF" + reactApp}, "react"},
		{"a broken manifest", tree{"web/package.json": "{", "web/astro.config.mjs": ""}, "astro"},
		{"Vite is no framework", tree{"web/vite.config.ts": ""}, unknown},
	} {
		m, _ := loadMapping(t, test.files, `"codeDir": "web/src"`)
		expectEqual(t, test.name, m.Framework, test.want)
	}
}

func TestDefaultGlobs(t *testing.T) {
	for members, want := range map[string][]string{
		`"codeDir": "src", "framework": "vue"`:   {"**/*.{vue,tsx,ts,jsx,js,css,scss,html,json}"},
		`"codeDir": "src", "framework": "astro"`: {"**/*.{astro,vue,svelte,tsx,ts,jsx,js,css,scss,html,json}"},
		`"codeDir": ".", "framework": "nextjs"`: {
			"**/*.{tsx,ts,jsx,js,css,scss,html}", "**/{i18n,lang,locale,locales,messages,translations}/**/*.json",
		},
	} {
		m, _ := loadMapping(t, nil, members)
		expectEqual(t, members, m.CodeGlobs, want)
	}
}
