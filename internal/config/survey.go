package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/fileset"
)

// Findings is what a project shows of itself. All paths are absolute.
type Findings struct {
	// Root is the project root, where a new configuration file belongs.
	Root string
	// ConfigPath is the configuration file that already applies, or "".
	ConfigPath string
	// Designs are the project's .pen files, sorted, without libraries (*.lib.pen).
	Designs []string
	// CodeDirs are the source folders that could implement a design, best
	// first. There is always at least one.
	CodeDirs []string
	// CodeDirCertain is whether the first of CodeDirs can be used without asking.
	CodeDirCertain bool

	stylesheets []string
}

// Survey looks through the project around workDir. It does not read an existing
// configuration file, so a broken one does not stop it.
func Survey(workDir string) (*Findings, error) {
	workDir, err := filepath.Abs(workDir)
	if err != nil {
		return nil, fmt.Errorf("find the working folder: %w", err)
	}
	path := findFile(workDir)
	if path == "" {
		return surveyProject(workDir)
	}
	found, err := surveyRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	found.ConfigPath = path
	return found, nil
}

// surveyProject surveys the innermost possible root that holds a design or, if
// none does, the innermost of all.
func surveyProject(workDir string) (*Findings, error) {
	var innermost *Findings
	for _, root := range possibleRoots(workDir) {
		found, err := surveyRoot(root)
		if err != nil || len(found.Designs) > 0 {
			return found, err
		}
		if innermost == nil {
			innermost = found
		}
	}
	return innermost, nil
}

func surveyRoot(root string) (*Findings, error) {
	// Hidden folders hold copies: editor history, backups and agents' worktrees.
	globs := []string{"**/*.{pen,css,scss}", "**/" + manifestName, "!**/.*", "!**/.*/**"}
	files, err := fileset.New(root, globs).Walk()
	if err != nil {
		return nil, fmt.Errorf("look through the project: %w", err)
	}
	found := &Findings{Root: root}
	packageDirs := []string{root}
	for _, file := range files {
		switch name := strings.ToLower(filepath.Base(file.Path)); {
		case name == manifestName:
			packageDirs = append(packageDirs, filepath.Dir(file.Path))
		case isStylesheet(name):
			found.stylesheets = append(found.stylesheets, file.Path)
		case !strings.HasSuffix(name, ".lib.pen"):
			found.Designs = append(found.Designs, file.Path)
		}
	}
	slices.Sort(found.Designs)
	slices.Sort(found.stylesheets)

	designDir := root
	if len(found.Designs) == 1 {
		designDir = filepath.Dir(found.Designs[0])
	}
	found.CodeDirs, found.CodeDirCertain = rankCodeDirs(root, designDir, packageDirs)
	return found, nil
}

// CheckCodeDir returns an [*Error] unless codeDir, which is absolute or relative
// to the root, lies inside the project.
func (f *Findings) CheckCodeDir(codeDir string) error {
	if within(f.Root, resolve(f.Root, codeDir)) {
		return nil
	}
	return &Error{Problem: codeDir + " lies outside the project", Fix: "choose a folder in " + f.Root}
}

// Propose returns the mapping to write for a design and a source folder, which
// are absolute or relative to the root. Its style files are the stylesheets that
// declare a theme, and the Tailwind config.
func (f *Findings) Propose(penFile, codeDir string) Mapping {
	m := f.detect(resolve(f.Root, penFile), resolve(f.Root, codeDir))
	for _, sheet := range f.stylesheetsIn(m.CodeDir) {
		if isThemeStylesheet(sheet) {
			m.StyleFiles = append(m.StyleFiles, sheet)
		}
	}
	if m.TailwindConfig != "" {
		m.StyleFiles = append(m.StyleFiles, m.TailwindConfig)
	}
	return m
}

// detect returns the mapping that applies when no file says otherwise.
func (f *Findings) detect(penFile, codeDir string) Mapping {
	m := Mapping{ID: designName(penFile), PenFile: penFile, CodeDir: codeDir}
	m.fillIn(f.Root, f.stylesheetsIn)
	return m
}

func (f *Findings) stylesheetsIn(codeDir string) []string {
	return slices.DeleteFunc(slices.Clone(f.stylesheets), func(sheet string) bool { return !within(codeDir, sheet) })
}
