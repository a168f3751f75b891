package sync

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"s2c/internal/git"
	"s2c/internal/prose"
	"s2c/internal/verify"
	"s2c/state"
)

// Health grades a [Finding].
type Health string

// The grades.
const (
	Fine     Health = "ok"
	Doubtful Health = "warn"
	Broken   Health = "fail"
)

// Finding is the result of one check of the setup.
type Finding struct {
	Mapping string `json:"mapping,omitempty"`
	Topic   string `json:"topic"`
	Health  Health `json:"status"`
	Message string `json:"message"`
}

type findings struct {
	mapping string
	all     []Finding
}

func (f *findings) add(topic string, health Health, format string, args ...any) {
	f.all = append(f.all, Finding{f.mapping, topic, health, fmt.Sprintf(format, args...)})
}

// Diagnose checks the setup. It writes nothing.
func (e *Engine) Diagnose(ctx context.Context) []Finding {
	var f findings
	if e.config.Path == "" {
		f.add("config", Fine, "none; using the project's one design")
	} else {
		f.add("config", Fine, "%s", e.disk.Rel(e.config.Path))
	}
	err := e.locked(ctx, true, func(notices []string) error {
		for _, notice := range notices {
			f.add("state", Doubtful, "%s", notice)
		}
		if len(e.store.State.Branches) == 0 {
			f.add("state", Fine, "no base yet; the first sync records it")
		} else if len(notices) == 0 {
			f.add("state", Fine, "format %d, %s kept", state.Version, prose.Count(len(e.store.State.Runs), "run"))
		}
		p := newPass(ctx, e, Request{DryRun: true, Stateless: true}, nil)
		p.enterBranch()
		for _, m := range e.mappings {
			f.mapping = m.ID
			p.newJob(m).diagnose(&f)
		}
		return nil
	})
	if f.mapping = ""; err != nil {
		f.add("state", Broken, "%v", err)
	}
	e.diagnoseModel(ctx, &f)
	switch repo := git.Find(e.disk.Root); {
	case repo == nil:
		f.add("git", Fine, "no repository, which is optional")
	case repo.Operation() != "":
		f.add("git", Doubtful, "a %s is in progress; nothing is synced until it ends", repo.Operation())
	default:
		f.add("git", Fine, "on %s", repo.Branch())
	}
	return f.all
}

func (j *job) diagnose(f *findings) {
	j.next = j.base.Clone()
	if err := j.scan(); err != nil {
		f.add("files", Broken, "%v", err)
		return
	}
	j.diagnoseSources(f)
	j.base = j.next
	if err := j.open(); err != nil {
		f.add("design", Broken, "%v", err)
		return
	}
	design := j.now.design
	f.add("design", Fine, "%s, format %s: %s, %s", j.design, design.Version(),
		prose.Count(len(design.ScreenIDs()), "top-level node"), prose.Count(len(design.Tokens().List), "variable"))
	for _, name := range j.PenScreens {
		isNamed := func(id string) bool {
			return strings.EqualFold(design.ScreenName(id), name) || strings.EqualFold(id, name)
		}
		if !slices.ContainsFunc(design.ScreenIDs(), isNamed) {
			f.add("design", Doubtful, "penScreens names %q, and no top-level frame is called that", name)
		}
	}
	if paired, total := j.pairedVariables(), len(design.Tokens().List); paired > 0 {
		f.add("tokens", Fine, "%d of %d variables have a token in %s", paired, total, strings.Join(j.next.TokenFiles, ", "))
	} else if total > 0 {
		f.add("tokens", Doubtful, "no variable has a custom property of its name; is the theme's stylesheet in codeGlobs or styleFiles?")
	}
}

func (j *job) diagnoseSources(f *findings) {
	count := 0
	for path := range j.next.Files.All() {
		if !isDesign(path) {
			count++
		}
	}
	if count == 0 {
		f.add("code", Broken, "no file in %s matches %s; correct codeDir or codeGlobs", j.disk.Rel(j.CodeDir), strings.Join(j.CodeGlobs, ", "))
	} else {
		f.add("code", Fine, "%s in %s (%s, %s)", prose.Count(count, "file"), j.disk.Rel(j.CodeDir), j.Framework, j.Styling)
	}
	for _, problem := range j.report.Problems {
		f.add("code", Broken, "%s", problem.Message)
	}
	for _, reason := range slices.Sorted(maps.Values(j.next.Unread)) {
		f.add("code", Doubtful, "%s", reason)
	}
	for _, path := range slices.Concat(j.named, j.next.TokenFiles, []string{j.design}) {
		text, err := j.stored(j.next)(path)
		switch {
		case isDesign(path) && err != nil:
		case errors.Is(err, fs.ErrNotExist):
			f.add("code", Broken, "%s is missing; correct styleFiles", path)
		case !isDesign(path) && verify.Parses(path, text) != nil:
			f.add("code", Broken, "%v", verify.Parses(path, text))
		case j.disk.EnsureWritable(path) != nil:
			f.add("files", Doubtful, "%v", j.disk.EnsureWritable(path))
		}
	}
}
