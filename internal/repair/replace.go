package repair

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"

	"s2c/internal/edit"
)

// replacement is one edit of an answer. Find is looked for in the file as the model was
// shown it, whatever the answer's other edits do.
type replacement struct {
	File    string `json:"file"`
	Find    string `json:"find"`
	Replace string `json:"replace"`
}

// replace makes the replacements of one file, whose path has passed [Task.ensureWritable].
func (t Task) replace(path string, replacements []replacement) (edit.Write, error) {
	before, known := t.Files[path]
	var err error
	if !known {
		before, err = t.disk().Read(path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(replacements) == 1 && replacements[0].Find == "":
		return edit.Write{Path: path, After: []byte(edit.Plain([]byte(replacements[0].Replace))), Creates: true}, nil
	case errors.Is(err, fs.ErrNotExist):
		return edit.Write{}, fmt.Errorf("%s: no such file; to create it, give one edit with an empty find", path)
	case err != nil:
		return edit.Write{}, edit.InFile(path, err)
	}
	text := edit.Plain(before)
	var splices []edit.Splice
	var faults []error
	for _, r := range replacements {
		span, err := locate(text, edit.Plain([]byte(r.Find)))
		if err != nil {
			faults = append(faults, edit.InFile(path, err))
		}
		splices = append(splices, edit.Replace(span, edit.Plain([]byte(r.Replace))))
	}
	if len(faults) > 0 {
		return edit.Write{}, errors.Join(faults...)
	}
	after, err := edit.Apply([]byte(text), splices...)
	if err != nil {
		return edit.Write{}, edit.InFile(path, err)
	}
	return edit.Write{Path: path, Before: before, After: inStyleOf(before, string(after))}, nil
}

func locate(text, find string) (edit.Span, error) {
	at := strings.Index(text, find)
	switch {
	case find == "" && text != "":
		return edit.Span{}, errors.New("already exists, so find must not be empty")
	case at < 0:
		return edit.Span{}, fmt.Errorf("find must occur exactly once, but %.80q does not occur", find)
	case at != strings.LastIndex(text, find):
		return edit.Span{}, fmt.Errorf("find must occur exactly once, but %.80q occurs %d times; add the text around it",
			find, max(2, strings.Count(text, find)))
	}
	return edit.Span{Start: at, End: at + len(find)}, nil
}

// inStyleOf returns plain text with the BOM and line ends of its earlier version.
// The lines that stay keep their bytes, even where line ends are mixed.
func inStyleOf(before []byte, after string) []byte {
	body, old := bytes.TrimPrefix(before, []byte(edit.BOM)), edit.Plain(before)
	result := slices.Clone(before[:len(before)-len(body)])
	// skip drops as much of body as stands for n bytes of old.
	skip := func(n int) (skipped []byte) {
		end := 0
		for ; n > 0; n-- {
			if bytes.HasPrefix(body[end:], []byte("\r\n")) {
				end++
			}
			end++
		}
		skipped, body = body[:end], body[end:]
		return skipped
	}
	at := 0
	for _, change := range udiff.Lines(old, after) {
		result = append(result, skip(change.Start-at)...)
		result = append(result, strings.ReplaceAll(change.New, "\n", edit.Newline(before))...)
		skip(change.End - change.Start)
		at = change.End
	}
	return append(result, body...)
}
