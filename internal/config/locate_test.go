package config

import (
	"path/filepath"
	"testing"
)

func TestFindFile(t *testing.T) {
	for _, test := range []struct {
		name  string
		files tree
		want  string
	}{
		{"ours first", tree{FileName: "", "pencil-sync.config.json": ""}, FileName},
		{"then the plain name", tree{"pencil-sync.config.json": "", ".pencil-sync.json": ""}, "pencil-sync.config.json"},
		{"then the hidden one", tree{".pencil-sync.json": "", "pencil-sync.config.jsonc": ""}, ".pencil-sync.json"},
		{"jsonc last", tree{"pencil-sync.config.jsonc": ""}, "pencil-sync.config.jsonc"},
		{"the nearest folder", tree{FileName: "", "a/.pencil-sync.json": ""}, "a/.pencil-sync.json"},
		{"not above a repository", tree{FileName: "", "a/.git/HEAD": ""}, ""},
		{"not above a worktree", tree{FileName: "", "a/.git": "gitdir: elsewhere"}, ""},
	} {
		root := newProject(t, test.files)
		expectEqual(t, test.name, relative(root, findFile(filepath.Join(root, "a", "b"))), test.want)
	}
}

func TestRootOfProjectWithoutFile(t *testing.T) {
	for _, test := range []struct {
		name  string
		files tree // in the home folder; the command runs in repo/web/src
		want  string
	}{
		{"the git root", tree{"repo/.git/HEAD": "", "repo/a.pen": "", "repo/web/package.json": ""}, "repo"},
		{"a package with a design", tree{"repo/.git/HEAD": "", "repo/a.pen": "", "repo/web/package.json": "", "repo/web/b.pen": ""}, "repo/web"},
		{"where state is kept", tree{"repo/.s2c/state.json": "", "repo/web/package.json": "", "repo/web/b.pen": ""}, "repo"},
		{"an outer package", tree{"repo/package.json": "", "repo/a.pen": "", "repo/web/package.json": ""}, "repo"},
		{"the package, with no design", tree{"repo/.git/HEAD": "", "repo/web/package.json": ""}, "repo/web"},
		{"the working folder", tree{}, "repo/web/src"},
		{"never the home folder", tree{".git/HEAD": "", "package.json": "", "a.pen": ""}, "repo/web/src"},
	} {
		t.Run(test.name, func(t *testing.T) {
			home := t.TempDir()
			setHome(t, home)
			writeTree(t, home, test.files)
			writeTree(t, home, tree{"repo/web/src/main.ts": ""})
			found := mustSurvey(t, filepath.Join(home, "repo", "web", "src"))
			expectEqual(t, "root", relative(home, found.Root), test.want)
		})
	}
}
