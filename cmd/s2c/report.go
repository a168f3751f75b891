package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"s2c/internal/config"
	"s2c/internal/edit"
	"s2c/internal/report"
	"s2c/state"
	"s2c/sync"
)

// pageOptions say what becomes of an HTML page.
type pageOptions struct {
	wanted, open bool
	output       string
}

func addPageFlags(command *cobra.Command, options *pageOptions) {
	command.Flags().BoolVar(&options.open, "open", false, "open the page in the default browser")
	command.Flags().StringVarP(&options.output, "output", "o", "", "write the page to this `file` (default: in .s2c/reports)")
}

func (a *app) reportCommand() *cobra.Command {
	var options pageOptions
	command := &cobra.Command{
		Use:   "report [RUN]",
		Short: "Write the evidence of a run, by default the last, as one HTML page",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.runReport(command.Context(), strings.Join(args, ""), options)
		},
	}
	addPageFlags(command, &options)
	return command
}

func (a *app) runReport(ctx context.Context, id string, options pageOptions) error {
	cfg, err := a.loadConfig()
	if err != nil {
		return err
	}
	entry, err := sync.New(cfg).Evidence(ctx, id)
	if err != nil {
		return err
	}
	path, err := savePage(cfg, options.output, entry.Run, func(w io.Writer) error { return report.Run(w, entry) })
	if err != nil {
		return err
	}
	if a.json {
		err = a.printJSON(map[string]string{"run": entry.Run, "path": path})
	} else {
		a.printf("%s", harmless(path))
	}
	a.openPage(options, path)
	return err
}

// savePage writes a page to output, or without one to the local folder under a name. It returns the absolute path.
func savePage(cfg *config.Config, output, name string, draw func(io.Writer) error) (path string, err error) {
	if output == "" {
		local := filepath.Join(cfg.Dir, config.LocalDir)
		path, err = filepath.Join(local, "reports", name+".html"), state.NewStore(edit.Disk{Root: cfg.Dir}, local, cfg.Settings.StateFile).Create()
	} else if path, err = filepath.Abs(output); err == nil && !isFreeForReport(path) {
		err = sync.UsageError(output + " exists and is not a report; give -o another file, or delete it first")
	}
	if err != nil {
		return "", err
	}
	var page bytes.Buffer
	if err := draw(&page); err != nil {
		return "", err
	}
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = edit.WriteFile(path, page.Bytes())
	}
	if err != nil {
		return "", fmt.Errorf("write the report: %w", err)
	}
	return path, nil
}

// isFreeForReport reports whether writing a path loses nothing but an earlier report. `-o index.html` is an easy slip.
func isFreeForReport(path string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return true // the write will name any trouble
	}
	if !info.Mode().IsRegular() {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && (len(text) == 0 || report.Is(text))
}

// openPage only notes a failure: the page is written, and its path has been printed.
func (t *terminal) openPage(options pageOptions, path string) {
	if !options.open {
		return
	}
	browser.Stdout = os.Stderr
	if err := browser.OpenFile(path); err != nil {
		t.logNotice("no browser could be opened: " + err.Error())
	}
}
