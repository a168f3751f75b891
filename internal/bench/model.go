package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"s2c/internal/bench/project"
	"s2c/internal/claude/claudetest"
)

// The size of the first screen's title is put in the arms of a condition, where no fast path will
// change it. A gap would not do, as pencil-sync does not notice one.
const (
	plainClasses       = `className="text-4xl font-bold text-foreground"`
	conditionalClasses = "className={`${location.hash ? \"text-2xl\" : \"text-4xl\"} font-bold text-foreground`}"
)

// timesFewerBytes is the goal against the peer.
const timesFewerBytes = 10

var modelEdit = codemod("conditional font size", designToCode, toggled(`"fontSize": 36,`, `"fontSize": 48,`), toggled("text-4xl", "text-5xl"))

// traffic is what reached the API for one edit.
type traffic struct{ requests, bytes int }

// countTraffic has each tool make one edit through the real Claude CLI, and prints what it sent to a scripted API.
func countTraffic(ctx context.Context, box *sandbox, tools []tool, sizes []project.Size, out io.Writer) error {
	cli, err := claudetest.Install()
	if err != nil {
		return err
	}
	lines := []string{"PROJECT\tTOOL\tREQUESTS\tREQUEST BYTES\tAGAINST S2C"}
	for _, size := range sizes {
		var ours traffic
		for _, tool := range tools {
			sent, err := (&trial{box: box, tool: tool, size: size}).editByModel(ctx, cli)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", tool.name, describe(size), err)
			}
			requests, ratio := fmt.Sprint(sent.requests), blank
			if tool.name == s2cName {
				ours = sent
				requests += verdict("1", sent.requests == 1)
			} else {
				ratio = atLeast(float64(sent.bytes)/float64(ours.bytes), timesFewerBytes)
			}
			lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%d\t%s", describe(size), tool.name, requests, sent.bytes, ratio))
		}
	}
	return printAligned(out, lines)
}

func (t *trial) editByModel(ctx context.Context, cli string) (sent traffic, err error) {
	files, err := project.Generate(t.size)
	if err != nil {
		return sent, err
	}
	files[project.ScreenFile] = strings.Replace(files[project.ScreenFile], plainClasses, conditionalClasses, 1)
	if err := t.setUp(ctx, files); err != nil {
		return sent, err
	}
	save, err := t.nextSave(modelEdit)
	if err != nil {
		return sent, err
	}
	if err := save.write(); err != nil {
		return sent, err
	}

	api := claudetest.NewAPI(t.conversation()...)
	defer api.Close()
	cmd := t.box.command(ctx, t.dir, t.tool.syncWithModel...)
	cmd.Env = slices.Concat(api.Env(cli, t.box.home), t.box.env, []string{
		"PATH=" + filepath.Dir(cli) + string(filepath.ListSeparator) + t.box.bin,
		// pencil-sync withholds ANTHROPIC_API_KEY from the CLI.
		"ANTHROPIC_API_KEY=", "ANTHROPIC_AUTH_TOKEN=" + claudetest.Key,
	})
	err = runToEnd(cmd)
	for _, request := range api.Requests() {
		sent.requests++
		sent.bytes += len(request.Body)
	}
	return sent, errors.Join(err, api.Err(), save.ensureLanded())
}

// conversation is what a model that makes no mistake and needs no search would say to the tool.
func (t *trial) conversation() []claudetest.Reply {
	if t.tool.name == s2cName {
		return []claudetest.Reply{claudetest.Structured(fmt.Sprintf(`{"edits":[{"file":%q,"find":"text-4xl","replace":"text-5xl"}]}`, project.ScreenFile))}
	}
	path := filepath.Join(t.dir, project.ScreenFile)
	return []claudetest.Reply{
		claudetest.Tool("Read", fmt.Sprintf(`{"file_path":%q}`, path)),
		claudetest.Tool("Edit", fmt.Sprintf(`{"file_path":%q,"old_string":"text-4xl","new_string":"text-5xl"}`, path)),
		claudetest.Prose("Done."),
	}
}
