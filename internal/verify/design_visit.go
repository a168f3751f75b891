package verify

import (
	"image"
	"slices"

	"s2c/internal/picture"
	"s2c/internal/prose"
)

// The names of the checks that are made in a browser, in their order.
const (
	BrowserCheck = "browser"
	DesignCheck  = "design"
	PictureCheck = "picture"
)

// Visit is what a browser found on one page.
type Visit struct {
	Route string
	// Width is in CSS pixels, and Scale the pixels of PNG and Design along each.
	Width int
	Scale float64
	// Design is what the page should look like, if that is known.
	Design image.Image
	// Failure is why the page is of no use, such as an HTTP error, and ServerLog what the server said then.
	Failure   string
	ServerLog []string
	// Errors are the distinct console errors and uncaught exceptions. Notes are no fault of the page.
	Errors, Notes []string
	PNG           []byte
	// Masks are in CSS pixels.
	Masks     []image.Rectangle
	Sightings []Sighting
}

// Browser judges whether pages load, with no errors but those that they gave before the edit.
// With nothing for before, it cannot be told whose an error is, so a person may accept it.
func Browser(before, after []Visit) Check {
	var failures, errs, doubts, notes []string
	for i, visit := range after {
		var old Visit
		if before != nil {
			old = before[i]
		}
		fresh := added(old.Errors, visit.Errors, prose.Line, withoutNumbers)
		switch {
		case visit.Failure == "":
			errs = append(errs, visit.about(fresh...)...)
		case visit.Failure == old.Failure && len(fresh) == 0 && visit.Design == nil:
			doubts = slices.Concat(doubts, visit.about(visit.Failure+", without this edit too"), visit.ServerLog)
		default:
			failures = slices.Concat(failures, visit.about(visit.Failure), visit.about(fresh...), visit.ServerLog)
		}
		notes = append(notes, visit.about(visit.Notes...)...)
	}
	check := checkOf(BrowserCheck, append(failures, errs...))
	switch {
	case check.Status == Failed:
		check.Advisory = before == nil && len(failures) == 0
	case len(doubts) > 0:
		check.Status, check.Findings = Skipped, bounded(append(doubts, notes...))
	default:
		check.Findings = bounded(notes)
	}
	return check
}

func withoutNumbers(text string) string { return number().ReplaceAllString(text, "#") }

// about says of each line which page it is about.
func (v Visit) about(lines ...string) (labelled []string) {
	for _, line := range lines {
		labelled = append(labelled, v.Route+": "+line)
	}
	return labelled
}

// Picture judges the pages that have a design image, and returns a shot of every page.
func Picture(visits []Visit, limits picture.Limits) (Check, []Shot) {
	var misses []string
	var shots []Shot
	isCompared := true
	for _, visit := range visits {
		shot := Shot{Route: visit.Route, Width: visit.Width, After: visit.PNG}
		if visit.Design != nil {
			misses = append(misses, visit.about(shot.compare(visit, limits)...)...)
			isCompared = isCompared && shot.Heat != nil
		}
		shots = append(shots, shot)
	}
	check := checkOf(PictureCheck, misses)
	check.Advisory = check.Status == Failed && isCompared
	return check, shots
}

func (s *Shot) compare(visit Visit, limits picture.Limits) (misses []string) {
	s.Design = picture.Encode(visit.Design)
	shown, err := picture.Decode(visit.PNG)
	if err != nil {
		return []string{"the screenshot cannot be compared: " + err.Error()}
	}
	c := picture.Compare(picture.Scaled{Image: visit.Design, Scale: visit.Scale}, picture.Scaled{Image: shown, Scale: visit.Scale}, visit.Masks)
	s.Heat, s.SSIM, s.Different = picture.Encode(c.Heat()), c.SSIM, c.Different
	return c.Misses(limits)
}
