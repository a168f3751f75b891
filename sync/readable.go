package sync

import (
	"bytes"
	"fmt"
	"slices"

	"s2c/internal/verify"
)

// unreadable stops one mapping and leaves its base alone: unreadable never means deleted.
type unreadable struct{ error }

// setAsideBroken keeps each source that no longer parses at its last good version.
func (j *job) setAsideBroken() error {
	for _, file := range slices.Clone(j.changed) {
		if isDesign(file) {
			continue
		}
		old, wasAbsent := j.stored(j.base)(file)
		text, _ := j.stored(j.next)(file)
		if len(bytes.TrimSpace(text)) == 0 {
			if j.patient && len(old) > 0 {
				j.postpone(file, nil) // and it is not lost, so other deletions are not held on its account
			} else {
				j.lostFile = j.lostFile || len(old) > 0
			}
			continue
		}
		broken := verify.Parses(file, text)
		newlyTokens := slices.Contains(j.next.TokenFiles, file) && !slices.Contains(j.base.TokenFiles, file)
		switch {
		case wasAbsent != nil && j.base.Files.Get(file).Exists():
			return wasAbsent
		case wasAbsent != nil || broken == nil && !newlyTokens:
		case len(old) > 0 && verify.Parses(file, old) != nil:
			j.adopt(file) // there is nothing to compare it with
		case broken != nil:
			j.postpone(file, broken)
		}
	}
	return j.ensureSourcesRemain()
}

// postpone leaves a file out of this pass. reason is nil for one that may just be being saved.
func (j *job) postpone(file string, reason error) {
	copyFile(j.next, j.base, file)
	j.changed = slices.DeleteFunc(j.changed, func(other string) bool { return other == file })
	j.postponed[file] = true
	if j.patient {
		j.report.unsteady = true
	} else {
		j.report.Problems = append(j.report.Problems, Problem{j.ID, reason.Error(), true})
	}
}

func (j *job) ensureSourcesRemain() error {
	if !j.lostFile {
		return nil
	}
	for file := range j.next.Files.All() {
		if !isDesign(file) && j.sources.Has(j.disk.Abs(file)) {
			return nil
		}
	}
	return unreadable{fmt.Errorf("the source folder %s is missing or has been emptied; restore it. Nothing was changed", j.disk.Rel(j.CodeDir))}
}
