package repair

import (
	"bytes"
	"maps"
	"slices"

	"s2c/internal/edit"
	"s2c/internal/stage"
)

// veil has the copy hold earlier edits as an agent may read it: with its credentials masked.
func (l *loop) veil(staged *stage.Copy, earlier []edit.Write) error {
	files := staged.Originals()
	for _, write := range earlier {
		files[write.Path] = write.After
	}
	paths := slices.Sorted(maps.Keys(files))
	texts := make([]*string, len(paths))
	for i, path := range paths {
		texts[i] = new(readable(files[path]))
	}
	l.masks.Hide(texts...)
	held := slices.Clone(earlier)
	l.veiled = map[string][]byte{}
	for i, path := range paths {
		if *texts[i] == readable(files[path]) {
			continue
		}
		held = append(held, edit.Write{Path: path, After: []byte(*texts[i])})
		if !slices.ContainsFunc(earlier, func(write edit.Write) bool { return write.Path == path }) {
			l.veiled[path] = []byte(*texts[i])
		}
	}
	return staged.Hold(held)
}

// readable returns the text that an agent's tools find in a file, which may be UTF-16. A picture has none.
func readable(file []byte) string {
	if bytes.IndexByte(file, 0) >= 0 {
		if file = edit.Decode(file); bytes.IndexByte(file, 0) >= 0 {
			return ""
		}
	}
	return string(file)
}

// unveil returns the agent's own edits among the differences of the copy, with the credentials put back.
func (l *loop) unveil(differences []edit.Write) (edits []edit.Write) {
	for _, write := range differences {
		if shown, isVeiled := l.veiled[write.Path]; isVeiled && bytes.Equal(write.After, shown) {
			continue
		}
		if write.After = inStyleOf(write.Before, l.masks.Restore(edit.Plain(write.After))); !write.Void() {
			edits = append(edits, write)
		}
	}
	return edits
}
