package verify

import "testing"

func TestDiagnosticsIn(t *testing.T) {
	for tool, c := range map[string]struct {
		output string
		want   []string
	}{
		"tsc": {
			"> tsc\n\napp/(shop)/my page.tsx(3,7): error TS2322: Type 'A' is wrong.\n  Property 'b' is missing.\n",
			[]string{"web/app/(shop)/my page.tsx:3: error TS2322: Type 'A' is wrong."},
		},
		"tsc --pretty": {
			"src\\a.ts:3:7 - error TS2304: Cannot find name 'b'.\n\n3 f(b)\n    ~\n\n  src/b.ts:1:1\n    1 x\n\nFound 1 error in src/a.ts:3\n",
			[]string{"web/src/a.ts:3: error TS2304: Cannot find name 'b'."},
		},
		"eslint": {
			"\nsrc/a.ts\n   1:7  error    'b' is unused  no-unused-vars\n  12:1  warning  Long\n\nsrc/a.ts:12:1\n> 12 | f()\n\n../b.ts\n  2:1  error  No  no-debugger\n\n✖ 3 problems\n",
			[]string{"web/src/a.ts:1: error 'b' is unused no-unused-vars", "web/src/a.ts:12: warning Long", "b.ts:2: error No no-debugger"},
		},
		"biome": {
			"src/a.ts:2:1 lint/suspicious/noDebugger  FIXABLE  ━━━━\n\n  × No debugger.\n\nsrc/a.ts format ━━━━\n\n  × Would print:\n\ncheck ━━━━\n\n  × Some errors.\n",
			[]string{"web/src/a.ts:2: lint/suspicious/noDebugger No debugger.", "web/src/a.ts: format Would print:"},
		},
		"oxlint": {
			"  x eslint(no-debugger): No\n   ,-[src/a.ts:2:1]\n 2 | debugger\n\n  ⚠ eslint(no-empty): Empty\n    ╭─[src/b.ts:15:7]\nFinished in 8ms\n",
			[]string{"web/src/a.ts:2: eslint(no-debugger): No", "web/src/b.ts:15: eslint(no-empty): Empty"},
		},
		"svelte-check": {
			"src/A.svelte:4:2\nError: Cannot find name 'b'. (ts)\n\n1700 ERROR \"src/B.svelte\" 1:2 \"No\"\n",
			[]string{"web/src/A.svelte:4: Error: Cannot find name 'b'. (ts)", `web/src/B.svelte:1: "No"`},
		},
		"next build": {
			"Failed to compile.\n\n./app/page.tsx:5:9\nType error: No.\n\n./app/b.tsx\n7:1  Warning: Use Image.\n",
			[]string{"web/app/page.tsx:5: Type error: No.", "web/app/b.tsx:7: Warning: Use Image."},
		},
		"vite build": {
			"dist/index.html  0.4 kB │ gzip: 0.3 kB\nsrc/a.ts:1:6: ERROR: Expected \";\"\n    at f (node_modules/a.js:1:2)\n    at node_modules/a.js:1:2\n",
			[]string{`web/src/a.ts:1: ERROR: Expected ";"`},
		},
		"prettier": {"[warn] src/a.ts\n[warn] Code style issues found. Run Prettier to fix.\n", []string{"web/src/a.ts: warn"}},
	} {
		t.Run(tool, func(t *testing.T) { expect(t, described(diagnosticsIn(c.output, "web")), c.want) })
	}
}
