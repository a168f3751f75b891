package config

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Load returns the configuration that applies in workDir. It reads explicit when
// that is not "", or else the nearest configuration file; with no file, it
// detects the mapping of the project's one design.
//
// Whatever the user has to put right is reported as an [*Error]. Neither the
// design nor the code need exist.
func Load(workDir, explicit string) (*Config, error) {
	workDir, err := filepath.Abs(workDir)
	if err != nil {
		return nil, fmt.Errorf("find the working folder: %w", err)
	}
	if explicit != "" {
		return loadFile(resolve(workDir, explicit))
	}
	if path := findFile(workDir); path != "" {
		return loadFile(path)
	}
	return loadWithoutFile(workDir)
}

func loadFile(path string) (*Config, error) {
	doc, err := readDocument(path)
	if err != nil {
		return nil, err
	}
	return decodeConfig(doc)
}

func loadWithoutFile(workDir string) (*Config, error) {
	found, err := surveyProject(workDir)
	if err != nil {
		return nil, err
	}
	switch {
	case len(found.Designs) == 0:
		return nil, &Error{
			Problem: fmt.Sprintf("%s has no %s and no .pen design", found.Root, FileName),
			Fix:     "save a design in the project, or run `s2c init` to name one elsewhere",
		}
	case len(found.Designs) > 1:
		return nil, &Error{
			Problem: fmt.Sprintf("%s has several designs (%s)", found.Root, listPaths(found.Root, found.Designs)),
			Fix:     "run `s2c init` to choose one",
		}
	case !found.CodeDirCertain:
		return nil, &Error{
			Problem: fmt.Sprintf("%s has several frontends (%s)", found.Root, listPaths(found.Root, found.CodeDirs)),
			Fix:     "run `s2c init` to choose one",
		}
	}
	return &Config{
		Version:  formatVersion,
		Mappings: []Mapping{found.detect(found.Designs[0], found.CodeDirs[0])},
		Settings: defaultSettings(found.Root),
		Dir:      found.Root,
	}, nil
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
