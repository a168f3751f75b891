package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"s2c/internal/edit"
	"s2c/internal/picture"
	"s2c/internal/preview"
	"s2c/internal/verify"
)

// studio is where a task's pages are served and looked at. Its browser serves all rounds.
type studio struct {
	*workshop
	Look
	server verify.Step
	// lack is why no page can be looked at, if so.
	lack error

	// viewer starts the browser once, and started is then what must be closed.
	viewer  func() (*preview.Viewer, error)
	started *preview.Viewer
	// untouched are the visits to the project without any edit.
	untouched map[preview.View]verify.Visit
}

// openStudio starts nothing, unless the look is required: a browser that does not start is then known at once.
func (w *workshop) openStudio(ctx context.Context, look *Look) {
	if look == nil {
		return
	}
	s := &studio{workshop: w, Look: *look, untouched: map[preview.View]verify.Visit{}}
	path, err := preview.FindBrowser(w.project.Browser)
	if s.URL == "" {
		s.server, s.lack = verify.Server(w.project.Root, w.project.CodeDir)
	}
	s.viewer = sync.OnceValues(func() (_ *preview.Viewer, err error) {
		s.started, err = preview.Open(ctx, path, w.project.Visual.Masks)
		return s.started, err
	})
	if s.lack = cmp.Or(err, s.lack); s.lack == nil && s.Required {
		_, s.lack = s.viewer()
	}
	w.studio = s
}

// refusal returns the check that blocks all work, if a look is required and cannot be had.
func (w *workshop) refusal() []verify.Check {
	if s := w.studio; s != nil && s.Required && s.lack != nil {
		return failed(verify.BrowserCheck, unseen+s.lack.Error())
	}
	return nil
}

const unseen = "the page could not be looked at: "

// look adds the browser's checks to an attempt that nothing has blocked.
func (w *workshop) look(ctx context.Context, a *attempt) {
	s := w.studio
	if s == nil || ctx.Err() != nil || verify.Judge(a.checks) == verify.Blocked {
		return
	}
	switch pages, leftOut := choosePages(s.Pages(a.writes, a.reply)); {
	case len(pages) == 0:
	case s.lack != nil:
		s.giveUp(a, pages, true, s.lack.Error())
	default:
		s.tell("looking at the page")
		s.judge(ctx, a, pages)
		a.checks = append(a.checks, leftOut...)
	}
}

// giveUp records that pages went unseen through no fault of the edit.
func (s *studio) giveUp(a *attempt, pages []preview.Page, isLacking bool, why string, details ...string) {
	if s.Required {
		a.checks, a.isFinal = append(a.checks, failed(verify.BrowserCheck, append([]string{unseen + why}, details...)...)...), true
		return
	}
	for _, name := range checksOf(pages) {
		a.checks = append(a.checks, verify.Check{Name: name, Status: verify.Skipped, Lacking: isLacking, Findings: append([]string{why}, details...)})
		details = nil
	}
}

// checksOf returns the names of the checks that pages call for.
func checksOf(pages []preview.Page) []string {
	names := []string{verify.BrowserCheck}
	if slices.ContainsFunc(pages, func(p preview.Page) bool { return len(p.Probes) > 0 }) {
		names = append(names, verify.DesignCheck)
	}
	if slices.ContainsFunc(pages, func(p preview.Page) bool { return p.Design != nil }) {
		names = append(names, verify.PictureCheck)
	}
	return names
}

func (s *studio) judge(ctx context.Context, a *attempt, pages []preview.Page) {
	writes := s.withGiven(a.writes)
	after, log, err := s.visit(ctx, writes, pages)
	if err != nil && !errors.Is(err, preview.ErrNoStart) {
		s.giveUp(a, pages, false, err.Error(), log...)
		return
	}
	for i, visit := range after {
		pages[i].Route = visit.Route // It may have been found behind a link.
	}
	before, oldErr := s.baseline(ctx, writes, pages)
	switch {
	case err != nil && oldErr != nil:
		s.giveUp(a, pages, false, fmt.Sprintf("%v, without this edit either", err), log...)
		return
	case err != nil:
		a.passes(failed(verify.BrowserCheck, append([]string{err.Error()}, log...)...)...)
		return
	}
	limits := picture.Limits{MinSSIM: s.project.Visual.MinSSIM, MaxDifferent: s.project.Visual.MaxDifferent}
	pictured, shots := verify.Picture(after, cmp.Or(limits, picture.DefaultLimits))
	for i, visit := range before {
		if visit.Failure == "" {
			shots[i].Before = visit.PNG
		}
	}
	a.shots = shots
	checks := map[string]verify.Check{
		verify.BrowserCheck: verify.Browser(before, after), verify.DesignCheck: verify.Design(after), verify.PictureCheck: pictured,
	}
	for _, name := range checksOf(pages) {
		if !a.passes(checks[name]) {
			return
		}
	}
}

// baseline visits pages as they are without the writes. It returns none for an app that we do not serve, or with nothing to take back.
func (s *studio) baseline(ctx context.Context, writes []edit.Write, pages []preview.Page) (visits []verify.Visit, err error) {
	if s.URL != "" || len(writes) == 0 || s.project.NoBaseline {
		return nil, nil
	}
	var unknown []preview.Page
	for _, page := range pages {
		if _, known := s.untouched[page.View()]; !known {
			page.Probes = nil
			unknown = append(unknown, page)
		}
	}
	if len(unknown) > 0 {
		fresh, _, err := s.visit(ctx, takenBack(writes), unknown)
		if err != nil {
			return nil, err
		}
		for i, page := range unknown {
			s.untouched[page.View()] = fresh[i]
		}
	}
	for _, page := range pages {
		visits = append(visits, s.untouched[page.View()])
	}
	return visits, nil
}

// visit loads pages from the running app, or from the copy while it holds writes. It also returns the server's complaints.
func (s *studio) visit(ctx context.Context, writes []edit.Write, pages []preview.Page) (visits []verify.Visit, log []string, err error) {
	viewer, err := s.viewer()
	if err != nil {
		return nil, nil, err
	}
	if s.URL != "" {
		visits, err = viewer.VisitApp(s.URL, s.project.Root, pages)
		return visits, nil, err
	}
	staged, err := s.equipped()
	if err != nil {
		return nil, nil, err
	}
	unstaged := staged.Try(writes, func() { visits, log, err = viewer.VisitCopy(ctx, s.server, staged.Dir, pages) })
	return visits, log, cmp.Or(unstaged, err)
}
