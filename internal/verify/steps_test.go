package verify

import (
	"path/filepath"
	"testing"

	"s2c/internal/config"
	"s2c/internal/edit"
)

func TestSteps(t *testing.T) {
	const solution = `{"files": [], /* Vite's */ "references": [{"path": "./tsconfig.app.json"}]}`
	type files = map[string]string
	for name, c := range map[string]struct {
		files      files
		configured config.Checks
		want       []string
	}{
		"no package": {files: files{"tsconfig.json": "{}"}},
		"no checks":  {files: files{"package.json": `{"scripts": {"check": "biome check", "tsc": "tsc -w", "build": "vite build --watch"}}`}},
		"scripts, with a BOM": {
			files: files{"package.json": edit.BOM + `{"scripts": {"build": "vite build", "lint": "eslint", "type-check": "tsc"}}`},
			want:  []string{"typecheck in .: npm run type-check", "lint in .: npm run lint", "build in .: npm run build"},
		},
		"a workspace's lockfile": {
			files: files{"package.json": `{"scripts": {"lint": "x"}}`, "pnpm-lock.yaml": "", "web/package.json": `{"scripts": {"check": "svelte-check"}}`},
			want:  []string{"typecheck in web: pnpm run check"},
		},
		"packageManager before the lockfile": {
			files: files{"package.json": `{"packageManager": "yarn@4.0.0", "scripts": {"lint": "x"}}`, "bun.lock": ""},
			want:  []string{"lint in .: yarn run lint"},
		},
		"local tsc": {
			files: files{"package.json": `{"devDependencies": {"typescript": "5"}}`, "tsconfig.json": "{}"},
			want:  []string{"typecheck in .: tsc --noEmit"},
		},
		"local vue-tsc, with references": {
			files: files{"package.json": `{"devDependencies": {"typescript": "5", "vue-tsc": "3"}}`, "tsconfig.json": solution},
			want:  []string{"typecheck in .: vue-tsc --build --force"},
		},
		"a script that would check nothing": {
			files: files{"package.json": `{"scripts": {"typecheck": "tsc --noEmit"}, "devDependencies": {"typescript": "5"}}`, "tsconfig.json": solution},
			want:  []string{"typecheck in .: tsc --build --force"},
		},
		"configured": {
			files:      files{"web/package.json": `{"scripts": {"tsc": "tsc", "lint": "x", "build": "x"}}`, "web/bun.lockb": ""},
			configured: config.Checks{Typecheck: new("make types"), Build: new("")},
			want:       []string{"typecheck in .: make types", "lint in web: bun run lint"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			root := project(t, c.files)
			var got []string
			for _, step := range Steps(root, filepath.Join(root, "web", "src"), c.configured) {
				got = append(got, step.Name+" in "+step.Dir+": "+step.Command)
			}
			expect(t, got, c.want)
		})
	}
}

func TestStepsNeverInstall(t *testing.T) {
	for scripts, isRefused := range map[string]bool{
		`"build": "vite build && cd api && npm install"`:      true,
		`"prebuild": "yarn", "build": "vite build"`:           true,
		`"build": "pnpm setup", "setup": "pnpm dlx maker"`:    true,
		`"build": "npm run icons", "icons": "npm run build"`:  false,
		`"build": "yarn install-fonts", "install-fonts": "x"`: false,
	} {
		t.Run(scripts, func(t *testing.T) {
			root := project(t, map[string]string{"package.json": `{"scripts": {` + scripts + `}}`})
			expect(t, Steps(root, root, config.Checks{})[0].obstacle != "", isRefused)
		})
	}
}

func TestOnlyKnownToolsAreTrustedWithLinkedPackages(t *testing.T) {
	for script, want := range map[string]bool{
		"tsc -b && vite build": false, "NODE_ENV=production vite build": false, "eslint . || prettier --check .": false,
		"prisma generate && vite build": true, "vite build; node after.js": true, "vite-node build.ts": true, "nuxt build": true, "tsc $(patch-package)": true,
	} {
		t.Run(script, func(t *testing.T) { expect(t, Step{script: script}.NeedsOwnPackages(), want) })
	}
	for file, want := range map[[2]string]bool{
		{"vite.config.ts", `import react from "@vitejs/plugin-react"; import s2c from './vite.s2c.ts'`}: false,
		{"vite.config.ts", `import checker from "vite-plugin-checker"`}:                                 true,
		{"vite.config.cjs", `const fs = require("fs")`}:                                                 true,
		{"postcss.config.js", `export default { plugins: { "@tailwindcss/postcss": {} } }`}:             false,
		{"postcss.config.js", `export default { plugins: { "@pandacss/dev/postcss": {} } }`}:            true,
	} {
		root := project(t, map[string]string{"package.json": `{"scripts": {"lint": "eslint", "build": "vite build"}}`, file[0]: file[1]})
		steps := Steps(root, root, config.Checks{})
		expect(t, []any{file, steps[0].NeedsOwnPackages(), steps[1].NeedsOwnPackages()}, []any{file, false, want})
	}
}
