package sync

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"s2c/internal/source"
)

// setAsideDangling postpones the edits to sources while an import of a linked page leads nowhere. That is
// the middle of a rename, in which all that the file drew would seem deleted. It reports whether it did.
func (j *job) setAsideDangling() bool {
	sources := slices.DeleteFunc(slices.Clone(j.changed), isDesign)
	var importers []string
	for _, screen := range j.next.Screens {
		for _, file := range screen.Files {
			if slices.Contains(sources, file) || j.lostFile && sharesAny(screen.Files, sources) {
				importers = append(importers, file)
			}
		}
	}
	slices.Sort(importers)
	for _, importer := range slices.Compact(importers) {
		if specifier := j.danglingImport(importer); specifier != "" {
			problem := fmt.Errorf("%s imports %s, which is missing or empty; edits to the code wait until it is back", importer, specifier)
			for _, file := range sources {
				j.postpone(file, problem)
			}
			j.report.Problems, j.lostFile = slices.Compact(j.report.Problems), false
			return true
		}
	}
	return false
}

// danglingImport returns an import of a file that used to lead somewhere, or is new, and leads nowhere.
func (j *job) danglingImport(importer string) string {
	old, _ := j.stored(j.base)(importer)
	text, _ := j.stored(j.next)(importer)
	known := specifiers(old)
	for _, specifier := range specifiers(text) {
		isNew := !slices.Contains(known, specifier)
		isLocal := strings.HasPrefix(specifier, ".") || strings.HasPrefix(specifier, "@/") || strings.HasPrefix(specifier, "~/")
		if !isNew && !j.lostFile || isNew && (!isLocal || j.isAsset(importer, specifier)) {
			continue
		}
		if !leadsSomewhere(j.codeAsSaved(), importer, specifier) && (isNew || leadsSomewhere(j.codeBefore(), importer, specifier)) {
			return specifier
		}
	}
	return ""
}

func leadsSomewhere(code *source.Code, importer, specifier string) bool {
	target, ok := code.Project.Resolve(importer, specifier)
	text, _ := code.Read(target)
	return ok && len(bytes.TrimSpace(text)) > 0
}

// isAsset reports whether an import may well be of a file that is no source: a picture, or a script outside the globs.
func (j *job) isAsset(importer, specifier string) bool {
	if extension := path.Ext(specifier); extension != "" && !j.sources.Has(j.disk.Abs(path.Join(path.Dir(importer), "any"+extension))) {
		return true
	}
	target := path.Join(path.Dir(importer), specifier)
	if !strings.HasPrefix(specifier, ".") {
		return !j.lostFile // an alias can lead anywhere
	}
	entries, _ := os.ReadDir(j.disk.Abs(path.Dir(target)))
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), path.Base(target)) }) && !j.lostFile
}

// specifiers returns what a file imports or links as a stylesheet, without parsing it.
func specifiers(text []byte) (found []string) {
	for _, opening := range []string{"from ", "import ", "import(", "@use ", "href="} {
		for _, rest := range bytes.Split(text, []byte(opening))[1:] {
			if len(rest) == 0 || rest[0] != '"' && rest[0] != '\'' {
				continue
			}
			specifier, _, _ := strings.Cut(string(rest[1:min(len(rest), 300)]), string(rest[:1]))
			if opening != "href=" {
				found = append(found, specifier)
			} else if strings.HasSuffix(specifier, ".css") && !strings.Contains(specifier, "//") {
				found = append(found, "./"+strings.TrimPrefix(specifier, "./"))
			}
		}
	}
	return found
}
