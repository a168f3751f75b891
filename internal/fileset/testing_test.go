package fileset

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A tree is a temporary folder. Its methods take slash-separated relative paths.
type tree struct {
	testing.TB
	dir string
}

func newTree(t testing.TB, files ...string) tree {
	tr := tree{t, t.TempDir()}
	for _, name := range files {
		tr.write(name, "text")
	}
	return tr
}

func (tr tree) must(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

func (tr tree) path(name string) string {
	return filepath.Join(tr.dir, filepath.FromSlash(name))
}

func (tr tree) write(name, text string) {
	tr.Helper()
	tr.must(os.MkdirAll(filepath.Dir(tr.path(name)), 0o755))
	tr.must(os.WriteFile(tr.path(name), []byte(text), 0o644))
}

func (tr tree) link(name, target string) {
	tr.Helper()
	if err := os.Symlink(filepath.FromSlash(target), tr.path(name)); err != nil {
		tr.Skipf("no links here: %v", err)
	}
}

func (tr tree) git(args ...string) {
	tr.Helper()
	tr.must(tr.gitCommand(args...).Run())
}

// gitCommand prepares git to run in the tree, away from the user's own settings.
func (tr tree) gitCommand(args ...string) *exec.Cmd {
	tr.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		tr.Skip("git is not installed")
	}
	settings := []string{"-c", "core.excludesFile=", "-c", "core.ignoreCase=false", "-c", "user.name=Test", "-c", "user.email=test@example.com"}
	cmd := exec.Command("git", append(settings, args...)...)
	cmd.Dir = tr.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	return cmd
}

// expectMembers checks that Walk finds exactly these files, and that Has and Stat agree.
func (tr tree) expectMembers(set *Set, want ...string) {
	tr.Helper()
	files, err := set.Walk()
	tr.must(err)
	var got []string
	for _, file := range files {
		got = append(got, filepath.ToSlash(strings.TrimPrefix(file.Path, tr.dir)[1:]))
		if stamp, err := Stat(file.Path); err != nil || stamp != file.Stamp || !set.Has(file.Path) {
			tr.Errorf("Walk gave %+v, but Has is %v and Stat gives %+v, %v", file, set.Has(file.Path), stamp, err)
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		tr.Errorf("members are %q, want %q", got, want)
	}
}

var everything = []string{"**"}
