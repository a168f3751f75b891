package sync

import (
	"fmt"
	"os/exec"
	"testing"

	"s2c/internal/config"
	"s2c/state"
)

func (p *project) git(args ...string) {
	p.t.Helper()
	settings := []string{"-C", p.dir, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}
	if output, err := exec.Command("git", append(settings, args...)...).CombinedOutput(); err != nil {
		p.t.Fatalf("git %s: %v\n%s", args[0], err, output)
	}
}

func twoBranches(t *testing.T) *project {
	p := twoTokens(t)
	p.git("init", "-qb", "main")
	p.git("add", ".")
	p.git("commit", "-qm", "Start")
	p.git("branch", "other")
	p.sync(Request{})
	return p
}

func TestASwitchDuringARunKeepsTheEditOnItsBranch(t *testing.T) {
	p := twoBranches(t)
	css := p.read("src/a.css")
	p.replace("design.pen", "#111111", "#AAAAAA")
	p.checkpoint = func(step string) error {
		if step == "intent" {
			p.git("commit", "-qam", "Recolour")
			p.git("switch", "-q", "other")
		}
		return nil
	}
	p.sync(Request{})
	p.checkpoint = nil
	p.expect("src/a.css", css)

	p.git("switch", "-q", "main")
	p.sync(Request{})
	p.expect("src/a.css", replaced(t, css, "#111111", "#aaaaaa"))
}

// Either way the stylesheet is as the first commit has it, and the design is not.
func TestReturningTellsACommittedRevertFromAStash(t *testing.T) {
	for _, stashed := range []bool{false, true} {
		p := twoBranches(t)
		design := p.read("design.pen")
		p.replace("design.pen", "#111111", "#AAAAAA")
		p.sync(Request{})
		if p.git("commit", "-qm", "Recolour", "design.pen"); stashed {
			p.git("stash", "-q")
			design = p.read("design.pen")
		} else {
			p.replace("src/a.css", "#aaaaaa", "#111111")
		}
		for _, branch := range []string{"other", "main"} {
			p.git("switch", "-q", branch)
			p.sync(Request{})
		}
		p.expect("design.pen", design)
	}
}

func TestABranchIsNotForgottenWithChangesPending(t *testing.T) {
	p := twoBranches(t)
	p.replace("design.pen", "#111111", "#AAAAAA")
	p.git("commit", "-qam", "Recolour")
	p.sync(Request{Direction: config.CodeToPen})
	p.git("switch", "-q", "other")
	for i := range state.MostBranches + 1 {
		p.sync(Request{})
		p.git("switch", "-qc", fmt.Sprint("topic", i))
	}
	p.git("switch", "-q", "main")
	engine := p.engine()
	_, err := engine.Sync(t.Context(), Request{})
	p.must(err)
	if p.expect("src/a.css", ":root {\n  --a: #aaaaaa;\n  --b: #222222;\n}\n"); len(engine.store.State.Branches) > state.MostBranches {
		t.Errorf("%d branches are kept", len(engine.store.State.Branches))
	}
}
