package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"s2c/internal/bench/project"
)

// manyChanges is how many elements one large save adds, each as a change of its own.
const manyChanges = 500

var largeSaves = []edit{
	insertions(designToCode, `"name": "Banner"`, `"children": [`, `{"type": "text", "id": "m%04[1]d", "fill": "$card", "content": "Notice no. %[1]d", "fontSize": 16, "fontWeight": "500"},`),
	insertions(codeToDesign, "<footer", ">", "\n        <p className=\"text-sm font-normal text-muted\">Notice no. %d</p>"),
}

func insertions(way direction, landmark, opening, format string) edit {
	var all []byte
	for i := range manyChanges {
		all = fmt.Appendf(all, format, i)
	}
	add := toggledAfter(landmark, opening, string(all))
	return edit{
		name: fmt.Sprint(manyChanges, " insertions in one save"), direction: way, codeFile: project.ScreenFile,
		save:   func(content []byte, _ int) []byte { return add(content, 1) },
		landed: func(content []byte, _ int) bool { return bytes.Count(content, []byte("Notice no. ")) >= manyChanges },
	}
}

// largeSaveBySync puts both files back after each run, and has the tool forget it.
func (t *trial) largeSaveBySync(ctx context.Context, e edit) (float64, error) {
	paths, texts := []string{filepath.Join(t.dir, project.DesignFile), filepath.Join(t.dir, e.codeFile)}, make([][]byte, 2)
	for i, path := range paths {
		var err error
		if texts[i], err = os.ReadFile(path); err != nil {
			return 0, err
		}
	}
	return t.median(func() (time.Duration, error) {
		elapsed, err := t.timeSave(e, func() (time.Duration, error) { return t.timeCommand(ctx, t.tool.sync...) })
		for i, path := range paths {
			err = errors.Join(err, os.WriteFile(path, texts[i], 0o644))
		}
		return elapsed, errors.Join(err, t.forget(), runToEnd(t.box.command(ctx, t.dir, t.tool.sync...)))
	})
}
