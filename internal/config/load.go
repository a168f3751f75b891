package config

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Loader is [Load] or [LoadCode].
type Loader func(workDir, explicit string) (*Config, error)

// Load returns the configuration that applies in workDir. It reads explicit when
// that is not "", or else the nearest configuration file; with no file, it
// detects the mapping of the project's one design.
//
// Whatever the user has to put right is reported as an [*Error]. Neither the
// design nor the code need exist.
func Load(workDir, explicit string) (*Config, error) {
	return load(workDir, explicit, true, (*Findings).config)
}

// LoadCode is [Load] for work that needs only code. A project with no design gets a mapping
// without one, whose edits have nowhere to go.
func LoadCode(workDir, explicit string) (*Config, error) {
	return load(workDir, explicit, false, func(found *Findings) (*Config, error) {
		switch {
		case len(found.Designs) > 0:
			return found.config()
		case !found.CodeDirCertain:
			return nil, found.severalFrontends("run s2c in the folder of one")
		}
		m := found.detect("", found.CodeDirs[0])
		m.ID, m.Direction = codeID, PenToCode
		return found.configOf(m), nil
	})
}

func load(workDir, explicit string, needsDesign bool, withoutFile func(*Findings) (*Config, error)) (*Config, error) {
	workDir, err := filepath.Abs(workDir)
	if err != nil {
		return nil, fmt.Errorf("find the working folder: %w", err)
	}
	if explicit != "" {
		return loadFile(resolve(workDir, explicit), needsDesign)
	}
	if path := findFile(workDir); path != "" {
		return loadFile(path, needsDesign)
	}
	found, err := surveyProject(workDir)
	if err != nil {
		return nil, err
	}
	return withoutFile(found)
}

func loadFile(path string, needsDesign bool) (*Config, error) {
	doc, err := readDocument(path)
	if err != nil {
		return nil, err
	}
	return decodeConfig(doc, needsDesign)
}

func (f *Findings) config() (*Config, error) {
	switch {
	case len(f.Designs) == 0:
		return nil, &Error{
			Problem: fmt.Sprintf("%s has no %s and no .pen design", f.Root, FileName),
			Fix:     "save a design in the project, or run `s2c init` to name one elsewhere",
		}
	case len(f.Designs) > 1:
		return nil, &Error{
			Problem: fmt.Sprintf("%s has several designs (%s)", f.Root, listPaths(f.Root, f.Designs)),
			Fix:     "run `s2c init` to choose one",
		}
	case !f.CodeDirCertain:
		return nil, f.severalFrontends("run `s2c init` to choose one")
	}
	return f.configOf(f.detect(f.Designs[0], f.CodeDirs[0])), nil
}

func (f *Findings) configOf(m Mapping) *Config {
	return &Config{Version: formatVersion, Mappings: []Mapping{m}, Settings: defaultSettings(f.Root), Dir: f.Root}
}

func (f *Findings) severalFrontends(fix string) error {
	return &Error{Problem: fmt.Sprintf("%s has several frontends (%s)", f.Root, listPaths(f.Root, f.CodeDirs)), Fix: fix}
}

// listPaths names paths in a message, relative to root.
func listPaths(root string, paths []string) string {
	const most = 10
	var names []string
	for _, path := range paths[:min(most, len(paths))] {
		names = append(names, relative(root, path))
	}
	if len(paths) > most {
		names = append(names, fmt.Sprintf("and %d more", len(paths)-most))
	}
	return strings.Join(names, ", ")
}
