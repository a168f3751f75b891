package sync

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"time"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/mirror"
	"s2c/internal/page"
	"s2c/internal/retouch"
	"s2c/internal/source"
	"s2c/internal/source/render"
)

// An edit from the page is put in the draft as if the user had saved it. The same pass then
// finds it as a change of the code, and carries it to the design: one run, and one undo.

// FromPage is the direction of a change that was asked for in the running app.
const FromPage config.Direction = "page-to-code"

// ErrUnsteady turns a request down for now, whatever it asks for.
const ErrUnsteady = element.Refusal("the project cannot be read just now, or git is at work; try again in a moment")

// drafting is a job as [retouch] sees it.
type drafting struct{ *job }

func (d drafting) Code() *source.Code { return d.codeNow() }

func (d drafting) Try(patch edit.Patch, check func() error) error {
	err := d.draft.Attempt(func() error {
		if err := d.patch(patch, nil); err != nil {
			return err
		}
		return check()
	})
	if err != nil {
		return cmp.Or(d.reread(), err)
	}
	return nil
}

func (d drafting) Views(file string) (views []*render.View) {
	for _, screen := range d.screensShowing(file) {
		views = append(views, screen.LinkedViews()...)
	}
	return views
}

func (d drafting) Saved(file string) (at time.Time) {
	if info, err := os.Stat(d.disk.Abs(file)); err == nil {
		at = info.ModTime()
	}
	return at
}

func (j *job) screensShowing(file string) []*mirror.Screen {
	const mostScreens = 8
	designs := j.screensUsing(j.now.design, []string{file})
	return j.linkAll(designs[:min(len(designs), mostScreens)], j.codeNow())
}

// inFirstMapping makes a pass in which step is given each mapping, until one does not refuse.
func (r *Remote) inFirstMapping(ctx context.Context, request Request, step func(*job) error) (*Report, error) {
	request.asUser = func(jobs []*job) error {
		var refusal error
		for _, j := range jobs {
			err := j.draft.Attempt(func() error { return step(j) })
			if !isRefusal(err) {
				return err
			}
			if refusal == nil || errors.Is(err, retouch.ErrShared) || errors.Is(err, retouch.ErrStale) {
				refusal = err
			}
		}
		return cmp.Or[error](refusal, ErrUnsteady)
	}
	report, err := r.pass(ctx, request)
	if err == nil && !report.reachedPage {
		err = ErrUnsteady
	}
	return report, err
}

// Located is the source of a picked element.
type Located struct {
	page.Pointer
	// Node is the subject of the design node that is linked to it, if any.
	Node      string `json:"node,omitempty"`
	Instances int    `json:"instances"`
}

// Locate finds a picked element's source, or returns an [element.Refusal].
func (r *Remote) Locate(ctx context.Context, pick page.Pick) (located Located, err error) {
	_, err = r.inFirstMapping(ctx, Request{DryRun: true}, func(j *job) error {
		found, err := retouch.Find(drafting{j}, pick)
		if err == nil {
			located = Located{found.Pointer, j.nodeFor(found), found.Instances}
		}
		return err
	})
	return located, err
}

// nodeFor names the design node that stands for an element, or for all that it holds.
func (j *job) nodeFor(found retouch.Found) string {
	if l := bestLink(found, j.screensShowing(found.Element.Source.File)); found.IsSure && l.Certain() {
		return l.Design.Subject()
	}
	return ""
}

// Retouch makes edits by the fast paths and carries them on to the design, as one run; or returns
// an [element.Refusal]. An id that a run in the journal has handled is not handled again.
//
// It waits a little for a project that is unsteady, since an editor's `git status` after each save makes it so.
func (r *Remote) Retouch(ctx context.Context, id string, edits []page.Edit) (Handled, error) {
	const patience, pause = 3 * time.Second, 20 * time.Millisecond
	for started := time.Now(); ; time.Sleep(pause) {
		if handled, err := r.retouch(ctx, id, edits); !errors.Is(err, ErrUnsteady) || time.Since(started) > patience {
			return handled, err
		}
	}
}

func (r *Remote) retouch(ctx context.Context, id string, edits []page.Edit) (handled Handled, err error) {
	repeated := false
	report, err := r.inFirstMapping(ctx, Request{requests: []string{id}}, func(j *job) (err error) {
		if handled, repeated = j.handledBefore(id); repeated {
			return nil
		}
		before := maps.Clone(j.draft)
		if handled.Done, err = retouch.Apply(drafting{j}, edits); err != nil {
			return err
		}
		files := pathsOf(j.draft.Since(before))
		for i, done := range handled.Done {
			result := j.retouched(done, files)
			j.report.Changes, j.picks = append(j.report.Changes, result), append(j.picks, picked{done, result})
			handled.Done[i].Was = retouch.Found{}
		}
		return nil
	})
	if err == nil && !repeated {
		handled.Outcome, handled.Files, handled.Unfollowed = Applied, pathsOf(report.Writes), report.unfollowed()
		if len(report.Writes) > 0 { // otherwise there is nothing to undo
			handled.Run = report.Run
		}
	}
	return handled, err
}

func (j *job) retouched(done retouch.Done, files []string) Result {
	result := Result{
		Mapping: j.ID, Direction: FromPage, Subject: labelOf(done.Target), Property: string(done.Property),
		From: done.From.Plain(), To: done.To.Plain(), Route: CodemodRoute, Outcome: Applied, Reason: done.Note, Files: files,
	}
	switch done.Op {
	case page.SetStyle:
	case page.SetText:
		result.Property = string(element.Content)
	case page.Delete:
		result.Property, result.From, result.To = string(element.Presence), done.Target.Tag, nil
	case page.Insert, page.Draw:
		result.Property = string(element.Presence)
	case page.Move:
		result.Property = string(element.Parent)
	default:
		result.Property, result.To = string(done.Op), []float64{done.X, done.Y}
	}
	if len(files) == 0 {
		result.Route, result.Outcome, result.Reason = NoRoute, Ignored, "the code says so already"
	}
	return result
}

func labelOf(pick page.Pick) string {
	if pick.Text == "" {
		return "<" + pick.Tag + ">"
	}
	return "<" + pick.Tag + "> " + (&element.Element{Props: map[element.Property]element.Value{element.Content: element.Text(pick.Text)}}).Label()
}

// editAsUser runs the request's step, and has each mapping take what it drafted for a save.
func (p *pass) editAsUser() error {
	var readable []*job
	for _, j := range p.jobs {
		if j.next != nil && j.open() == nil {
			readable = append(readable, j)
		}
	}
	if !p.DryRun {
		if err := p.ensureGitIsStill(); err != nil {
			return err
		}
	}
	p.report.reachedPage = true
	return p.asUser(slices.Clip(readable))
}
