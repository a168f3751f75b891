package fileset

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A repository is the git working tree around a set's root.
type repository struct {
	top     string
	descent []string // the folders below top, down to and including the root
}

func findRepository(root string) (repo repository, found bool) {
	for dir := root; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			repo.top = dir
			slices.Reverse(repo.descent)
			return repo, true
		}
		if dir == filepath.Dir(dir) {
			return repository{}, false
		}
		repo.descent = append(repo.descent, dir)
	}
}

// excludeFile locates info/exclude. In a submodule or a linked working tree,
// .git is a file that points to the real folder.
func (r repository) excludeFile() string {
	gitDir := filepath.Join(r.top, ".git")
	if target, linked := strings.CutPrefix(readOptional(gitDir), "gitdir:"); linked {
		gitDir = followPointer(r.top, target)
		gitDir = followPointer(gitDir, readOptional(filepath.Join(gitDir, "commondir")))
	}
	return filepath.Join(gitDir, "info", "exclude")
}

func followPointer(from, target string) string {
	target = strings.TrimSpace(target)
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(from, target)
}

// inheritedIgnores returns the rules that reach root from the repository around
// it. Rules that would hide root itself are dropped, because the user named it.
func inheritedIgnores(root string) (rules ignores, err error) {
	repo, found := findRepository(root)
	if !found {
		return nil, nil
	}
	rules = parseIgnores(readOptional(repo.excludeFile()))
	for _, dir := range repo.descent {
		name := filepath.Base(dir)
		if rules, err = rules.plusFolder(filepath.Dir(dir)); err != nil {
			return nil, err
		}
		if rules.hideFolder(name) {
			rules = slices.DeleteFunc(rules, func(r rule) bool { return r.pattern.matches(name) })
		}
		rules = rules.inside(name)
	}
	return rules, nil
}
