package sync

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/pen"
	"s2c/internal/repair"
	"s2c/internal/stage"
	"s2c/prompts"
	"s2c/state"
)

// What one prompt holds at most.
const (
	mostChanges     = 20
	mostSourceBytes = 24 << 10
	mostTokens      = 60
	mostComponents  = 24
	mostDone        = 10
)

// isForModel reports whether a pending change is one that the model could be given in this pass.
func (j *job) isForModel(change state.Pending) bool {
	if change.Outcome == string(InConflict) {
		return change.Merge
	}
	return change.Refusal != "" && j.policy().admit(change.Side) == carry && !j.awaitsPerson(change)
}

func kindFor(side state.Side) prompts.Kind {
	if side == state.Design {
		return prompts.ToCode
	}
	return prompts.ToDesign
}

// commission returns the next batch for the model, or nil: changes of one side, one screen to build, or conflicts.
func (j *job) commission(wanted func(state.Pending, state.Claim) bool, done []Result) (*commission, error) {
	open := slices.DeleteFunc(slices.Clone(j.next.Pending), func(change state.Pending) bool {
		return !j.isForModel(change) || !wanted(change, j.claim(change))
	})
	if len(open) == 0 {
		return nil, nil
	}
	m := &commission{mapping: j.mapping, branch: j.branchName, kind: kindFor(open[0].Side), task: repair.Task{Project: j.projectOf(j.mapping)}}
	if slices.ContainsFunc(open, func(change state.Pending) bool { return change.Outcome == string(InConflict) }) {
		return j.commissionMerges(m, open), nil
	}
	sources := j.newSources()
	for _, change := range open {
		if change.Side != open[0].Side || len(m.claims) > 0 && change.Requested {
			continue
		}
		brief, suffices := j.brief(change, sources)
		m.work.Changes, m.task.Agent = append(m.work.Changes, brief), m.task.Agent || !suffices && change.Side == state.Design
		m.claims, m.results = append(m.claims, j.claim(change)), append(m.results, j.result(change))
		if change.Requested || len(m.claims) == mostChanges || len(prompts.Quote(sources.Excerpts())) > mostSourceBytes {
			break
		}
	}
	j.describeStack(&m.work)
	m.work.Excerpts, m.work.Done, m.task.Files = sources.Excerpts(), j.doneAlready(done), sources.Files
	if m.kind == prompts.ToCode {
		m.work.Tokens, m.work.Components = someTokens(j.now.tokens.Tokens(), "--", open), j.components(open[0].Screen(), open[0].Op() == element.Insert)
		return m, nil
	}
	m.work.Tokens = someTokens(j.now.design.Tokens(), "$", open)
	return m, j.answerWithOperations(&m.task)
}

func (j *job) describeStack(work *prompts.Work) {
	work.Framework, work.Styling, work.CodeDir, work.Globs = j.Framework, j.Styling, j.disk.Rel(j.CodeDir), j.CodeGlobs
}

func (e *Engine) projectOf(m *mapping) repair.Project {
	disk, settings := e.disk, e.config.Settings
	allows := func(path string) bool {
		return !isDesign(path) && (m.sources.Has(disk.Abs(path)) || slices.Contains(m.named, path))
	}
	return repair.Project{Root: disk.Root, CodeDir: m.CodeDir, Allows: allows, Checks: settings.Checks, Browser: settings.Browser, Visual: settings.Visual}
}

// newSources only shows the mapping's own files, and none that may hold a secret.
func (j *job) newSources() *prompts.Sources {
	return &prompts.Sources{Read: func(path string) ([]byte, error) {
		if stage.Secret(path) {
			return nil, fs.ErrPermission
		}
		return j.draft.Over(j.stored(j.next))(path)
	}}
}

// answerWithOperations has the model edit nodes, in the design as it is now, and never its text.
func (j *job) answerWithOperations(task *repair.Task) error {
	design, files := j.design, map[string][]byte{}
	for _, file := range j.now.design.Files() {
		text, err := j.current(file)
		if files[file] = text; err != nil {
			return err
		}
	}
	task.Schema = pen.OperationsSchema
	task.Interpret = func(output []byte) ([]edit.Write, error) {
		var operations pen.Operations
		if err := json.Unmarshal(output, &operations); err != nil {
			return nil, err
		}
		return operations.Apply(design, func(path string) ([]byte, error) {
			if text, ok := files[path]; ok {
				return text, nil
			}
			return nil, fs.ErrNotExist
		})
	}
	return nil
}

func (j *job) doneAlready(results []Result) (lines []string) {
	for _, r := range slices.Concat(results, j.report.Changes) {
		if r.Outcome == Applied && r.Mapping == j.ID {
			lines = append(lines, fmt.Sprintf("%s: %s in %s", r.Subject, r.Property, strings.Join(r.Files, ", ")))
		}
	}
	return lines[max(0, len(lines)-mostDone):]
}

// someTokens lists a side's tokens, first those that have a value which is wanted.
func someTokens(tokens *element.Tokens, prefix string, changes []state.Pending) map[string]any {
	list := slices.Clone(tokens.List)
	rank := func(token *element.Token) int {
		value := tokens.Value(token.Name, "")
		if slices.ContainsFunc(changes, func(c state.Pending) bool { return c.To.Equal(value) }) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(list, func(a, b *element.Token) int { return rank(a) - rank(b) })
	listed := map[string]any{}
	for _, token := range list {
		if value := tokens.Value(token.Name, ""); value.Known() && len(listed) < mostTokens {
			listed[prefix+token.Name] = value.Plain()
		}
	}
	return listed
}

// components lists those that a screen calls, and if asked, others that are kept as shared parts.
func (j *job) components(screenID string, withShared bool) map[string]string {
	found := map[string]string{}
	add := func(name, file string) {
		if len(found) < mostComponents {
			found[name] = cmp.Or(found[name], file)
		}
	}
	if screen := j.now.design.Screen(screenID); screen != nil {
		for _, view := range j.link(screen, j.codeNow()).LinkedViews() {
			for e := range view.Root.All() {
				if trace := view.Traces[e]; trace != nil && len(trace.Calls) > 0 && trace.Calls[0].File != nil {
					add(trace.Calls[0].Markup.Tag, e.Source.File)
				}
			}
		}
	}
	var shared []string
	for file := range j.next.Files.All() {
		if folder := path.Base(path.Dir(file)); withShared && (folder == "ui" || folder == "components") && strings.Count(path.Base(file), ".") == 1 {
			shared = append(shared, file)
		}
	}
	slices.Sort(shared)
	for _, file := range shared {
		add(strings.TrimSuffix(path.Base(file), path.Ext(file)), file)
	}
	return found
}

// Brief is a pending change with what it takes to make it by hand.
type Brief struct {
	Result
	Detail   prompts.Change    `json:"detail"`
	Excerpts []prompts.Excerpt `json:"excerpts,omitempty"`
}

// Briefs returns the changes that a sync would leave, with their linked source,
// and the problems that may hide others. It writes nothing.
func (e *Engine) Briefs(ctx context.Context, mappingID string) (briefs []Brief, problems []Problem, err error) {
	report, err := e.Sync(ctx, Request{Mapping: mappingID, DryRun: true, then: func(j *job) error {
		briefs = slices.DeleteFunc(briefs, func(b Brief) bool { return b.Mapping == j.ID }) // a pass may start again
		for _, change := range j.next.Pending {
			sources := j.newSources()
			detail, _ := j.brief(change, sources)
			briefs = append(briefs, Brief{j.leftover(change), detail, sources.Excerpts()})
		}
		return nil
	}})
	if err != nil {
		return nil, nil, err
	}
	return briefs, report.Problems, nil
}
