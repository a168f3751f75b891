package edit

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	udiff "github.com/aymanbagabas/go-udiff"
)

// Diff returns the write as a unified diff.
func (w Write) Diff() string {
	from, to := "a/"+w.Path, "b/"+w.Path
	if w.Creates {
		from = "/dev/null"
	} else if w.Removes {
		to = "/dev/null"
	}
	return udiff.Unified(from, to, string(w.Before), string(w.After))
}

// Revert takes the write back in text, a later version of the file.
func (w Write) Revert(text []byte) ([]byte, error) { return w.Inverse().Onto(text) }

// Onto makes the write in text, another descendant of Before. Lines edited there stay;
// it fails with a [SyntaxError] that gives the place if they are lines that the write changes.
// Unlike diff3 it lets neighbouring lines merge, as tokens sit one a line.
func (w Write) Onto(text []byte) ([]byte, error) {
	if bytes.Equal(text, w.Before) {
		return w.After, nil
	}
	ours, theirs := lineSplices(w.Before, w.After), lineSplices(w.Before, text)
	shift := 0
	for _, their := range theirs {
		clashes := func(our Splice) bool {
			return our != their && (our.Start < their.End && their.Start < our.End || our.Span == their.Span)
		}
		if slices.ContainsFunc(ours, clashes) {
			return nil, FaultAt(text, their.Start+shift, "has been edited since")
		}
		shift += len(their.Text) - (their.End - their.Start)
	}
	return Apply(w.Before, append(ours, theirs...)...)
}

// IsMissingFrom reports whether text has no part of the write, where it has Before's lines or at least its words.
func (w Write) IsMissingFrom(text []byte) bool {
	isReverted := func(w Write, text []byte) bool {
		reverted, err := w.Revert(text)
		return err == nil && !w.Void() && bytes.Equal(reverted, text)
	}
	isGone := isReverted(w, text) || isReverted(Write{Before: wordPerLine(w.Before), After: wordPerLine(w.After)}, wordPerLine(text))
	return isGone && !w.isMovedIn(text)
}

// isMovedIn reports whether text has in any place all the words that the write added, and none that it removed,
// as when classes have been sorted.
func (w Write) isMovedIn(text []byte) bool {
	before, after, now := countWords(w.Before), countWords(w.After), countWords(text)
	for word, count := range before {
		if after[word] < count && now[word] > after[word] {
			return false
		}
	}
	adds := false
	for word, count := range after {
		if count > before[word] && now[word] < count {
			return false
		}
		adds = adds || count > before[word]
	}
	return adds
}

func countWords(text []byte) map[string]int {
	counts := map[string]int{}
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("<>\"'`,;", r) }) {
		counts[string(word)]++
	}
	return counts
}

// SameWords reports whether two texts differ at most in what parts their words: white space, and the ends of tags.
func SameWords(a, b []byte) bool { return bytes.Equal(wordPerLine(a), wordPerLine(b)) }

func wordPerLine(text []byte) []byte {
	var words []byte
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == '>' }) {
		words = append(append(words, word...), '\n')
	}
	return words
}

// lineSplices turns from into to, with one splice a line where a block keeps its length.
func lineSplices(from, to []byte) (splices []Splice) {
	var blocks []Splice
	for _, change := range udiff.Lines(string(from), string(to)) {
		if last := len(blocks) - 1; last >= 0 && blocks[last].End == change.Start {
			blocks[last].End, blocks[last].Text = change.End, blocks[last].Text+change.New
		} else {
			blocks = append(blocks, Replace(Span{change.Start, change.End}, change.New))
		}
	}
	for _, block := range blocks {
		old, fresh := slices.Collect(bytes.Lines(block.Of(from))), slices.Collect(bytes.Lines([]byte(block.Text)))
		if len(old) != len(fresh) {
			splices = append(splices, block)
			continue
		}
		at := block.Start
		for i, line := range old {
			splices = append(splices, Replace(Span{at, at + len(line)}, string(fresh[i])))
			at += len(line)
		}
	}
	return splices
}

// Diff returns the diffs of writes as one text. It is valid UTF-8, so that it can be kept as JSON.
func Diff(writes []Write) string {
	var diff strings.Builder
	for _, write := range writes {
		diff.WriteString(write.Diff())
	}
	return strings.ToValidUTF8(diff.String(), "\uFFFD")
}
