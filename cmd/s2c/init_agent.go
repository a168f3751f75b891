package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/jsontree"
	"s2c/overlay/handover"
	"s2c/sync"
)

// wholeHandOver is the value of a bare --agent.
const wholeHandOver = "all"

// agentParts are the values of --agent.
type agentParts []string

func (p *agentParts) addFlags(command *cobra.Command) {
	command.Flags().StringSliceVar((*[]string)(p), "agent", nil,
		"hand requests from the browser to your own agent session with these `parts`: command, agents-md, hook, or all of them and handOver")
	command.Flags().Lookup("agent").NoOptDefVal = wholeHandOver
}

func (p agentParts) validate() error {
	for _, part := range p {
		if !slices.Contains([]string{wholeHandOver, "command", "agents-md", "hook"}, part) {
			return sync.UsageError(fmt.Sprintf("cannot install %q; give --agent, or --agent=command,agents-md,hook or some of those", part))
		}
	}
	return nil
}

// agentFile is one part of the hand-over. Its amend returns the file with the part in it.
type agentFile struct {
	part, what, path string
	amend            func(text []byte, command string) ([]byte, error)
}

// installAgent writes the chosen parts beside the config at configPath: all of them, or after an error none.
func (a *app) installAgent(parts agentParts, configPath string) error {
	project, name := edit.Disk{Root: filepath.Dir(absolute(configPath))}, filepath.Base(configPath)
	command := queueCommandLine(name)
	if name == config.FileName {
		command = queueCommandLine("")
	}
	var writes []edit.Write
	var lines []string
	for _, file := range []agentFile{
		{"command", "the /grab command", ".claude/commands/grab.md", withGrabCommand},
		{"agents-md", "the section on the queue", "AGENTS.md", withQueueSection},
		{"hook", "the Stop hook", hookFile(project), withStopHook},
		{wholeHandOver, "handOver", name, withHandOver},
	} {
		if !slices.Contains(parts, file.part) && !slices.Contains(parts, wholeHandOver) {
			continue
		}
		before, err := project.Read(file.path)
		isNew := errors.Is(err, fs.ErrNotExist)
		if err != nil && !isNew {
			return err
		}
		switch after, err := file.amend(before, command); {
		case errors.Is(err, errUsersOwn):
			lines = append(lines, fmt.Sprintf("Kept your own %s; delete it and run this again for s2c's.", file.path))
		case err != nil:
			return edit.InFile(file.path, err)
		case bytes.Equal(before, after):
			lines = append(lines, fmt.Sprintf("Kept %s in %s.", file.what, file.path))
		default:
			writes = append(writes, edit.Write{Path: file.path, Before: before, After: after, Creates: isNew})
			lines = append(lines, fmt.Sprintf("Put %s in %s.", file.what, file.path))
		}
	}
	if err := project.CommitOrRollBack(writes...); err != nil {
		return err
	}
	for _, line := range lines {
		a.sayf("%s", line)
	}
	return nil
}

var errUsersOwn = errors.New("the file is the user's own")

// withGrabCommand has the agent run the listing. Text that is pasted into a command would count as the user's.
func withGrabCommand(text []byte, command string) ([]byte, error) {
	ours := "---\ndescription: Handle the requests that were made by pointing at the running app\nallowed-tools: Bash(s2c queue:*)\n---\n\n" +
		"Run `" + command + "` to see what I asked for in the browser.\n\n" + handover.Instructions(command) + "\n"
	switch edit.Plain(text) {
	case "":
		return []byte(ours), nil
	case ours:
		return text, nil
	default:
		return nil, errUsersOwn
	}
}

const (
	sectionStart = "<!-- s2c:queue:start -->"
	sectionEnd   = "<!-- s2c:queue:end -->"
)

func withQueueSection(text []byte, command string) ([]byte, error) {
	newline := edit.Newline(text)
	section := strings.ReplaceAll(sectionStart+"\n## Requests from the browser\n\n"+
		"The user can point at elements of the running app and comment on them. When asked to handle those, run `"+command+"`.\n\n"+
		handover.Instructions(command)+"\n"+sectionEnd, "\n", newline)
	start, end := bytes.Index(text, []byte(sectionStart)), bytes.Index(text, []byte(sectionEnd))
	switch plain := edit.Plain(text); {
	case start < 0 && end < 0:
		gap := 0
		if plain != "" {
			gap = max(0, 2-len(plain)+len(strings.TrimRight(plain, "\n")))
		}
		return edit.Apply(text, edit.Insert(len(text), strings.Repeat(newline, gap)+section+newline))
	case start < 0 || end < start || strings.Count(plain, sectionStart) > 1:
		return nil, fmt.Errorf("needs one %s and then one %s; correct that, and run init again", sectionStart, sectionEnd)
	default:
		return edit.Apply(text, edit.Replace(edit.Span{Start: start, End: end + len(sectionEnd)}, section))
	}
}

// hookFile is the user's own settings, since others on the project may not have s2c, unless the shared ones have the hook.
func hookFile(project edit.Disk) string {
	const shared = ".claude/settings.json"
	text, _ := project.Read(shared) // with none, the parse fails
	if tree, err := jsontree.Parse(text); err == nil && hasStopHook(tree.Root) {
		return shared
	}
	return ".claude/settings.local.json"
}

func hasStopHook(settings *jsontree.Node) bool {
	for _, group := range settings.Get("hooks").Get("Stop").Children() {
		for _, hook := range group.Get("hooks").Children() {
			if line := hook.Get("command").String(); strings.Contains(line, "s2c") && strings.Contains(line, "--"+stopHookFlag) {
				return true
			}
		}
	}
	return false
}

func withStopHook(text []byte, command string) ([]byte, error) {
	if strings.TrimSpace(edit.Plain(text)) == "" {
		text = []byte("{\n  \"hooks\": {}\n}\n")
	}
	tree, err := jsontree.Parse(text)
	if err != nil {
		return nil, err
	}
	group := objectWith("hooks", jsontree.Array(jsontree.Object(
		jsontree.Member{Key: "type", Value: jsontree.Quote("command")},
		jsontree.Member{Key: "command", Value: jsontree.Quote(command + " --" + stopHookFlag)},
	)))
	hooks := tree.Root.Get("hooks")
	switch stop := hooks.Get("Stop"); {
	case !tree.Root.IsObject() || hooks != nil && !hooks.IsObject() || stop != nil && !stop.IsArray():
		return nil, errors.New(`is not an object whose "hooks" has a list "Stop"; correct it, and run init again`)
	case hasStopHook(tree.Root):
		return text, nil
	case hooks == nil:
		return edit.Apply(text, tree.Root.Set("hooks", objectWith("Stop", jsontree.Array(group))))
	case stop == nil:
		return edit.Apply(text, hooks.Set("Stop", jsontree.Array(group)))
	default:
		return edit.Apply(text, stop.InsertItem(len(stop.Children()), group))
	}
}

func withHandOver(text []byte, _ string) ([]byte, error) {
	tree, err := jsontree.Parse(text)
	if err != nil {
		return nil, err
	}
	if settings := tree.Root.Get("settings"); settings.IsObject() {
		return edit.Apply(text, settings.Set("handOver", "true"))
	}
	return edit.Apply(text, tree.Root.Set("settings", objectWith("handOver", "true")))
}

func objectWith(key string, value jsontree.JSON) jsontree.JSON {
	return jsontree.Object(jsontree.Member{Key: key, Value: value})
}
