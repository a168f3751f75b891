package stage

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"s2c/internal/edit"
)

// texts are files by path. A text that starts with "->" stands for a link.
type texts map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func put(t *testing.T, dir string, files texts) {
	t.Helper()
	for path, text := range files {
		path = filepath.Join(dir, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, ok := strings.CutPrefix(text, "->"); ok {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o755))
		}
	}
}

func contents(t *testing.T, dir string) texts {
	t.Helper()
	files := texts{}
	must(t, filepath.WalkDir(dir, func(abs string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, _ := os.ReadFile(abs)
		if target, err := os.Readlink(abs); err == nil {
			text = []byte("->" + target)
		}
		files[edit.Disk{Root: dir}.Rel(abs)] = string(text)
		return nil
	}))
	return files
}

// project puts files in a folder, and returns its subfolder "app" as the source.
func project(t *testing.T, files texts) Source {
	t.Helper()
	root := filepath.Join(t.TempDir(), "app")
	t.Setenv("TMPDIR", t.TempDir())
	put(t, root, files)
	return Source{Root: root, CodeDir: filepath.Join(root, "src")}
}

func copyOf(t *testing.T, source Source) *Copy {
	t.Helper()
	c, err := New(t.Context(), source)
	must(t, err)
	t.Cleanup(c.Remove)
	return c
}

func TestWhatTheCopyHolds(t *testing.T) {
	source := project(t, texts{
		".gitignore": "*.log\n", "package.json": "{}", "src/a.ts": "on disk", "lib/b.ts": "b",
		"debug.log": "", "dist/a.js": "", "node_modules/x/index.js": "", "design.pen": "",
		".env": "", "src/.env.local": "", ".npmrc": "", "certs/site.pem": "",
		".git/config": "", ".claude/settings.json": "", ".mcp.json": "", "src/CLAUDE.md": "", ".husky/pre-commit": "",
		"../out/c.ts": "c", "../out/.env": "",
		"src/shared": "->../../out", "elsewhere": "->../out", "src/c.ts": "->../../out/c.ts",
		"src/b.ts": "->../lib/b.ts", "src/env.ts": "->../.env", "src/git": "->../.git", "src/loop": "->.", "src/gone": "->nowhere",
		"film.mp4": "",
	})
	must(t, os.Truncate(filepath.Join(source.Root, "film.mp4"), MaxFileBytes+1))
	source.Files = map[string][]byte{"src/a.ts": []byte("as prompted"), "design.pen": nil, "../escape.ts": nil}
	c := copyOf(t, source)
	equal(t, contents(t, filepath.Dir(c.Dir)), texts{
		"app/.gitignore": "*.log\n", "app/package.json": "{}", "app/src/a.ts": "as prompted",
		"app/lib/b.ts": "b", "app/src/b.ts": "b", "app/src/shared/c.ts": "c",
	})
	for _, path := range []string{c.folder.Dir, filepath.Join(c.Dir, "lib/b.ts")} {
		info, err := os.Stat(path)
		must(t, err)
		equal(t, info.Mode().Perm(), fs.FileMode(0o700))
	}
}

func TestSecret(t *testing.T) {
	for _, file := range strings.Fields(".env .ENV.production a/prod.env .npmrc _netrc id_rsa tls.KEY credentials " +
		"gcp-credentials.json serviceAccountKey.json service-account.json .aws/config .dev.vars") {
		if !Secret(file) {
			t.Errorf("%s is not secret", file)
		}
	}
	for _, file := range strings.Fields("env.ts vite-env.d.ts Credentials.tsx app/secrets/page.tsx key.ts package.json") {
		if Withheld(file) {
			t.Errorf("%s is withheld", file)
		}
	}
}

func TestTooLargeAProjectIsRefused(t *testing.T) {
	source := project(t, texts{"src/a.ts": ""})
	for i := range maxTotalBytes/MaxFileBytes + 1 {
		put(t, source.Root, texts{strconv.Itoa(i): ""})
		must(t, os.Truncate(filepath.Join(source.Root, strconv.Itoa(i)), MaxFileBytes))
	}
	if _, err := New(t.Context(), source); !errors.Is(err, errTooLarge) {
		t.Errorf("error = %v", err)
	}
}

func TestEdits(t *testing.T) {
	c := copyOf(t, project(t, texts{".gitignore": "*.log", "src/a.ts": "a", "src/same.ts": "s", "src/gone.ts": "g"}))
	put(t, c.Dir, texts{"src/a.ts": "A", "src/same.ts": "s", "x.log": "x", "node_modules/y.js": "y"})
	must(t, os.Remove(filepath.Join(c.Dir, "src/gone.ts")))
	edits, err := c.Edits()
	must(t, err)
	equal(t, edits, []edit.Write{
		{Path: "node_modules/y.js", After: []byte("y"), Creates: true},
		{Path: "src/a.ts", Before: []byte("a"), After: []byte("A")},
		{Path: "src/gone.ts", Before: []byte("g"), Removes: true},
		{Path: "x.log", After: []byte("x"), Creates: true},
	})
}

func TestACommandLeavesNoTrace(t *testing.T) {
	files := texts{
		".gitignore": "next-env.d.ts", "package.json": "{}", "src/a.ts": "a", "next-env.d.ts": "next", ".astro/types.d.ts": "astro",
		"node_modules/x/index.js": "x", "node_modules/.vite/old": "", "../node_modules/@up/y/index.js": "y",
		"src/ui/package.json": "{}", "src/ui/index.js": "ui", "src/ui/node_modules/z/index.js": "z",
		"node_modules/@acme/ui": "->../../src/ui", "node_modules/.bin/x": "->../x/index.js",
	}
	withNext := maps.Clone(files)
	withNext["package.json"] = `{"dependencies": {"next": "16"}}`
	withNext["../package-lock.json"] = "lock"
	for name, files := range map[string]texts{"linked": files, "copied for Next": withNext, "copied": files} {
		t.Run(name, func(t *testing.T) {
			source := project(t, files)
			user := contents(t, filepath.Dir(source.Root))
			c := copyOf(t, source)
			clean := contents(t, c.Dir)
			must(t, c.Equip(t.Context(), name != "copied"))
			command := func() {
				for path, want := range (texts{
					"../package-lock.json": files["../package-lock.json"], "src/a.ts": "a", "next-env.d.ts": "next", ".astro/types.d.ts": "astro",
					"node_modules/.bin/x": "x", "../node_modules/@up/y/index.js": "y", "src/ui/node_modules/z/index.js": "z",
					"node_modules/@acme/ui/index.js": "edited", "node_modules/.vite/old": "", "node_modules/.vite/new": "", "dist/a.js": "",
				}) {
					text, _ := os.ReadFile(filepath.Join(c.Dir, path))
					equal(t, path+": "+string(text), path+": "+want)
				}
				target, err := Target(c.Dir, filepath.Join(c.Dir, "node_modules/.bin/x"))
				must(t, err)
				equal(t, filepath.IsLocal(target), name != "linked")
				if name != "linked" {
					put(t, c.Dir, texts{"node_modules/x/generated.js": "generated"})
				}
				put(t, c.Dir, texts{"src/a.ts": "fixed", "dist/a.js": "built", "node_modules/.vite/new": "cached", "out": "->" + source.Root})
			}
			for range 2 {
				must(t, c.Try([]edit.Write{{Path: "src/ui/index.js", After: []byte("edited")}}, command))
			}
			must(t, c.Hold(nil))
			equal(t, contents(t, c.Dir), clean)
			equal(t, contents(t, filepath.Dir(source.Root)), user)
		})
	}
}

func TestCancellingLeavesNothing(t *testing.T) {
	source := project(t, texts{"src/a.ts": "a"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, source); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
	equal(t, contents(t, os.TempDir()), texts{})
}
