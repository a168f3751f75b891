package sync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/lazy"
	"s2c/internal/picture"
	"s2c/internal/preview"
	"s2c/internal/repair"
	"s2c/internal/verify"
	"s2c/prompts"
	"s2c/state"
)

// Images are pictures of pages, and how to compare pages with them.
type Images struct {
	Files []string
	// Routes are their addresses, in the same order, as far as they are given.
	Routes []string
	// Scale is their pixels to one CSS pixel; 0 tells 1× from 2× by the width.
	Scale float64
}

// ImageRequest asks for code that looks like some images.
type ImageRequest struct {
	Images
	Mapping, Hint string
	// NoVisual waives the comparison, on the record.
	NoVisual bool
}

// pages reads the images. A page whose route was not given has none.
func (images Images) pages() (pages []preview.Page, err error) {
	const mostImages, largestFile = 6, 64 << 20
	if len(images.Files) > mostImages || len(images.Routes) > len(images.Files) {
		return nil, UsageError(fmt.Sprintf("give at most %d images, and at most one route for each", mostImages))
	}
	if isUsual := images.Scale == 0 || images.Scale >= 1 && images.Scale <= 4; !isUsual {
		return nil, UsageError(fmt.Sprintf("the scale is %v; give one from 1 to 4", images.Scale))
	}
	for i, file := range images.Files {
		if info, err := os.Stat(file); err == nil && info.Size() > largestFile {
			return nil, UsageError(fmt.Sprintf("%s is larger than the limit of %d MB", file, largestFile>>20))
		}
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, UsageError(err.Error())
		}
		page := preview.Page{}
		if page.Design, err = picture.Decode(data); err != nil {
			return nil, UsageError(file + ": " + err.Error())
		}
		if page.Width, page.Height, page.Scale = picture.PageSize(page.Design, images.Scale); i < len(images.Routes) {
			page.Route = "/" + strings.TrimPrefix(images.Routes[i], "/")
		}
		pages = append(pages, page)
	}
	return pages, nil
}

// RunImages has the model write the pages that images show, and returns the evidence. Whatever the verdict,
// nothing is written until [Engine.Apply].
func (e *Engine) RunImages(ctx context.Context, request ImageRequest) (Verification, error) {
	if len(request.Files) == 0 {
		return Verification{}, UsageError("say which design image to build, as in `s2c run pricing.png`")
	}
	pages, err := request.pages()
	if err != nil {
		return Verification{}, err
	}
	entry, err := e.consultOnce(ctx, request.Mapping, func(j *job) *commission {
		m := j.commissionAgent(prompts.Image, "build "+filepath.Base(request.Files[0]))
		m.work.Hint, m.isOffer, m.task.Files = request.Hint, true, map[string][]byte{}
		for i, page := range pages {
			// An image in the project is empty in the copy, or a page that only shows it would pass.
			if file, err := filepath.Abs(request.Files[i]); err == nil {
				m.task.Files[e.disk.Rel(file)] = nil
			}
			m.work.Pictures = append(m.work.Pictures, prompts.Picture{Route: page.Route, Width: page.Width, Height: page.Height})
			m.task.Images = append(m.task.Images, picture.Encode(page.Design))
			if request.NoVisual {
				pages[i].Design = nil
			}
		}
		m.task.Look = &repair.Look{Required: !request.NoVisual, Pages: func(_ []edit.Write, reply string) []preview.Page {
			readRoutes(pages, len(request.Routes), reply)
			return pages
		}}
		if request.NoVisual {
			m.onRecord = []verify.Check{{Name: verify.PictureCheck, Status: verify.Skipped, Lacking: true, Findings: []string{"waived by --no-visual"}}}
		}
		return m
	})
	if err != nil {
		return Verification{}, err
	}
	return verificationOf(entry), nil
}

var routeLine = lazy.Regexp("(?im)^\\W*image (\\d+)\\W*?[:=][\\s`*\"']*(/[^\\s`*\"']*)")

// readRoutes gives pages the routes that the agent last named for them, but for the first few, which the user gave.
func readRoutes(pages []preview.Page, given int, reply string) {
	for _, match := range routeLine().FindAllStringSubmatch(reply, -1) {
		if n, _ := strconv.Atoi(match[1]); n > given && n <= len(pages) {
			pages[n-1].Route = strings.TrimRight(match[2], ".,;")
		}
	}
}

// commissionAgent starts a commission that claims no change of the design.
func (j *job) commissionAgent(kind prompts.Kind, subject string) *commission {
	m := &commission{mapping: j.mapping, branch: j.branchName, kind: kind, task: repair.Task{Project: j.projectOf(j.mapping), Agent: true}}
	m.results = []Result{j.wishResult(subject)}
	j.describeProject(&m.work, "")
	return m
}

// consultOnce carries out one commission for the only mapping, or the one named, and returns its run.
// It syncs nothing else beforehand.
func (e *Engine) consultOnce(ctx context.Context, mappingID string, write func(*job) *commission) (Entry, error) {
	if e.model == nil {
		return Entry{}, errors.New("this takes a model")
	}
	if mappings, err := e.selected(mappingID); err != nil || len(mappings) > 1 {
		return Entry{}, cmp.Or(err, error(UsageError("the project has several mappings; say which with -m")))
	}
	var m *commission
	report, err := e.Sync(ctx, Request{Mapping: mappingID, Inspect: true, then: func(j *job) error {
		m = write(j)
		return nil
	}})
	if err != nil || m == nil {
		return Entry{}, cmp.Or(err, report.problem())
	}
	run := ""
	c := e.newConsultation(Request{Mapping: mappingID}, nil)
	c.tell, c.recorded = e.Tell, func(report *Report) { run = report.Run }
	c.pass = func(ctx context.Context, request Request) (*Report, error) {
		report, err := e.Sync(ctx, request)
		if err == nil {
			run = cmp.Or(report.Run, run)
		}
		return report, err
	}
	if err := c.alone(ctx, func() error { return c.carryOut(ctx, m) }); err != nil {
		return Entry{}, err
	}
	return e.Evidence(ctx, run)
}

func (r *Report) problem() error {
	if r == nil || len(r.Problems) == 0 {
		return errBusy
	}
	return errors.New(r.Problems[0].Message)
}

// ensureUntouched is for an offer, which is not merged: it was checked as a whole, perhaps long ago.
func (j *job) ensureUntouched(writes []edit.Write) error {
	for _, write := range writes {
		if file := j.next.Files.Get(write.Path); file.Exists() == write.Creates || !write.Creates && file.Hash != state.Sum(write.Before) {
			return fmt.Errorf("conflict: %s has been edited since that run; %w", write.Path, errClash)
		}
	}
	return nil
}
