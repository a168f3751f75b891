package sync

import (
	"errors"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"

	"s2c/internal/edit"
	"s2c/internal/element"
	"s2c/internal/source"
	"s2c/state"
)

// sourceFiles is the sources of one version, as the renderer reads them.
type sourceFiles struct {
	files *state.Files
	read  edit.Reader
	job   *job
}

func (s sourceFiles) Has(path string) bool { return s.files.Get(path).Exists() }

func (s sourceFiles) Read(path string) ([]byte, error) {
	text, err := s.read(path)
	if errors.Is(err, state.ErrCorrupt) {
		s.job.damage = err // the renderer would take it for a missing file
	}
	if errors.Is(err, fs.ErrNotExist) && !s.job.next.Files.Get(path).Exists() && !s.job.base.Files.Get(path).Exists() {
		return s.job.readOutside(path)
	}
	return text, err
}

func (s sourceFiles) Summary(path string) []byte { return s.files.Get(path).Summary }

func (s sourceFiles) Delta() (bulk string, departures []string) {
	return string(s.files.List[:]), slices.Collect(maps.Keys(s.files.Recent))
}

func (s sourceFiles) All() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for path, file := range s.files.All() {
			if file.Summary != nil && !yield(path, file.Summary) {
				return
			}
		}
	}
}

// readOutside reads a file that is no source, such as tsconfig.json, once in a pass.
func (j *job) readOutside(path string) ([]byte, error) {
	seen, ok := j.outside[path]
	if !ok {
		seen.text, seen.err = edit.ReadFile(j.disk.Abs(path), edit.LargestSource)
		if strings.HasSuffix(path, ".json") {
			seen.text = edit.Decode(seen.text)
		}
		j.outside[path] = seen
	}
	return seen.text, seen.err
}

// codeBefore returns the code as the base has it.
func (j *job) codeBefore() *source.Code {
	if j.before.code == nil {
		j.before.code = source.Open(sourceFiles{&j.base.Files, j.stored(j.base), j}, &j.cache, j.before.tokens, j.codeTheme)
		j.before.code.Edition = j.base.Files.Sum(isSource)
	}
	return j.before.code
}

// codeAsSaved returns the code as the user left it.
func (j *job) codeAsSaved() *source.Code {
	if !slices.ContainsFunc(j.changed, isSource) {
		return j.codeBefore()
	}
	if j.saved.code == nil {
		saved := j.saved.base
		j.saved.code = source.Open(sourceFiles{&saved.Files, j.stored(saved), j}, &j.cache, j.saved.tokens, j.codeTheme)
		j.saved.code.Edition = saved.Files.Sum(isSource)
	}
	return j.saved.code
}

// codeNow returns the code as it will be once the draft is written.
func (j *job) codeNow() *source.Code {
	if len(j.now.drafted) == 0 {
		return j.codeAsSaved()
	}
	if j.now.code == nil {
		j.now.code = source.Open(sourceFiles{&j.next.Files, j.draft.Over(j.stored(j.next)), j}, &j.cache, j.now.tokens, j.codeTheme)
	}
	return j.now.code
}

func (j *job) codeTheme(theme element.Theme) element.Theme {
	in, _ := j.tokenLinks.CodeTheme(theme)
	return in
}

// variableOf returns the design's variable for a token of the code, or for one that it is an alias of.
func (j *job) variableOf(token string) string {
	names := []string{token}
	for _, entry := range j.now.tokens.Tokens().Chain(token, "") {
		names = append(names, entry.Value.Ref)
	}
	if bare := strings.TrimPrefix(token, "color-"); j.now.tokens.Tokens().Value(bare, "").Equal(j.now.tokens.Tokens().Value(token, "")) {
		names = append(names, bare) // it repeats that one's value for Tailwind
	}
	if i := slices.IndexFunc(names, j.tokenLinks.Paired); i >= 0 {
		return j.tokenLinks.DesignName(names[i])
	}
	return ""
}

// forCode returns a design's value with its reference in the code's terms, or as a literal if the code lacks the token.
func (j *job) forCode(value element.Value) element.Value {
	if value.Ref = j.tokenLinks.CodeName(value.Ref); j.now.tokens.Tokens().Get(value.Ref) == nil {
		value.Ref = ""
	}
	return value
}
