package preview

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"

	"s2c/internal/edit"
	"s2c/internal/page"
	"s2c/internal/stamp"
)

// sources are the files that probes point into, by path.
type sources map[string]source

type source struct{ plain, stamped []byte }

// readSources reads the files of the pages' probes. Probes whose file cannot be read go by their words.
func readSources(root string, pages []Page) sources {
	files := sources{}
	for _, p := range pages {
		for _, probe := range p.Probes {
			if _, isRead := files[probe.File]; isRead || !fs.ValidPath(probe.File) {
				continue
			}
			if text, err := (edit.Disk{Root: root}).Read(probe.File); err == nil {
				files[probe.File] = source{text, stamp.Add(probe.File, text)}
			}
		}
	}
	return files
}

// stamp marks the tags of the sources in a copy of the project.
func (s sources) stamp(copyRoot string) error {
	for path, file := range s {
		if err := os.WriteFile(edit.Disk{Root: copyRoot}.Abs(path), file.stamped, 0o600); err != nil {
			return fmt.Errorf("stamp the copy: %w", err)
		}
	}
	return nil
}

// targets returns what the page's script finds probes by.
func (s sources) targets(probes []Probe) (targets []target) {
	for _, probe := range probes {
		targets = append(targets, target{s.stampOf(probe), probe.Tag, probe.Words})
	}
	return targets
}

// stampOf returns the stamp that a probe's tag gets, or "" if it gets none, as a component does not.
func (s sources) stampOf(probe Probe) string {
	file := s[probe.File]
	if probe.Start < 0 || probe.Start >= len(file.plain) {
		return ""
	}
	mark := stamp.At("", page.Version(file.plain), file.plain, probe.Start)
	if !bytes.Contains(file.stamped, []byte(mark.String())) { // The path is left out, as it may be escaped there.
		return ""
	}
	mark.File = probe.File
	return mark.String()
}
