package verify

import (
	"strings"
	"testing"

	"s2c/internal/edit"
)

func scopeOf(write edit.Write) string {
	check := Scope([]edit.Write{write}, func(path string) bool { return !strings.HasPrefix(path, "server/") })
	return strings.TrimPrefix(strings.Join(check.Findings, "\n"), write.Path+": ")
}

func TestScopeByPath(t *testing.T) {
	for reason, paths := range map[string]string{
		"":                                   "src/App.tsx src/site.config.ts src/packages.json app/[id]/page.tsx",
		"is outside the mapping's codeGlobs": "server/db.ts",
		"is not a path inside the project":   `../a.ts /a.ts src/../a.ts src\a.ts C:/a.ts`,
		"belongs to the project's tools, and must stay as it is": "package.json web/Package.JSON package.json. pnpm-lock.yaml bun.lockb " +
			"tsconfig.app.json src/jsconfig.json eslint.config.mjs src/.eslintrc.cjs biome.jsonc vite.config.ts postcss.config.js " +
			".gitignore .github/ci.yml .s2c/state.json s2c.config.json s2c.links.json node_modules/a/index.js",
	} {
		for path := range strings.FieldsSeq(paths) {
			t.Run(path, func(t *testing.T) { expect(t, scopeOf(change(path, "a", "b")), reason) })
		}
	}
}

func TestScopeLetsOnlyValuesChangeInTailwindConfig(t *testing.T) {
	const config = `import base from "tailwindcss/defaultTheme"
export default { theme: { extend: { colors: { ink: "#111" }, width: ({ theme }) => theme("spacing") } }, plugins: [require("forms")] }`
	const refused = "is run by the build, so only its plain values may change"
	for _, c := range []struct{ old, fresh, want string }{
		{`"#111"`, `"#222", 'paper-1': { DEFAULT: "#fff", 500: 1 }`, ""},
		{`colors:`, `fontFamily: { sans: ["Inter", ...base.fontFamily.sans] }, colors:`, ""},
		{`colors: { ink: "#111" },`, ``, ""},
		{`"#111"`, `darken("#111")`, refused},
		{`"#111"`, "`${darken()}`", refused},
		{`"forms"`, `"./src/mine.js"`, refused},
		{`"tailwindcss/defaultTheme"`, `"./src/mine.js"`, refused},
		{`plugins:`, `presets: [base], plugins:`, refused},
		{config, "", refused},
	} {
		t.Run(c.fresh, func(t *testing.T) {
			expect(t, scopeOf(change("tailwind.config.ts", config, strings.Replace(config, c.old, c.fresh, 1))), c.want)
		})
	}
}

func TestScopeKeepsStylesheetsFromLoadingScripts(t *testing.T) {
	const sheet = "@plugin \"forms\";\n"
	expect(t, scopeOf(change("app.css", sheet, "a { color: red }\n"+sheet)), "")
	expect(t, scopeOf(change("app.css", sheet, sheet+"@config './mine.js';")), "may not gain a @plugin or @config, which the build would run")
}
