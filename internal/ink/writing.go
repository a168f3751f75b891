package ink

import "slices"

// tallestLetter is in pixels. Writing with a mouse is large.
const tallestLetter = 140

// withWriting merges each run of marks that stand side by side like letters. Alone, an "o" is a ring and a "w" nearly
// a scribble; it is their neighbours that make them letters.
func withWriting(marks []*mark) []*mark {
	var out []*mark
	for len(marks) > 0 {
		run := marks[:letterRun(marks)]
		if isWriting(run) {
			out = append(out, merged(run, figure{shape: Writing, margin: float64(len(run)) / 4}))
		} else {
			run = run[:1]
			out = append(out, run[0])
		}
		marks = marks[len(run):]
	}
	return out
}

// letterRun counts the first marks that follow each other along a line. It is at least 1.
func letterRun(marks []*mark) int {
	if !mayBeLetters(marks[0]) {
		return 1
	}
	line := marks[0].bounds
	for i, m := range marks[1:] {
		height := max(line.Height, m.bounds.Height)
		// Dots and bars are above their letters, and words are up to a letter and a half apart.
		overlap := rectOverlap(line, m.bounds)
		if !mayBeLetters(m) || !m.follows(marks[i]) || overlap.x < -1.5*height || overlap.y < -0.5*height {
			return i + 1
		}
		line = rectUnion(line, m.bounds)
	}
	return len(marks)
}

// mayBeLetters is false for what is too tall for a letter, and for a plain shape that is too wide for one.
func mayBeLetters(m *mark) bool {
	switch {
	case m.bounds.Height > tallestLetter:
		return false
	case m.is(Other):
		return true
	case m.is(Line):
		return m.bounds.Width < max(50, m.bounds.Height)
	case m.is(Scribble):
		return m.bounds.Width < 2*m.bounds.Height || isCursive(m.traces[0])
	}
	return m.bounds.Width < 1.5*m.bounds.Height
}

func isWriting(run []*mark) bool {
	if len(run) == 1 {
		return run[0].is(Other) && run[0].bounds.Height <= tallestLetter && isCursive(run[0].traces[0])
	}
	// Several of one shape are several commands, or a row of boxes.
	if !run[0].is(Other) && !slices.ContainsFunc(run, func(m *mark) bool { return m.shape != run[0].shape }) {
		return false
	}
	// Marks within or around the largest are a picture, such as a face.
	whole, widest := run[0].bounds, 0.0
	for _, m := range run {
		whole, widest = rectUnion(whole, m.bounds), max(widest, m.bounds.Width)
	}
	joinedUp := slices.ContainsFunc(run, func(m *mark) bool { return m.is(Other, Scribble) && isCursive(m.traces[0]) })
	return joinedUp || whole.Width > 1.3*widest && whole.Width > 0.8*whole.Height && !isRadial(run)
}

// isCursive reports whether a stroke goes up and down on its way sideways, and less evenly than a wave.
func isCursive(t *trace) bool {
	return t.travelsSideways() && swings(t.body, vec{0, 1}, 0.15) >= 4 && !t.isWave()
}

func (t *trace) travelsSideways() bool {
	return t.bounds.Width > t.bounds.Height && t.body.chord().x > t.bounds.Width/2
}

// isWave reports whether a stroke rises and falls alike many times, and never turns back.
func (t *trace) isWave() bool {
	along, across := t.axes()
	crests := swings(t.body, across, 0.5)
	return crests >= 5 && swings(t.body, across, 0.15) <= crests+2 && swings(t.body, along, 0.01) == 1
}

// isRadial reports whether one of the marks has others above and below it, as a sun has its rays. No letter has.
func isRadial(marks []*mark) bool {
	return slices.ContainsFunc(marks, func(hub *mark) bool {
		above := func(m *mark) bool { return m.bounds.Y+m.bounds.Height < hub.bounds.Y }
		below := func(m *mark) bool { return m.bounds.Y > hub.bounds.Y+hub.bounds.Height }
		return hub.is(Circle) && slices.ContainsFunc(marks, above) && slices.ContainsFunc(marks, below)
	})
}
