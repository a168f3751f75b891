package config

import "testing"

func TestCodeDir(t *testing.T) {
	for _, test := range []struct {
		name  string
		files tree
		want  string
	}{
		{"src", tree{"package.json": reactApp, "src/a.tsx": ""}, "src"},
		{"app", tree{"package.json": reactApp, "app/root.tsx": ""}, "app"},
		{"a static site", tree{"index.html": ""}, "."},
		{"no package", tree{"src/a.css": ""}, "src"},
		{"Next in src", tree{"package.json": nextApp, "app/page.tsx": "", "src/app/a.css": ""}, "src"},
		{"Next at the top", tree{"package.json": nextApp, "app/page.tsx": "", "src/lib/a.ts": ""}, "."},
		{"components at the top", tree{"package.json": reactApp, "app/a.tsx": "", "components/b.tsx": ""}, "."},
		{"Nuxt 4", tree{"package.json": nuxtApp, "app/app.vue": ""}, "app"},
		{"Nuxt 3", tree{"package.json": nuxtApp, "app.vue": "", "app/router.options.ts": ""}, "."},
		{"the one app of a monorepo", tree{
			"package.json":          reactApp,
			"apps/web/package.json": reactApp, "apps/web/src/a.tsx": "",
			"apps/api/package.json": backend, "apps/api/src/a.ts": "",
			"packages/ui/package.json": reactLibrary, "packages/ui/src/a.tsx": "",
		}, "apps/web/src"},
		{"the package that holds the design", tree{
			"package.json": `{"dependencies": {"solid-js": "1"}}`, "src/a.tsx": "",
			"docs/package.json": reactApp, "docs/src/a.tsx": "",
		}, "src"},
	} {
		m, root := loadMapping(t, test.files, "")
		expectEqual(t, test.name, relative(root, m.CodeDir), test.want)

		test.files["design.pen"] = ""
		root = newProject(t, test.files)
		expectEqual(t, test.name+", with no file", relative(root, mustLoad(t, root).Mappings[0].CodeDir), test.want)
	}
}

func TestCodeDirAmongSeveralApps(t *testing.T) {
	root := newProject(t, tree{
		"a/b/web/package.json": reactApp, "a/b/web/src/a.tsx": "",
		"apps/admin/package.json": reactApp, "apps/admin/src/a.tsx": "",
		"apps/shop/package.json": reactApp, "apps/shop/src/a.tsx": "",
		FileName: `{"mappings": [{"penFile": "a/b/web/docs/design.pen"}]}`,
	})
	expectEqual(t, "codeDir", relative(root, mustLoad(t, root).Mappings[0].CodeDir), "a/b/web/src")

	writeTree(t, root, tree{FileName: `{"mappings": [{"penFile": "../design.pen"}]}`})
	_, err := Load(root, "")
	expectError(t, err, `1:15: the project has several frontends (apps/admin/src, apps/shop/src); set "codeDir"`)
}
