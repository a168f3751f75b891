package fileset

import "testing"

func TestRulesFromAboveTheRoot(t *testing.T) {
	tr := newTree(t, "repo/apps/web/a", "repo/apps/web/b", "repo/apps/web/c", "repo/apps/web/d")
	tr.write(".gitignore", "a") // Above the repository, so it does not count.
	tr.write("repo/.git/info/exclude", "b")
	tr.write("repo/.gitignore", "/apps/web/c")
	tr.write("repo/apps/.gitignore", "web/d")
	tr.expectMembers(New(tr.path("repo/apps/web"), everything), "repo/apps/web/a")

	tr.link("web", "repo/apps/web")
	tr.expectMembers(New(tr.path("web"), everything), "web/a")
}

func TestIgnoredRootIsStillListed(t *testing.T) {
	for _, rule := range []string{"dist/", "web", "/dist/web", "dist/**", "*"} {
		t.Run(rule, func(t *testing.T) {
			tr := newTree(t, ".git/HEAD", "dist/web/x/a.tsx", "dist/web/a.log")
			tr.write(".gitignore", rule+"\n*.log")
			tr.expectMembers(New(tr.path("dist/web"), everything), "dist/web/x/a.tsx")
		})
	}
}

func TestLinkedWorkingTreeSharesExcludes(t *testing.T) {
	tr := newTree(t)
	tr.git("init")
	tr.git("commit", "--allow-empty", "-m", "Start")
	tr.git("worktree", "add", "linked")
	tr.write(".git/info/exclude", "b")
	tr.write("linked/a", "")
	tr.write("linked/b", "")
	tr.expectMembers(New(tr.path("linked"), everything), "linked/a")
}
