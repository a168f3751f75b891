package edit

import (
	"bytes"
	"slices"
)

// FollowLine returns where a line of one version of a file is in another, counting from 1.
// It is 0 if the line is gone, or if its fate is in doubt.
func FollowLine(from, to []byte, line int) int {
	old, fresh := slices.Collect(bytes.Lines(from)), slices.Collect(bytes.Lines(to))
	if line < 1 || line > len(old) {
		return 0
	}
	if at := onlyLine(fresh, old[line-1]); at > 0 && onlyLine(old, old[line-1]) > 0 {
		return at
	}
	start, moved := len(bytes.Join(old[:line-1], nil)), line
	for _, splice := range lineSplices(from, to) {
		removed, added := bytes.Count(splice.Of(from), []byte("\n")), bytes.Count([]byte(splice.Text), []byte("\n"))
		switch {
		case splice.End <= start:
			moved += added - removed
		case splice.Start > start:
		case removed != added || onlyLine(old, []byte(splice.Text)) > 0 || !sameOpening(old[line-1], []byte(splice.Text)):
			return 0 // not this line reworded, but another in its place
		}
	}
	return moved
}

// Hunks returns the splices of After that each take back one part of a write: a line, where a block keeps its length.
func (w Write) Hunks() []Splice { return lineSplices(w.After, w.Before) }

// onlyLine returns the number of the one line that says the same as text, or 0.
func onlyLine(lines [][]byte, text []byte) int {
	same := func(line []byte) bool { return bytes.Equal(bytes.TrimSpace(line), bytes.TrimSpace(text)) }
	at := slices.IndexFunc(lines, same)
	if at < 0 || slices.ContainsFunc(lines[at+1:], same) {
		return 0
	}
	return at + 1
}

// sameOpening reports whether two lines start with the same tag, or both with none.
func sameOpening(a, b []byte) bool {
	tag := func(line []byte) []byte {
		line = bytes.TrimSpace(line)
		if end := bytes.IndexAny(line, " \t>"); bytes.HasPrefix(line, []byte("<")) && end > 0 {
			return line[:end]
		} else if bytes.HasPrefix(line, []byte("<")) {
			return line
		}
		return nil
	}
	return bytes.Equal(tag(a), tag(b))
}
