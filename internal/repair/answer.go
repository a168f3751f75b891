package repair

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"s2c/internal/claude"
	"s2c/internal/edit"
)

// editsSchema describes [answer]. It is sent with every call, so it explains nothing: the prompt does.
const editsSchema = `{"type":"object","properties":{"edits":{"type":"array","items":{"type":"object","properties":` +
	`{"file":{"type":"string"},"find":{"type":"string"},"replace":{"type":"string"}},"required":["file","find","replace"]}},` +
	`"needsFiles":{"type":"boolean"},"note":{"type":"string"}},"required":["edits"]}`

// answer is what a call without tools returns.
type answer struct {
	Edits      []replacement `json:"edits"`
	NeedsFiles bool          `json:"needsFiles"`
	Note       string        `json:"note"`
}

var errNeedsFiles = errors.New("the model needs to see more files")

// read turns a reply into an attempt, which has already failed if the reply is of no use.
// It returns an error if the model declined, or [errNeedsFiles].
func (l *loop) read(turn Turn, reply claude.Reply) (attempt, error) {
	output := []byte(l.masks.Restore(string(reply.Output)))
	switch {
	case turn.Agent:
		return l.readCopy(reply.Text)
	case reply.Output == nil:
		return badAnswer("the reply was prose, not the structured answer"), nil
	case l.editsSource():
		return l.readEdits(output)
	}
	writes, err := l.Interpret(output)
	if err != nil {
		return badAnswer(strings.Split(err.Error(), "\n")...), nil
	}
	return attempt{writes: writes}, nil
}

func badAnswer(findings ...string) attempt { return attempt{checks: failed(answerCheck, findings...)} }

func (l *loop) readEdits(output []byte) (attempt, error) {
	var a answer
	switch err := json.Unmarshal(output, &a); {
	case err != nil:
		return badAnswer("the answer does not fit the schema"), nil
	case a.NeedsFiles:
		return attempt{}, errNeedsFiles
	case len(a.Edits) == 0 && oneLine(a.Note) != "":
		return attempt{}, errors.New(a.Note)
	}
	byFile := map[string][]replacement{}
	var paths []string
	for _, r := range a.Edits {
		path := strings.TrimPrefix(r.File, "./")
		if byFile[path] = append(byFile[path], r); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	var refusals []string
	for _, path := range paths {
		if err := l.ensureWritable(path, paths); err != nil {
			refusals = append(refusals, err.Error())
		}
	}
	if len(refusals) > 0 {
		return attempt{checks: failed(scopeCheck, refusals...), reached: reachedScope}, nil
	}
	draft := edit.Draft{}
	var faults []error
	for _, path := range paths {
		write, err := l.replace(path, byFile[path])
		draft[path], faults = write, append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return badAnswer(strings.Split(err.Error(), "\n")...), nil
	}
	if len(draft.Writes()) == 0 {
		return badAnswer("the answer changes nothing, and has no note that says why"), nil
	}
	return attempt{writes: draft.Writes()}, nil
}

// readCopy collects an agent's edits. Those out of scope are dropped, as it has no tool to delete a file.
func (l *loop) readCopy(lastWords string) (attempt, error) {
	edits, err := l.workshop.edits()
	if err != nil {
		return attempt{}, l.fail(Aborted, err)
	}
	var paths []string
	for _, write := range edits {
		paths = append(paths, write.Path)
	}
	if edits = l.unveil(edits); len(edits) == 0 {
		return attempt{}, errors.New(cmp.Or(oneLine(lastWords), "the agent changed nothing"))
	}
	var next attempt
	var refusals []string
	for _, write := range edits {
		if err := l.ensureInScope(write, paths); err != nil {
			refusals = append(refusals, err.Error()+"; that edit was taken back")
		} else {
			next.writes = append(next.writes, write)
		}
	}
	if len(refusals) > 0 {
		next.all, next.checks, next.reached = edits, failed(scopeCheck, refusals...), reachedScope
	}
	return next, nil
}
