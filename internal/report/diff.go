package report

import (
	"fmt"
	"strings"
	"unicode"

	"s2c/internal/prose"
	"s2c/internal/secret"
)

// What is shown of a diff. The counts of added and removed lines cover all of it.
const (
	mostFiles     = 200
	mostFileLines = 600
	mostLines     = 3000
	// mostRunes is for each of a line's three parts.
	mostRunes = 300
)

type diff struct {
	Files     []*diffFile
	FileCount int
}

// MoreFiles counts those that are left out.
func (d diff) MoreFiles() int { return d.FileCount - len(d.Files) }

type diffFile struct {
	Path string
	// Fate is "new", "deleted" or nothing.
	Fate                      string
	Added, Removed, MoreLines int
	Lines                     []diffLine
}

type diffLine struct {
	// Kind is a class: hunk, same, added, removed or note.
	Kind string
	// Old and New are its numbers, or 0.
	Old, New int
	// Marked is the part that differs from the line that it replaces, or is replaced by.
	Text, Marked, Rest string
}

// readDiff takes apart what [edit.Diff] gives, which is how evidence keeps an edit.
func readDiff(text string) (d diff) {
	lines := strings.Split(strings.TrimSuffix(secret.Mask(text), "\n"), "\n")
	var starts []int
	for i := range len(lines) - 2 {
		// A file's own lines cannot look like this: between a change and the next hunk there is context.
		if strings.HasPrefix(lines[i], "--- ") && strings.HasPrefix(lines[i+1], "+++ ") && strings.HasPrefix(lines[i+2], "@@ ") {
			starts = append(starts, i)
		}
	}
	d.FileCount, starts = len(starts), append(starts, len(lines))
	room := mostLines
	for i := range min(d.FileCount, mostFiles) {
		file := readFile(lines[starts[i]:starts[i+1]], min(room, mostFileLines))
		d.Files, room = append(d.Files, file), room-len(file.Lines)
	}
	return d
}

func readFile(lines []string, room int) *diffFile {
	const nowhere = "/dev/null"
	from, to := lines[0][len("--- "):], lines[1][len("+++ "):]
	file := &diffFile{Path: strings.TrimPrefix(to, "b/")}
	if from == nowhere {
		file.Fate = "new"
	} else if to == nowhere {
		file.Path, file.Fate = strings.TrimPrefix(from, "a/"), "deleted"
	}
	var old, now int
	for _, text := range lines[2:] {
		sign := text[:min(1, len(text))]
		line := diffLine{Text: strings.TrimSuffix(text[len(sign):], "\r")}
		switch sign {
		case "@":
			line, old, now = diffLine{Kind: "hunk", Text: text}, numberAfter(text, "-"), numberAfter(text, "+")
		case "+":
			line.Kind, line.New, now = "added", now, now+1
			file.Added++
		case "-":
			line.Kind, line.Old, old = "removed", old, old+1
			file.Removed++
		case " ":
			line.Kind, line.Old, line.New, old, now = "same", old, now, old+1, now+1
		default:
			line.Kind = "note"
		}
		if len(file.Lines) < room {
			file.Lines = append(file.Lines, line)
		} else {
			file.MoreLines++
		}
	}
	markReplacements(file.Lines)
	for i := range file.Lines {
		file.Lines[i].shorten()
	}
	return file
}

func numberAfter(header, sign string) (number int) {
	_, rest, _ := strings.Cut(header, sign)
	_, _ = fmt.Sscanf(rest, "%d", &number) // without one, the lines go unnumbered
	return number
}

// markReplacements pairs a run of removed lines with as many added ones after it.
func markReplacements(lines []diffLine) {
	run := func(start int, kind string) (n int) {
		for start+n < len(lines) && lines[start+n].Kind == kind {
			n++
		}
		return n
	}
	for i := 0; i < len(lines); i++ {
		removed := run(i, "removed")
		next := i + removed + run(i+removed, "note")
		if run(next, "added") == removed {
			for j := range removed {
				mark(&lines[i+j], &lines[next+j])
			}
		}
		i += removed
	}
}

// mark sets apart the whole words between what two lines start and end with.
func mark(removed, added *diffLine) {
	a, b := []rune(removed.Text), []rune(added.Text)
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	start, end, shorter := 0, 0, min(len(a), len(b))
	for i := 0; i < shorter && a[i] == b[i]; i++ {
		if !inWord(a[i]) {
			start = i + 1
		}
	}
	for i := 1; i <= shorter-start && a[len(a)-i] == b[len(b)-i]; i++ {
		if !inWord(a[len(a)-i]) {
			end = i
		}
	}
	if strings.TrimSpace(string(a[:start])) == "" && end == 0 {
		return // they have nothing in common
	}
	for line, text := range map[*diffLine][]rune{removed: a, added: b} {
		line.Text, line.Marked, line.Rest = string(text[:start]), string(text[start:len(text)-end]), string(text[len(text)-end:])
	}
}

// shorten cuts a very long line, such as a minified file's, around what is marked.
func (l *diffLine) shorten() {
	if text := []rune(l.Text); l.Marked+l.Rest != "" && len(text) > mostRunes {
		l.Text = "…" + string(text[len(text)-mostRunes:])
	} else {
		l.Text = prose.Clip(l.Text, mostRunes)
	}
	l.Marked, l.Rest = prose.Clip(l.Marked, mostRunes), prose.Clip(l.Rest, mostRunes)
}
