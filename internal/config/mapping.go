package config

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

func (d *decoder) mappings(e entry) []Mapping {
	var mappings []Mapping
	var idPlaces []entry
	for _, item := range d.list(e, "a mapping") {
		given := d.object(item, mappingKeys)
		mappings = append(mappings, d.mapping(item, given))
		idPlaces = append(idPlaces, cmp.Or(given["id"], item))
	}
	nameMappings(d.root, mappings)

	taken := map[string]bool{}
	for i, m := range mappings {
		if taken[m.ID] {
			d.fail(idPlaces[i], fmt.Sprintf("two mappings have the id %q", m.ID), `give each its own "id"`)
		}
		taken[m.ID] = true
	}
	return mappings
}

func (d *decoder) mapping(e entry, given map[string]entry) Mapping {
	m := Mapping{
		ID:         d.text(given["id"]),
		PenFile:    d.path(given["penFile"], d.root),
		CodeDir:    d.projectPath(given["codeDir"]),
		CodeGlobs:  d.globs(given["codeGlobs"]),
		Direction:  choice(d, given["direction"], Directions),
		PenScreens: d.screens(given["penScreens"]),
		Framework:  choice(d, given["framework"], Frameworks),
		Styling:    choice(d, given["styling"], Stylings),
	}
	if !m.HasDesign() && !d.needsDesign {
		m.Direction = PenToCode
	} else if !m.HasDesign() {
		d.fail(cmp.Or(given["penFile"], e), "the mapping names no design", `write "penFile": "design.pen"`)
	}
	if d.err != nil {
		return m
	}
	if m.CodeDir == "" {
		m.CodeDir = d.detectCodeDir(e, m.PenFile)
	}
	m.StyleFiles = d.styleFiles(given["styleFiles"], m.CodeDir)
	m.fillIn(d.root, shallowStylesheets)
	return m
}

func (d *decoder) detectCodeDir(mapping entry, penFile string) string {
	designDir := d.root
	if penFile != "" {
		designDir = filepath.Dir(penFile)
	}
	dirs, certain := rankCodeDirs(d.root, designDir, usualPackageDirs(d.root, designDir))
	if !certain {
		d.fail(mapping, fmt.Sprintf("the project has several frontends (%s)", listPaths(d.root, dirs)), `set "codeDir" to one`)
	}
	return dirs[0]
}

func (d *decoder) screens(e entry) []string {
	var screens []string
	for _, item := range d.list(e, "a screen") {
		screens = append(screens, d.text(item))
	}
	return screens
}

func (d *decoder) styleFiles(e entry, codeDir string) []string {
	var files []string
	for _, item := range d.list(e, "a style file") {
		switch file := d.path(item, codeDir); {
		case file == "":
			d.disallow(item, "this style file has no name", "remove it")
		case !within(d.root, file):
			d.disallow(item, "this style file lies outside the project", "give its path from codeDir")
		default:
			files = append(files, file)
		}
	}
	return files
}

func (d *decoder) globs(e entry) []string {
	var globs []string
	for _, item := range d.list(e, "a glob") {
		written := d.slashed(item)
		pattern, excludes := strings.CutPrefix(written, "!")
		switch glob := normalizeGlob(pattern); {
		case !doublestar.ValidatePattern(glob):
			d.fail(item, fmt.Sprintf("the glob %q is malformed", written), "close every [ and {")
		case hasTooManyChoices(glob):
			d.fail(item, fmt.Sprintf("the braces of this glob make more than %d choices", mostChoices), "use * in their place")
		case glob == "." || !filepath.IsLocal(glob):
			d.disallow(item, fmt.Sprintf("the glob %q matches no file in codeDir", written), `write it from there, like "**/*.tsx"`)
		case excludes:
			globs = append(globs, "!"+glob)
		default:
			globs = append(globs, glob)
		}
	}
	if len(globs) > 0 && !slices.ContainsFunc(globs, func(glob string) bool { return glob[0] != '!' }) {
		d.fail(e, "codeGlobs only excludes", `add the files to include, like "**/*.tsx"`)
	}
	return globs
}

// mostChoices bounds the globs that braces stand for, as each pair multiplies them.
const mostChoices = 4096

func hasTooManyChoices(glob string) bool {
	choices := 1
	for _, group := range strings.Split(glob, "{")[1:] {
		choices = min(mostChoices+1, choices*(1+strings.Count(group, ",")))
	}
	return choices > mostChoices
}

// normalizeGlob cleans a glob and keeps pencil-sync's reading of "**.css", which
// crosses folders there but not in doublestar.
func normalizeGlob(glob string) string {
	return strings.ReplaceAll(path.Clean(glob), "**.", "**/*.")
}

// nameMappings gives an id to each mapping that has none. State is kept by id,
// so an id must not depend on the order of the mappings.
func nameMappings(root string, mappings []Mapping) {
	uses := map[string]int{}
	for _, m := range mappings {
		uses[cmp.Or(m.ID, designName(m.PenFile))]++
	}
	for i, m := range mappings {
		name := designName(m.PenFile)
		if uses[name] > 1 && m.HasDesign() {
			name = designName(strings.ReplaceAll(relative(root, m.PenFile), "/", "-"))
		}
		mappings[i].ID = cmp.Or(m.ID, name)
	}
}

// codeID names a mapping with no design.
const codeID = "code"

func designName(penFile string) string {
	name := filepath.Base(cmp.Or(penFile, codeID))
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}

// fillIn detects what m leaves unsaid about its code. CodeDir must be set.
func (m *Mapping) fillIn(root string, stylesheets stylesheetLister) {
	m.Direction = cmp.Or(m.Direction, Both)
	m.TailwindConfig = findTailwindConfig(root, m)
	if m.Framework == "" {
		m.Framework = detectFramework(root, m.CodeDir)
	}
	if m.Styling == "" {
		m.Styling = detectStyling(root, m, stylesheets)
	}
	if len(m.CodeGlobs) == 0 {
		m.CodeGlobs = defaultGlobs(m.Framework, m.CodeDir == root || holds(m.CodeDir, manifestName))
	}
}
