package pages

import (
	"cmp"
	"math"
	"slices"

	"s2c/internal/element"
	"s2c/internal/source/render"
	"s2c/internal/source/summary"
)

const (
	mostPages      = 4
	mostCandidates = 12
	// decay is what a clue is still worth one component up from where it is written.
	decay = 0.85
	// layoutShare is what a clue in a layout is worth to its pages.
	layoutShare = 0.7
	// titleWeight is what it is worth that a screen and a page have the same name.
	titleWeight = 4
	// rival is the share of the best page's own score that another page needs to be tried too.
	rival = 0.5
	// A rival must also come close, have the screen's name, or show a share more.
	closeRival, rivalGain = 0.85, 0.15
)

// search ranks a project's files for one screen.
type search struct {
	*Index
	clues []*clue
	title []string
	// layers are the components that layers may be named after.
	layers map[string]float64
	// shows holds, for each file, how surely it or what it imports shows each clue.
	shows map[string]evidence
}

// evidence has a number from 0 to 1 for each clue.
type evidence []float64

func (e evidence) raise(to evidence, share float64) {
	for i, sure := range to {
		e[i] = max(e[i], sure*share)
	}
}

type candidate struct {
	render.Target
	score float64
	// own are the files at the top of a page.
	own []string
}

// Candidates returns the pages and components that could show a screen or a part of one, best first.
func (x *Index) Candidates(screen *element.Element) []render.Target {
	s := search{Index: x, title: terms(screen.Name), layers: layerNames(screen), shows: map[string]evidence{}}
	s.clues = append(phrasesOf(screen), x.nameClues(s.layers)...)
	locale := x.seek(s.clues)
	s.spread()
	pages, onPage := s.bestPages()
	files := s.widestComponents()
	if s.isSpecimenSheet(onPage) {
		files = append(s.namesakes(), files...)
	}
	found := s.withComponents(pages, files)
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	targets := make([]render.Target, len(found))
	for i, c := range found {
		targets[i] = c.Target
		targets[i].Locale = locale
	}
	return targets
}

// spread credits each clue to the files above its holders.
func (s search) spread() {
	held := map[string]evidence{}
	for i, c := range s.clues {
		for file, sure := range c.holders {
			if held[file] == nil {
				held[file] = make(evidence, len(s.clues))
			}
			held[file][i] = sure
		}
	}
	for file, own := range held {
		for above, steps := range s.climb(file, s.passesOn(file)) {
			if s.shows[above] == nil {
				s.shows[above] = make(evidence, len(s.clues))
			}
			s.shows[above].raise(own, math.Pow(decay, float64(steps)))
		}
	}
}

// passesOn returns a test of whether an importer may show a file's clues. A router does
// not, and the user of a barrel only if it names one of the components on the way.
func (s search) passesOn(file string) func(importer, imported string) bool {
	names := [][]summary.Word{summary.Words([]byte(compact(nameOf(file))))}
	return func(importer, imported string) bool {
		if s.routers[importer] {
			return false
		}
		const smallBarrel = 4
		if s.isBarrel(imported) && s.markup[importer] && len(s.imports[imported]) > smallBarrel &&
			!slices.ContainsFunc(names, s.vocabulary(importer).MayHold) {
			return false
		}
		names = append(names, summary.Words([]byte(compact(nameOf(importer)))))
		return true
	}
}

func (s search) evidenceOf(files []string) evidence {
	all := make(evidence, len(s.clues))
	for _, file := range files {
		all.raise(s.shows[file], 1)
	}
	return all
}

// gain returns the weight of the evidence that goes beyond what is covered already.
func (s search) gain(e, covered evidence) (weight float64) {
	for i, sure := range e {
		if covered == nil || covered[i] < sure/2 {
			weight += sure * s.clues[i].weight
		}
	}
	return weight
}

func (s search) titleScore(names ...string) (score float64) {
	for _, name := range names {
		score = max(score, titleWeight*likeness(s.title, terms(name)))
	}
	return score
}

// bestPages also returns what the best of them shows.
func (s search) bestPages() (found []candidate, covered evidence) {
	type scored struct {
		page
		title, own, total float64
		shown             evidence
	}
	var ranked []scored
	for _, p := range s.pages {
		names := []string{p.Route}
		if p.Route == "/" {
			names[0] = "home"
		}
		for _, file := range p.own {
			names = append(names, nameOf(file))
		}
		title, shown, around := s.titleScore(names...), s.evidenceOf(p.own), s.evidenceOf(p.around)
		for i, c := range s.clues {
			if !c.repeats && !c.isName && around[i] > layoutShare*shown[i] {
				shown[i] = 0 // a menu's label does not speak for the page that it leads to
			}
		}
		own := title + s.gain(shown, nil)
		shown.raise(around, layoutShare)
		if total := title + s.gain(shown, nil); total > 0 || s.isTiny() {
			ranked = append(ranked, scored{p, title, own, total, shown})
		}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return cmp.Compare(b.total, a.total) })
	covered = make(evidence, len(s.clues))
	for i, p := range ranked {
		if i == 0 {
			covered = p.shown
		}
		best := ranked[0].own
		isRival := p.own > rival*best && (p.own > closeRival*best && i == 1 || p.title > 0 || s.gain(p.shown, covered) > rivalGain*best)
		if i == 0 || len(found) < mostPages && isRival {
			found = append(found, candidate{s.complete(p.page), p.total, p.page.own})
		}
	}
	return found, covered
}
